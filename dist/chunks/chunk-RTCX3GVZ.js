import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  isChange,
  succeeded,
  withoutDiff
} from "./chunk-GEZYEH4L.js";
import {
  parseIgnoredField
} from "./chunk-WWRTYD5Y.js";
import {
  MASK
} from "./chunk-OFI4UHKQ.js";
import {
  ANNOTATION,
  CHANGE_CAUSE
} from "./chunk-6U2IMHVV.js";
import {
  stringifyJson
} from "./chunk-FMW3DC7V.js";
import {
  stringifyYaml
} from "./chunk-6RBLELEA.js";
import {
  Failure,
  describeProblem,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import {
  describeObject
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  valueAt
} from "./chunk-WBQCDWDY.js";

// src/model/option-table.ts
var RENDERING = ["render", "plan", "apply"];
var CONNECTED = ["plan", "apply", "drift", "rollback", "destroy", "history"];
var DECIDING = ["plan", "apply", "drift", "rollback"];
var PRUNING = ["plan", "apply", "rollback"];
var EVERY = ["render", ...CONNECTED];
var ACTION_ONLY = [];
var OPTION_TABLE = {
  release: {
    type: "text",
    required: true,
    commands: EVERY,
    description: "The name of this set of objects: a DNS label of at most 53 characters."
  },
  namespace: {
    type: "text",
    required: true,
    commands: EVERY,
    description: "The namespace for objects that name none, and the home of the release's record. Created if missing."
  },
  manifests: {
    type: "lines",
    commands: RENDERING,
    description: "Files, folders and globs to deploy. A folder with a kustomization is built."
  },
  chart: {
    type: "text",
    commands: RENDERING,
    description: "A Helm chart to render: a folder, an archive, an `oci://` address or a repository reference."
  },
  "chart-version": {
    type: "text",
    commands: RENDERING,
    description: "The version of `chart` to fetch."
  },
  values: {
    type: "lines",
    commands: RENDERING,
    description: "Values files for `chart`. Later files win."
  },
  set: {
    type: "lines",
    commands: RENDERING,
    description: "Values for `chart` as `key=value`, as in Helm's `--set`."
  },
  "post-renderers": {
    type: "text",
    commands: RENDERING,
    description: "A YAML list of `kustomize` and `exec` post-renderers to run in order, or a file that holds one."
  },
  images: {
    type: "lines",
    commands: RENDERING,
    description: "Images to set after the post-renderers, as `ref` or `name=ref`. One that matches nothing is an error."
  },
  mode: {
    type: ["auto", "plan", "apply", "preview", "drift", "rollback", "destroy"],
    default: "auto",
    commands: ACTION_ONLY,
    description: "What to do. `auto` plans on a pull request, applies on its merge and checks for drift on a schedule."
  },
  kubeconfig: {
    type: "text",
    default: "auto",
    keepEmpty: true,
    commands: CONNECTED,
    description: "A path, or the content, plain or base64. `auto` is `KUBECONFIG`, then `~/.kube/config`. An empty value never falls back."
  },
  context: {
    type: "text",
    default: "auto",
    keepEmpty: true,
    commands: CONNECTED,
    description: "The kubeconfig's context to use. `auto` is its current one."
  },
  server: {
    type: "text",
    commands: ACTION_ONLY,
    description: "The API server's address, to log in with the job's OIDC token instead of a kubeconfig."
  },
  "certificate-authority": {
    type: "text",
    commands: ACTION_ONLY,
    description: "The CA certificate of `server`: a path, or the content, plain or base64."
  },
  "oidc-audience": {
    type: "text",
    commands: ACTION_ONLY,
    description: "The audience that `server` expects in the OIDC token."
  },
  conflicts: {
    type: ["auto", "force", "fail"],
    default: "auto",
    commands: DECIDING,
    description: "Which fields to take from other managers: `auto` those of one-off tools such as kubectl and Helm, `force` all, `fail` none."
  },
  "take-over": {
    type: "words",
    commands: DECIDING,
    description: "Further field managers that `conflicts: auto` may take from."
  },
  "ignore-fields": {
    type: "lines",
    commands: ["render", ...DECIDING],
    description: "Fields to set on creation and then leave as they are, as `Kind[/name]:/json/pointer`."
  },
  recreate: {
    type: "words",
    default: "Job, Pod",
    keepEmpty: true,
    commands: DECIDING,
    description: "Kinds that may be deleted and created again when an immutable field changes."
  },
  restart: {
    type: ["auto", "annotated", "off"],
    default: "auto",
    commands: PRUNING,
    description: "Which workloads roll when their ConfigMaps or Secrets change."
  },
  prune: {
    type: "boolean",
    default: "true",
    commands: PRUNING,
    description: "Delete objects that left the manifests."
  },
  "max-deletes": {
    type: "count",
    otherwise: "the larger of 10 and half the release",
    commands: PRUNING,
    description: "Refuse a run that would prune more objects than this. Left unset, pruning the whole release is refused too."
  },
  "allow-delete": {
    type: "words",
    commands: [...PRUNING, "destroy"],
    description: "Protected kinds that may be deleted, such as `Namespace` or `PersistentVolumeClaim`."
  },
  wait: {
    type: "boolean",
    default: "true",
    commands: ["apply", "rollback", "destroy"],
    description: "Wait until the release is healthy before pruning and reporting success."
  },
  timeout: {
    type: "duration",
    default: "5m",
    commands: EVERY,
    description: "How long the wait for the lock, the deploy and a rollback may each take, such as `90s` or `10m`."
  },
  "rollback-on-failure": {
    type: "boolean",
    default: "false",
    commands: ["apply"],
    description: "Restore the last good revision when a deploy fails. The run still fails."
  },
  revision: {
    type: "count",
    otherwise: "the last good one that is not what runs now",
    commands: ["rollback"],
    description: "The revision that `rollback` restores."
  },
  redact: {
    type: "lines",
    commands: EVERY,
    description: "Further values to hide wherever Landfall reports."
  },
  branch: {
    type: "text",
    otherwise: "the default branch",
    commands: ACTION_ONLY,
    description: "The branch that deploys."
  },
  tags: {
    type: "lines",
    commands: ACTION_ONLY,
    description: "Globs of tags that deploy."
  },
  "require-merge": {
    type: "boolean",
    default: "true",
    commands: ACTION_ONLY,
    description: "Deploy only a commit that a merged pull request put on `branch`."
  },
  "require-approvals": {
    type: "count",
    default: "0",
    commands: ACTION_ONLY,
    description: "How many others with write access must have approved the pull request's last commit."
  },
  "require-plan": {
    type: "boolean",
    default: "false",
    commands: ACTION_ONLY,
    description: "Deploy only changes that the pull request's plan showed."
  },
  "allow-older": {
    type: "boolean",
    default: "false",
    commands: ACTION_ONLY,
    description: "Deploy a commit that does not descend from the one deployed."
  },
  environment: {
    type: "text",
    commands: ACTION_ONLY,
    description: "With `namespace` and `release`, names the target in comments and statuses. Each cluster of a matrix needs its own."
  },
  deployment: {
    type: "boolean",
    default: "false",
    commands: ACTION_ONLY,
    description: "Record a GitHub deployment."
  },
  "environment-url": {
    type: "text",
    commands: ACTION_ONLY,
    description: "The address of what is deployed, for the comment and the GitHub deployment."
  },
  comment: {
    type: ["auto", "full", "summary", "off"],
    default: "auto",
    commands: ACTION_ONLY,
    description: "`summary` shows changed paths but no values or pod logs, in the log and job summary too. `auto` is `full` in private repositories, else `summary`."
  },
  "github-token": {
    type: "text",
    otherwise: "the job's token",
    commands: ACTION_ONLY,
    description: "The token for comments, statuses and the gate."
  }
};
var OPTION_SPECS = Object.entries(OPTION_TABLE);

// src/model/options.ts
var TRUE_WORDS = ["true", "yes", "on", "y", "1"];
var FALSE_WORDS = ["false", "no", "off", "n", "0"];
var UNIT_MS = { ms: 1, s: 1e3, m: 6e4, h: 36e5 };
var LONGEST_DURATION_MS = 24 * 36e5;
var INVISIBLE = /(?! )[\p{Z}\p{Cf}]/gu;
var DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
function parseOptions(raw, { needsRelease = true } = {}) {
  const problems = [];
  const values = {};
  for (const [name, spec] of OPTION_SPECS) {
    const typed = raw[name] === void 0 ? void 0 : [raw[name]].flat().join("\n").trim();
    const text = typed === void 0 || typed === "" && !spec.keepEmpty ? spec.default : typed;
    try {
      if (text === void 0 && spec.required && needsRelease) {
        throw new Failure({ message: "It is required.", advice: spec.description });
      }
      values[camelCase(name)] = text === void 0 ? unsetValue(spec) : parseValue(name, spec, text);
    } catch (error) {
      problems.push(...problemsOf(error).map((problem) => ({ ...problem, field: `option ${name}` })));
    }
  }
  if (problems.length > 0) throw new Failure(problems);
  return values;
}
function camelCase(name) {
  return name.replace(/-(\w)/g, (_dash, letter) => letter.toUpperCase());
}
function unsetValue({ type, required }) {
  if (type === "lines" || type === "words") return [];
  return required ? "" : null;
}
function parseValue(name, { type }, text) {
  switch (type) {
    case "text":
      if (name === "release") checkLabel(text, 53);
      if (name === "namespace") checkLabel(text, 63);
      return text;
    case "lines": {
      const items = split(text, /[\r\n]/);
      if (name === "ignore-fields") items.forEach(parseIgnoredField);
      return items;
    }
    case "words":
      return split(text, /[\r\n,]/);
    case "boolean":
      if (TRUE_WORDS.includes(text.toLowerCase())) return true;
      if (FALSE_WORDS.includes(text.toLowerCase())) return false;
      throw invalid(text, "true or false");
    case "count":
      if (!/^\d{1,9}$/.test(text)) throw invalid(text, "a whole number, 0 or more");
      return Number(text);
    case "duration":
      return parseDuration(text);
    default:
      return parseChoice(type, text);
  }
}
function split(text, separator) {
  return text.split(separator).map((item) => item.trim()).filter((item) => item !== "");
}
function parseChoice(choices, text) {
  const word = choices.includes("off") && text.toLowerCase() === "false" ? "off" : text.toLowerCase();
  if (!choices.includes(word)) throw invalid(text, `one of ${choices.join(", ")}`);
  return word;
}
function parseDuration(text) {
  const compact = text.toLowerCase().replace(/(?<=[a-z])\s+|\s+(?=[a-z])/g, "");
  const spelt = /^\d+(\.\d+)?$/.test(compact) ? `${compact}s` : compact;
  let milliseconds = 0;
  const rest = spelt.replace(/(\d+(?:\.\d+)?)(ms|s|m|h)/g, (_part, amount, unit) => {
    milliseconds += Number(amount) * (UNIT_MS[unit] ?? 0);
    return "";
  });
  if (rest !== "" || milliseconds < 1 || milliseconds > LONGEST_DURATION_MS) {
    throw invalid(text, "a duration above zero and up to 24h, such as 90s, 5m, 1h30m or 300 (seconds)");
  }
  return Math.round(milliseconds);
}
function checkLabel(text, longest) {
  if (DNS_LABEL.test(text) && text.length <= longest) return;
  throw invalid(text, `at most ${longest} lower-case letters, digits and dashes, with no dash at either end`);
}
function invalid(text, expected) {
  const shown = JSON.stringify(text).replace(
    INVISIBLE,
    (character) => `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`
  );
  return new Failure({ message: `${shown} is not valid.`, advice: `Use ${expected}.` });
}

// src/report/detail.ts
var QUOTED_BY_SERVER = /\b((?:Invalid|Unsupported|Duplicate) value: )(?:"(?:[^"\\]|\\.)*"|[^\s"]*?[{[](?:.*[}\]](?=: )|.*)|[^\s:]+)/g;
function withDetail(report, detail) {
  if (detail === "full") return report;
  const summary = withoutDiffs(report);
  return {
    ...summary,
    error: summary.error && withoutQuotes(summary.error),
    warnings: summary.warnings.map(withoutQuotes),
    problems: summary.problems.map(withoutValues),
    rollback: summary.rollback && {
      ...summary.rollback,
      problems: summary.rollback.problems.map(withoutValues)
    }
  };
}
function withoutDiffs(report) {
  const { objects, rollback } = report;
  return {
    ...report,
    objects: objects.map(withoutDiff),
    rollback: rollback && { ...rollback, objects: rollback.objects.map(withoutDiff) }
  };
}
function withoutValues({ values, log, ...problem }) {
  const evidence = problem.evidence && { evidence: problem.evidence.map(withoutQuotes) };
  return { ...problem, message: withoutQuotes(problem.message), ...evidence };
}
function withoutQuotes(text) {
  return text.replace(QUOTED_BY_SERVER, `$1${MASK}`);
}

// src/report/inert-text.ts
var UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
var LINE_BREAK = /\r\n|[\r\n]/;
var JOINER = "\u2060";
var GITHUB_ACTS_ON = /[@$]|:\/\/|www\.|#\d|gh-\d|:[a-z+-][\w+-]*:/i;
var PHRASE_OR_WORD = /(\(?)`([^`]+)`([).,;:]*)(?=\s|$)|\S+/g;
function unicodeEscape(character) {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return units.map((unit) => `\\u${unit}`).join("");
}
function printableLine(text) {
  return text.split(LINE_BREAK).join(" ").replace(UNPRINTABLE, unicodeEscape);
}
function linesOf(text) {
  return text.split(LINE_BREAK);
}
function clip(text, longest) {
  return text.length <= longest ? text : `${text.slice(0, longest - 1).replace(new RegExp("\\p{Cs}$", "u"), "")}\u2026`;
}
function logLine(text) {
  return printableLine(text).replace(/^(\s*)::/, "$1\\::").replaceAll("##[", "##\\[");
}
function logText(text) {
  return linesOf(text).map(logLine).join("\n");
}
function logJson(json) {
  return json.replace(UNPRINTABLE, (character) => character === "\n" ? character : unicodeEscape(character)).replaceAll("##[", "#\\u0023[");
}
function markdownText(text, isCode = () => false) {
  return printableLine(text).trim().replace(
    PHRASE_OR_WORD,
    (words, opening, phrase, closing) => phrase !== void 0 && isCode(phrase) ? `${opening ?? ""}${markdownCode(phrase)}${closing ?? ""}` : words.replace(/\S+/g, (word) => GITHUB_ACTS_ON.test(word) ? wordAsCode(word) : escapeWord(word))
  ).replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2").replace(/^[-+=]/, "\\$&");
}
function wordAsCode(word) {
  const [, opening = "", core = word, closing = ""] = /^([("']{0,2})(.+?)([)"',.;:]{0,3})$/.exec(word) ?? [];
  return opening + markdownCode(core) + closing;
}
function escapeWord(word) {
  const escaped = word.replace(/[\\`*[\]~]|^#|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&");
  return escapeHtml(escaped).replaceAll("|", "&#124;");
}
function escapeHtml(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
function codeLine(text) {
  return printableLine(text).replaceAll("<!--", `<${JOINER}!--`).replace(/`{16}(?=`)/g, `$&${JOINER}`);
}
function delimiterFor(code, shortest) {
  const runs = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}
function markdownCode(text) {
  const code = codeLine(text).replaceAll("\\|", `\\${JOINER}|`);
  if (code.trim() === "") return "` `";
  const delimiter = delimiterFor(code, 1);
  const padding = /^[` ]|[` \\]$/.test(code) ? " " : "";
  return delimiter + padding + code + padding + delimiter;
}
function markdownCodeBlock(lines, language) {
  const code = lines.map(codeLine).join("\n");
  const fence = delimiterFor(code, 3);
  return `${fence}${language}
${code}
${fence}`;
}
function htmlCode(text) {
  return `<code>${escapeHtml(printableLine(text)).replaceAll("`", "&#96;")}</code>`;
}
function markdownRow(cells) {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}
function markdownLink(label, address) {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url === null || !/^https?:$/.test(url.protocol)) return markdownCode(address);
  const href = url.href.replace(/[\\()|`<>]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `[${label}](${href})`;
}

// src/report/json.ts
function printableJson(value) {
  return `${logJson(stringifyJson(value, 2))}
`;
}
function reportJson(report) {
  return printableJson(withoutDiffs(report));
}

// src/report/wording.ts
var ACTION_WORDS = {
  create: { future: "create", past: "created", drift: "missing" },
  update: { future: "update", past: "updated", drift: "changed" },
  recreate: { future: "re-create", past: "re-created", drift: "replaced" },
  delete: { future: "delete", past: "deleted", drift: "left over" },
  keep: { future: "keep", past: "kept", drift: "kept" },
  unchanged: { future: "unchanged", past: "unchanged", drift: "unchanged" }
};
var CAUSE_WORDS = {
  "first-deploy": "this is the first deploy",
  manifests: "the manifests changed",
  "post-renderers": "the post-renderers changed",
  drift: "the cluster drifted from the last deploy",
  dependencies: "something that a workload depends on changed",
  unfinished: "an earlier run did not finish"
};
function actionWord(object, { mode }) {
  return ACTION_WORDS[object.action][mode === "drift" ? "drift" : tookEffect(object) ? "past" : "future"];
}
function tookEffect({ action, outcome, written }) {
  return outcome === "done" || written && (action === "create" || action === "update");
}
function setbackOf({ action, outcome, written }) {
  if (outcome === "failed") return written ? "written, then failed" : "failed, not written";
  if (outcome === "done" || action === "keep") return null;
  return written ? "written, not confirmed" : "not written";
}
function isReadOnly({ mode }) {
  return mode === "plan" || mode === "drift";
}
function fellShort(report) {
  return !isReadOnly(report) && (!succeeded(report.result) || report.result === "skipped");
}
function describeCauses(causes) {
  return inWords(causes.map((cause) => CAUSE_WORDS[cause]));
}
function inWords(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1) ?? ""}`;
}
function formatCount(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
function plural(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
function formatDuration(milliseconds) {
  if (milliseconds < 9950) return `${(milliseconds / 1e3).toFixed(1)}s`;
  const seconds = Math.round(milliseconds / 1e3);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
function localName({ namespace, name }, home) {
  return namespace === null || namespace === home ? name : `${namespace}/${name}`;
}
function firstFew(items, most, show) {
  const shown = items.slice(0, most).map(show).join(", ");
  return items.length > most ? `${shown} and ${formatCount(items.length - most)} more` : shown;
}
function shortCommit(commit) {
  return commit.slice(0, 7);
}
function shortDigest(digest) {
  return digest.slice(0, "sha256:".length + 12);
}

// src/report/unverified.ts
var PREFIX = "unverified: ";
function explainsUnverified(note) {
  return note.startsWith(PREFIX);
}
function unverifiedAmong(objects) {
  const changes = objects.filter(isChange);
  const reasons = changes.map(reasonOf).filter((reason2) => reason2 !== null);
  const counts = /* @__PURE__ */ new Map();
  for (const reason2 of reasons) counts.set(reason2, (counts.get(reason2) ?? 0) + 1);
  const [reason, count = 0] = [...counts].find(([, count2]) => count2 > Math.max(changes.length / 2, 1)) ?? [];
  return { count: reasons.length, shared: reason ? { reason, count } : null };
}
function ownReason(object, { shared }) {
  const reason = reasonOf(object);
  return reason === shared?.reason ? null : reason;
}
function describeUnverified({ count, shared }) {
  if (count === 0) return null;
  const lead = "Unverified until the deploy:";
  if (shared === null) return `${lead} ${plural(count, "change")}.`;
  const others = count > shared.count ? `, and ${count - shared.count} marked above` : "";
  return `${lead} ${plural(shared.count, "change")} (${shared.reason})${others}.`;
}
function reasonOf({ unverified, outcome, notes }) {
  if (!unverified || outcome !== "planned") return null;
  return notes.find(explainsUnverified)?.slice(PREFIX.length) ?? "";
}

// src/report/changes.ts
var MOST_NOTABLE_FIRST = ["delete", "recreate", "update", "create", "keep", "unchanged"];
var WORST_FIRST = ["delete", "recreate", "outage", "removal", "takeover", "restart"];
var DANGER_WORDS = {
  delete: { future: "Deletes", past: "Deleted" },
  recreate: { future: "Re-creates", past: "Re-created" },
  outage: { future: "Interrupts", past: "Interrupted" },
  removal: { future: "Removes fields of", past: "Removed fields of" },
  takeover: { future: "Takes fields of", past: "Took fields of" },
  restart: { future: "Restarts", past: "Restarted" }
};
var RESTART_KEYS = [ANNOTATION.config, CHANGE_CAUSE];
var REPEATS_THE_VERB = /^(restarts:|takes) /;
function listedObjects(objects) {
  const rank = ({ action, outcome }) => outcome === "failed" ? -1 : MOST_NOTABLE_FIRST.indexOf(action);
  return objects.filter(({ action, outcome }) => action !== "unchanged" || outcome === "failed").sort((a, b) => rank(a) - rank(b));
}
function dangersOf(report) {
  if (report.mode === "drift" || report.mode === "destroy") return [];
  const tense = liesAhead(report) ? "future" : "past";
  const relevant = report.objects.filter((object) => tense === "future" || tookEffect(object));
  return WORST_FIRST.map((kind) => ({
    kind,
    verb: DANGER_WORDS[kind][tense],
    dangers: rarestKindFirst(relevant.flatMap((object) => dangerIn(object, kind) ?? []))
  })).filter(({ dangers }) => dangers.length > 0);
}
function liesAhead({ mode, result }) {
  return mode === "plan" || result === "blocked";
}
function dangerIn(object, kind) {
  if (object.action === kind) return { object, reason: plainNotes(object).join("; ") };
  const reasons = object.hazards.filter((hazard) => hazard.kind === kind).map(({ message }) => message.replace(REPEATS_THE_VERB, ""));
  return reasons.length === 0 ? null : { object, reason: reasons.join("; ") };
}
function rarestKindFirst(dangers) {
  const counts = /* @__PURE__ */ new Map();
  for (const { object } of dangers) counts.set(object.kind, (counts.get(object.kind) ?? 0) + 1);
  const frequency = ({ object }) => counts.get(object.kind) ?? 0;
  return dangers.sort((a, b) => frequency(a) - frequency(b));
}
function plainNotes({ notes, hazards }) {
  return notes.filter(
    (note) => !explainsUnverified(note) && !hazards.some(({ message }) => message === note)
  );
}
function restarts({ hazards }) {
  return hazards.some(({ kind }) => kind === "restart");
}
function plainPaths(object) {
  if (!restarts(object)) return object.changedPaths;
  return object.changedPaths.filter((path) => !RESTART_KEYS.some((key) => path.endsWith(`[${key}]`)));
}
function countUnchanged(objects) {
  return objects.filter(({ action }) => action === "unchanged").length;
}

// node_modules/diff/libesm/util/yield.js
var enqueueTaskCalls = 0;
var lastSetTimeoutTime = 0;
function enqueueTask(callback) {
  if (++enqueueTaskCalls % 10 == 0 && Date.now() - lastSetTimeoutTime >= 50) {
    lastSetTimeoutTime = Date.now();
    setTimeout(callback, 0);
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(void 0);
}

// node_modules/diff/libesm/diff/base.js
var Diff = class _Diff {
  diff(oldStr, newStr, options = {}) {
    let callback;
    if (typeof options === "function") {
      callback = options;
      options = {};
    } else if ("callback" in options) {
      callback = options.callback;
    }
    const oldString = this.castInput(oldStr, options);
    const newString = this.castInput(newStr, options);
    const oldTokens = this.removeEmpty(this.tokenize(oldString, options));
    const newTokens = this.removeEmpty(this.tokenize(newString, options));
    return this.diffWithOptionsObj(oldTokens, newTokens, options, callback);
  }
  diffWithOptionsObj(oldTokens, newTokens, options, callback) {
    var _a;
    const done = (lastComponent) => {
      let components = [];
      for (let component = lastComponent; component; ) {
        const previous = component.previousComponent;
        delete component.previousComponent;
        components.push(component);
        component = previous;
      }
      components.reverse();
      if (plan) {
        components = this.expandDiscarded(components, plan, options);
      }
      let value = this.buildValues(components, newTokens, oldTokens);
      value = this.postProcess(value, options);
      if (callback) {
        enqueueTask(function() {
          callback(value);
        });
        return void 0;
      } else {
        return value;
      }
    };
    let editLength = 1;
    let maxEditLength = oldTokens.length + newTokens.length;
    if (options.maxEditLength != null) {
      maxEditLength = Math.min(maxEditLength, options.maxEditLength);
    }
    const maxExecutionTime = (_a = options.timeout) !== null && _a !== void 0 ? _a : Infinity;
    const abortAfterTimestamp = Date.now() + maxExecutionTime;
    const oldNormalizedAll = oldTokens.map((token) => this.normalizeToken(token, options)), newNormalizedAll = newTokens.map((token) => this.normalizeToken(token, options));
    const plan = this.buildDiscardPlan(oldTokens, newTokens, oldNormalizedAll, newNormalizedAll, options);
    const oldNormalized = plan ? plan.discard.oldSkNorm : oldNormalizedAll;
    const newNormalized = plan ? plan.discard.newSkNorm : newNormalizedAll;
    const newLen = newNormalized.length, oldLen = oldNormalized.length;
    if (plan) {
      maxEditLength -= plan.discard.discardedOld + plan.discard.discardedNew;
    }
    if (maxEditLength < 0) {
      if (callback) {
        enqueueTask(function() {
          callback(void 0);
        });
      }
      return void 0;
    }
    const initialPath = { oldPos: -1, lastComponent: void 0 };
    let newPos = this.extractCommon(initialPath, newNormalized, oldNormalized, 0, options);
    if (initialPath.oldPos + 1 >= oldLen && newPos + 1 >= newLen) {
      return done(initialPath.lastComponent);
    }
    const offset = newLen + 1;
    const bestPath = new Array(oldLen + newLen + 3);
    bestPath[offset] = initialPath;
    let minDiagonalToConsider = -Infinity, maxDiagonalToConsider = Infinity;
    if (initialPath.oldPos + 1 >= oldLen) {
      maxDiagonalToConsider = -1;
    }
    if (newPos + 1 >= newLen) {
      minDiagonalToConsider = 1;
    }
    const execEditLength = () => {
      for (let k = Math.max(minDiagonalToConsider, -editLength); k <= Math.min(maxDiagonalToConsider, editLength); k += 2) {
        let basePath;
        const removePath = bestPath[offset + k - 1], addPath = bestPath[offset + k + 1];
        if (removePath) {
          bestPath[offset + k - 1] = void 0;
        }
        const canAdd = addPath && addPath.oldPos - k < newLen;
        const canRemove = removePath && removePath.oldPos + 1 < oldLen;
        if (!canAdd && !canRemove) {
          bestPath[offset + k] = void 0;
          continue;
        }
        if (!canRemove || canAdd && removePath.oldPos < addPath.oldPos) {
          basePath = this.addToPath(addPath, true, false, 0, options);
        } else {
          basePath = this.addToPath(removePath, false, true, 1, options);
        }
        newPos = this.extractCommon(basePath, newNormalized, oldNormalized, k, options);
        if (basePath.oldPos + 1 >= oldLen && newPos + 1 >= newLen) {
          return done(basePath.lastComponent) || true;
        } else {
          bestPath[offset + k] = basePath;
          if (basePath.oldPos + 1 >= oldLen) {
            maxDiagonalToConsider = Math.min(maxDiagonalToConsider, k - 1);
          }
          if (newPos + 1 >= newLen) {
            minDiagonalToConsider = Math.max(minDiagonalToConsider, k + 1);
          }
        }
      }
      editLength++;
    };
    if (callback) {
      (function exec() {
        enqueueTask(function() {
          if (editLength > maxEditLength || Date.now() > abortAfterTimestamp) {
            return callback(void 0);
          }
          if (!execEditLength()) {
            exec();
          }
        });
      })();
    } else {
      while (editLength <= maxEditLength && Date.now() <= abortAfterTimestamp) {
        const ret = execEditLength();
        if (ret) {
          return ret;
        }
      }
    }
  }
  addToPath(path, added, removed, oldPosInc, options) {
    const last = path.lastComponent;
    if (last && !options.oneChangePerToken && last.added === added && last.removed === removed) {
      return {
        oldPos: path.oldPos + oldPosInc,
        lastComponent: { count: last.count + 1, added, removed, previousComponent: last.previousComponent }
      };
    } else {
      return {
        oldPos: path.oldPos + oldPosInc,
        lastComponent: { count: 1, added, removed, previousComponent: last }
      };
    }
  }
  extractCommon(basePath, newTokens, oldTokens, k, options) {
    const newLen = newTokens.length, oldLen = oldTokens.length;
    let oldPos = basePath.oldPos, newPos = oldPos - k, commonCount = 0;
    while (newPos + 1 < newLen && oldPos + 1 < oldLen && this.equals(oldTokens[oldPos + 1], newTokens[newPos + 1], options)) {
      newPos++;
      oldPos++;
      commonCount++;
      if (options.oneChangePerToken) {
        basePath.lastComponent = { count: 1, previousComponent: basePath.lastComponent, added: false, removed: false };
      }
    }
    if (commonCount && !options.oneChangePerToken) {
      basePath.lastComponent = { count: commonCount, previousComponent: basePath.lastComponent, added: false, removed: false };
    }
    basePath.oldPos = oldPos;
    return newPos;
  }
  // Receives tokens that have already been through normalizeToken().
  equals(left, right, options) {
    if (options.comparator) {
      return options.comparator(left, right);
    } else {
      return left === right;
    }
  }
  // Maps a token to the form it should be compared in (e.g. lowercased). Called once per token up
  // front, rather than on every call to equals(), which the diff loop makes many times per token.
  // Subclasses that override this should build on super.normalizeToken() so that ignoreCase keeps
  // working.
  normalizeToken(token, options) {
    if (options.ignoreCase && typeof token === "string") {
      return token.toLowerCase();
    }
    return token;
  }
  /**
   * Builds a DiscardPlan by first cutting the maximal common prefix, then collecting the distinct
   * (normalized) token values on both sides of the rump and dropping every token whose value
   * does not occur on the other side, unless a custom comparator was passed or equals was
   * overridden. NaN is a special case that is dropped.
   *
   * (Note that our default equals() method just uses `===`, which is ALMOST an equivalence
   * relation except when one operand is NaN, in which case it always returns false, and is also
   * identical to the notion of equality used by `Set`s for all values except NaN. Thus under our
   * default notion of token equality, NaN tokens are never equal to anything, including other NaN
   * tokens, so ALWAYS represent insertions or deletions. Really this is a fairly silly special
   * case that is unlikely to come up, but we handle it just in case somebody calls diffArrays with
   * an array with NaN in it.)
   *
   * Returns undefined - and leaves the caller running the plain, unoptimised algorithm - if a
   * custom `comparator` was passed or `equals` is overridden by a subclass, since then we can't
   * collect each side's items in a Set to determine which items are unique to one side (as the
   * set's notion of equality may differ from the comparator's).
   */
  buildDiscardPlan(oldTokens, newTokens, oldNormalized, newNormalized, options) {
    if (options.comparator) {
      return void 0;
    }
    if (this.equals !== _Diff.prototype.equals) {
      return void 0;
    }
    const minLen = Math.min(oldNormalized.length, newNormalized.length);
    let prefixLen = 0;
    while (prefixLen < minLen && oldNormalized[prefixLen] === newNormalized[prefixLen]) {
      prefixLen++;
    }
    const oldValues = /* @__PURE__ */ new Set();
    for (let i = prefixLen; i < oldNormalized.length; i++) {
      oldValues.add(oldNormalized[i]);
    }
    const newValues = /* @__PURE__ */ new Set();
    for (let i = prefixLen; i < newNormalized.length; i++) {
      newValues.add(newNormalized[i]);
    }
    function buildSkeleton(norm, otherValues) {
      const skNorm = [];
      const skToOrig = [];
      for (let i = prefixLen; i < norm.length; i++) {
        if (!Number.isNaN(norm[i]) && otherValues.has(norm[i])) {
          skNorm.push(norm[i]);
          skToOrig.push(i);
        }
      }
      return { skNorm, skToOrig };
    }
    const oldS = buildSkeleton(oldNormalized, newValues);
    const newS = buildSkeleton(newNormalized, oldValues);
    return {
      prefixLen,
      discard: {
        oldSkNorm: oldS.skNorm,
        newSkNorm: newS.skNorm,
        oldSkToOrig: oldS.skToOrig,
        newSkToOrig: newS.skToOrig,
        discardedOld: oldNormalized.length - prefixLen - oldS.skNorm.length,
        discardedNew: newNormalized.length - prefixLen - newS.skNorm.length
      }
    };
  }
  /**
   * Reinstates both the common prefix and unique-to-one-side tokens dropped by buildDiscardPlan
   * into the main loop's output. Both `components` and the return value are in output order.
   */
  expandDiscarded(components, plan, options) {
    const { prefixLen, discard } = plan;
    const endOld = prefixLen + discard.discardedOld + discard.oldSkNorm.length;
    const endNew = prefixLen + discard.discardedNew + discard.newSkNorm.length;
    const out = [];
    function emit(count, added, removed) {
      if (options.oneChangePerToken) {
        for (let i = 0; i < count; i++) {
          out.push({ added, removed, count: 1 });
        }
      } else if (count) {
        out.push({ added, removed, count });
      }
    }
    emit(prefixLen, false, false);
    let skOld = 0, skNew = 0;
    let oldGapStart = prefixLen, newGapStart = prefixLen;
    for (const component of components) {
      if (component.added) {
        skNew += component.count;
      } else if (component.removed) {
        skOld += component.count;
      } else {
        let equalCount = 0;
        for (let i = 0; i < component.count; i++) {
          const oldGapEnd = discard.oldSkToOrig[skOld++];
          const newGapEnd = discard.newSkToOrig[skNew++];
          if (oldGapEnd !== oldGapStart || newGapEnd !== newGapStart) {
            emit(equalCount, false, false);
            equalCount = 0;
            emit(oldGapEnd - oldGapStart, false, true);
            emit(newGapEnd - newGapStart, true, false);
          }
          equalCount++;
          oldGapStart = oldGapEnd + 1;
          newGapStart = newGapEnd + 1;
        }
        emit(equalCount, false, false);
      }
    }
    emit(endOld - oldGapStart, false, true);
    emit(endNew - newGapStart, true, false);
    return out;
  }
  removeEmpty(array) {
    const ret = [];
    for (let i = 0; i < array.length; i++) {
      if (array[i]) {
        ret.push(array[i]);
      }
    }
    return ret;
  }
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  castInput(value, options) {
    return value;
  }
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  tokenize(value, options) {
    return Array.from(value);
  }
  join(chars) {
    return chars.join("");
  }
  postProcess(changeObjects, options) {
    return changeObjects;
  }
  get useLongestToken() {
    return false;
  }
  buildValues(components, newTokens, oldTokens) {
    const componentLen = components.length;
    let componentPos = 0, newPos = 0, oldPos = 0;
    for (; componentPos < componentLen; componentPos++) {
      const component = components[componentPos];
      if (!component.removed) {
        if (!component.added && this.useLongestToken) {
          let value = newTokens.slice(newPos, newPos + component.count);
          value = value.map(function(value2, i) {
            const oldValue = oldTokens[oldPos + i];
            return oldValue.length > value2.length ? oldValue : value2;
          });
          component.value = this.join(value);
        } else {
          component.value = this.join(newTokens.slice(newPos, newPos + component.count));
        }
        newPos += component.count;
        if (!component.added) {
          oldPos += component.count;
        }
      } else {
        component.value = this.join(oldTokens.slice(oldPos, oldPos + component.count));
        oldPos += component.count;
      }
    }
    return components;
  }
};

// node_modules/diff/libesm/diff/line.js
var LineDiff = class extends Diff {
  constructor() {
    super(...arguments);
    this.tokenize = tokenize;
  }
  normalizeToken(token, options) {
    token = super.normalizeToken(token, options);
    if (options.ignoreWhitespace) {
      if (!options.newlineIsToken || !token.includes("\n")) {
        token = token.trim();
      }
    } else if (options.ignoreNewlineAtEof && !options.newlineIsToken) {
      if (token.endsWith("\n")) {
        token = token.slice(0, -1);
      }
    }
    return token;
  }
};
var lineDiff = new LineDiff();
function diffLines(oldStr, newStr, options) {
  return lineDiff.diff(oldStr, newStr, options);
}
function tokenize(value, options) {
  if (options.stripTrailingCr) {
    value = value.replace(/\r\n/g, "\n");
  }
  if (options.newlineIsToken) {
    const tokens = value.split(/(\n|\r\n)/);
    if (!tokens[tokens.length - 1]) {
      tokens.pop();
    }
    return tokens;
  }
  return value.match(/.*?\n|.+$/gs) || [];
}

// node_modules/diff/libesm/patch/create.js
function structuredPatch(oldFileName, newFileName, oldStr, newStr, oldHeader, newHeader, options) {
  let optionsObj;
  if (!options) {
    optionsObj = {};
  } else if (typeof options === "function") {
    optionsObj = { callback: options };
  } else {
    optionsObj = options;
  }
  const { context = 4 } = optionsObj;
  if (optionsObj.newlineIsToken) {
    throw new Error("newlineIsToken may not be used with patch-generation functions, only with diffing functions");
  }
  if (!optionsObj.callback) {
    return diffLinesResultToPatch(diffLines(oldStr, newStr, optionsObj));
  } else {
    const { callback } = optionsObj;
    diffLines(oldStr, newStr, {
      ...optionsObj,
      callback: (diff) => {
        const patch = diffLinesResultToPatch(diff);
        callback(patch);
      }
    });
  }
  function diffLinesResultToPatch(diff) {
    if (!diff) {
      return;
    }
    diff.push({ value: "", lines: [] });
    function contextLines(lines) {
      return lines.map(function(entry) {
        return " " + entry;
      });
    }
    const hunks = [];
    let oldRangeStart = 0, newRangeStart = 0, curRange = [], oldLine = 1, newLine = 1;
    for (let i = 0; i < diff.length; i++) {
      const current = diff[i], lines = current.lines || splitLines(current.value);
      current.lines = lines;
      if (current.added || current.removed) {
        if (!oldRangeStart) {
          const prev = diff[i - 1];
          oldRangeStart = oldLine;
          newRangeStart = newLine;
          if (prev) {
            curRange = context > 0 ? contextLines(prev.lines.slice(-context)) : [];
            oldRangeStart -= curRange.length;
            newRangeStart -= curRange.length;
          }
        }
        for (const line of lines) {
          curRange.push((current.added ? "+" : "-") + line);
        }
        if (current.added) {
          newLine += lines.length;
        } else {
          oldLine += lines.length;
        }
      } else {
        if (oldRangeStart) {
          if (lines.length <= context * 2 && i < diff.length - 2) {
            for (const line of contextLines(lines)) {
              curRange.push(line);
            }
          } else {
            const contextSize = Math.min(lines.length, context);
            for (const line of contextLines(lines.slice(0, contextSize))) {
              curRange.push(line);
            }
            const hunk = {
              oldStart: oldRangeStart,
              oldLines: oldLine - oldRangeStart + contextSize,
              newStart: newRangeStart,
              newLines: newLine - newRangeStart + contextSize,
              lines: curRange
            };
            hunks.push(hunk);
            oldRangeStart = 0;
            newRangeStart = 0;
            curRange = [];
          }
        }
        oldLine += lines.length;
        newLine += lines.length;
      }
    }
    for (const hunk of hunks) {
      for (let i = 0; i < hunk.lines.length; i++) {
        if (hunk.lines[i].endsWith("\n")) {
          hunk.lines[i] = hunk.lines[i].slice(0, -1);
        } else {
          hunk.lines.splice(i + 1, 0, "\\ No newline at end of file");
          i++;
        }
      }
    }
    return {
      oldFileName,
      newFileName,
      oldHeader,
      newHeader,
      hunks
    };
  }
}
function splitLines(text) {
  const hasTrailingNl = text.endsWith("\n");
  const result = text.split("\n").map((line) => line + "\n");
  if (hasTrailingNl) {
    result.pop();
  } else {
    result.push(result.pop().slice(0, -1));
  }
  return result;
}

// src/report/diff.ts
var CONTEXT_LINES = 3;
var LONGEST_SEARCH = 2e3;
function diffLines2({ diff }) {
  if (diff === void 0) return [];
  const before = yamlLines(diff.before && inOrderOf(diff.before, diff.after));
  const after = yamlLines(diff.after);
  const hunks = before.length > 0 && after.length > 0 ? hunksOf(before, after) : void 0;
  if (hunks === void 0) return [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    const first = lines.findIndex((line) => !line.startsWith(" "));
    const [side, start] = lines[first]?.startsWith("-") ? [before, oldStart] : [after, newStart];
    return [`@@ ${pathAt(side, start - 1 + first) || "."} @@`, ...lines];
  });
}
function hunksOf(before, after) {
  const text = (lines) => `${lines.join("\n")}
`;
  const options = { context: CONTEXT_LINES, maxEditLength: LONGEST_SEARCH };
  return structuredPatch("", "", text(before), text(after), "", "", options)?.hunks;
}
function yamlLines(object) {
  return object === null ? [] : stringifyYaml(object).replace(/\n$/, "").split("\n");
}
function inOrderOf(value, model) {
  if (Array.isArray(value)) return value.map((item, index) => inOrderOf(item, valueAt(model, index)) ?? null);
  if (!isJsonObject(value) || !isJsonObject(model)) return value;
  const shared = Object.keys(model).filter((key) => Object.hasOwn(value, key));
  let next = 0;
  const keys = Object.keys(value).map((key) => Object.hasOwn(model, key) ? shared[next++] ?? key : key);
  return Object.fromEntries(keys.map((key) => [key, inOrderOf(value[key], valueAt(model, key))]));
}
function pathAt(lines, index) {
  let path = "";
  let depth = Infinity;
  for (let at = index; at >= 0 && depth > 0; at--) {
    const [, lead = "", dash, content = ""] = /^( *(- )?)(.*)$/s.exec(lines[at] ?? "") ?? [];
    if (content === "" || lead.length > depth) continue;
    const key = /^(\S+):(?: [|>]\S*)?$/.exec(content)?.[1];
    if (lead.length < depth && at < index && key !== void 0) path = `.${key}${path}`;
    depth = lead.length;
    if (dash === void 0) continue;
    if (at < index && content.startsWith("name: ")) path = `[${content.slice("name: ".length)}]${path}`;
    depth -= 1;
  }
  return path.replace(/^\./, "");
}

// src/report/headline.ts
var COUNTED = ["create", "update", "recreate", "delete", "keep"];
var RUN_NAMES = {
  plan: "Plan",
  apply: "Deploy",
  preview: "Preview",
  drift: "Drift check",
  rollback: "Rollback",
  destroy: "Destroy"
};
function headline(report, target) {
  const [verdict, preposition] = verdictOf(report);
  const subject = target ? [verdict, preposition, target].filter((word) => word !== "").join(" ") : verdict;
  const counts = countsOf(report);
  return counts === "" ? subject : `${subject}: ${counts}`;
}
function verdictOf({ result, mode }) {
  const run = RUN_NAMES[mode];
  switch (result) {
    case "planned":
      return [run, "for"];
    case "applied":
      if (mode === "preview") return ["Preview deployed", "for"];
      return [mode === "rollback" ? "Rolled back" : "Deployed", ""];
    case "unchanged":
      return mode === "drift" ? ["No drift", "in"] : ["No changes", "for"];
    case "destroyed":
      return mode === "preview" ? ["Preview removed", "for"] : ["Destroyed", ""];
    case "drifted":
      return ["Drift", "in"];
    case "rolled-back":
      return [`${run} failed`, "for"];
    default:
      return [`${run} ${result}`, "for"];
  }
}
function countsOf(report) {
  const { result, objects, rollback } = report;
  switch (result) {
    case "planned":
      return tally(objects, "future") || (report.changed ? "no object changes" : "no changes");
    case "drifted":
      return tally(objects, "drift");
    case "applied":
    case "destroyed":
    case "unchanged":
      return tally(objects, "past");
    case "skipped":
    case "blocked":
      return "";
    case "failed":
    case "rolled-back": {
      if (rollback?.succeeded) return `rolled back to revision ${rollback.revision}`;
      if (rollback) return "the rollback failed too";
      const { changes, written } = countWrites(objects);
      if (written === 0) return plural(Math.max(report.problems.length, 1), "problem");
      return `${formatCount(written)} of ${plural(changes, "change")} written`;
    }
  }
}
function tally(objects, tense) {
  return COUNTED.flatMap((action) => {
    const count = objects.filter((object) => object.action === action).length;
    const word = `${tense === "future" ? "to " : ""}${ACTION_WORDS[action][tense]}`;
    return count === 0 ? [] : `${formatCount(count)} ${word}`;
  }).join(", ");
}
function describeWrites(report) {
  if (succeeded(report.result) || isReadOnly(report)) return null;
  const { changes, written } = countWrites(report.objects);
  if (written === 0 && !report.changed) return "Nothing was written to the cluster.";
  if (written === 0) return report.objects.length === 0 ? "Some changes may have been written." : null;
  const when = report.rollback === null ? "" : " before the rollback";
  if (written === changes) return `Every change was written${when}.`;
  const were = (count) => `${formatCount(count)} ${count === 1 ? "was" : "were"}`;
  return `Of ${plural(changes, "change")}, ${were(written)} written${when} and ${were(changes - written)} not.`;
}
function countWrites(objects) {
  const changes = objects.filter(isChange);
  return { changes: changes.length, written: changes.filter(({ written }) => written).length };
}
function describeRevision(report) {
  const { revision, rollback } = report;
  if (revision === null) return null;
  if (isReadOnly(report)) return `against revision ${revision}`;
  if (!fellShort(report)) return `revision ${revision}`;
  if (!rollback?.succeeded) return `last completed: revision ${revision}`;
  return `now at revision ${revision}${revision === rollback.revision ? "" : `, a copy of ${rollback.revision}`}`;
}

// src/report/paint.ts
var SGR_CODES = { plain: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 };
function painter(color) {
  return (text, ...styles) => {
    const codes = color ? styles.map((style) => SGR_CODES[style]).filter((code) => code !== 0) : [];
    return codes.length === 0 ? logLine(text) : `\x1B[${codes.join(";")}m${logLine(text)}\x1B[0m`;
  };
}

// src/report/terminal.ts
var ACTION_MARKS = {
  create: ["+", "green"],
  update: ["~", "yellow"],
  recreate: ["\xB1", "magenta"],
  delete: ["-", "red"],
  keep: ["=", "cyan"],
  unchanged: ["=", "dim"]
};
var DIFF_STYLES = { "+": "green", "-": "red", "@": "cyan" };
var MOST_NAMED = 10;
function renderTerminal(report, { color }) {
  const paint = painter(color);
  return paragraphs([
    objectLines(report.objects, report, paint),
    dangerLines(report, paint),
    ...noticeParagraphs(report.warnings, report.problems, paint),
    ...rollbackParagraphs(report, paint),
    verdictLines(report, paint)
  ]);
}
function renderDiffs({ objects }) {
  const paint = painter(false);
  return paragraphs(
    listedObjects(objects).map((object) => {
      const diff = paintedDiff(object, paint);
      return diff.length === 0 ? [] : [paint(describeObject(object)), ...diff.map((line) => `    ${line}`)];
    })
  );
}
function paintedDiff(object, paint) {
  return diffLines2(object).map((line) => paint(line, DIFF_STYLES[line.charAt(0)] ?? "dim"));
}
function renderNotices(warnings, problems, { color }) {
  return paragraphs(noticeParagraphs(warnings, problems, painter(color)));
}
function noticeParagraphs(warnings, problems, paint) {
  return [
    warnings.flatMap((warning) => labelled("warning", "yellow", warning, paint)),
    ...problems.map((problem) => problemLines(problem, paint))
  ];
}
function paragraphs(all) {
  return all.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n").trimEnd()}
`).join("\n");
}
function objectLines(objects, report, paint) {
  const writes = !isReadOnly(report);
  const unverified = unverifiedAmong(objects);
  return listedObjects(objects).flatMap((object) => {
    const [sign, style] = ACTION_MARKS[object.action];
    const title = [
      paint(`${sign} ${actionWord(object, report)}`, style, "bold"),
      paint(describeObject(object), "bold")
    ];
    const failed = object.outcome === "failed";
    const setback = writes ? setbackOf(object) : failed && "failed";
    const why = ownReason(object, unverified);
    if (setback) title.push(paint(`(${setback})`, failed ? "red" : "dim"));
    else if (why !== null) title.push(paint(`(unverified${why && `: ${why}`})`, "yellow"));
    const diff = writes ? [] : paintedDiff(object, paint);
    const notes = object.notes.filter((note) => !explainsUnverified(note));
    const details = [...notes.map((note) => paint(note)), ...diff];
    const paths = plainPaths(object);
    if (diff.length === 0 && paths.length > 0) {
      details.push(paint(firstFew(paths, MOST_NAMED, String), "dim"));
    }
    return [title.join(" "), ...details.map((line) => `    ${line}`), ...diff.length > 0 ? [""] : []];
  });
}
function dangerLines(report, paint) {
  return dangersOf(report).map(({ verb, dangers }) => {
    const names = firstFew(dangers, MOST_NAMED, ({ object }) => describeObject(object));
    return `${paint(`! ${verb}`, "yellow", "bold")} ${paint(names)}`;
  });
}
function labelled(label, style, text, paint) {
  const [first = "", ...rest] = linesOf(text);
  return [`${paint(`${label}:`, style, "bold")} ${paint(first)}`, ...rest.map((line) => `  ${paint(line)}`)];
}
function problemLines({ advice, ...problem }, paint) {
  const { evidence = [], values, log } = problem;
  const details = [
    ...values ? [paint(`live:   ${values.live}`), paint(`wanted: ${values.wanted}`)] : [],
    ...evidence.flatMap(linesOf).map((line) => paint(line)),
    ...log ? linesOf(log.trimEnd()).map((line) => paint(`\u2502 ${line}`, "dim")) : [],
    ...advice === void 0 ? [] : linesOf(advice).map((line) => paint(line, "cyan"))
  ];
  return [
    ...labelled("error", "red", describeProblem(problem), paint),
    ...details.map((line) => `  ${line}`)
  ];
}
function rollbackParagraphs(report, paint) {
  if (report.rollback === null) return [];
  const { revision, objects, problems } = report.rollback;
  const title = report.rollback.succeeded ? paint(`Rolled back to revision ${revision}`, "yellow", "bold") : paint(`The rollback to revision ${revision} failed too`, "red", "bold");
  return [
    [title, ...objectLines(objects, report, paint)],
    ...problems.map((problem) => problemLines(problem, paint))
  ];
}
function verdictLines(report, paint) {
  const { result, namespace, release, reason, causes, planCheck, digest, cluster } = report;
  const target = namespace && release ? `${namespace}/${release}` : void 0;
  const style = !succeeded(result) ? "red" : ["planned", "skipped"].includes(result) ? "plain" : "green";
  const unplanned = firstFew(planCheck?.objects ?? [], MOST_NAMED, describeObject);
  const unchanged = countUnchanged(report.objects);
  const sentences = [
    reason,
    describeWrites(report),
    describeUnverified(unverifiedAmong(report.objects)),
    causes.length > 0 && report.mode !== "drift" && `Reason to deploy: ${describeCauses(causes)}.`,
    planCheck && `Plan check: ${planCheck.verdict}${unplanned && ` (${unplanned})`}.`
  ];
  const facts = [
    unchanged > 0 && `${formatCount(unchanged)} unchanged`,
    digest && `${fellShort(report) ? "tried " : ""}${shortDigest(digest)}`,
    describeRevision(report),
    cluster,
    formatDuration(report.durationMs)
  ];
  return [
    paint(headline(report, target), style, "bold"),
    ...sentences.flatMap((sentence) => sentence ? paint(sentence) : []),
    paint(facts.filter(Boolean).join(" \xB7 "), "dim")
  ];
}

// src/report/progress.ts
var PHASE_WORDS = {
  render: "Reading the manifests",
  lock: "Taking the lock",
  plan: "Planning",
  apply: "Applying",
  health: "Checking health",
  prune: "Pruning",
  rollback: "Rolling back"
};
var MOST_PENDING_NAMED = 5;
function describeProgress(event) {
  switch (event.type) {
    case "connected":
      return logLine(`Cluster ${event.server}${event.context === null ? "" : ` (context ${event.context})`}`);
    case "phase":
      return PHASE_WORDS[event.phase];
    case "lock-held":
      return logLine(
        `Waiting for the lock, held by ${event.holder}${event.runUrl ? `: ${event.runUrl}` : ""}`
      );
    case "written": {
      const { done, total, action, object } = event;
      return logLine(`[${done}/${total}] ${ACTION_WORDS[action].past} ${describeObject(object)}`);
    }
    case "waiting":
      if (event.pending.length === 0) return null;
      return `Waiting for ${firstFew(event.pending, MOST_PENDING_NAMED, describePending)}`;
  }
}
function describePending({ object, status }) {
  return logLine(`${describeObject(object)} ${status}`);
}

export {
  OPTION_TABLE,
  OPTION_SPECS,
  parseOptions,
  camelCase,
  withDetail,
  linesOf,
  clip,
  logLine,
  logText,
  markdownText,
  markdownCode,
  markdownCodeBlock,
  htmlCode,
  markdownRow,
  markdownLink,
  printableJson,
  reportJson,
  actionWord,
  setbackOf,
  isReadOnly,
  fellShort,
  describeCauses,
  inWords,
  formatCount,
  plural,
  formatDuration,
  localName,
  firstFew,
  shortCommit,
  shortDigest,
  unverifiedAmong,
  ownReason,
  describeUnverified,
  listedObjects,
  dangersOf,
  liesAhead,
  plainNotes,
  restarts,
  plainPaths,
  countUnchanged,
  diffLines2 as diffLines,
  headline,
  describeWrites,
  describeRevision,
  painter,
  renderTerminal,
  renderDiffs,
  renderNotices,
  describeProgress,
  describePending
};

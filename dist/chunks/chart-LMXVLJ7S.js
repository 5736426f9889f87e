import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  normalise
} from "./chunk-MWCLYF7P.js";
import "./chunk-GBWZWUS3.js";
import {
  ignoredPointers,
  parseIgnoredField
} from "./chunk-WWRTYD5Y.js";
import {
  Redactor
} from "./chunk-OFI4UHKQ.js";
import "./chunk-6U2IMHVV.js";
import {
  inScratchFolder,
  logOf,
  runProgram
} from "./chunk-DXVCGY2G.js";
import {
  withoutInputs
} from "./chunk-TV7BF6IB.js";
import {
  ManifestReader
} from "./chunk-TLJUKARJ.js";
import "./chunk-FMW3DC7V.js";
import {
  Findings,
  UNHEARD,
  fieldProblem,
  provisionalRef
} from "./chunk-S4HT2UVW.js";
import "./chunk-T55RVJA3.js";
import {
  LIMITS,
  LimitFailure,
  displayPath,
  findPath,
  missingPath
} from "./chunk-IG3SIR2Q.js";
import {
  Failure
} from "./chunk-E3TUJZG6.js";
import {
  isSecret,
  keyOf
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  jsonEqual,
  valueAt
} from "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";

// src/manifest/chart/chart.ts
import { readdirSync as readdirSync3, readFileSync as readFileSync2, statSync as statSync2 } from "node:fs";
import path3 from "node:path";

// src/manifest/chart/generated-values.ts
async function checkRepeatable(first, second, { run, findings, context, usesLookup: usesLookup2 }) {
  const ignored = run.options.ignoreFields.map(parseIgnoredField);
  const others = new Map(
    normalise(second, UNHEARD).map(({ object }) => [keyOf(provisionalRef(object)), object])
  );
  let mayReuse;
  for (const manifest of normalise(first, UNHEARD)) {
    const { object } = manifest;
    const ref = provisionalRef(object);
    const other = others.get(keyOf(ref));
    const pointers = ignoredPointers(ignored, ref);
    const paths = other ? differences(object, other, []) : [["metadata", "name"]];
    const generated = paths.filter((path4) => !pointers.some((pointer) => covers(pointer, path4)));
    const [example] = generated;
    if (example === void 0) continue;
    const keys = generated.filter(([field]) => field === "data" && isSecret(object));
    if (keys.length === 0) {
      const message = "The chart renders it differently each time, so a deploy may always change it.";
      findings.warn(
        () => fieldProblem(manifest, example, message, "Give it a fixed value, or use `ignore-fields`.")
      );
      continue;
    }
    mayReuse ??= usesLookup2();
    const namespace = ref.namespace ?? run.options.namespace;
    const isSafe = mayReuse && !await context?.exists({ ...ref, namespace });
    const problem = { ...describeGenerated(ref, keys, isSafe), place: manifest.place, object: ref };
    if (isSafe) findings.warn(() => problem);
    else findings.fail(problem);
  }
}
function describeGenerated({ name }, paths, isSafe) {
  const keys = paths.map((path4) => path4.at(-1)).join(", ");
  const items = paths.map((path4) => `Secret/${name}:/${path4.join("/")}`).join(", ");
  if (isSafe) {
    return {
      message: `The chart generates ${keys}, as there is no live Secret to read.`,
      advice: `Later runs are refused unless its \`lookup\` keeps the live values, or \`ignore-fields\` has ${items}.`
    };
  }
  return {
    message: `The chart generates a new ${keys} on every render, so each deploy would overwrite the live value.`,
    advice: `Set a fixed value in \`values\` or \`set\`, or keep the first one by adding to \`ignore-fields\`: ${items}`
  };
}
function covers(pointer, path4) {
  return pointer.every((step, index) => step === String(path4[index]));
}
function differences(a, b, path4) {
  if (jsonEqual(a, b)) return [];
  let steps = [];
  if (isJsonObject(a) && isJsonObject(b)) steps = Object.keys({ ...a, ...b });
  else if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) steps = [...a.keys()];
  if (steps.length === 0) return [path4];
  return steps.flatMap((step) => differences(valueAt(a, step), valueAt(b, step), [...path4, step]));
}

// src/manifest/chart/helm.ts
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
var CLUSTER_SETTING = /^(HELM_KUBE|HELM_NAMESPACE$|HELM_DEBUG$|KUBERNETES_(MASTER$|SERVICE_))/;
var TEMPLATE_IN_ERROR = /([^\s:"(]+\/templates\/[^\s:")]+)(?::(\d+))?/;
var ADVICE = [
  [/missing in charts\//, "Run `helm dependency build` on the chart in an earlier step."],
  [/repo \S+ not found/, "Run `helm repo add` in an earlier step, or give an `oci://` address."],
  [/invalid argument "server"/, "Install Helm 3.13 or later, which `lookup` needs."],
  [/failed parsing --set/, "Give `set` one `key=value` a line, and write a comma in a value as `\\,`."]
];
var Helm = class {
  #run;
  #scratch;
  #chart;
  #kubeconfig;
  #renders = 0;
  constructor(run, scratch, chart) {
    this.#run = run;
    this.#scratch = scratch;
    this.#chart = chart;
    this.#kubeconfig = path.join(scratch, "kubeconfig");
    writeFileSync(this.#kubeconfig, "", { mode: 384 });
  }
  /** Fetches a chart once, so that every render sees the same one. Gives the archive's path. */
  async pull(reference, version) {
    const folder = path.join(this.#scratch, "pulled");
    mkdirSync(folder);
    const pinned = version === null ? [] : [`--version=${version}`];
    await this.#call(["pull", `--destination=${folder}`, ...pinned, "--", reference]);
    return path.join(folder, readdirSync(folder)[0] ?? "");
  }
  /** The flags that make a render read the cluster. Helm 3 asks for its capabilities only when it validates. */
  async connect({ kubeconfig, upgrade }) {
    writeFileSync(this.#kubeconfig, kubeconfig);
    const isHelm3 = /^v?3\./.test(await this.#call(["version", "--short"]));
    return ["--dry-run=server", ...isHelm3 ? ["--validate"] : [], ...upgrade ? ["--is-upgrade"] : []];
  }
  /**
   * Gives a folder with one file for each template, named as in `# Source:`. Rendering to standard output
   * would make a connected Helm refuse objects that it does not own, and custom resources whose CRD is yet to come.
   */
  async template(chart, flags) {
    const folder = path.join(this.#scratch, `render-${++this.#renders}`);
    mkdirSync(folder);
    const { release, namespace } = this.#run.options;
    await this.#call([
      "template",
      `--namespace=${namespace || "default"}`,
      `--output-dir=${folder}`,
      "--include-crds",
      "--skip-tests",
      ...flags,
      release || "release-name",
      chart
    ]);
    return folder;
  }
  async #call(args) {
    const inherited = Object.entries(withoutInputs(this.#run.env)).filter(
      ([name]) => !CLUSTER_SETTING.test(name)
    );
    const env = { ...Object.fromEntries(inherited), KUBECONFIG: this.#kubeconfig };
    const exit = await runProgram(this.#run, { program: "helm", args, env, place: this.#chart });
    if (exit === null) {
      throw new Failure({
        message: "A chart needs helm, which is not on the PATH.",
        advice: "Install Helm 3 or 4: https://helm.sh/docs/intro/install/",
        place: this.#chart
      });
    }
    if (exit.failure === null) return exit.stdout.toString();
    const [, file, line] = TEMPLATE_IN_ERROR.exec(exit.stderr) ?? [];
    throw new Failure({
      message: `helm ${args[0] ?? ""} ${exit.failure}.`,
      advice: ADVICE.find(([pattern]) => pattern.test(exit.stderr))?.[1] ?? "Check the chart and its values.",
      place: file === void 0 ? this.#chart : { file, ...line !== void 0 && { line: Number(line) } },
      ...logOf(this.#run, this.#withoutSetValues(exit.stderr))
    });
  }
  /** A render that fails yields no Secrets to learn from, and any of these values may be bound for one. */
  #withoutSetValues(stderr) {
    const redactor = new Redactor();
    const values = this.#run.options.set.flatMap((item) => item.slice(item.indexOf("=") + 1).split(","));
    const stringData = Object.fromEntries(values.entries());
    redactor.learn({ apiVersion: "v1", kind: "Secret", metadata: { name: "" }, stringData });
    return redactor.text(stderr);
  }
};

// src/manifest/chart/lookups.ts
import { readdirSync as readdirSync2, readFileSync, statSync } from "node:fs";
import path2 from "node:path";
import { gunzipSync } from "node:zlib";
var SECRET_LOOKUP = /\blookup\s+(["`]v1["`]\s+["`]Secret["`]|[$.(])/;
var GZIP_START = Buffer.from([31, 139, 8]);
var TAR_BLOCK = 512;
function usesLookup(chart) {
  if (!statSync(chart).isDirectory()) return holdsLookup(readFileSync(chart));
  return readdirSync2(chart).filter((name) => !name.startsWith(".") && !name.endsWith(".md")).some((name) => usesLookup(path2.join(chart, name)));
}
function holdsLookup(bytes) {
  const tar = gunzipped(bytes);
  if (SECRET_LOOKUP.test((tar ?? bytes).toString("latin1"))) return true;
  for (let at = TAR_BLOCK; tar !== void 0 && at < tar.length; at += TAR_BLOCK) {
    if (isGzip(tar.subarray(at)) && holdsLookup(tar.subarray(at))) return true;
  }
  return false;
}
function isGzip(bytes) {
  return bytes.subarray(0, GZIP_START.length).equals(GZIP_START);
}
function gunzipped(bytes) {
  try {
    return isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: LIMITS.inputBytes }) : void 0;
  } catch {
    return void 0;
  }
}

// src/manifest/chart/chart.ts
var ADDRESS = /^[a-z]+:\/\//;
var REPOSITORY_REFERENCE = /^\w[\w.-]*\/[\w.-]+$/;
function renderChart(typed, { run, reader, findings, chartContext }) {
  const local = findPath(run.cwd, typed);
  const isRemote = ADDRESS.test(typed) || REPOSITORY_REFERENCE.test(typed) && !typed.endsWith(".tgz");
  if (local === void 0 && !isRemote) throw missingPath("chart", typed);
  const place = {
    file: local === void 0 ? typed.replace(/\/\/[^/]*@/, "//") : displayPath(run.cwd, local)
  };
  const flags = valueFlags(run);
  if (local !== void 0 && run.options.chartVersion !== null) {
    findings.warn(() => ({ message: "`chart-version` has no effect on a local chart.", place }));
  }
  return inScratchFolder(async (scratch) => {
    const helm = new Helm(run, scratch, place);
    const chart = local ?? await helm.pull(typed, run.options.chartVersion);
    const isFolder = statSync2(chart).isDirectory();
    const fileOf = (source) => isFolder ? source.replace(/^[^/]+/, () => place.file) : source;
    const context = await chartContext?.();
    if (context !== void 0) flags.push(...await helm.connect(context));
    const renders = [helm.template(chart, flags), helm.template(chart, flags)];
    await Promise.allSettled(renders);
    const [first, second] = await Promise.all(renders).catch((error) => {
      throw withTemplateFiles(error, place, fileOf);
    });
    const manifests = await readRender(first, reader, place, fileOf);
    const again = await readRender(second, new ManifestReader(run, new Findings()), place, fileOf);
    await checkRepeatable(manifests, again, { run, findings, context, usesLookup: () => usesLookup(chart) });
    return manifests;
  });
}
function valueFlags({ options, cwd }) {
  const files = options.values.map((typed) => ({
    typed,
    found: ADDRESS.test(typed) ? typed : findPath(cwd, typed)
  }));
  const problems = files.flatMap(({ typed, found }) => found ? [] : missingPath("values", typed).problems);
  for (const [index, item] of options.set.entries()) {
    if (/^[^\s="'-][^\s=]*=/.test(item)) continue;
    const advice = 'Give one a line, with no quotes around it and no space before the "=".';
    problems.push({ message: `Item ${index + 1} is not \`key=value\`.`, advice, field: "option set" });
  }
  if (problems.length > 0) throw new Failure(problems);
  return [
    ...files.map(({ found = "" }) => `--values=${found}`),
    ...options.set.map((item) => `--set=${item}`)
  ];
}
function withTemplateFiles(error, chart, fileOf) {
  if (!(error instanceof Failure) || error instanceof LimitFailure) return error;
  return new Failure(
    error.problems.map(({ place = chart, ...problem }) => ({
      ...problem,
      place: place === chart ? place : { ...place, file: fileOf(place.file) }
    }))
  );
}
async function readRender(folder, reader, chart, fileOf) {
  const files = readdirSync3(folder, { recursive: true, encoding: "utf8" }).sort().map((name) => ({ name, stats: statSync2(path3.join(folder, name)) })).filter(({ stats }) => stats.isFile());
  if (files.reduce((size, { stats }) => size + stats.size, 0) > LIMITS.rendererBytes) {
    throw new LimitFailure("rendererBytes", chart);
  }
  const manifests = [];
  for (const { name } of files) {
    const bytes = readFileSync2(path3.join(folder, name));
    manifests.push(await reader.read(bytes, fileOf(name.replaceAll(path3.sep, "/")), "template"));
  }
  return manifests.flat();
}
export {
  renderChart
};

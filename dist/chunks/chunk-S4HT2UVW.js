import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  EVENT_ID,
  SCALAR_STYLE,
  YAMLException,
  getScalarValue,
  parseEvents
} from "./chunk-T55RVJA3.js";
import {
  LIMITS,
  LimitFailure,
  MIB
} from "./chunk-IG3SIR2Q.js";
import {
  Failure,
  describeProblem
} from "./chunk-E3TUJZG6.js";
import {
  refOf
} from "./chunk-QD7R6FRG.js";
import {
  formatPath,
  isJsonObject,
  textAt
} from "./chunk-WBQCDWDY.js";

// src/manifest/findings.ts
var MOST_PROBLEMS = 200;
var MOST_WARNINGS = 50;
var Findings = class {
  #problems = [];
  #warnings = /* @__PURE__ */ new Set();
  #unlistedWarnings = 0;
  get warnings() {
    const more = `The manifests have ${this.#unlistedWarnings} more warnings.`;
    return this.#unlistedWarnings === 0 ? [...this.#warnings] : [...this.#warnings, more];
  }
  fail(problem) {
    this.#problems.push(problem);
    if (this.#problems.length < MOST_PROBLEMS) return;
    throw new ReadingStopped([
      ...this.#problems,
      { message: `Reading stopped after ${MOST_PROBLEMS} errors.` }
    ]);
  }
  /** Takes a function, because finding a line costs time that is wasted on a warning past the last listed. */
  warn(describe) {
    if (this.#warnings.size < MOST_WARNINGS) this.#warnings.add(describeProblem(describe()));
    else this.#unlistedWarnings++;
  }
  /** Keeps the problems of a `Failure`. Throws again whatever should end the reading. */
  absorb(error) {
    if (error instanceof ReadingStopped || !(error instanceof Failure)) throw error;
    if (error instanceof LimitFailure) throw new ReadingStopped([...this.#problems, ...error.problems]);
    for (const problem of error.problems) this.fail(problem);
  }
  throwIfFailed() {
    if (this.#problems.length > 0) throw new Failure(this.#problems);
  }
};
var ReadingStopped = class extends Failure {
};
var UNHEARD = { fail: () => void 0, warn: () => void 0 };
function provisionalRef(object) {
  const name = textAt(object, "metadata", "name") ?? textAt(object, "metadata", "generateName") ?? "";
  return { ...refOf(object), name };
}
function fieldProblem(manifest, path, message, advice) {
  const object = provisionalRef(manifest.object);
  return { message, advice, place: manifest.locate(path), object, field: formatPath(path) };
}

// src/manifest/yaml/encoding.ts
import { isUtf8 } from "node:buffer";
var SAVE_AS_UTF8 = "Save the file as UTF-8.";
function decodeText(bytes, file) {
  const text = decode(bytes, file);
  return text.includes("\r") ? withUnixLineEnds(text) : text;
}
function decode(bytes, file) {
  const start = bytes.toString("hex", 0, 4);
  if (/^(fffe0000|0000feff|..000000|000000..)/.test(start)) {
    throw new Failure({
      message: "The file is binary or UTF-32, which cannot be read.",
      advice: SAVE_AS_UTF8,
      place: { file }
    });
  }
  if (/^(fffe|..00..00)/.test(start)) return decodeUtf16(bytes, "utf-16le", file);
  if (/^(feff|00..00)/.test(start)) return decodeUtf16(bytes, "utf-16be", file);
  const text = bytes.toString("utf8", start.startsWith("efbbbf") ? 3 : 0);
  if (isUtf8(bytes)) return text;
  throw new Failure({
    message: "The text is not valid UTF-8. It may have been saved as Windows-1252 or Latin-1.",
    advice: SAVE_AS_UTF8,
    place: { file, line: 1 + countLineEnds(text, 0, text.indexOf("\uFFFD")) }
  });
}
function decodeUtf16(bytes, encoding, file) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure({ message: "The text is not valid UTF-16.", advice: SAVE_AS_UTF8, place: { file } });
  }
}
function withUnixLineEnds(text) {
  const [CR, LF] = [13, 10];
  const bytes = Buffer.from(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    const leadsToLf = byte === CR && (bytes[at + 1] === LF || bytes[at + 1] === CR && bytes[at + 2] === LF);
    if (!leadsToLf) bytes[length++] = byte === CR ? LF : byte;
  }
  return bytes.toString("utf8", 0, length);
}
function countLineEnds(text, from, to) {
  let count = 0;
  for (let at = from; at < to; at++) if (text.charCodeAt(at) === 10) count++;
  return count;
}

// src/manifest/yaml/documents.ts
var MARKER = /(?<=^|\n)\ufeff?(?:---(?=[ \t\n#]|$)|\.\.\.(?=[ \t\n]|$))[ \t]*/g;
function* documentsOf(stream, file) {
  let line = 1;
  let counted = 0;
  for (const [start, end] of yamlRanges(stream)) {
    for (const [from, to] of jsonRanges(stream.slice(start, end))) {
      line += countLineEnds(stream, counted, start + from);
      counted = start + from;
      yield { text: stream.slice(start + from, start + to), place: { file, line } };
    }
  }
}
function* yamlRanges(stream) {
  let start = 0;
  for (const marker of stream.matchAll(MARKER)) {
    yield [start, marker.index];
    start = marker.index + marker[0].length;
    if (stream.startsWith("\n\uFEFF", start) && !stream.startsWith("---", start + 2)) start += 2;
  }
  yield [start, stream.length];
}
function* jsonRanges(text) {
  const opening = /\s*\{\s*"/y;
  const opensAt = (offset) => {
    opening.lastIndex = offset;
    return opening.test(text);
  };
  let start = 0;
  while (opensAt(start)) {
    const end = endOfJsonValue(text, start);
    if (end === void 0 || !opensAt(end)) break;
    yield [start, end];
    start = text.indexOf("{", end);
  }
  yield [start, text.length];
}
function endOfJsonValue(text, start) {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') inString = !inString;
    else if (inString) at += sign === "\\" ? 1 : 0;
    else if (sign === "#" || sign === "'") return void 0;
    else if (sign === "{") depth++;
    else if (sign === "}" && --depth === 0) return at + 1;
  }
  return void 0;
}

// src/manifest/yaml/syntax-errors.ts
var INVISIBLE = "\\u00a0\\u2000-\\u200b\\u202f\\u2060\\u3000\\ufeff";
var INVISIBLE_SPACE = new RegExp(`[${INVISIBLE}]`);
var UNRENDERED_TEMPLATE = {
  message: "This is an unrendered {{ template }}.",
  advice: "Give a Helm chart as `chart`, and render other templates first. If the braces are text, quote them."
};
function invisibleSpace(text) {
  const code = (INVISIBLE_SPACE.exec(text)?.[0] ?? "").charCodeAt(0);
  const name = code === 160 ? "a non-breaking space" : "an invisible character";
  return {
    message: `There is ${name} (U+${code.toString(16).toUpperCase().padStart(4, "0")}) here, which YAML reads as text.`,
    advice: "Use an ordinary space or remove it. If it is meant, put the value in quotes."
  };
}
var LIKELY_CAUSES = [
  [/^```/, () => ({ message: "This is a Markdown code fence.", advice: "Remove the lines of backticks." })],
  [
    /^\s*\/[/*]/,
    () => ({ message: "Neither YAML nor JSON has such comments.", advice: 'Remove it, or use "#".' })
  ],
  [
    /^(<{7} |={7}$|>{7} )/,
    () => ({ message: "This is a merge conflict marker.", advice: "Finish resolving the conflict." })
  ],
  [/^[ \t]*(- )?([^\s"'#]+:[ \t]+)?(\{\{|\{%)/, () => UNRENDERED_TEMPLATE],
  [new RegExp(`^[ -]*([\\w./-]+:)?[${INVISIBLE}]`), invisibleSpace],
  [
    /^ *\t[ \t]*[^\s#]/,
    () => ({
      message: "This line is indented with a tab, which YAML forbids.",
      advice: "Indent with spaces."
    })
  ]
];
var PLAIN_WORDS = [
  [
    /^deficient/,
    "Too many lines that continue a quote or bracket are not indented.",
    "Indent them further than their key."
  ],
  [/^unexpected end/, "A quote or bracket is not closed.", "Close it."],
  [
    /^unknown escape|hexadecimal|code point/,
    "A backslash in double quotes starts an escape that does not exist.",
    "Double the backslash or use single quotes, as a Windows path or a regular expression needs."
  ],
  [/non-printable|null byte|JSON character/, "The text holds a control character.", "Remove or escape it."],
  // These reasons go on to quote the source.
  [/\btag\b/i, 'A value starts with "!", which makes it a tag.', "Put the value in quotes."]
];
var LINES_SEARCHED = 3;
var CHARACTERS_SEARCHED = 2e3;
function explainSyntaxError(text, reason, offset) {
  const lines = linesUpTo(text, offset);
  for (const [pattern, explain] of LIKELY_CAUSES) {
    const culprit = lines.find(({ line }) => pattern.test(line));
    if (culprit !== void 0) return { ...explain(culprit.line), offset: culprit.start };
  }
  const [, message, advice] = PLAIN_WORDS.find(([pattern]) => pattern.test(reason)) ?? [];
  return {
    message: message ?? `This is not valid YAML or JSON: ${reason}.`,
    advice: advice ?? 'Check the indentation here, and quote a value that holds ": " or starts with a sign.',
    offset
  };
}
function linesUpTo(text, offset) {
  const lines = [];
  const lineEnd = text.indexOf("\n", offset);
  let end = lineEnd < 0 ? text.length : lineEnd;
  while (end > 0 && lines.length < LINES_SEARCHED) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    if (start < end)
      lines.unshift({ line: text.slice(start, Math.min(end, start + CHARACTERS_SEARCHED)), start });
    end = start - 1;
  }
  return lines;
}

// src/manifest/yaml/syntax.ts
var LEADING_DIRECTIVE = /(?<=^|\n)%YAML 1\.\d(?=[ \t\n]*$)/;
var PADDING = " ".repeat(64);
var MOST_REPAIRED_TEXT = 16 * MIB;
var PARSER_OPTIONS = {
  // The parser counts keys and scalars as levels too. The exact limit is kept as values are built.
  maxDepth: LIMITS.depth + 10
};
var Syntax = class {
  events;
  /** Whether it could hold a space or a quote that only looks like one. */
  mayBeMistyped;
  #start;
  #text;
  #counted = { offset: 0, lines: 0 };
  /** Throws a `Failure` that never quotes the text, which may be a Secret's. */
  constructor({ text, place, isGenerated = false }) {
    this.mayBeMistyped = !isGenerated && /[\u0080-\uffff]/.test(text);
    this.#start = place;
    this.#text = text.includes("%YAML") ? text.replace(LEADING_DIRECTIVE, "") : text;
    this.events = this.#parse();
  }
  /** What the events' offsets refer to. It has the lines of the source, but may be indented further. */
  get text() {
    return this.#text;
  }
  placeAt(offset) {
    const { file, line } = this.#start;
    if (line === void 0) return { file };
    const from = offset < this.#counted.offset ? { offset: 0, lines: 0 } : this.#counted;
    this.#counted = { offset, lines: from.lines + countLineEnds(this.#text, from.offset, offset) };
    return { file, line: line + this.#counted.lines };
  }
  #parse() {
    let firstRepair;
    for (let repairedText = 0; ; repairedText += this.#text.length) {
      try {
        return parseEvents(this.#text, PARSER_OPTIONS);
      } catch (error) {
        if (!(error instanceof YAMLException)) throw error;
        const offset = error.mark?.position ?? 0;
        if (error.reason.includes("maxDepth")) throw new LimitFailure("depth", this.placeAt(offset));
        const text = repairedText < MOST_REPAIRED_TEXT ? repaired(this.#text, error.reason, offset) : null;
        if (text === null) throw this.#failure(error.reason, offset, firstRepair);
        firstRepair ??= this.#text.lastIndexOf("\n", offset - 1);
        this.#text = text;
      }
    }
  }
  #failure(reason, offset, firstRepair) {
    const at = reason.startsWith("unexpected end") ? Math.max(firstRepair ?? offset, 0) : offset;
    const { offset: culprit, ...explanation } = explainSyntaxError(this.#text, reason, at);
    return new Failure({ ...explanation, place: this.placeAt(culprit) });
  }
};
function repaired(text, reason, offset) {
  if (reason === "deficient indentation") return withContinuationIndented(text, offset);
  if (reason === "unknown escape sequence" && text[offset] === "'") {
    return text.slice(0, offset - 1) + text.slice(offset);
  }
  const touchesComment = text[offset] === "#" && /["'\]}|>+-]/.test(text.charAt(offset - 1));
  return touchesComment ? `${text.slice(0, offset)} ${text.slice(offset)}` : null;
}
function withContinuationIndented(text, offset) {
  const start = text.lastIndexOf("\n", offset - 1);
  const [head, lines] = [text.slice(0, start), text.slice(start + 1).split("\n")];
  const indentedUpTo = (count) => [head, ...lines.map((line, index) => index < count ? PADDING + line : line)].join("\n");
  if (/^\s*[\]}]\s*$/.test(lines[0] ?? "")) return indentedUpTo(1);
  const all = indentedUpTo(lines.length);
  try {
    parseEvents(all, PARSER_OPTIONS);
    return all;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return indentedUpTo(Math.max(countLineEnds(all, start + 1, error.mark?.position ?? 0), 1));
  }
}

// src/manifest/yaml/scalars.ts
var WORDS = new Map([
  ...spellings("y yes true on", true),
  ...spellings("n no false off", false),
  ...spellings("~ null", null),
  ...spellings(".inf +.inf", Infinity),
  ...spellings("-.inf", -Infinity),
  ...spellings(".nan", NaN).filter(([word]) => word !== ".Nan"),
  [".NaN", NaN],
  ["", null]
]);
var INTEGER = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
var SIGNED_AFTER_BINARY_PREFIX = /^0b([-+])(?=[01]+$)/;
var FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
var UNDERSCORE_OUTSIDE_DIGITS = /(?<!\d)_|_(?!\d)/;
var LONGEST_INTEGER = 1e3;
function spellings(words, value) {
  return words.split(" ").flatMap((word) => [word, word.replace(/[a-z]/, (first) => first.toUpperCase()), word.toUpperCase()]).map((word) => [word, value]);
}
function resolvePlain(text) {
  const word = text.length <= 5 ? WORDS.get(text) : void 0;
  if (word !== void 0) return word;
  if (!/^[-+.\d]/.test(text)) return text;
  if (text.startsWith(".") && UNDERSCORE_OUTSIDE_DIGITS.test(text)) return text;
  const digits = text.replaceAll("_", "");
  return integerOf(digits) ?? floatOf(digits) ?? text;
}
function integerOf(text) {
  if (text.length > LONGEST_INTEGER) return void 0;
  const [, sign, digits] = INTEGER.exec(text.replace(SIGNED_AFTER_BINARY_PREFIX, "$10b")) ?? [];
  if (digits === void 0) return void 0;
  const size = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  const value = sign === "-" ? -size : size;
  return fitsInt64(value) || sign === "" && BigInt.asUintN(64, value) === value ? value : void 0;
}
function floatOf(text) {
  return FLOAT.test(text) && Number.isFinite(Number(text)) ? Number(text) : void 0;
}
function fitsInt64(value) {
  return BigInt.asIntN(64, value) === value;
}
function resolveTagged(tag, text) {
  const value = resolvePlain(text);
  switch (tag.replace(/^!<tag:yaml\.org,2002:(.*)>$/, "!!$1")) {
    case "!!null":
      return value === null ? null : void 0;
    case "!!bool":
      return typeof value === "boolean" ? value : void 0;
    case "!!int":
      return typeof value === "bigint" ? value : void 0;
    case "!!float":
      return typeof value === "bigint" || typeof value === "number" ? Number(value) : void 0;
    case "!!binary":
      return decodeBase64(text)?.toString();
    default:
      return text;
  }
}
function decodeBase64(text) {
  const compact = text.replace(/[\r\n]/g, "");
  const isValid = compact.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(compact);
  return isValid ? Buffer.from(compact, "base64") : void 0;
}
function asValue(scalar) {
  if (typeof scalar !== "number" && typeof scalar !== "bigint") return scalar;
  const number = Number(scalar);
  if (Number.isSafeInteger(number)) return number + 0;
  if (!Number.isInteger(number) || Math.abs(number) > 2 ** 63) return number;
  const exact = BigInt(String(scalar));
  return fitsInt64(exact) ? exact : number;
}
function asKey(scalar) {
  if (scalar === null || typeof scalar === "bigint" && !fitsInt64(scalar)) return void 0;
  return typeof scalar === "number" ? floatKey(Math.fround(scalar)) : String(scalar);
}
function floatKey(float) {
  if (Number.isNaN(float)) return ".nan";
  if (!Number.isFinite(float)) return float > 0 ? ".inf" : "-.inf";
  if (Object.is(float, -0)) return "-0";
  let digits = 1;
  while (Math.fround(Number(float.toPrecision(digits))) !== float) digits++;
  const shortest = Number(float.toPrecision(digits));
  const exponent = Number(shortest.toExponential().split("e")[1]);
  if (exponent >= -4 && exponent < 6) return String(shortest);
  return shortest.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
}

// src/manifest/yaml/positions.ts
function offsetOf(event) {
  if (event === void 0 || !("anchorStart" in event)) return void 0;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  const offset = event.type === EVENT_ID.SCALAR ? event.valueStart : event.start;
  return offset < 0 ? void 0 : offset;
}
var Positions = class {
  #document;
  #syntax;
  constructor(document) {
    this.#document = document;
  }
  /** The place of the field at `path` below the event `root`, or of its nearest ancestor that is spelt out. */
  locate(root, path) {
    if (this.#document.place.line === void 0) return this.#document.place;
    const syntax = this.#syntax?.deref() ?? new Syntax(this.#document);
    this.#syntax = new WeakRef(syntax);
    let node = root;
    let offset = offsetOf(syntax.events[root]) ?? 0;
    for (const step of path) {
      const child = childOf(syntax, node, step);
      if (child === void 0) break;
      offset = offsetOf(syntax.events[child.label]) ?? offset;
      node = child.value;
    }
    return syntax.placeAt(offset);
  }
};
function childOf({ events, text }, parent, step) {
  const type = events[parent]?.type;
  if (type !== EVENT_ID.SEQUENCE && type !== EVENT_ID.MAPPING) return void 0;
  let found;
  for (let label = parent + 1, index = 0; events[label]?.type !== EVENT_ID.POP; index++) {
    const value = type === EVENT_ID.MAPPING ? after(events, label) : label;
    const name = type === EVENT_ID.MAPPING ? keyOf(text, events[label]) : String(index);
    if (name === String(step)) found = { label, value };
    label = after(events, value);
  }
  return found;
}
function keyOf(text, event) {
  if (event?.type !== EVENT_ID.SCALAR) return void 0;
  const key = getScalarValue(text, event);
  return event.style === SCALAR_STYLE.PLAIN ? asKey(resolvePlain(key)) : key;
}
function after(events, start) {
  let at = start;
  let open = 0;
  do {
    const type = events[at++]?.type;
    if (type === EVENT_ID.SEQUENCE || type === EVENT_ID.MAPPING) open++;
    else if (type === EVENT_ID.POP) open--;
  } while (open > 0);
  return at;
}

// src/manifest/yaml/values.ts
var BYTES_A_VALUE = 8;
var LONGEST_SCALAR = 2 * LIMITS.objectBytes;
var IDENTITY_KEYS = /* @__PURE__ */ new Set(["apiVersion", "kind", "metadata"]);
var INVISIBLE2 = INVISIBLE_SPACE.source;
var INVISIBLE_FOR_SPACE = new RegExp(`^(-|[\\w./-]+:)?${INVISIBLE2}|${INVISIBLE2}( |#.*)?$`);
var TYPOGRAPHIC_QUOTES = /^[“‘„].*[”’“]$/;
var ValueBuilder = class {
  /** The event that opens each map that may be an object: the top one, and the items of lists of objects. */
  objectEvents = /* @__PURE__ */ new Map();
  #syntax;
  #findings;
  #usage;
  #anchors = /* @__PURE__ */ new Map();
  #path = [];
  #asText = false;
  #next = 1;
  #offset = 0;
  #bytes = 0;
  #aliasBytes = 0;
  #values = 0;
  #deepest = 0;
  constructor(syntax, findings, usage) {
    this.#syntax = syntax;
    this.#findings = findings;
    this.#usage = usage;
  }
  /** Null for an empty document. `asText` leaves every scalar as it is spelt, so that `1.10` is not 1.1. */
  build({ asText = false } = {}) {
    this.#asText = asText;
    const value = this.#syntax.events.length === 0 ? null : this.#value();
    if (this.#syntax.events.length > this.#next + 1) throw this.#failure(invisibleSpace("\uFEFF"));
    this.#usage.add("values", this.#values, this.#place());
    this.#usage.add("inputBytes", this.#aliasBytes, this.#place());
    return value;
  }
  #value() {
    const node = this.#node();
    const value = typeof node === "object" ? node : asValue(node);
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw this.#failure({ message: "JSON has no infinity or NaN.", advice: "Put the value in quotes." });
  }
  #node() {
    const event = this.#syntax.events[this.#next++];
    if (event === void 0 || !("anchorStart" in event)) throw new Error("The YAML parser lost a value.");
    this.#offset = offsetOf(event) ?? this.#offset;
    if (event.type === EVENT_ID.ALIAS) return this.#alias(event);
    if (event.anchorStart < 0) return this.#content(event);
    const name = this.#syntax.text.slice(event.anchorStart, event.anchorEnd);
    const [bytes, values, deepest, depth] = [this.#bytes, this.#values, this.#deepest, this.#path.length];
    this.#anchors.delete(name);
    this.#deepest = depth;
    const value = this.#content(event);
    const size = { bytes: this.#bytes - bytes, values: this.#values - values, height: this.#deepest - depth };
    this.#anchors.set(name, { value, ...size });
    this.#reach(deepest);
    return value;
  }
  #content(event) {
    this.#values++;
    this.#bytes += BYTES_A_VALUE;
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
    this.#reach(this.#path.length + 1);
    const value = event.type === EVENT_ID.SEQUENCE ? this.#list() : this.#map();
    this.#next++;
    return value;
  }
  #reach(depth) {
    if (depth > LIMITS.depth) throw new LimitFailure("depth", this.#place());
    this.#deepest = Math.max(this.#deepest, depth);
  }
  #alias({ anchorStart, anchorEnd }) {
    const anchor = this.#anchors.get(this.#syntax.text.slice(anchorStart, anchorEnd));
    if (anchor === void 0) {
      throw this.#failure({
        message: "This alias has no finished anchor before it in the same document.",
        advice: 'Define the anchor first. If the "*" is text, put the value in quotes.'
      });
    }
    this.#bytes += anchor.bytes;
    this.#values += anchor.values;
    this.#aliasBytes += anchor.bytes;
    if (this.#aliasBytes > LIMITS.aliasBytes) throw new LimitFailure("aliasBytes", this.#place());
    this.#reach(this.#path.length + anchor.height);
    return anchor.value;
  }
  #scalar(event) {
    if (event.valueEnd - event.valueStart > LONGEST_SCALAR)
      throw new LimitFailure("objectBytes", this.#place());
    const text = getScalarValue(this.#syntax.text, event);
    this.#bytes += event.fast ? text.length : Buffer.byteLength(text);
    if (event.tagStart >= 0) return this.#tagged(this.#syntax.text.slice(event.tagStart, event.tagEnd), text);
    if (event.style !== SCALAR_STYLE.PLAIN) return text;
    if (this.#syntax.mayBeMistyped && this.#path.at(-1) !== "description") this.#checkTypography(text);
    const value = this.#asText ? text : resolvePlain(text);
    if (typeof value === "boolean" && text.length < 4) {
      this.#warn(`An unquoted ${text} is read as ${String(value)}.`, `Write ${String(value)}, or quote it.`);
    }
    return value;
  }
  #tagged(tag, text) {
    const value = resolveTagged(tag, text);
    if (value === void 0)
      throw this.#failure({ message: "The value does not fit its tag.", advice: "Remove the tag." });
    if (/^![^!<]/.test(tag))
      this.#warn('A word that starts with "!" is a tag, and is dropped.', "Quote it to keep it.");
    return value;
  }
  #checkTypography(text) {
    if (INVISIBLE_FOR_SPACE.test(text.length > 400 ? text.slice(0, 200) + text.slice(-200) : text)) {
      throw this.#failure(invisibleSpace(text));
    }
    if (TYPOGRAPHIC_QUOTES.test(text))
      this.#warn("Curly quotes are part of the value.", "Use straight quotes.");
  }
  #list() {
    const list = [];
    while (this.#peek()?.type !== EVENT_ID.POP) {
      this.#path.push(list.length);
      list.push(this.#value());
      this.#path.pop();
    }
    return list.slice();
  }
  #map() {
    const map = {};
    const mayBeObject = this.#path.every((step) => step === "items" || typeof step === "number");
    if (mayBeObject) this.objectEvents.set(map, this.#next - 1);
    let merged;
    while (this.#peek()?.type !== EVENT_ID.POP) {
      if (this.#takeMergeKey()) {
        this.#merge(map, merged ??= /* @__PURE__ */ new Set());
        continue;
      }
      const key = this.#key();
      this.#path.push(key);
      if (Object.hasOwn(map, key) && !merged?.delete(key)) this.#repeated(key, mayBeObject);
      define(map, key, this.#value());
      this.#path.pop();
    }
    return map;
  }
  #key() {
    const type = this.#peek()?.type;
    const node = this.#node();
    if (type === EVENT_ID.MAPPING) throw this.#failure(UNRENDERED_TEMPLATE);
    this.#values--;
    const key = typeof node === "object" ? void 0 : asKey(node);
    if (key !== void 0) return key;
    throw this.#failure({ message: "A key must be a string.", advice: "Put the key in quotes." });
  }
  #takeMergeKey() {
    const event = this.#peek();
    const isMerge = event?.type === EVENT_ID.SCALAR && isMergeKey(this.#syntax.text, event);
    if (isMerge) this.#next++;
    return isMerge;
  }
  /** Unlike the specification, kubectl lets a merge override the keys before it. The first of a list wins. */
  #merge(map, merged) {
    this.#path.push("<<");
    for (const source of [this.#value()].flat().reverse()) {
      if (!isJsonObject(source)) {
        throw this.#failure({
          message: "Only maps can be merged.",
          advice: 'Give "<<" a map or a list of maps.'
        });
      }
      for (const [key, value] of Object.entries(source)) {
        define(map, key, value);
        merged.add(key);
      }
    }
    this.#path.pop();
  }
  #repeated(key, inObject) {
    if (inObject && IDENTITY_KEYS.has(key)) {
      const separator = this.#path.length === 1 ? "---" : "-";
      throw this.#failure({
        message: `The key is repeated, so a "${separator}" between two objects is probably missing.`,
        advice: `Start each object with "${separator}".`
      });
    }
    if (this.#path.length === 1) {
      throw this.#failure({
        message: "The key is repeated, and all that the first one holds would be lost.",
        advice: 'Join the two, or put "---" between two objects.'
      });
    }
    this.#warn("The key is repeated, and the last one wins.", "Remove the others.");
  }
  #peek() {
    return this.#syntax.events[this.#next];
  }
  #place() {
    return this.#syntax.placeAt(this.#offset);
  }
  /** Below a Secret's keys, a path could spell part of a value that lacks its quotes. */
  #where() {
    const data = this.#path.findIndex((step) => step === "data" || step === "stringData");
    const path = data < 0 ? this.#path : this.#path.slice(0, data + 2);
    return { place: this.#place(), ...path.length > 0 && { field: formatPath(path) } };
  }
  #failure(explanation) {
    return new Failure({ ...explanation, ...this.#where() });
  }
  #warn(message, advice) {
    this.#findings.warn(() => ({ message, advice, ...this.#where() }));
  }
};
function isMergeKey(text, { valueStart, valueEnd, style, tagStart, tagEnd }) {
  if (valueEnd - valueStart !== 2 || !text.startsWith("<<", valueStart)) return false;
  return tagStart < 0 ? style === SCALAR_STYLE.PLAIN : text.slice(tagStart, tagEnd) === "!!merge";
}
function define(map, key, value) {
  if (key !== "__proto__") map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

export {
  Findings,
  UNHEARD,
  provisionalRef,
  fieldProblem,
  decodeText,
  documentsOf,
  decodeBase64,
  UNRENDERED_TEMPLATE,
  Syntax,
  offsetOf,
  Positions,
  ValueBuilder
};

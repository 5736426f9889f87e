import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  LAST_APPLIED,
  isChecksumKey
} from "./chunk-6U2IMHVV.js";
import {
  annotationOf,
  isSecret
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  mapAt
} from "./chunk-WBQCDWDY.js";

// src/model/needles.ts
var SHORTEST_NEEDLE = 4;
var { imul } = Math;
var WORD_CHARACTER = /[\p{L}\p{N}_]/u;
var START_BUCKETS = 2 ** 16;
var Needles = class {
  #anywhere = new PairSet();
  #wholeWords = new PairSet();
  /** Their two ends and lengths, which spare most fingerprints of a long stretch of text. */
  #outlines = new PairSet();
  /** Their lengths by how they start, longest first, so that a search never visits them all. */
  #lengths = /* @__PURE__ */ new Map();
  get isEmpty() {
    return this.#lengths.size === 0;
  }
  add(needle, wholeWord) {
    const { length } = needle;
    if (length < SHORTEST_NEEDLE) return;
    (wholeWord ? this.#wholeWords : this.#anywhere).add(fingerprint(needle, 0, length));
    this.#outlines.add(outline(needle, 0, length));
    const bucket = bucketOf(needle, 0);
    const lengths = this.#lengths.get(bucket) ?? [];
    if (!lengths.includes(length))
      this.#lengths.set(
        bucket,
        lengths.concat(length).sort((a, b) => b - a)
      );
  }
  /** The length of the longest that starts at `at`. */
  longestAt(text, at) {
    return this.#lengths.get(bucketOf(text, at))?.find((length) => {
      const end = at + length;
      if (end > text.length || !this.#outlines.has(outline(text, at, end))) return false;
      const found = fingerprint(text, at, end);
      if (this.#anywhere.has(found)) return true;
      return this.#wholeWords.has(found) && !WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(end));
    });
  }
};
function bucketOf(text, at) {
  return fingerprint(text, at, at + SHORTEST_NEEDLE)[0] & START_BUCKETS - 1;
}
function outline(text, from, to) {
  const [start] = fingerprint(text, from, from + SHORTEST_NEEDLE);
  const [, end] = fingerprint(text, to - SHORTEST_NEEDLE, to);
  return [start ^ end, to - from];
}
function fingerprint(text, from, to) {
  let first = 1;
  let second = 2;
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at);
    first = imul(first ^ code, 2654435761);
    first ^= first >>> 15;
    second = imul(second ^ code, 2246822519);
    second ^= second >>> 13;
  }
  return [first, second || 1];
}
var PairSet = class {
  #slots = new Int32Array(16);
  #size = 0;
  has(pair) {
    return this.#slots[this.#slotOf(pair) + 1] !== 0;
  }
  add(pair) {
    const slot = this.#slotOf(pair);
    if (this.#slots[slot + 1] !== 0) return;
    [this.#slots[slot], this.#slots[slot + 1]] = pair;
    if (++this.#size * 3 > this.#slots.length) this.#grow();
  }
  #slotOf([first, second]) {
    const slots = this.#slots;
    const last = slots.length - 1;
    let slot = first + imul(second, 2654435761) << 1 & last;
    while (slots[slot + 1] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second))
      slot = slot + 2 & last;
    return slot;
  }
  #grow() {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    this.#size = 0;
    for (let slot = 0; slot < old.length; slot += 2) {
      const second = old[slot + 1];
      if (second) this.add([old[slot] ?? 0, second]);
    }
  }
};

// src/model/secret-spellings.ts
import { isUtf8 } from "node:buffer";

// src/model/unescaped.ts
var PERCENT = /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi;
var BACKSLASH = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["\\/abfnrtv])/g;
var CONTROLS = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "	", v: "\v" };
function unescapedForms(text) {
  return [undo(text, PERCENT, fromPercent), undo(text, BACKSLASH, fromBackslash)].flatMap(
    (form) => form ?? []
  );
}
function withoutPercentEscapes(text) {
  return text.replace(PERCENT, fromPercent);
}
function fromPercent(escape) {
  return Buffer.from(escape.replaceAll("%", ""), "hex").toString();
}
function fromBackslash(escape) {
  if (escape.length > 2) return String.fromCharCode(Number.parseInt(escape.slice(2), 16));
  return CONTROLS[escape.charAt(1)] ?? escape.charAt(1);
}
function undo(original, escapes, decode) {
  const origins = [];
  let next = 0;
  const text = original.replace(escapes, (escape, at) => {
    const character = decode(escape);
    while (next < at) origins.push(next++);
    origins.push(...new Array(character.length).fill(at));
    next += escape.length;
    return character;
  });
  if (next === 0) return void 0;
  while (next <= original.length) origins.push(next++);
  return { text, origins };
}

// src/model/secret-spellings.ts
var SHORTEST_LINE = 12;
var SHORTEST_EMBEDDED_BASE64 = 8;
var PADDING = Buffer.alloc(2);
var URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s@]{4,512})@/g;
var NAMED_CREDENTIAL = /(?:pass(?:word|wd)?|secret|token|auth|key)["']?\s*[:=]\s*["']?([^\s"',;&]{6,})/gi;
function spellingsOf(bytes) {
  const text = bytes.toString().trim();
  const encoded = [bytes.toString("base64"), ...embeddedBase64(isUtf8(bytes) ? Buffer.from(text) : bytes)];
  return [.../* @__PURE__ */ new Set([text, ...escapesOf(text), ...encoded])];
}
function escapesOf(text) {
  if (/^[\w.-]*$/.test(text)) return [];
  const escaped = JSON.stringify(text).slice(1, -1);
  const asGoEscapes = escaped.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  const escapedTwice = JSON.stringify(escaped).slice(1, -1);
  const asInForms = text.replaceAll(" ", "+");
  return [escaped, asGoEscapes, escapedTwice, encodeURIComponent(text), asInForms];
}
function embeddedBase64(bytes) {
  const padded = Buffer.concat([PADDING, bytes]);
  return [0, 1, 2].map((offset) => {
    const encoded = padded.toString("base64", PADDING.length - offset);
    return encoded.slice(Math.ceil(offset * 4 / 3), Math.floor((offset + bytes.length) * 4 / 3));
  }).filter((certain) => certain.length >= SHORTEST_EMBEDDED_BASE64);
}
function partsOf(value) {
  const lines = value.trim().includes("\n") ? value.split("\n").map((line) => line.trim()) : [];
  const credentials = [...value.matchAll(URL_PASSWORD), ...value.matchAll(NAMED_CREDENTIAL)];
  return [
    ...lines.filter((line) => line.length >= SHORTEST_LINE),
    ...credentials.flatMap(([, credential = ""]) => [
      .../* @__PURE__ */ new Set([credential, withoutPercentEscapes(credential)])
    ])
  ];
}

// src/model/redactor.ts
var MASK = "***";
var DISTINCTIVE_LENGTH = 6;
var COMMON_WORD = /^(true|false|null|none)$/i;
var HASH = /^[\w+/=:-]{16,}$/;
var METADATA_HOLDERS = [[], ["spec", "template"], ["spec", "jobTemplate", "spec", "template"]];
var Redactor = class {
  #needles = new Needles();
  #tiny = /* @__PURE__ */ new Set();
  #names = /* @__PURE__ */ new Set();
  #unindexed = [];
  /** A value that is hidden wherever it stands, however short: a credential, or an item of `redact`. */
  hide(value) {
    if (value.trim() === "") return;
    if (value.length < SHORTEST_NEEDLE) this.#tiny.add(value);
    this.#needles.add(value, false);
    this.#indexSpellings(Buffer.from(value));
  }
  /**
   * Learns a Secret's values, and any object's checksums and name. A value that is also the name of an object,
   * such as a database user called `shop`, is public already, and hiding it would both garble the report and
   * reveal it.
   */
  learn(object) {
    this.#names.add(object.metadata.name);
    if (object.metadata.namespace !== void 0) this.#names.add(object.metadata.namespace);
    if (isSecret(object)) this.#unindexed.push(object);
    for (const checksum of checksumsOf(object)) this.#needles.add(checksum, false);
  }
  text(text) {
    this.#indexSecrets();
    let masked = "";
    let copiedUpTo = 0;
    for (const [at, end] of this.#needles.isEmpty ? [] : this.#spansInAnyForm(text)) {
      if (at >= copiedUpTo) masked += text.slice(copiedUpTo, at) + MASK;
      copiedUpTo = Math.max(copiedUpTo, end);
    }
    masked += text.slice(copiedUpTo);
    for (const value of this.#tiny) masked = masked.replaceAll(value, MASK);
    return masked;
  }
  /** The same value with every string in it redacted, and every number that spells a secret. */
  json(value) {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number" || typeof value === "bigint") {
      const digits = String(value);
      return digits.length >= DISTINCTIVE_LENGTH && this.text(digits) !== digits ? MASK : value;
    }
    if (Array.isArray(value)) return value.map((item) => this.json(item));
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).flatMap(
        ([key, item]) => item === void 0 ? [] : [[this.text(key), this.json(item)]]
      )
    );
  }
  #spansInAnyForm(original) {
    const escaped = unescapedForms(original).flatMap(
      ({ text, origins }) => this.#spansIn(text).map(([at, end]) => [origins[at] ?? 0, origins[end] ?? original.length])
    );
    return [...this.#spansIn(original), ...escaped].sort(([a], [b]) => a - b);
  }
  #spansIn(text) {
    const spans = [];
    for (let at = 0; at <= text.length - SHORTEST_NEEDLE; at++) {
      const length = this.#needles.longestAt(text, at);
      if (length !== void 0) spans.push([at, at + length]);
    }
    return spans;
  }
  #indexSecrets() {
    if (this.#unindexed.length === 0) return;
    const secrets = this.#unindexed;
    this.#unindexed = [];
    for (const secret of secrets) {
      for (const bytes of valuesOf(secret)) {
        const value = bytes.toString().trim();
        if (!this.#isPublic(value) && value.length >= SHORTEST_NEEDLE) this.#indexSpellings(bytes);
      }
    }
  }
  #indexSpellings(bytes) {
    const index = (spelling) => this.#needles.add(spelling, spelling.length < DISTINCTIVE_LENGTH);
    spellingsOf(bytes).forEach(index);
    for (const part of partsOf(bytes.toString())) {
      if (!this.#isPublic(part)) spellingsOf(Buffer.from(part)).forEach(index);
    }
  }
  #isPublic(value) {
    return COMMON_WORD.test(value) || this.#names.has(value);
  }
};
function checksumsOf(object) {
  return METADATA_HOLDERS.flatMap(
    (path) => ["annotations", "labels"].flatMap((field) => Object.entries(mapAt(object, ...path, "metadata", field)))
  ).flatMap(
    ([key, value]) => isChecksumKey(key) && typeof value === "string" && HASH.test(value) ? value : []
  );
}
function valuesOf(secret) {
  const encoded = leavesOf(mapAt(secret, "data")).flatMap(readingsOf);
  const plain = leavesOf(mapAt(secret, "stringData")).map((text) => Buffer.from(text));
  const lastApplied = isJsonObject(secret) ? annotationOf(secret, LAST_APPLIED) : void 0;
  return [...encoded, ...plain, ...lastApplied === void 0 ? [] : valuesOfCopy(lastApplied)];
}
function readingsOf(text) {
  const decoded = Buffer.from(text, "base64");
  if (decoded.toString("base64") === text) return [decoded];
  return /^[A-Za-z0-9+/]*={0,2}$/.test(text.replace(/\s/g, "")) ? [decoded, Buffer.from(text)] : [Buffer.from(text)];
}
function valuesOfCopy(copy) {
  try {
    return valuesOf(JSON.parse(copy));
  } catch {
    return [Buffer.from(copy)];
  }
}
function leavesOf(value) {
  if (value === void 0 || value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

export {
  MASK,
  Redactor
};

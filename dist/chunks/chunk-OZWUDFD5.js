import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  LAST_APPLIED
} from "./chunk-BYC7AJJN.js";
import {
  annotationOf,
  isSecret
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  mapAt
} from "./chunk-WBQCDWDY.js";

// src/model/secret-spellings.ts
var SHORTEST_LINE = 12;
var SHORTEST_EMBEDDED_BASE64 = 8;
var URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s@]{4,512})@/g;
var NAMED_CREDENTIAL = /(?:pass(?:word|wd)?|secret|token|auth|key)["']?\s*[:=]\s*["']?([^\s"',;&]{6,})/gi;
function spellingsOf(bytes) {
  const text = bytes.toString().trim();
  const escaped = JSON.stringify(text).slice(1, -1);
  const asGoEscapes = escaped.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  const escapedTwice = JSON.stringify(escaped).slice(1, -1);
  const plain = [text, escaped, asGoEscapes, escapedTwice, encodeURIComponent(text)];
  return [.../* @__PURE__ */ new Set([...plain, bytes.toString("base64"), ...embeddedBase64(Buffer.from(text))])];
}
function embeddedBase64(bytes) {
  return [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    return encoded.slice(Math.ceil(offset * 4 / 3), Math.floor((offset + bytes.length) * 4 / 3));
  }).filter((certain) => certain.length >= SHORTEST_EMBEDDED_BASE64);
}
function partsOf(value) {
  const lines = value.trim().includes("\n") ? value.split("\n").map((line) => line.trim()) : [];
  const credentials = [...value.matchAll(URL_PASSWORD), ...value.matchAll(NAMED_CREDENTIAL)];
  return [
    ...lines.filter((line) => line.length >= SHORTEST_LINE),
    ...credentials.flatMap(([, credential]) => credential ?? [])
  ];
}

// src/model/redactor.ts
var MASK = "***";
var DISTINCTIVE_LENGTH = 6;
var SHORTEST_SEARCHED = 4;
var COMMON_WORD = /^(true|false|null|none)$/i;
var WORD_CHARACTER = /[\p{L}\p{N}_]/u;
var Redactor = class {
  /** Each text to search for, and whether it counts only as a whole word. */
  #needles = /* @__PURE__ */ new Map();
  /** The needles' lengths by their first characters, longest first, so that a search never visits them all. */
  #lengths = /* @__PURE__ */ new Map();
  /** Their last characters, which spare most lookups of a long stretch of text. */
  #endings = /* @__PURE__ */ new Set();
  #tiny = /* @__PURE__ */ new Set();
  #names = /* @__PURE__ */ new Set();
  #unindexed = [];
  /** A value that is hidden wherever it stands, however short: a credential, or an item of `redact`. */
  hide(value) {
    if (value.trim() === "") return;
    if (value.length < SHORTEST_SEARCHED) this.#tiny.add(value);
    this.#index(value, false);
    this.#indexDerived(Buffer.from(value));
  }
  /**
   * Learns a Secret's values, and any object's name. A value that is also the name of an object, such as a
   * database user called `shop`, is public already, and hiding it would both garble the report and reveal it.
   */
  learn(object) {
    this.#names.add(object.metadata.name);
    if (object.metadata.namespace !== void 0) this.#names.add(object.metadata.namespace);
    if (isSecret(object)) this.#unindexed.push(object);
  }
  text(text) {
    this.#indexSecrets();
    let masked = "";
    let copiedUpTo = 0;
    for (let at = 0; this.#needles.size > 0 && at <= text.length - SHORTEST_SEARCHED; at++) {
      const length = this.#longestAt(text, at);
      if (length === void 0) continue;
      if (at >= copiedUpTo) masked += text.slice(copiedUpTo, at) + MASK;
      copiedUpTo = Math.max(copiedUpTo, at + length);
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
  #longestAt(text, at) {
    return this.#lengths.get(text.slice(at, at + SHORTEST_SEARCHED))?.find((length) => {
      const end = at + length;
      if (!this.#endings.has(text.slice(end - SHORTEST_SEARCHED, end))) return false;
      const wholeWord = this.#needles.get(text.slice(at, end));
      if (wholeWord !== true) return wholeWord === false;
      return !WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(end));
    });
  }
  #indexSecrets() {
    if (this.#unindexed.length === 0) return;
    const secrets = this.#unindexed;
    this.#unindexed = [];
    for (const bytes of secrets.flatMap(valuesOf)) {
      const value = bytes.toString().trim();
      if (this.#isPublic(value) || value.length < SHORTEST_SEARCHED) continue;
      this.#index(value, value.length < DISTINCTIVE_LENGTH);
      this.#indexDerived(bytes);
    }
  }
  #indexDerived(bytes) {
    const parts = partsOf(bytes.toString()).filter((part) => !this.#isPublic(part));
    for (const value of [bytes, ...parts.map((part) => Buffer.from(part))]) {
      for (const spelling of spellingsOf(value)) this.#index(spelling, spelling.length < DISTINCTIVE_LENGTH);
    }
  }
  #isPublic(value) {
    return COMMON_WORD.test(value) || this.#names.has(value);
  }
  #index(text, wholeWord) {
    if (text.length < SHORTEST_SEARCHED) return;
    this.#needles.set(text, wholeWord && this.#needles.get(text) !== false);
    this.#endings.add(text.slice(-SHORTEST_SEARCHED));
    const start = text.slice(0, SHORTEST_SEARCHED);
    const lengths = this.#lengths.get(start) ?? [];
    if (lengths.includes(text.length)) return;
    this.#lengths.set(
      start,
      [...lengths, text.length].sort((a, b) => b - a)
    );
  }
};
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

import { isJsonObject, mapAt, type Json } from './json.ts';
import { LAST_APPLIED } from './names.ts';
import { annotationOf, isSecret, type KubeObject } from './object.ts';
import { partsOf, spellingsOf } from './secret-spellings.ts';

export const MASK = '***';

/** From this length a Secret's value is hidden even inside a longer word. */
const DISTINCTIVE_LENGTH = 6;
/** Below this length a value is too common to search for. It is hidden only where it stands as data. */
const SHORTEST_SEARCHED = 4;
const COMMON_WORD = /^(true|false|null|none)$/i;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** Hides secret values in text. One instance learns all that a run sees, and is asked last. */
export class Redactor {
  /** Each text to search for, and whether it counts only as a whole word. */
  readonly #needles = new Map<string, boolean>();
  /** The needles' lengths by their first characters, longest first, so that a search never visits them all. */
  readonly #lengths = new Map<string, number[]>();
  /** Their last characters, which spare most lookups of a long stretch of text. */
  readonly #endings = new Set<string>();
  readonly #tiny = new Set<string>();
  readonly #names = new Set<string>();
  #unindexed: KubeObject[] = [];

  /** A value that is hidden wherever it stands, however short: a credential, or an item of `redact`. */
  hide(value: string): void {
    if (value.trim() === '') return;
    if (value.length < SHORTEST_SEARCHED) this.#tiny.add(value);
    this.#index(value, false);
    this.#indexDerived(Buffer.from(value));
  }

  /**
   * Learns a Secret's values, and any object's name. A value that is also the name of an object, such as a
   * database user called `shop`, is public already, and hiding it would both garble the report and reveal it.
   */
  learn(object: KubeObject): void {
    this.#names.add(object.metadata.name);
    if (object.metadata.namespace !== undefined) this.#names.add(object.metadata.namespace);
    if (isSecret(object)) this.#unindexed.push(object);
  }

  text(text: string): string {
    this.#indexSecrets();
    let masked = '';
    let copiedUpTo = 0;
    for (let at = 0; this.#needles.size > 0 && at <= text.length - SHORTEST_SEARCHED; at++) {
      const length = this.#longestAt(text, at);
      if (length === undefined) continue;
      // Values that overlap become one mask, so that no tail of the second is left.
      if (at >= copiedUpTo) masked += text.slice(copiedUpTo, at) + MASK;
      copiedUpTo = Math.max(copiedUpTo, at + length);
    }
    masked += text.slice(copiedUpTo);
    for (const value of this.#tiny) masked = masked.replaceAll(value, MASK);
    return masked;
  }

  /** The same value with every string in it redacted, and every number that spells a secret. */
  json(value: Json): Json {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number' || typeof value === 'bigint') {
      const digits = String(value);
      return digits.length >= DISTINCTIVE_LENGTH && this.text(digits) !== digits ? MASK : value;
    }
    if (Array.isArray(value)) return value.map((item) => this.json(item));
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) =>
        item === undefined ? [] : [[this.text(key), this.json(item)]],
      ),
    );
  }

  #longestAt(text: string, at: number): number | undefined {
    return this.#lengths.get(text.slice(at, at + SHORTEST_SEARCHED))?.find((length) => {
      const end = at + length;
      if (!this.#endings.has(text.slice(end - SHORTEST_SEARCHED, end))) return false;
      const wholeWord = this.#needles.get(text.slice(at, end));
      if (wholeWord !== true) return wholeWord === false;
      return !WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(end));
    });
  }

  #indexSecrets(): void {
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

  #indexDerived(bytes: Buffer): void {
    const parts = partsOf(bytes.toString()).filter((part) => !this.#isPublic(part));
    for (const value of [bytes, ...parts.map((part) => Buffer.from(part))]) {
      for (const spelling of spellingsOf(value)) this.#index(spelling, spelling.length < DISTINCTIVE_LENGTH);
    }
  }

  #isPublic(value: string): boolean {
    return COMMON_WORD.test(value) || this.#names.has(value);
  }

  #index(text: string, wholeWord: boolean): void {
    if (text.length < SHORTEST_SEARCHED) return;
    this.#needles.set(text, wholeWord && this.#needles.get(text) !== false);
    this.#endings.add(text.slice(-SHORTEST_SEARCHED));
    const start = text.slice(0, SHORTEST_SEARCHED);
    const lengths = this.#lengths.get(start) ?? [];
    if (lengths.includes(text.length)) return;
    this.#lengths.set(
      start,
      [...lengths, text.length].sort((a, b) => b - a),
    );
  }
}

/** Every value of a Secret, however wrongly typed, with those of the copy that kubectl keeps. */
function valuesOf(secret: Json): Buffer[] {
  const encoded = leavesOf(mapAt(secret, 'data')).flatMap(readingsOf);
  const plain = leavesOf(mapAt(secret, 'stringData')).map((text) => Buffer.from(text));
  const lastApplied = isJsonObject(secret) ? annotationOf(secret, LAST_APPLIED) : undefined;
  return [...encoded, ...plain, ...(lastApplied === undefined ? [] : valuesOfCopy(lastApplied))];
}

/** Base64 that is wrapped or sloppy may be echoed as it was typed, or may never have been base64 at all. */
function readingsOf(text: string): Buffer[] {
  const decoded = Buffer.from(text, 'base64');
  if (decoded.toString('base64') === text) return [decoded];
  return /^[A-Za-z0-9+/]*={0,2}$/.test(text.replace(/\s/g, ''))
    ? [decoded, Buffer.from(text)]
    : [Buffer.from(text)];
}

function valuesOfCopy(copy: string): Buffer[] {
  try {
    return valuesOf(JSON.parse(copy) as Json);
  } catch {
    return [Buffer.from(copy)];
  }
}

function leavesOf(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

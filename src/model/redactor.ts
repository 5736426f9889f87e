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

interface Needle {
  text: string;
  wholeWord: boolean;
}

/** Hides secret values in text. One instance learns all that a run sees, and is asked last. */
export class Redactor {
  /** By their first characters, longest first, so that the cost of a search does not grow with their number. */
  readonly #needles = new Map<string, Needle[]>();
  readonly #tiny = new Set<string>();
  readonly #known = new Set<string>();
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
      const found = this.#needles.get(text.slice(at, at + SHORTEST_SEARCHED))?.find(standsAt(text, at));
      if (found === undefined) continue;
      // Values that overlap become one mask, so that no tail of the second is left.
      if (at >= copiedUpTo) masked += text.slice(copiedUpTo, at) + MASK;
      copiedUpTo = Math.max(copiedUpTo, at + found.text.length);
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
    if (text.length < SHORTEST_SEARCHED || (this.#known.has(text) && wholeWord)) return;
    const start = text.slice(0, SHORTEST_SEARCHED);
    const needles = this.#needles.get(start) ?? [];
    if (this.#known.has(text)) {
      if (text.length >= DISTINCTIVE_LENGTH) return;
      for (const needle of needles) needle.wholeWord &&= needle.text !== text;
      return;
    }
    this.#known.add(text);
    const shorter = needles.findIndex((needle) => needle.text.length <= text.length);
    needles.splice(shorter < 0 ? needles.length : shorter, 0, { text, wholeWord });
    this.#needles.set(start, needles);
  }
}

function standsAt(text: string, at: number): (needle: Needle) => boolean {
  const isWordAt = (index: number) => WORD_CHARACTER.test(text.charAt(index));
  return (needle) =>
    text.startsWith(needle.text, at) &&
    !(needle.wholeWord && (isWordAt(at - 1) || isWordAt(at + needle.text.length)));
}

/** Every value of a Secret, however wrongly typed, with those of the copy that kubectl keeps. */
function valuesOf(secret: Json): Buffer[] {
  const encoded = leavesOf(mapAt(secret, 'data')).flatMap((text) =>
    /^[A-Za-z0-9+/\r\n]*={0,2}\s*$/.test(text) && text.replace(/\s/g, '').length % 4 === 0
      ? [Buffer.from(text, 'base64')]
      : [Buffer.from(text)],
  );
  const plain = leavesOf(mapAt(secret, 'stringData')).map((text) => Buffer.from(text));
  const lastApplied = isJsonObject(secret) ? annotationOf(secret, LAST_APPLIED) : undefined;
  return [...encoded, ...plain, ...(lastApplied === undefined ? [] : valuesOfCopy(lastApplied))];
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

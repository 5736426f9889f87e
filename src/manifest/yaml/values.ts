import {
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type AliasEvent,
  type Event,
  type ScalarEvent,
} from 'js-yaml';
import { formatPath, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { Failure, type Place } from '../../model/problem.ts';
import type { FindingSink } from '../findings.ts';
import { LimitFailure, LIMITS, type Usage } from '../limits.ts';
import { offsetOf } from './positions.ts';
import { asKey, asValue, resolvePlain, resolveTagged, type Scalar } from './scalars.ts';
import { INVISIBLE_SPACE, invisibleSpace, UNRENDERED_TEMPLATE, type Explanation } from './syntax-errors.ts';
import type { Syntax } from './syntax.ts';

/** An anchored value is shared, not copied, so what it would come to is counted instead. */
interface Anchor {
  value: Json;
  bytes: number;
  values: number;
  height: number;
}

const BYTES_A_VALUE = 8;
/** With room for indentation and escapes. Decoding takes many times the text's size, so it is checked first. */
const LONGEST_SCALAR = 2 * LIMITS.objectBytes;
const IDENTITY_KEYS = new Set(['apiVersion', 'kind', 'metadata']);
const INVISIBLE = INVISIBLE_SPACE.source;
const INVISIBLE_FOR_SPACE = new RegExp(`^(-|[\\w./-]+:)?${INVISIBLE}|${INVISIBLE}( |#.*)?$`);
const TYPOGRAPHIC_QUOTES = /^[“‘„].*[”’“]$/;

/** Turns one document's events into the value that kubectl would make of them. */
export class ValueBuilder {
  /** The event that opens each map that may be an object: the top one, and the items of lists of objects. */
  readonly objectEvents = new Map<JsonObject, number>();
  readonly #syntax: Syntax;
  readonly #findings: FindingSink;
  readonly #usage: Usage;
  readonly #anchors = new Map<string, Anchor>();
  readonly #path: (string | number)[] = [];
  #asText = false;
  #next = 1;
  #offset = 0;
  #bytes = 0;
  #aliasBytes = 0;
  #values = 0;
  #deepest = 0;

  constructor(syntax: Syntax, findings: FindingSink, usage: Usage) {
    this.#syntax = syntax;
    this.#findings = findings;
    this.#usage = usage;
  }

  /** Null for an empty document. `asText` leaves every scalar as it is spelt, so that `1.10` is not 1.1. */
  build({ asText = false } = {}): Json {
    this.#asText = asText;
    const value = this.#syntax.events.length === 0 ? null : this.#value();
    if (this.#syntax.events.length > this.#next + 1) throw this.#failure(invisibleSpace('\ufeff'));
    this.#usage.add('values', this.#values, this.#place());
    this.#usage.add('inputBytes', this.#aliasBytes, this.#place());
    return value;
  }

  #value(): Json {
    const node = this.#node();
    const value = typeof node === 'object' ? node : asValue(node);
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    throw this.#failure({ message: 'JSON has no infinity or NaN.', advice: 'Put the value in quotes.' });
  }

  #node(): Json {
    const event = this.#syntax.events[this.#next++];
    if (event === undefined || !('anchorStart' in event)) throw new Error('The YAML parser lost a value.');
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

  #content(event: Event): Json {
    this.#values++;
    this.#bytes += BYTES_A_VALUE;
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
    this.#reach(this.#path.length + 1);
    const value = event.type === EVENT_ID.SEQUENCE ? this.#list() : this.#map();
    this.#next++;
    return value;
  }

  #reach(depth: number): void {
    if (depth > LIMITS.depth) throw new LimitFailure('depth', this.#place());
    this.#deepest = Math.max(this.#deepest, depth);
  }

  #alias({ anchorStart, anchorEnd }: AliasEvent): Json {
    const anchor = this.#anchors.get(this.#syntax.text.slice(anchorStart, anchorEnd));
    if (anchor === undefined) {
      throw this.#failure({
        message: 'This alias has no finished anchor before it in the same document.',
        advice: 'Define the anchor first. If the "*" is text, put the value in quotes.',
      });
    }
    this.#bytes += anchor.bytes;
    this.#values += anchor.values;
    this.#aliasBytes += anchor.bytes;
    if (this.#aliasBytes > LIMITS.aliasBytes) throw new LimitFailure('aliasBytes', this.#place());
    this.#reach(this.#path.length + anchor.height);
    return anchor.value;
  }

  #scalar(event: ScalarEvent): Scalar {
    if (event.valueEnd - event.valueStart > LONGEST_SCALAR)
      throw new LimitFailure('objectBytes', this.#place());
    const text = getScalarValue(this.#syntax.text, event);
    this.#bytes += event.fast ? text.length : Buffer.byteLength(text);
    if (event.tagStart >= 0) return this.#tagged(this.#syntax.text.slice(event.tagStart, event.tagEnd), text);
    if (event.style !== SCALAR_STYLE.PLAIN) return text;
    if (this.#syntax.mayBeMistyped && this.#path.at(-1) !== 'description') this.#checkTypography(text);
    const value = this.#asText ? text : resolvePlain(text);
    if (typeof value === 'boolean' && text.length < 4) {
      this.#warn(`An unquoted ${text} is read as ${String(value)}.`, `Write ${String(value)}, or quote it.`);
    }
    return value;
  }

  #tagged(tag: string, text: string): Scalar {
    const value = resolveTagged(tag, text);
    if (value === undefined)
      throw this.#failure({ message: 'The value does not fit its tag.', advice: 'Remove the tag.' });
    if (/^![^!<]/.test(tag))
      this.#warn('A word that starts with "!" is a tag, and is dropped.', 'Quote it to keep it.');
    return value;
  }

  #checkTypography(text: string): void {
    if (INVISIBLE_FOR_SPACE.test(text.length > 400 ? text.slice(0, 200) + text.slice(-200) : text)) {
      throw this.#failure(invisibleSpace(text));
    }
    if (TYPOGRAPHIC_QUOTES.test(text))
      this.#warn('Curly quotes are part of the value.', 'Use straight quotes.');
  }

  #list(): Json[] {
    const list: Json[] = [];
    while (this.#peek()?.type !== EVENT_ID.POP) {
      this.#path.push(list.length);
      list.push(this.#value());
      this.#path.pop();
    }
    // A list that grew by `push` holds room for 16 more items, many times the size of most.
    return list.slice();
  }

  #map(): JsonObject {
    const map: JsonObject = {};
    const mayBeObject = this.#path.every((step) => step === 'items' || typeof step === 'number');
    if (mayBeObject) this.objectEvents.set(map, this.#next - 1);
    let merged: Set<string> | undefined;
    while (this.#peek()?.type !== EVENT_ID.POP) {
      if (this.#takeMergeKey()) {
        this.#merge(map, (merged ??= new Set()));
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

  #key(): string {
    const type = this.#peek()?.type;
    const node = this.#node();
    if (type === EVENT_ID.MAPPING) throw this.#failure(UNRENDERED_TEMPLATE);
    this.#values--;
    const key = typeof node === 'object' ? undefined : asKey(node);
    if (key !== undefined) return key;
    throw this.#failure({ message: 'A key must be a string.', advice: 'Put the key in quotes.' });
  }

  #takeMergeKey(): boolean {
    const event = this.#peek();
    const isMerge = event?.type === EVENT_ID.SCALAR && isMergeKey(this.#syntax.text, event);
    if (isMerge) this.#next++;
    return isMerge;
  }

  /** Unlike the specification, kubectl lets a merge override the keys before it. The first of a list wins. */
  #merge(map: JsonObject, merged: Set<string>): void {
    this.#path.push('<<');
    for (const source of [this.#value()].flat().reverse()) {
      if (!isJsonObject(source)) {
        throw this.#failure({
          message: 'Only maps can be merged.',
          advice: 'Give "<<" a map or a list of maps.',
        });
      }
      for (const [key, value] of Object.entries(source)) {
        define(map, key, value);
        merged.add(key);
      }
    }
    this.#path.pop();
  }

  #repeated(key: string, inObject: boolean): void {
    if (inObject && IDENTITY_KEYS.has(key)) {
      const separator = this.#path.length === 1 ? '---' : '-';
      throw this.#failure({
        message: `The key is repeated, so a "${separator}" between two objects is probably missing.`,
        advice: `Start each object with "${separator}".`,
      });
    }
    if (this.#path.length === 1) {
      throw this.#failure({
        message: 'The key is repeated, and all that the first one holds would be lost.',
        advice: 'Join the two, or put "---" between two objects.',
      });
    }
    this.#warn('The key is repeated, and the last one wins.', 'Remove the others.');
  }

  #peek(): Event | undefined {
    return this.#syntax.events[this.#next];
  }

  #place(): Place {
    return this.#syntax.placeAt(this.#offset);
  }

  /** Below a Secret's keys, a path could spell part of a value that lacks its quotes. */
  #where(): { place: Place; field?: string } {
    const data = this.#path.findIndex((step) => step === 'data' || step === 'stringData');
    const path = data < 0 ? this.#path : this.#path.slice(0, data + 2);
    return { place: this.#place(), ...(path.length > 0 && { field: formatPath(path) }) };
  }

  #failure(explanation: Explanation): Failure {
    return new Failure({ ...explanation, ...this.#where() });
  }

  #warn(message: string, advice: string): void {
    this.#findings.warn(() => ({ message, advice, ...this.#where() }));
  }
}

function isMergeKey(text: string, { valueStart, valueEnd, style, tagStart, tagEnd }: ScalarEvent): boolean {
  if (valueEnd - valueStart !== 2 || !text.startsWith('<<', valueStart)) return false;
  return tagStart < 0 ? style === SCALAR_STYLE.PLAIN : text.slice(tagStart, tagEnd) === '!!merge';
}

function define(map: JsonObject, key: string, value: Json | undefined): void {
  if (key !== '__proto__') map[key] = value;
  else Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
}

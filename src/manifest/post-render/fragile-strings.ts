import { randomUUID } from 'node:crypto';
import { isJsonObject, type Json } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';

/** kustomize fails on a text that starts with a tab or holds a DEL, and silently alters Unicode's line breaks. */
const FRAGILE = /^\s*\t|[\u007f-\u009f\u2028\u2029\ufffe\uffff]/;

/** Keeps back the strings that kustomize cannot carry, and sends a token in the place of each. */
export class FragileStrings {
  readonly #held = new Map<string, string>();

  withhold(object: KubeObject): KubeObject {
    return mapStrings(object, (text) => {
      if (!FRAGILE.test(text)) return text;
      const token = `landfall-${randomUUID()}`;
      this.#held.set(token, text);
      return token;
    }) as KubeObject;
  }

  restore(object: KubeObject): KubeObject {
    if (this.#held.size === 0) return object;
    return mapStrings(object, (text) => this.#held.get(text) ?? text) as KubeObject;
  }
}

function mapStrings(value: Json, map: (text: string) => string): Json {
  if (typeof value === 'string') return map(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, map));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, child && mapStrings(child, map)]),
  );
}

import { createHash, randomUUID } from 'node:crypto';
import { isJsonObject, type Json } from './json.ts';

const MAY_HOLD_LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16,19}\s*(?:[,\]}]|$)/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** `JSON.parse`, except that a 64-bit integer stays exact. Throws its `SyntaxError`. */
export function parseJson(text: string): Json {
  const rounded = JSON.parse(text) as Json;
  if (!MAY_HOLD_LONG_INTEGER.test(text)) return rounded;
  // Node 20 gives a reviver no access to the source text, so the digits travel inside a string.
  const tag = randomUUID();
  const tagged = text.replace(STRING_OR_NUMBER, (token) => (needsBigint(token) ? `"${tag}${token}"` : token));
  return JSON.parse(tagged, (_key, value: unknown) =>
    typeof value === 'string' && value.startsWith(tag) ? BigInt(value.slice(tag.length)) : value,
  ) as Json;
}

function needsBigint(token: string): boolean {
  if (!/^-?\d{16,19}$/.test(token) || Number.isSafeInteger(Number(token))) return false;
  return BigInt.asIntN(64, BigInt(token)) === BigInt(token);
}

/** `JSON.stringify`, with bigints written as integers. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const tag = randomUUID();
    const tagBigint = (_key: string, item: unknown) => (typeof item === 'bigint' ? `${tag}${item}` : item);
    return JSON.stringify(value, tagBigint, indent).replace(new RegExp(`"${tag}(-?\\d+)"`, 'g'), '$1');
  }
}

/** One spelling for each value: keys sorted by UTF-16 code unit, and no white space. */
export function canonicalJson(value: Json): string {
  if (typeof value === 'bigint') return value.toString();
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member !== undefined) members += `,${JSON.stringify(key)}:${canonicalJson(member)}`;
  }
  return `{${members.slice(1)}}`;
}

/** `sha256:<hex>` of the canonical form. Unkeyed, so never publish one of a Secret's values. */
export function digestOf(value: Json): string {
  return `sha256:${createHash('sha256').update(canonicalJson(value)).digest('hex')}`;
}

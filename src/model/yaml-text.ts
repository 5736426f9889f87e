import { isJsonObject, type Json } from './json.ts';

/*
 * Written here because the YAML libraries leave strings unquoted that Go's parsers take for numbers, and
 * js-yaml's writer overflows the stack on a string as long as a ConfigMap may hold.
 */

const WORD = /^(y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(inf|nan))$/i;
/** What any parser might take for a number, in base 60 too, once underscores are dropped; or for a date. */
const NUMBER_OR_DATE = /^[-+]?(0[box][-+]?[\da-f]*|(\d[\d:]*(\.\d*)?|\.\d*)(e[-+]?\d+)?)$|^\d{4}-\d\d?-\d/i;
const SYNTAX =
  /^(?:$|[\s,[\]{}#&*!|>'"%@`]|[-?:](?: |$)|---(?: |$)|\.\.\.)|: | #|[:\s]$|[\t\n]|[^\P{Z} ]|\p{Cf}|^[“‘„]/u;
/** Control characters, halves of surrogate pairs, and what only YAML 1.1 takes for a line break. */
const NEEDS_ESCAPE = /[^\P{Cc}\t\n]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;
const UNESCAPED_BY_JSON = /[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;
/** A parser looks no further for the colon of a key that has no "?" before it. */
const LONGEST_SIMPLE_KEY = 250;
const INDENT = '  ';

/** One YAML document that means the same to every parser: `no`, `0644` and `1e3` stay strings. */
export function stringifyYaml(value: Json): string {
  return `${blockOf(value, '') ?? inlineOf(value, INDENT)}\n`;
}

/** The lines of a list or map that is not empty. The first is left for the caller to indent. */
function blockOf(value: Json, indent: string): string | undefined {
  const inner = indent + INDENT;
  const entries: string[] = [];
  if (Array.isArray(value)) {
    for (const item of value) entries.push(`- ${blockOf(item, inner) ?? inlineOf(item, inner)}`);
  } else if (isJsonObject(value)) {
    for (const [key, child] of Object.entries(value)) {
      if (child === undefined) continue;
      const label = key.length > LONGEST_SIMPLE_KEY ? `? ${oneLine(key)}\n${indent}` : oneLine(key);
      const block = blockOf(child, inner);
      entries.push(
        block === undefined ? `${label}: ${inlineOf(child, inner)}` : `${label}:\n${inner}${block}`,
      );
    }
  }
  return entries.length === 0 ? undefined : entries.join(`\n${indent}`);
}

function inlineOf(value: Json, indent: string): string {
  if (typeof value === 'string') return literalOf(value, indent) ?? oneLine(value);
  if (Array.isArray(value)) return '[]';
  if (isJsonObject(value)) return '{}';
  // YAML 1.1 wants a dot in every float.
  return String(value).replace(/^(-?\d)e/, '$1.0e');
}

/** Several lines as they are. Leading white space would be taken for indentation, so such a text is quoted. */
function literalOf(text: string, indent: string): string | undefined {
  if (!text.includes('\n') || /^\n*([ \t]|$)/.test(text) || NEEDS_ESCAPE.test(text)) return undefined;
  const chomping = text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
  const lines = (chomping === '-' ? text : text.slice(0, -1)).split('\n');
  return `|${chomping}\n${lines.map((line) => (line === '' ? '' : indent + line)).join('\n')}`;
}

function oneLine(text: string): string {
  const isNumber = /^[-+.\d]/.test(text) && NUMBER_OR_DATE.test(text.replaceAll('_', ''));
  if (!isNumber && !WORD.test(text) && !SYNTAX.test(text) && !NEEDS_ESCAPE.test(text)) return text;
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(UNESCAPED_BY_JSON, escape);
}

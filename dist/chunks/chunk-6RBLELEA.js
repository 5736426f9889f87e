import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  isJsonObject
} from "./chunk-WBQCDWDY.js";

// src/model/yaml-text.ts
var WORD = /^(y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(inf|nan))$/i;
var NUMBER_OR_DATE = /^[-+]?(0[box][-+]?[\da-f]*|(\d[\d:]*(\.\d*)?|\.\d*)(e[-+]?\d+)?)$|^\d{4}-\d\d?-\d/i;
var SYNTAX = new RegExp("^(?:$|[\\s,[\\]{}#&*!|>'\"%@`]|[-?:](?: |$)|---(?: |$)|\\.\\.\\.)|: | #|[:\\s]$|[\\t\\n]|[^\\P{Z} ]|\\p{Cf}|^[\u201C\u2018\u201E]", "u");
var NEEDS_ESCAPE = /[^\P{Cc}\t\n]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;
var UNESCAPED_BY_JSON = /[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;
var LONGEST_SIMPLE_KEY = 250;
var INDENT = "  ";
function stringifyYaml(value) {
  return `${blockOf(value, "") ?? inlineOf(value, INDENT)}
`;
}
function blockOf(value, indent) {
  const inner = indent + INDENT;
  const entries = [];
  if (Array.isArray(value)) {
    for (const item of value) entries.push(`- ${blockOf(item, inner) ?? inlineOf(item, inner)}`);
  } else if (isJsonObject(value)) {
    for (const [key, child] of Object.entries(value)) {
      if (child === void 0) continue;
      const label = key.length > LONGEST_SIMPLE_KEY ? `? ${oneLine(key)}
${indent}` : oneLine(key);
      const block = blockOf(child, inner);
      entries.push(
        block === void 0 ? `${label}: ${inlineOf(child, inner)}` : `${label}:
${inner}${block}`
      );
    }
  }
  return entries.length === 0 ? void 0 : entries.join(`
${indent}`);
}
function inlineOf(value, indent) {
  if (typeof value === "string") return literalOf(value, indent) ?? oneLine(value);
  if (Array.isArray(value)) return "[]";
  if (isJsonObject(value)) return "{}";
  return String(value).replace(/^(-?\d)e/, "$1.0e");
}
function literalOf(text, indent) {
  if (!text.includes("\n") || /^\n*([ \t]|$)/.test(text) || NEEDS_ESCAPE.test(text)) return void 0;
  const chomping = text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = (chomping === "-" ? text : text.slice(0, -1)).split("\n");
  return `|${chomping}
${lines.map((line) => line === "" ? "" : indent + line).join("\n")}`;
}
function oneLine(text) {
  const isNumber = /^[-+.\d]/.test(text) && NUMBER_OR_DATE.test(text.replaceAll("_", ""));
  if (!isNumber && !WORD.test(text) && !SYNTAX.test(text) && !NEEDS_ESCAPE.test(text)) return text;
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(UNESCAPED_BY_JSON, escape);
}

export {
  stringifyYaml
};

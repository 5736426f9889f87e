import { isJsonObject, type Json } from '../../model/json.ts';
import { Damage } from './packing.ts';
import type { ReleaseRecord } from './record.ts';

type Check = (value: Json | undefined) => boolean;

const text: Check = (value) => typeof value === 'string';
const integer: Check = (value) => Number.isInteger(value);
const flag: Check = (value) => typeof value === 'boolean';

function orNull(check: Check): Check {
  return (value) => value === null || check(value);
}

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

function mapOf(check: Check): Check {
  return (value) => isJsonObject(value) && Object.values(value).every(check);
}

function having(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields);
  return (value) => isJsonObject(value) && checks.every(([field, check]) => check(value[field]));
}

const REF = { apiVersion: text, kind: text, namespace: orNull(text), name: text };

/** What runs act on. A field that is not named here passes through as it is. */
const RECORD: Record<string, Check> = {
  key: text,
  commit: orNull(text),
  createdNamespace: orNull(text),
  entries: listOf(
    having({
      ...REF,
      uid: orNull(text),
      resourceVersion: orNull(text),
      digest: orNull(text),
      manifestDigest: orNull(text),
    }),
  ),
  watched: mapOf(mapOf(text)),
  intent: orNull(
    having({
      restarts: mapOf(having({ workload: having(REF), stamp: text, sources: mapOf(orNull(text)) })),
      install: flag,
      hooks: flag,
    }),
  ),
  observed: orNull(having({ digest: text, contentDigest: text })),
  revisions: listOf(having({ revision: integer, result: text, contentDigest: text, chunks: listOf(text) })),
  retired: optional(listOf(text)),
};

/** Throws `Damage` for anything but a record. */
export function asRecord(value: Json): ReleaseRecord {
  return checked(value, RECORD) as ReleaseRecord;
}

/** Where a record that is too big for its head is kept. */
export interface Overflow {
  key: string;
  chunks: string[];
}

export function asOverflow(value: Json): Overflow {
  return checked(value, { key: text, chunks: listOf(text) }) as Overflow;
}

function checked(value: Json, fields: Record<string, Check>): unknown {
  if (!isJsonObject(value)) throw new Damage('its content is not a map');
  for (const [field, check] of Object.entries(fields)) {
    if (!check(value[field])) throw new Damage(`its field "${field}" is missing or malformed`);
  }
  return value;
}

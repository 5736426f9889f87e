import { isJsonObject, type Json } from '../../model/json.ts';
import type { ObjectRef } from '../../model/object.ts';
import { Damage } from './packing.ts';
import type { Entry, Intent, Observed, OwedRestart, ReleaseRecord, Revision } from './record.ts';
import type { RecordWithRetired } from './revisions.ts';

type Check<T> = (value: unknown) => value is T;

/** The compiler holds these checks to the types. A field that has none passes through as it is. */
type Checks<T> = { [Field in keyof T]: Check<T[Field]> };

const text = (value: unknown) => typeof value === 'string';
const flag = (value: unknown) => typeof value === 'boolean';
const integer = (value: unknown): value is number => Number.isInteger(value);

function orNull<T>(check: Check<T>): Check<T | null> {
  return (value) => value === null || check(value);
}

function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value) => value === undefined || check(value);
}

function listOf<T>(check: Check<T>): Check<T[]> {
  return (value): value is T[] => Array.isArray(value) && value.every(check);
}

function mapOf<T>(check: Check<T>): Check<Record<string, T>> {
  return (value): value is Record<string, T> => isJsonObject(value) && Object.values(value).every(check);
}

function having<T>(fields: Checks<T>): Check<T> {
  const checks = Object.entries<Check<unknown>>(fields);
  return (value): value is T => isJsonObject(value) && checks.every(([field, check]) => check(value[field]));
}

const REF: Checks<ObjectRef> = { apiVersion: text, kind: text, namespace: orNull(text), name: text };

const ENTRY: Checks<Entry> = {
  ...REF,
  uid: orNull(text),
  resourceVersion: orNull(text),
  digest: orNull(text),
  manifestDigest: orNull(text),
};

const INTENT: Checks<Intent> = {
  since: text,
  restarts: mapOf(
    having<OwedRestart>({
      workload: having<ObjectRef>(REF),
      stamp: text,
      reasons: listOf(text),
      sources: mapOf(orNull(text)),
    }),
  ),
  install: flag,
  hooks: orNull(having({ for: text, done: listOf(text) })),
  restores: optional(integer),
};

const OBSERVED: Checks<Observed> = {
  digest: text,
  sourceDigest: text,
  postRenderersDigest: orNull(text),
  contentDigest: text,
  commit: orNull(text),
};

const REVISION: Checks<Revision> = {
  ...OBSERVED,
  revision: integer,
  time: text,
  pullRequest: orNull(integer),
  result: (value) => value === 'good' || value === 'unverified' || value === 'failed',
  restores: orNull(integer),
  chunks: listOf(text),
};

const RECORD: Checks<RecordWithRetired> = {
  key: text,
  commit: orNull(text),
  entries: listOf(having<Entry>(ENTRY)),
  watched: mapOf(mapOf(text)),
  intent: orNull(having<Intent>(INTENT)),
  observed: orNull(having<Observed>(OBSERVED)),
  revisions: listOf(having<Revision>(REVISION)),
  retired: optional(listOf(text)),
};

/** Throws `Damage` for anything but a record. */
export function asRecord(value: Json): ReleaseRecord {
  return checked<RecordWithRetired>(value, RECORD);
}

/** Where a record that is too big for its head is kept. */
export function asOverflow(value: Json): { key: string; chunks: string[] } {
  return checked(value, { key: text, chunks: listOf(text) });
}

function checked<T>(value: Json, fields: Checks<T>): T {
  if (!isJsonObject(value)) throw new Damage('its content is not a map');
  for (const [field, check] of Object.entries<Check<unknown>>(fields)) {
    if (!check(value[field])) throw new Damage(`its field "${field}" is missing or malformed`);
  }
  return value as T;
}

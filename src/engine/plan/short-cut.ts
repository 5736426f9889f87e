import { createHash } from 'node:crypto';
import { isBuiltIn } from '../../manifest/built-in-kinds.ts';
import type { KubeObject } from '../../model/object.ts';
import { runsOnce } from '../kinds.ts';
import { keyedDigest } from '../release/key.ts';
import type { Entry } from '../release/record.ts';
import { contentOf } from './content.ts';
import type { Planning, Premises } from './plan.ts';

/** Raise it whenever the same manifest and options come to mean another request, so that no entry matches. */
const ENGINE_VERSION = 1;

/** Covers the manifest, with its Secret values, and all else that shapes the request for it. */
export function privateDigest(
  { session }: Planning,
  { wanted, autoscalers }: Premises,
  live: KubeObject,
): string {
  const { conflicts, takeOver } = session.run.options;
  const isAutoscaled = autoscalers.of(wanted, live) !== undefined;
  const shaping = [ENGINE_VERSION, wanted.manifestDigest, wanted.ignored, isAutoscaled, conflicts, takeOver];
  return createHash('sha256').update(JSON.stringify(shaping)).digest('base64url').slice(0, 16);
}

/** What a later run knows the object by, once a controller has written its status. */
export function contentDigest({ record }: Planning, whole: KubeObject): string | undefined {
  return whole.status !== undefined || !isBuiltIn(whole)
    ? keyedDigest(record.key, contentOf(whole))
    : undefined;
}

/**
 * Whether the object needs no request of its own: nobody has written it since a dry run or a write showed that it
 * matches this very request. `seen` may be its metadata alone.
 */
export function isAsRecorded(planning: Planning, premises: Premises, seen: KubeObject): boolean {
  const entry = entryOfSameRequest(planning, premises, seen);
  return entry !== undefined && entry.resourceVersion === seen.metadata.resourceVersion;
}

/** Whether the object needs no dry run: it has been written since, but nothing besides its status differs. */
export function hasRecordedContent(planning: Planning, premises: Premises, whole: KubeObject): boolean {
  const entry = entryOfSameRequest(planning, premises, whole);
  if (entry?.content === undefined || entry.resourceVersion === null) return false;
  return entry.content === contentDigest(planning, whole);
}

function entryOfSameRequest(planning: Planning, premises: Premises, seen: KubeObject): Entry | undefined {
  const { key, object, hook, manifestDigest } = premises.wanted;
  const entry = planning.entries.get(key);
  if (entry === undefined || planning.purpose === 'drift') return undefined;
  if (runsOnce(object) && (hook !== null || entry.succeeded !== manifestDigest)) return undefined;
  const { uid, deletionTimestamp } = seen.metadata;
  const isSame =
    deletionTimestamp === undefined &&
    entry.uid === uid &&
    entry.digest === privateDigest(planning, premises, seen);
  return isSame ? entry : undefined;
}

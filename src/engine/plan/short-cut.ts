import { createHash } from 'node:crypto';
import type { KubeObject } from '../../model/object.ts';
import { runsOnce } from '../kinds.ts';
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

/**
 * Whether the object needs no request of its own: nobody has written it since a dry run or a write showed that it
 * matches this very request. `seen` may be its metadata alone.
 */
export function isAsRecorded(planning: Planning, premises: Premises, seen: KubeObject): boolean {
  const { key, object, hook, manifestDigest } = premises.wanted;
  const entry = planning.entries.get(key);
  if (entry === undefined || planning.purpose === 'drift') return false;
  if (runsOnce(object) && (hook !== null || entry.succeeded !== manifestDigest)) return false;
  const { uid, resourceVersion, deletionTimestamp } = seen.metadata;
  return (
    deletionTimestamp === undefined &&
    entry.uid === uid &&
    entry.resourceVersion === resourceVersion &&
    entry.digest === privateDigest(planning, premises, seen)
  );
}

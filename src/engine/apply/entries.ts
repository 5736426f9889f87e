import type { KubeObject } from '../../model/object.ts';
import { isChange } from '../../model/report.ts';
import { sameContent } from '../plan/content.ts';
import { versionOf, type Planning, type Removal, type Step } from '../plan/plan.ts';
import { contentDigest, privateDigest } from '../plan/short-cut.ts';
import type { Entry } from '../release/record.ts';
import type { Track } from './tally.ts';

/** The entry for an object that is about to be written. It claims nothing that the write could make untrue. */
export function intentEntry(step: Step): Entry {
  const uid = step.action === 'update' ? (step.judged?.uid ?? null) : null;
  const carried = Object.keys(step.carried).length > 0 ? step.carried : undefined;
  return { ...baseOf(step), uid, resourceVersion: null, digest: null, manifestDigest: null, carried };
}

/**
 * The entry for a wanted object, as far as this run knows it. `latest` is the newest version seen since, which
 * is recorded if only its status has moved, so that the next run need not read it.
 */
export function entryOfStep(
  planning: Planning,
  track: Track<Step>,
  latest: KubeObject | undefined,
): Entry | undefined {
  const step = track.current;
  const old = planning.entries.get(step.key);
  const { manifestDigest } = step.premises.wanted;
  if (track.removed) return undefined;
  const isVerified = !isChange(step) && !step.unverified && step.problems.length === 0;
  const matching = track.answer ?? (isVerified ? step.before : null);
  if (matching === null) {
    if (track.attempted) return intentEntry(step);
    return (
      old && {
        ...old,
        ...baseOf(step),
        kept: undefined,
        ...(track.completed && { succeeded: manifestDigest }),
      }
    );
  }
  const isStill =
    latest !== undefined && latest.metadata.uid === matching.metadata.uid && sameContent(latest, matching);
  return {
    ...baseOf(step),
    ...versionOf(isStill ? latest : matching),
    content: contentDigest(planning, matching),
    digest: privateDigest(planning, step.premises, matching),
    manifestDigest,
    succeeded: track.completed || step.rests === 'succeeded' ? manifestDigest : undefined,
  };
}

/** Kept objects and failed deletes stay in the record. */
export function entryOfRemoval({ current: { entry, fate }, outcome }: Track<Removal>): Entry | undefined {
  if (fate === 'stay') return { ...entry, kept: true };
  return fate === 'forget' || outcome === 'done' ? undefined : { ...entry, resourceVersion: null };
}

function baseOf({ ref, premises }: Step): Pick<Entry, 'apiVersion' | 'kind' | 'namespace' | 'name' | 'wave'> {
  return { ...ref, wave: premises.wanted.wave || undefined };
}

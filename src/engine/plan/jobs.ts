import { valueAt } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { endOf, isKind, JOB, runsOnce } from '../kinds.ts';
import { decide } from './decide.ts';
import { newStep, type Planning, type Premises, type Step } from './plan.ts';
import type { Arrivals } from './prerequisites.ts';
import { mayRecreate } from './recreate.ts';
import type { Wanted } from './wanted.ts';

/** The step of a hook or a Job that is not to run. */
export function restingStep(premises: Premises, rests: NonNullable<Step['rests']>, note: string): Step {
  return { ...newStep(premises, 'unchanged', null), rests, notes: [note] };
}

/** A rollback runs no Jobs, and so a drift check expects none that a rollback left as it was. */
export function reasonToSkipJob(planning: Planning, wanted: Wanted): string | undefined {
  if (!runsOnce(wanted.object)) return undefined;
  if (planning.purpose === 'rollback') return 'not run by a rollback';
  const isUnknown = planning.purpose === 'drift' && !hasSucceeded(planning, wanted);
  return isUnknown ? 'was not seen to succeed, so it is not checked' : undefined;
}

/** A Job runs once for each change: not again when its TTL has removed it, but again when it has failed. */
export async function judgeJob(
  planning: Planning,
  premises: Premises,
  live: KubeObject | null,
  arrivals: Arrivals,
): Promise<Step> {
  const { wanted } = premises;
  const isGone = live === null || live.metadata.deletionTimestamp !== undefined;
  if (isGone && wanted.hook === null && expires(wanted.object) && hasSucceeded(planning, wanted)) {
    return restingStep(premises, 'succeeded', 'has finished, and its TTL removed it');
  }
  const end = isGone ? undefined : endOf(live);
  const runsAgain = wanted.hook !== null || (end === 'failed' && mayRecreate(planning, wanted));
  const rerun = runsAgain && planning.purpose !== 'drift' ? (live?.metadata.uid ?? null) : null;
  const step = await decide(planning, { ...premises, rerun }, live, arrivals);
  return end === 'succeeded' && step.action === 'unchanged' ? { ...step, rests: 'succeeded' } : step;
}

/** This very manifest was seen to run to a good end. */
export function hasSucceeded({ entries }: Planning, { key, manifestDigest }: Wanted): boolean {
  return entries.get(key)?.succeeded === manifestDigest;
}

function expires(object: KubeObject): boolean {
  return isKind(object, JOB) && valueAt(object, 'spec', 'ttlSecondsAfterFinished') !== undefined;
}

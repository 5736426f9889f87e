import { ANNOTATION } from '../../model/names.ts';
import { Failure, problemsOf } from '../../model/problem.ts';
import type { HealthTarget } from '../health/health.ts';
import { flagOf } from '../plan/annotations.ts';
import type { Step } from '../plan/plan.ts';
import type { Operation } from './operation.ts';
import type { Track } from './tally.ts';

/**
 * Rejects unless every one of these objects is, or becomes, healthy. A Job's success goes into the record as
 * soon as it is seen, just after `onCompleted`, so that a run that dies in the wait does not have it run again.
 */
export async function awaitHealth(
  { health, client, ledger }: Operation,
  tracks: readonly Track<Step>[],
  onCompleted?: (track: Track<Step>) => void,
): Promise<void> {
  const awaited = tracks.flatMap((track) => {
    const target = targetOf(track);
    return target ? [{ track, target }] : [];
  });
  const trackOf = new Map(awaited.map(({ track, target }) => [target, track]));
  let saving: Promise<unknown> = Promise.resolve();
  const verdicts = await health
    .awaitHealthy([...trackOf.keys()], (target) => {
      const track = trackOf.get(target);
      if (track === undefined || track.completed) return;
      track.completed = true;
      onCompleted?.(track);
      // The run's last save says the same, and reports its own failure.
      saving = saving.then(() => Promise.allSettled([ledger.saveIntent(client)]));
    })
    .finally(() => saving);
  const problems = awaited.flatMap(({ track }, index) => {
    const verdict = verdicts[index];
    if (verdict === undefined) return [];
    if (verdict.note !== undefined && !track.notes.includes(verdict.note)) track.notes.push(verdict.note);
    const isTimedOut = verdict.state === 'pending' && client.scope.signal.aborted;
    if (verdict.state === 'failed' || isTimedOut) track.outcome = 'failed';
    const { place } = track.current.premises.wanted.manifest;
    return verdict.problems.map((problem) => ({ place, ...problem }));
  });
  if (verdicts.every(({ state }) => state === 'healthy')) return;
  const { signal } = client.scope;
  const isInterrupted = signal.aborted && !verdicts.some(({ state }) => state === 'failed');
  throw new Failure([...problems, ...(isInterrupted ? problemsOf(signal.reason) : [])]);
}

function targetOf({ current: step, answer, completed }: Track<Step>): HealthTarget | undefined {
  const { address, object } = step.premises.wanted;
  const uid = answer?.metadata.uid ?? step.judged?.uid;
  const isSettled = completed || step.rests !== null;
  if (uid === undefined || isSettled || flagOf(object, ANNOTATION.wait) === false) return undefined;
  return { address, uid, expected: answer ?? step.before ?? undefined };
}

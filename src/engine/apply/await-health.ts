import { ANNOTATION } from '../../model/names.ts';
import { Failure, problemsOf } from '../../model/problem.ts';
import type { HealthTarget } from '../health/health.ts';
import { flagOf } from '../plan/annotations.ts';
import type { Step } from '../plan/plan.ts';
import type { Operation } from './operation.ts';
import type { Track } from './tally.ts';

/** Rejects unless every one of these objects is, or becomes, healthy. */
export async function awaitHealth(
  { health, client }: Operation,
  tracks: readonly Track<Step>[],
): Promise<void> {
  const awaited = tracks.flatMap((track) => {
    const target = targetOf(track);
    return target ? [{ track, target }] : [];
  });
  const verdicts = await health.awaitHealthy(awaited.map(({ target }) => target));
  const problems = awaited.flatMap(({ track }, index) => {
    const verdict = verdicts[index];
    if (verdict === undefined) return [];
    track.completed ||= verdict.completed ?? false;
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
  if (uid === undefined || completed || step.rests !== null || flagOf(object, ANNOTATION.wait) === false)
    return undefined;
  return { address, uid, expected: answer ?? step.before ?? undefined };
}

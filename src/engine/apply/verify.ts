import { backoffMs } from '../../kube/backoff.ts';
import { pause } from '../../model/abort.ts';
import { Failure } from '../../model/problem.ts';
import { isChange } from '../../model/report.ts';
import { decide } from '../plan/decide.ts';
import type { Step } from '../plan/plan.ts';
import type { Arrivals } from '../plan/prerequisites.ts';
import { clientOf, inParallel, type Operation } from './operation.ts';
import type { Track } from './tally.ts';

/** Admission and the CRD handlers learn of a new object from caches. These retries span about five seconds. */
const RETRIES_WHILE_CACHES_FILL = 7;

/** Dry-runs every unverified object whose prerequisites have been written, before anything else is. */
export async function verifyWhatCanBe(operation: Operation): Promise<void> {
  const ready = operation.tally.steps.filter(
    ({ current, written }) => !written && current.awaits.length > 0 && areWritten(operation, current.awaits),
  );
  await inParallel(operation, ready, async (track) => {
    await revise(operation, track, await decideWithPatience(operation, track));
  });
}

/** The last word on an object that is still unverified when its turn has come. */
export async function verifyNow(operation: Operation, track: Track<Step>): Promise<void> {
  const step = await decideWithPatience(operation, track);
  await revise(operation, track, step.unverified ? await decideAgain(operation, track, null) : step);
}

/** Puts a new decision in force. If it is to create what the record does not expect, the record learns of it first. */
export async function revise(
  operation: Operation,
  track: Track<Step>,
  step: Step,
  isOurDoing = false,
): Promise<void> {
  if (step.problems.length > 0) throw new Failure(step.problems);
  const before = track.current;
  track.current = step;
  const isLostReply = track.attempted && (!isChange(step) || track.shown.action === 'recreate');
  if (!isOurDoing && !isLostReply) {
    track.shown = step.premises.wanted.hook ? { ...step, notes: ['hook', ...step.notes] } : step;
  }
  if (!intentCovers(before, step)) await operation.ledger.saveIntent(operation.client);
}

/** The intent for an update names one uid, and that for a re-creation holds the values to carry over. */
function intentCovers(recorded: Step, step: Step): boolean {
  if (!isChange(step)) return true;
  if (step.action === 'recreate' || !isChange(recorded)) return false;
  return recorded.action !== 'update' || recorded.judged?.uid === step.judged?.uid;
}

async function decideWithPatience(operation: Operation, track: Track<Step>): Promise<Step> {
  const arrivals: Arrivals = (key) => {
    const other = operation.tally.of(key);
    return Promise.resolve(other === undefined || isChange(other.shown));
  };
  for (let retry = 1; retry <= RETRIES_WHILE_CACHES_FILL; retry++) {
    const step = await decideAgain(operation, track, arrivals);
    if (step.awaits.length === 0 || !areWritten(operation, step.awaits)) return step;
    await pause(backoffMs(retry), operation.client.scope.signal);
  }
  return decideAgain(operation, track, null);
}

async function decideAgain(
  operation: Operation,
  track: Track<Step>,
  arrivals: Arrivals | null,
): Promise<Step> {
  const { before, premises } = track.current;
  const live = before === null ? undefined : await clientOf(operation, track).get(premises.wanted.address);
  return decide(operation.plan.planning, premises, live, arrivals);
}

/** What is not in the plan is the release's own namespace, which exists before the deploy starts. */
function areWritten({ tally }: Operation, keys: readonly string[]): boolean {
  return keys.every((key) => {
    const track = tally.of(key);
    return track === undefined || track.outcome === 'done';
  });
}

import { ApiError } from '../../kube/api-error.ts';
import { describeObject } from '../../model/object.ts';
import { runsOnce } from '../kinds.ts';
import { decide } from '../plan/decide.ts';
import { hookRun, type Hook, type HookPhase } from '../plan/hooks.ts';
import { inBatches, stageOf } from '../plan/order.ts';
import type { Step } from '../plan/plan.ts';
import { Claims } from '../plan/prune/claims.ts';
import { isMarkedToKeep, isProtectedKind, otherReleasesOf } from '../plan/prune/protection.ts';
import { awaitHealth } from './await-health.ts';
import { clientOf, inParallel, type Operation } from './operation.ts';
import type { Track } from './tally.ts';
import { revise, verifyWhatCanBe } from './verify.ts';
import { writeStep } from './write.ts';

/** Runs the hooks of one phase by weight, each to its end before the next, and then obeys their delete policies. */
export async function runHooks(operation: Operation, phase: HookPhase): Promise<void> {
  const { plan, tally, ledger, client } = operation;
  const due = tally.steps.filter(({ current }) => plan.hooks?.has(hookRun(phase, current.key)));
  if (due.length === 0) return;
  const markDone = (tracks: Track<Step>[]) =>
    tally.hooksDone.push(...tracks.map(({ current }) => hookRun(phase, current.key)));
  try {
    for (const batch of inBatches(due, ({ current }) => [
      hookOf(current)?.weight ?? 0,
      stageOf(current.ref),
    ])) {
      await verifyWhatCanBe(operation);
      await inParallel(operation, batch, async (track) => {
        if (track.outcome === 'done') await prepareSecondRun(operation, track);
        await writeStep(operation, track);
      });
      await awaitHealth(operation, batch).finally(() => markDone(batch.filter(({ completed }) => completed)));
      if (batch.some(({ completed }) => completed)) await ledger.saveIntent(client);
    }
  } catch (error) {
    const failed = due.filter(
      ({ outcome, current }) => outcome === 'failed' && hookOf(current)?.deleteOnFailure,
    );
    if (!client.scope.signal.aborted) await Promise.all(failed.map((track) => deleteHook(operation, track)));
    throw error;
  }
  markDone(due);
  await ledger.saveIntent(client);
  await Promise.all(
    due
      .filter(({ current }) => hookOf(current)?.deleteOnSuccess)
      .map((track) => deleteHook(operation, track)),
  );
}

function hookOf(step: Step): Hook | null {
  return step.premises.wanted.hook;
}

/** A hook of both phases is decided afresh for the second. */
async function prepareSecondRun(operation: Operation, track: Track<Step>): Promise<void> {
  const { premises } = track.current;
  const live = await clientOf(operation, track).get(premises.wanted.address);
  const rerun = live && runsOnce(live) ? (live.metadata.uid ?? null) : null;
  const step = await decide(operation.plan.planning, { ...premises, rerun }, live, null);
  Object.assign(track, { answer: null, completed: false, removed: false, attempted: false });
  await revise(operation, track, step, true);
  await operation.ledger.saveIntent(operation.client);
}

/** A delete policy is tidying: it yields to every protection, and its failure is only a warning. */
async function deleteHook(operation: Operation, track: Track<Step>): Promise<void> {
  const { session, discovery } = operation.plan.planning;
  const client = clientOf(operation, track);
  const { address, ref } = track.current.premises.wanted;
  const object = track.answer ?? track.current.before;
  if (object?.metadata.uid === undefined) return;
  try {
    const isGuarded =
      isProtectedKind(object) || isMarkedToKeep(object) || otherReleasesOf(object, session.name).length > 0;
    const isOwner = operation.plan.dependents.has(object.metadata.uid);
    if (isGuarded || isOwner || (await new Claims(client, discovery).riskOfDeleting(object)) !== undefined) {
      track.notes.push('kept in spite of its delete policy');
      return;
    }
    await client.delete(address, { uid: object.metadata.uid, propagation: 'Background' });
    track.removed = true;
    track.notes.push('deleted by its delete policy');
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    session.warn(`${describeObject(ref)} is a hook that could not be deleted: ${error.message}`);
  }
}

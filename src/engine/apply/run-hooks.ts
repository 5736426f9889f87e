import { isChange } from '../../model/report.ts';
import { runsOnce } from '../kinds.ts';
import { decide } from '../plan/decide.ts';
import { hookRun, type HookPhase } from '../plan/hooks.ts';
import { inBatches, stageOf } from '../plan/order.ts';
import type { Step } from '../plan/plan.ts';
import { awaitHealth } from './await-health.ts';
import { obeyDeletePolicies } from './delete-hooks.ts';
import { clientOf, inParallel, type Operation } from './operation.ts';
import type { Track } from './tally.ts';
import { revise, verifyWhatCanBe } from './verify.ts';
import { writeStep } from './write.ts';

/** Runs the hooks of one phase by weight, each to its end before the next, and then obeys their delete policies. */
export async function runHooks(operation: Operation, phase: HookPhase): Promise<void> {
  const { plan, tally, ledger, client } = operation;
  const due = tally.steps.filter(({ current }) => plan.hooks?.has(hookRun(phase, current.key)));
  if (due.length === 0) return;
  const markDone = ({ current }: Track<Step>) => tally.hooksDone.push(hookRun(phase, current.key));
  const begun: Track<Step>[] = [];
  try {
    for (const batch of inOrder(due)) {
      await verifyWhatCanBe(operation);
      await inParallel(operation, batch, async (track) => {
        if (track.outcome === 'done') await prepareSecondRun(operation, track);
        begun.push(track);
        await writeStep(operation, track);
      });
      await awaitHealth(operation, batch, markDone);
    }
  } catch (error) {
    if (!client.scope.signal.aborted) await obeyDeletePolicies(operation, begun, 'failed');
    throw error;
  }
  // What the Jobs need, such as their ServiceAccount, is done only now: a retry of any of them needs it again.
  due.forEach(markDone);
  await ledger.saveIntent(client);
  await obeyDeletePolicies(operation, due, 'succeeded');
}

function inOrder(hooks: Track<Step>[]): Track<Step>[][] {
  const inTurn = hooks
    .map(({ current }) => current.premises.wanted)
    .filter(({ hook, object }) => hook?.takesTurns && runsOnce(object))
    .map(({ ref }) => ref.name)
    .sort();
  return inBatches(hooks, ({ current }) => {
    const { hook, ref, object } = current.premises.wanted;
    const turn = hook?.takesTurns && runsOnce(object) ? inTurn.indexOf(ref.name) : -1;
    return [hook?.weight ?? 0, stageOf(ref), turn];
  });
}

/** A hook of both phases is decided afresh for the second. */
async function prepareSecondRun(operation: Operation, track: Track<Step>): Promise<void> {
  const { premises } = track.current;
  const live = await clientOf(operation, track).get(premises.wanted.address);
  const rerun = live && runsOnce(live) ? (live.metadata.uid ?? null) : null;
  const step = await decide(operation.plan.planning, { ...premises, rerun }, live, null);
  // It counts as written since the first phase, so only `attempted` gets it into the record's intent again.
  Object.assign(track, { answer: null, completed: false, removed: false, attempted: isChange(step) });
  await revise(operation, track, step, true);
  await operation.ledger.saveIntent(operation.client);
}

import { isChange } from '../../model/report.ts';
import { CRD, isKind } from '../kinds.ts';
import { hookRun } from '../plan/hooks.ts';
import { inBatches, STAGE, stageOf } from '../plan/order.ts';
import type { Plan, Step } from '../plan/plan.ts';
import { awaitHealth } from './await-health.ts';
import { nudge } from './nudge.ts';
import { inParallel, type Operation } from './operation.ts';
import { runHooks } from './run-hooks.ts';
import type { Track } from './tally.ts';
import { verifyWhatCanBe } from './verify.ts';
import { writeStep } from './write.ts';

/** Writes the manifests wave by wave and stage by stage, with the hooks around the workloads, and awaits health. */
export async function rollOut(operation: Operation): Promise<void> {
  const { tally, plan, wait } = operation;
  const { session } = plan.planning;
  const ordinary = tally.steps.filter(({ current }) => current.premises.wanted.hook === null);
  let preHooks: Promise<void> | undefined;
  const runPreHooks = () => (preHooks ??= runHooks(operation, 'pre'));

  session.enter('apply');
  let earlierWave: Track<Step>[] = [];
  for (const wave of inBatches(ordinary, ({ current }) => [current.premises.wanted.wave])) {
    await awaitHealth(operation, earlierWave);
    for (const stage of inBatches(wave, ({ current }) => [stageOf(current.ref)])) {
      if (stage.some(({ current }) => followsPreHooks(plan, current))) await runPreHooks();
      await writeStage(operation, stage);
    }
    earlierWave = wave;
  }
  await runPreHooks();
  await inParallel(operation, tally.nudges, (track) => nudge(operation, track));
  if (wait) {
    session.enter('health');
    await awaitHealth(operation, ordinary);
  }
  await runHooks(operation, 'post');
}

/** Configuration goes before the hooks, so that they can use it, unless it needs one of them, such as its Namespace. */
function followsPreHooks({ hooks }: Plan, { ref, awaits }: Step): boolean {
  return stageOf(ref) >= STAGE.workloads || awaits.some((key) => hooks?.has(hookRun('pre', key)));
}

async function writeStage(operation: Operation, stage: Track<Step>[]): Promise<void> {
  await verifyWhatCanBe(operation);
  await inParallel(operation, stage, (track) => writeStep(operation, track));
  await awaitHealth(
    operation,
    stage.filter(({ shown }) => isKind(shown.ref, CRD) && isChange(shown)),
  );
}

import { keyOf } from '../../model/object.ts';
import { isConfiguration } from '../kinds.ts';
import type { Plan } from '../plan/plan.ts';
import { consumedSources } from '../plan/restart/dependencies.ts';
import { isChanging } from '../plan/restart/stamp.ts';
import type { Intent, OwedRestart } from '../release/record.ts';

/** No pod template ever carries it, so a restart that asks for it stays owed until a run has succeeded. */
const NEVER_PAID = 'departing';

/** The restarts that earlier runs left owed, and those that this plan is about to owe. */
export function owedRestarts(plan: Plan): Intent['restarts'] {
  const planned = [
    ...plan.steps.flatMap(({ premises }) => premises.restart ?? []),
    ...owedToDeparting(plan),
    ...plan.nudges.map(({ restart }) => restart),
  ];
  const byWorkload = planned.map((restart) => [keyOf(restart.workload), restart] as const);
  return { ...plan.planning.record.intent?.restarts, ...Object.fromEntries(byWorkload) };
}

/** A workload that is to be pruned is not restarted. If the run dies first, the next may want it after all. */
function owedToDeparting({ planning: { session, record }, steps, removals }: Plan): OwedRestart[] {
  const { restart } = session.run.options;
  if (restart === 'off') return [];
  const sources = new Map(steps.filter(({ ref }) => isConfiguration(ref)).map((step) => [step.key, step]));
  const objects = new Map([...sources].map(([key, { premises }]) => [key, premises.wanted.object]));
  return removals.flatMap(({ key, ref, before }) => {
    const consumed = before ? consumedSources(before, objects, restart === 'auto') : [];
    const changing = consumed.flatMap((one) => {
      const step = sources.get(one.key);
      return step && isChanging({ ...one, step }) ? step : [];
    });
    if (changing.length === 0) return [];
    const versions = changing.map((step) => [step.key, step.judged?.resourceVersion ?? null] as const);
    return {
      workload: ref,
      stamp: NEVER_PAID,
      reasons: changing.map((step) => `${step.ref.kind} ${step.ref.name} changed`),
      sources: { ...Object.fromEntries(versions), ...record.intent?.restarts[key]?.sources },
    };
  });
}

import { hookRun, phasesOf } from './hooks.ts';
import type { Plan, Planning } from './plan.ts';

export type DueHooks = Plan['hooks'];

/** Hooks run when the manifests change, and until that change has succeeded. None runs twice for one change. */
export function dueHooks(
  { purpose, record, wanted }: Planning,
  contentDigest: string,
  install: boolean,
): DueHooks {
  const unfinished = record.intent?.hooks ?? null;
  const isChanging = record.observed?.contentDigest !== contentDigest || unfinished !== null;
  if (!isChanging || (purpose !== 'plan' && purpose !== 'apply')) return null;
  const done = unfinished?.for === contentDigest ? unfinished.done : [];
  const runs = [...wanted.values()].flatMap(({ key, hook }) =>
    (hook ? phasesOf(hook, install) : []).map((phase) => hookRun(phase, key)),
  );
  return new Set(runs.filter((run) => !done.includes(run)));
}

export function isDue(hooks: DueHooks, key: string): boolean {
  return hooks !== null && (hooks.has(hookRun('pre', key)) || hooks.has(hookRun('post', key)));
}

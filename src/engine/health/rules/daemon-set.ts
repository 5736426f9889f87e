import type { KubeObject } from '../../../model/object.ts';
import { countOf, HEALTHY, isObserved, passes, shortfall, UNOBSERVED, type Judgement } from '../judgement.ts';
import { updatesOnDelete, waitsForDeletes } from './on-delete.ts';

export function judgeDaemonSet(set: KubeObject): Judgement {
  if (!isObserved(set)) return UNOBSERVED;
  const wanted = countOf(set, 'desiredNumberScheduled');
  const counts = {
    scheduled: countOf(set, 'currentNumberScheduled'),
    updated: countOf(set, 'updatedNumberScheduled'),
    ready: countOf(set, 'numberReady'),
    available: countOf(set, 'numberAvailable'),
  };
  const outdated = counts.scheduled - counts.updated;
  if (updatesOnDelete(set) && outdated > 0) return waitsForDeletes(outdated);
  return (
    shortfall(wanted, counts) ?? (wanted === 0 ? passes('no node matches it, so it runs no pods') : HEALTHY)
  );
}

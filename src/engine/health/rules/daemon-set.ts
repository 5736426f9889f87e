import type { KubeObject } from '../../../model/object.ts';
import { countOf, HEALTHY, isObserved, passes, shortfall, UNOBSERVED, type Judgement } from '../judgement.ts';
import { updatesOnDelete, waitsForDeletes } from './on-delete.ts';

export function judgeDaemonSet(set: KubeObject): Judgement {
  if (!isObserved(set)) return UNOBSERVED;
  const wanted = countOf(set, 'desiredNumberScheduled');
  const scheduled = countOf(set, 'currentNumberScheduled');
  const updated = countOf(set, 'updatedNumberScheduled');
  const serving = { ready: countOf(set, 'numberReady'), available: countOf(set, 'numberAvailable') };
  if (updatesOnDelete(set) && updated < scheduled) {
    return shortfall(wanted, { scheduled, ...serving }) ?? waitsForDeletes(scheduled - updated);
  }
  return (
    shortfall(wanted, { scheduled, updated, ...serving }) ??
    (wanted === 0 ? passes('no node matches it, so it runs no pods') : HEALTHY)
  );
}

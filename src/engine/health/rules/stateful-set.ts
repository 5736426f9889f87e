import { numberAt } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import {
  countOf,
  HEALTHY,
  isObserved,
  passes,
  shortfall,
  surplus,
  UNOBSERVED,
  wantedReplicas,
  type Judgement,
} from '../judgement.ts';
import { updatesOnDelete, waitsForDeletes } from './on-delete.ts';

export function judgeStatefulSet(set: KubeObject): Judgement {
  if (!isObserved(set)) return UNOBSERVED;
  const wanted = wantedReplicas(set);
  const updated = countOf(set, 'updatedReplicas');
  const outdated = countOf(set, 'replicas') - updated;
  const ready = countOf(set, 'readyReplicas');
  const available = numberAt(set, 'spec', 'minReadySeconds') ? countOf(set, 'availableReplicas') : ready;
  const unready = shortfall(wanted, { ready, available });
  if (updatesOnDelete(set) && outdated > 0) return unready ?? surplus(set) ?? waitsForDeletes(outdated);

  const partition = partitionOf(set);
  const unfinished = unready ?? shortfall(wanted - partition, { updated }) ?? surplus(set);
  if (unfinished) return unfinished;
  return updated < wanted
    ? passes(`partition ${partition}: ${updated} of ${wanted} pods run the new revision`)
    : HEALTHY;
}

export function partitionOf(set: KubeObject): number {
  return numberAt(set, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0;
}

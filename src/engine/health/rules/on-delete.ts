import { textAt } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import { passes, type Judgement } from '../judgement.ts';

export function updatesOnDelete(workload: KubeObject): boolean {
  return textAt(workload, 'spec', 'updateStrategy', 'type') === 'OnDelete';
}

export function waitsForDeletes(outdated: number): Judgement {
  const pods = outdated === 1 ? '1 pod keeps' : `${outdated} pods keep`;
  return passes(`OnDelete: ${pods} the old revision until deleted`);
}

import { textAt } from '../../../model/json.ts';
import { annotationOf, type KubeObject } from '../../../model/object.ts';
import {
  countOf,
  failed,
  generationOf,
  HEALTHY,
  observedBy,
  passes,
  pending,
  shortfall,
  UNOBSERVED,
  wantedReplicas,
  type Judgement,
} from '../judgement.ts';

/** An Argo Rollout. Its phase outlives a change of spec, so it counts only for the generation observed. */
export function judgeRollout(rollout: KubeObject): Judgement {
  if (observedBy(rollout.status) !== generationOf(rollout) || lagsBehindWorkload(rollout)) return UNOBSERVED;
  const message = textAt(rollout, 'status', 'message');
  switch (textAt(rollout, 'status', 'phase')) {
    case 'Healthy':
      return HEALTHY;
    case 'Paused':
      return passes(`paused${message ? ` (${message})` : ''}: the rollout is not finished`);
    case 'Degraded':
      return failed('It is degraded', { message }, 'Deploy a fix, or retry the rollout with Argo Rollouts.');
    default: {
      const counts = {
        updated: countOf(rollout, 'updatedReplicas'),
        available: countOf(rollout, 'availableReplicas'),
      };
      return shortfall(wantedReplicas(rollout), counts, { message }) ?? pending('progressing', { message });
    }
  }
}

/** With `workloadRef`, the template is a Deployment's, whose generation is tracked apart. */
function lagsBehindWorkload(rollout: KubeObject): boolean {
  const generation = annotationOf(rollout, 'rollout.argoproj.io/workload-generation');
  return generation !== undefined && generation !== textAt(rollout, 'status', 'workloadObservedGeneration');
}

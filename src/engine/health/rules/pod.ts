import { textAt } from '../../../model/json.ts';
import { annotationOf, type KubeObject } from '../../../model/object.ts';
import { conditionIf, failed, HEALTHY, pending, type Judgement } from '../judgement.ts';

const HOOK_ANNOTATIONS = ['helm.sh/hook', 'argocd.argoproj.io/hook'];

export function judgePod(pod: KubeObject): Judgement {
  const phase = textAt(pod, 'status', 'phase');
  // Only a deletion or its node ends such a pod, and the phase then tells just how its containers exited.
  if (phase === 'Succeeded' && textAt(pod, 'spec', 'restartPolicy') === 'Always') {
    const advice = 'Find out what stopped it, delete it if it is still there, and deploy again.';
    return failed('It was stopped, though it is meant to keep running', undefined, advice);
  }
  if (phase === 'Succeeded') return { state: 'healthy', completed: true };
  if (phase === 'Failed') return failed('It failed', pod.status, 'Fix the cause and deploy again.');
  if (phase !== 'Running') return pending('starting');
  if (isHook(pod)) return pending('running');
  return isPodReady(pod) ? HEALTHY : pending('not ready');
}

export function isPodReady(pod: KubeObject): boolean {
  return conditionIf(pod, 'Ready', 'True') !== undefined;
}

/** What follows a hook relies on its work, so being ready is not enough. */
function isHook(pod: KubeObject): boolean {
  const canEnd = (textAt(pod, 'spec', 'restartPolicy') ?? 'Always') !== 'Always';
  return canEnd && HOOK_ANNOTATIONS.some((key) => annotationOf(pod, key) !== undefined);
}

import { groupKindOf, type KubeObject } from '../../model/object.ts';
import { worstFirst, type Cause, type PodTrouble } from './pod-trouble.ts';

export const ADVICE_FOR: Record<Cause, string> = {
  'image-name': 'Correct the name of the image.',
  image: 'Check that the image has been pushed under that name and tag, and that the cluster may pull it.',
  configuration: 'Create what the container refers to, or correct the reference.',
  node: "Lower the pod's requests, relax its constraints, or add a node that fits it.",
  crash: 'Fix what makes the container exit, and deploy again.',
  exit: 'Fix what makes the container exit, and deploy again.',
  unready: 'Check its events and its readiness probe, or raise `timeout` if it is only slow.',
};

/** Pods with one cause, worst cause first. The reason is left out, because it alternates during a back-off. */
export function groupByCause(troubles: PodTrouble[]): [PodTrouble, ...PodTrouble[]][] {
  const groups = new Map<string, [PodTrouble, ...PodTrouble[]]>();
  for (const trouble of troubles.toSorted(worstFirst)) {
    const key = [trouble.cause, trouble.container, trouble.ending?.exitCode].join();
    const group = groups.get(key);
    if (group) group.push(trouble);
    else groups.set(key, [trouble]);
  }
  return [...groups.values()];
}

/** `Pod web-x and 9 more, container app: CrashLoopBackOff, exit code 1 (Error), 3 restarts.` */
export function describePods(owner: KubeObject, [first, ...others]: [PodTrouble, ...PodTrouble[]]): string {
  const { pod, container, reason, ending, restarts, detail } = first;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  const subject = groupKindOf(owner) === 'Pod' ? 'The pod' : `Pod ${pod.metadata.name}${more}`;
  const how = ending?.reason && ending.reason !== reason ? ` (${ending.reason})` : '';
  const facts = [
    reason,
    ending && `exit code ${ending.exitCode}${how}`,
    restarts && `${restarts} ${restarts === 1 ? 'restart' : 'restarts'}`,
  ].filter(Boolean);
  return sentence(
    `${subject}${container ? `, container ${container}` : ''}: ${facts.join(', ')}${detail ? `: ${detail}` : ''}`,
  );
}

export function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

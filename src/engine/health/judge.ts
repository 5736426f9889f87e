import { groupKindOf, groupOf, type KubeObject, type ObjectRef } from '../../model/object.ts';
import { generationOf, HEALTHY, observedBy, pending, UNOBSERVED, type Judgement } from './judgement.ts';
import { judgeApiService, judgeDefinition } from './rules/api-extension.ts';
import { judgeClaim } from './rules/claim.ts';
import { judgeCustomResource } from './rules/custom-resource.ts';
import { judgeDaemonSet } from './rules/daemon-set.ts';
import { judgeDeployment, judgeReplicaSet } from './rules/deployment.ts';
import { judgeJob } from './rules/job.ts';
import { judgePod } from './rules/pod.ts';
import { judgeRollout } from './rules/rollout.ts';
import { judgeService } from './rules/service.ts';
import { judgeStatefulSet } from './rules/stateful-set.ts';

type Typed = Pick<ObjectRef, 'apiVersion' | 'kind'>;

const RULES = new Map<string, (object: KubeObject) => Judgement>([
  ['APIService.apiregistration.k8s.io', judgeApiService],
  ['CustomResourceDefinition.apiextensions.k8s.io', judgeDefinition],
  ['DaemonSet.apps', judgeDaemonSet],
  ['Deployment.apps', judgeDeployment],
  ['Job.batch', judgeJob],
  ['PersistentVolumeClaim', judgeClaim],
  ['Pod', judgePod],
  ['ReplicaSet.apps', judgeReplicaSet],
  ['ReplicationController', judgeReplicaSet],
  ['Rollout.argoproj.io', judgeRollout],
  ['Service', judgeService],
  ['StatefulSet.apps', judgeStatefulSet],
]);

/** Spelt out, because other groups under k8s.io, such as the Gateway API's, are custom resources. */
const BUILT_IN_GROUP =
  /^(|apps|autoscaling|batch|policy|(admissionregistration|certificates|coordination|discovery|events|flowcontrol\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage)\.k8s\.io)$/;

/** False for the built-in kinds that are ready as soon as they are stored. */
export function needsWaiting(type: Typed): boolean {
  return RULES.has(groupKindOf(type)) || !BUILT_IN_GROUP.test(groupOf(type.apiVersion));
}

/** Whether the kind has an outcome, which stands even once the object is removed. */
export function runsToAnEnd(type: Typed): boolean {
  return ['Job.batch', 'Pod'].includes(groupKindOf(type));
}

export function hasEnded(object: KubeObject, judgement: Judgement): boolean {
  if (!runsToAnEnd(object)) return false;
  return judgement.state === 'failed' || (judgement.state === 'healthy' && judgement.completed === true);
}

/** An object's health, from the object alone. */
export function judge(object: KubeObject): Judgement {
  if (!needsWaiting(object)) return HEALTHY;
  const judgement = (RULES.get(groupKindOf(object)) ?? judgeCustomResource)(object);
  if (hasEnded(object, judgement)) return judgement;
  if (object.metadata.deletionTimestamp !== undefined) return pending('being deleted');
  return (observedBy(object.status) ?? Infinity) < generationOf(object) ? UNOBSERVED : judgement;
}

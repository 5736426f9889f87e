import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { PODS } from '../../kube/resource.ts';
import { listAt, textAt, valueAt } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { endOf, isKind, JOB, STATEFUL_SET } from '../kinds.ts';
import { versionOf, type Step } from '../plan/plan.ts';
import { freeDependents } from './dependents.ts';
import type { Operation } from './operation.ts';

const CANNOT_START = ['ImagePullBackOff', 'ErrImagePull', 'InvalidImageName', 'CreateContainerConfigError'];

/** Deletes the object that a step replaces, unless it is on its way out already, and waits until it is gone. */
export async function clearAway(
  operation: Operation,
  client: KubeClient,
  step: Step,
  old: KubeObject,
): Promise<void> {
  const { address } = step.premises.wanted;
  const version = versionOf(old);
  if (old.metadata.deletionTimestamp === undefined) {
    if (isKind(old, JOB) && endOf(old) === undefined && !(await cannotStart(client, old))) {
      await operation.health.awaitFinished(address, version.uid);
    }
    await freeDependents(operation, version.uid);
    await client.delete(address, {
      ...version,
      propagation: isKind(old, STATEFUL_SET) ? 'Orphan' : 'Background',
    });
  }
  await operation.health.awaitGone(address, version.uid);
}

/** A Job whose pods cannot even start is not running, and waiting for it would block its own fix for ever. */
async function cannotStart(client: KubeClient, job: KubeObject): Promise<boolean> {
  const labelSelector = `batch.kubernetes.io/controller-uid=${job.metadata.uid ?? ''}`;
  try {
    const { items } = await client.list(PODS, { namespace: job.metadata.namespace ?? null, labelSelector });
    const unfinished = items.filter((pod) => endOf(pod) === undefined);
    return unfinished.length > 0 && unfinished.every(isStuckBeforeStart);
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return false;
    throw error;
  }
}

function isStuckBeforeStart(pod: KubeObject): boolean {
  const states = ['initContainerStatuses', 'containerStatuses']
    .flatMap((field) => listAt(pod, 'status', field))
    .map((status) => valueAt(status, 'state'));
  return (
    textAt(pod, 'status', 'phase') === 'Pending' &&
    states.every((state) => valueAt(state, 'running') === undefined) &&
    states.some((state) => CANNOT_START.includes(textAt(state, 'waiting', 'reason') ?? ''))
  );
}

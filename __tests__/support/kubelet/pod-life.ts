import { setTimeout as sleep } from 'node:timers/promises';
import type { AdminApi } from '../admin-api.ts';
import { readConfiguration, STARTED_WITH, type Missing } from './configuration.ts';
import { waiting, type Moment, type Warning } from './container.ts';
import { NODE_NAME, nodeMatches } from './node.ts';
import { podMoment } from './pod-status.ts';
import type { Pod } from './pod.ts';

const UNSCHEDULABLE = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";

/** Does the scheduler's and the kubelet's work for one pod, until nothing more would happen to it. */
export async function runPod(admin: AdminApi, pod: Pod, signal: AbortSignal): Promise<void> {
  if (hasEnded(pod) || runsItsImages(pod)) return;
  const warn = warner(admin, pod);
  if (!pod.spec.nodeName && !nodeMatches(pod.spec.nodeSelector)) {
    await warn({ reason: 'FailedScheduling', message: UNSCHEDULABLE });
    const condition = {
      type: 'PodScheduled',
      status: 'False',
      reason: 'Unschedulable',
      message: UNSCHEDULABLE,
    };
    await setStatus(admin, pod, { conditions: [{ ...condition, lastTransitionTime: new Date() }] });
    return;
  }
  if (!pod.spec.nodeName) await bind(admin, pod);
  if (pod.metadata.annotations?.['test/manual'] !== undefined) return;

  const startedAt = new Date().toISOString();
  async function show(step: number, blocked?: Moment, annotations?: Record<string, string>) {
    const { status, containers } = podMoment(pod, step, startedAt, blocked);
    // Events go first, so that whoever sees the status finds them.
    for (const { warning } of containers) if (warning) await warn(warning);
    signal.throwIfAborted();
    await setStatus(admin, pod, status, annotations);
    return Math.max(0, ...containers.map(({ lastsMs = 0 }) => lastsMs));
  }

  let configuration = await readConfiguration(admin, pod);
  for (let pauseMs = 100, shown = ''; typeof configuration !== 'string'; pauseMs *= 1.3) {
    if (shown !== configuration.message) await show(0, blockedBy(configuration));
    shown = configuration.message;
    await sleep(Math.min(pauseMs, 10_000), undefined, { signal });
    configuration = await readConfiguration(admin, pod);
  }
  const note = configuration === '{}' ? undefined : { [STARTED_WITH]: configuration };
  for (let step = 1, lastsMs = await show(0, undefined, note); lastsMs > 0; step++) {
    await sleep(lastsMs, undefined, { signal });
    lastsMs = await show(step);
  }
}

export async function finishDeletion(admin: AdminApi, pod: Pod): Promise<void> {
  // The Job controller keeps its finalizer on a pod until the pod has ended.
  if (pod.metadata.finalizers && !hasEnded(pod)) await setStatus(admin, pod, { phase: 'Failed' });
  await call(admin, 'DELETE', pathOf(pod), {
    gracePeriodSeconds: 0,
    preconditions: { uid: pod.metadata.uid },
  });
}

function hasEnded({ status }: Pod): boolean {
  return status.phase === 'Succeeded' || status.phase === 'Failed';
}

/** True of the ready pods that a restarted kubelet finds. */
function runsItsImages({ spec, status }: Pod): boolean {
  const shown = status.containerStatuses;
  return shown?.every(({ ready, image }, index) => ready && image === spec.containers[index]?.image) ?? false;
}

function blockedBy({ message, volume }: Missing): Moment {
  if (volume === undefined) {
    return waiting('CreateContainerConfigError', message, { reason: 'Failed', message: `Error: ${message}` });
  }
  return waiting('ContainerCreating', undefined, {
    reason: 'FailedMount',
    message: `MountVolume.SetUp failed for volume "${volume}" : ${message}`,
  });
}

function bind(admin: AdminApi, pod: Pod): Promise<void> {
  const { name, uid } = pod.metadata;
  return call(admin, 'POST', `${pathOf(pod)}/binding`, {
    metadata: { name, uid },
    target: { name: NODE_NAME },
  });
}

function setStatus(admin: AdminApi, pod: Pod, status: object, annotations?: object): Promise<void> {
  const metadata = { uid: pod.metadata.uid, annotations };
  return call(admin, 'PATCH', `${pathOf(pod)}/status`, { metadata, status });
}

/** Posts each Warning event once. As with the real kubelet, one that is refused is lost. */
function warner(admin: AdminApi, pod: Pod): (warning: Warning) => Promise<void> {
  const { namespace, name, uid } = pod.metadata;
  const posted = new Set<string>();
  return async ({ reason, message }) => {
    if (posted.has(message)) return;
    posted.add(message);
    await admin.api('POST', `/api/v1/namespaces/${namespace}/events`, {
      metadata: { generateName: `${name}-` },
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid },
      source: { component: 'kubelet', host: NODE_NAME },
      type: 'Warning',
      reason,
      message,
      count: 1,
      firstTimestamp: new Date(),
      lastTimestamp: new Date(),
    });
  };
}

/** A 404 or 409 means that the pod has gone or that this was done already. */
async function call(admin: AdminApi, method: string, path: string, body: object): Promise<void> {
  const answer = await admin.api(method, path, body);
  if (answer.status < 300 || answer.status === 404 || answer.status === 409) return;
  throw new Error(`${method} ${path}: ${answer.body.message}`);
}

function pathOf({ metadata }: Pod): string {
  return `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
}

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Service } from '@kubernetes/client-node';
import { adminApi, type ClusterState } from '../admin-api.ts';
import { serveLogs } from './logs.ts';
import { registerNode } from './node.ts';
import { finishDeletion, runPod } from './pod-life.ts';
import { containersOf, type Pod } from './pod.ts';

const state: ClusterState = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'));
const admin = adminApi(state);

/** By uid. `goal` is what the pod was last seen to ask for. A new goal ends the work on the old one. */
const tasks = new Map<string | undefined, { goal: string; abandon: AbortController }>();

function onPod(type: string, pod: Pod): void {
  const { uid, deletionTimestamp } = pod.metadata;
  const images = containersOf(pod).map(({ image }) => image);
  const goal = type === 'DELETED' ? 'gone' : deletionTimestamp ? 'deleted' : images.join();
  const task = tasks.get(uid);
  if (task?.goal === goal || (pod.spec.schedulingGates?.length && !deletionTimestamp)) return;
  task?.abandon.abort();
  tasks.delete(uid);
  if (goal === 'gone') return;
  const abandon = new AbortController();
  tasks.set(uid, { goal, abandon });
  const work = () => (deletionTimestamp ? finishDeletion(admin, pod) : runPod(admin, pod, abandon.signal));
  void persist(work, abandon.signal);
}

function onService(type: string, { metadata, spec, status }: Required<V1Service>): void {
  if (type === 'DELETED' || spec.type !== 'LoadBalancer' || status.loadBalancer?.ingress) return;
  if (metadata.annotations?.['test/no-address'] !== undefined) return;
  const path = `/api/v1/namespaces/${metadata.namespace}/services/${metadata.name}/status`;
  void persist(() =>
    admin.api('PATCH', path, { status: { loadBalancer: { ingress: [{ ip: '127.0.0.1' }] } } }),
  );
}

/** Tries again after any failure, since tests restart the API server and install webhooks that refuse. */
async function persist(work: () => Promise<unknown>, signal?: AbortSignal): Promise<void> {
  for (let pauseMs = 100; ; pauseMs = Math.min(pauseMs * 2, 2000)) {
    try {
      await work();
      return;
    } catch (error) {
      await sleep(pauseMs);
      if (signal?.aborted) return;
      console.error(String(error));
    }
  }
}

/** A watch from version 0 begins with all that exists, so a new one misses nothing. */
async function watch(plural: string, onEvent: (type: string, object: any) => void): Promise<never> {
  const input = await admin.stream(`/api/v1/${plural}?watch=true&resourceVersion=0`);
  for await (const line of createInterface({ input })) {
    const { type, object } = JSON.parse(line);
    if (object?.metadata?.uid !== undefined) onEvent(type, object);
  }
  throw new Error(`The watch of ${plural} ended.`);
}

const logPort = await serveLogs(state, admin);
await persist(() => registerNode(admin, logPort));
await Promise.all([persist(() => watch('pods', onPod)), persist(() => watch('services', onService))]);

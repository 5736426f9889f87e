import type { KubeClient } from '../../kube/client.ts';
import { PODS, type Address } from '../../kube/resource.ts';
import { textAt } from '../../model/json.ts';
import { groupKindOf, type KubeObject } from '../../model/object.ts';
import { messageOf } from '../../model/problem.ts';
import { deleteExactly } from '../release/own-objects.ts';
import { generationOf, isObserved } from './judgement.ts';
import { revisionOf } from './pod-view.ts';
import { updatesOnDelete } from './rules/on-delete.ts';
import { isPodReady } from './rules/pod.ts';

/** An unready pod of an earlier revision. The controller waits for it before it replaces any pod, itself included. */
export function blocksRollout(set: KubeObject, pod: KubeObject): boolean {
  return (
    groupKindOf(set) === 'StatefulSet.apps' &&
    isObserved(set) &&
    !updatesOnDelete(set) &&
    !isPodReady(pod) &&
    pod.metadata.deletionTimestamp === undefined &&
    isOtherThan(set, 'updateRevision', pod)
  );
}

/** The only pod that is ever deleted: one left by a rollout that never finished. */
export function isStuck(set: KubeObject, pod: KubeObject): boolean {
  return blocksRollout(set, pod) && isOtherThan(set, 'currentRevision', pod);
}

function isOtherThan(set: KubeObject, field: string, pod: KubeObject): boolean {
  const [revision, actual] = [textAt(set, 'status', field), revisionOf(pod)];
  return revision !== undefined && actual !== undefined && revision !== actual;
}

/** Deletes the stuck pods of one StatefulSet. */
export class StuckPods {
  readonly notes: string[] = [];
  /** Why a pod is still there, by its name. */
  readonly refusals = new Map<string, string>();
  readonly #client: KubeClient;
  readonly #address: Address;
  readonly #attempts = new Map<string, Promise<void>>();

  constructor(client: KubeClient, address: Address) {
    this.#client = client;
    this.#address = address;
  }

  remove(set: KubeObject, pods: KubeObject[]): void {
    for (const pod of pods.filter((pod) => isStuck(set, pod))) {
      const attempt = `${generationOf(set)}/${pod.metadata.resourceVersion ?? ''}`;
      if (!this.#attempts.has(attempt)) this.#attempts.set(attempt, this.#delete(set, pod));
    }
  }

  async settled(): Promise<void> {
    await Promise.all(this.#attempts.values());
  }

  async #delete(judged: KubeObject, pod: KubeObject): Promise<void> {
    const { name, uid = '', resourceVersion } = pod.metadata;
    try {
      // The two watches run apart: the pod may be of a revision newer than the set that was judged.
      const set = await this.#client.get(this.#address);
      if (!set || set.metadata.uid !== judged.metadata.uid || !isStuck(set, pod)) return;
      if (generationOf(set) !== generationOf(judged)) return;
      const address = { resource: PODS, namespace: this.#address.namespace, name };
      // A pod that has changed comes round again with its next event.
      if (!(await deleteExactly(this.#client, address, { uid, resourceVersion }))) return;
      const note = `deleted pod ${name}, which was stuck on an abandoned revision`;
      if (!this.notes.includes(note)) this.notes.push(note);
    } catch (error) {
      this.refusals.set(name, messageOf(error));
    }
  }
}

import { textAt } from '../../model/json.ts';
import { groupKindOf, keyOf, refOf, type KubeObject } from '../../model/object.ts';
import { isKind } from '../kinds.ts';
import { listAcross } from './inventory.ts';
import { managedEntries } from './ownership/managed-fields.ts';
import { isOneOffTool } from './ownership/managers.ts';
import type { Planning } from './plan.ts';
import { isMarkedToKeep } from './prune/protection.ts';
import type { Wanted } from './wanted.ts';

const AUTOSCALER_KINDS = [
  { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' },
  { apiVersion: 'keda.sh/v1alpha1', kind: 'ScaledObject' },
];

/** Which workloads an autoscaler will target once the run is over. */
export class Autoscalers {
  readonly #byTarget = new Map<string, string>();
  readonly #unreadable = new Set<string | null>();

  static async find(planning: Planning): Promise<Autoscalers> {
    const { client, discovery, wanted } = planning;
    const autoscalers = new Autoscalers();
    const all = [...wanted.values()];
    const namespaces = new Set(
      all.filter(({ ref }) => discovery.find(ref)?.scalable).map(({ ref }) => ref.namespace),
    );
    const served = AUTOSCALER_KINDS.flatMap((type) => discovery.versionsOf(type).slice(0, 1));
    const lists = await Promise.all(served.map((resource) => listAcross(client, resource, namespaces, {})));
    for (const [namespace, items] of lists.flatMap((list) => [...list])) {
      if (items === null) autoscalers.#unreadable.add(namespace);
      for (const live of items ?? []) if (staysAsItIs(live, planning)) autoscalers.#add(live);
    }
    const released = all.filter(({ ref }) => isKind(ref, ...AUTOSCALER_KINDS.map(groupKindOf)));
    for (const { object } of released) autoscalers.#add(object);
    return autoscalers;
  }

  /** What scales it, for people to read. Where autoscalers cannot be listed, their last write gives them away. */
  of({ key, ref }: Wanted, live: KubeObject | null): string | undefined {
    if (this.#byTarget.has(key) || live === null || !this.#unreadable.has(ref.namespace)) {
      return this.#byTarget.get(key);
    }
    return managedEntries(live).find(
      ({ manager, subresource }) => subresource === 'scale' && !isOneOffTool(manager),
    )?.manager;
  }

  #add(autoscaler: KubeObject): void {
    const target = (field: string) => textAt(autoscaler, 'spec', 'scaleTargetRef', field);
    const kind = target('kind') ?? 'Deployment';
    const apiVersion = target('apiVersion')?.replace(/^extensions\//, 'apps/') ?? 'apps/v1';
    const key = keyOf({ ...refOf(autoscaler), apiVersion, kind, name: target('name') ?? '' });
    this.#byTarget.set(key, `${autoscaler.kind} ${autoscaler.metadata.name}`);
  }
}

/** False for one that this run rewrites or prunes. */
function staysAsItIs(autoscaler: KubeObject, { wanted, entries, session }: Planning): boolean {
  const key = keyOf(refOf(autoscaler));
  if (wanted.has(key)) return false;
  const isRecorded = entries.get(key)?.uid === autoscaler.metadata.uid;
  return !isRecorded || !session.run.options.prune || isMarkedToKeep(autoscaler);
}

import { ApiError } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import type { Discovery } from '../../../kube/discovery.ts';
import { listAt, textAt } from '../../../model/json.ts';
import { groupOf, type KubeObject } from '../../../model/object.ts';
import { isKind } from '../../kinds.ts';
import { Undiscovered } from './undiscovered.ts';

export interface Owner {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
}

export function ownersOf(object: KubeObject): Owner[] {
  return listAt(object, 'metadata', 'ownerReferences').map((owner) => ({
    apiVersion: textAt(owner, 'apiVersion') ?? '',
    kind: textAt(owner, 'kind') ?? '',
    name: textAt(owner, 'name') ?? '',
    uid: textAt(owner, 'uid') ?? '',
  }));
}

/** Follows owner references upwards, the way a delete travels down them. It reads each owner once. */
export class Lineage {
  /** An owner could not be read, so there may be more above it. */
  incomplete = false;
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  readonly #undiscovered: Undiscovered;
  readonly #reads = new Map<string, Promise<KubeObject | null>>();

  constructor(client: KubeClient, discovery: Discovery) {
    this.#client = client;
    this.#discovery = discovery;
    this.#undiscovered = new Undiscovered(client, discovery);
  }

  /** These owners of an object in `namespace`, and every owner above them. */
  async upFrom(owners: readonly Owner[], namespace: string | null): Promise<Owner[]> {
    const found = new Map(owners.map((owner) => [owner.uid, owner]));
    for (const owner of found.values()) {
      // What a pod owns is scratch space, which goes with every rollout anyway.
      if (isKind(owner, 'Pod')) continue;
      const read = this.#reads.get(owner.uid) ?? this.#read(owner, namespace);
      this.#reads.set(owner.uid, read);
      const live = await read;
      if (live?.metadata.uid === owner.uid) for (const above of ownersOf(live)) found.set(above.uid, above);
    }
    return [...found.values()];
  }

  async #read(owner: Owner, namespace: string | null): Promise<KubeObject | null> {
    const [resource] = this.#discovery.versionsOf(owner);
    if (this.#discovery.staleGroups().includes(groupOf(owner.apiVersion))) this.incomplete = true;
    try {
      if (resource) return await this.#client.get({ resource, namespace, name: owner.name });
      const live = await this.#undiscovered.read({ ...owner, namespace });
      if (live === undefined) this.incomplete = true;
      return live ?? null;
    } catch (error) {
      if (!(error instanceof ApiError && error.isForbidden)) throw error;
      this.incomplete = true;
      return null;
    }
  }
}

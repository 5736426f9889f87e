import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import type { Address, Resource } from '../../kube/resource.ts';
import { keyOf, refOf, type KubeObject } from '../../model/object.ts';

/** From this many namespaces on, one list of the whole cluster is tried first. */
const MANY_NAMESPACES = 8;
/** Objects are listed whole, not read one by one, when this share of them is stale, within these counts. */
const WORTH_A_LIST = { share: 0.1, least: 6, most: 20 };

/** Lists a kind in several namespaces. A namespace where that is forbidden maps to null. */
export async function listAcross(
  client: KubeClient,
  resource: Resource,
  namespaces: ReadonlySet<string | null>,
  selection: { labelSelector?: string; metadataOnly?: boolean },
): Promise<Map<string | null, KubeObject[] | null>> {
  const list = async (namespace: string | null) => {
    try {
      return (await client.list(resource, { ...selection, namespace })).items;
    } catch (error) {
      if (error instanceof ApiError && error.isForbidden) return null;
      throw error;
    }
  };
  const everywhere = namespaces.size >= MANY_NAMESPACES ? await list(null) : null;
  if (everywhere === null) {
    return new Map(await Promise.all([...namespaces].map(async (one) => [one, await list(one)] as const)));
  }
  const found = new Map([...namespaces].map((namespace): [string | null, KubeObject[]] => [namespace, []]));
  for (const item of everywhere) found.get(item.metadata.namespace ?? null)?.push(item);
  return found;
}

export interface Recorded {
  key: string;
  address: Address;
  /** Whether the object, as listed, will have to be read whole. */
  isStale(listed: KubeObject): boolean;
}

/** What the cluster holds of the recorded objects, at the cost of about one list for each kind. */
export class Inventory {
  readonly #listed = new Map<string, KubeObject | null>();
  readonly #whole = new Map<string, KubeObject>();

  static async take(client: KubeClient, labelSelector: string, recorded: Recorded[]): Promise<Inventory> {
    const byResource = new Map<Resource, Recorded[]>();
    for (const one of recorded) {
      const group = byResource.get(one.address.resource) ?? [];
      group.push(one);
      byResource.set(one.address.resource, group);
    }
    const inventory = new Inventory();
    await Promise.all(
      [...byResource].map(([resource, group]) => inventory.#list(client, labelSelector, resource, group)),
    );
    return inventory;
  }

  /** Its metadata. Null if no such object has the release's label, and undefined if that is not known. */
  listed(key: string): KubeObject | null | undefined {
    return this.#listed.get(key);
  }

  async read(client: KubeClient, key: string, address: Address): Promise<KubeObject | null> {
    return this.#whole.get(key) ?? (await client.get(address));
  }

  async #list(
    client: KubeClient,
    labelSelector: string,
    resource: Resource,
    group: Recorded[],
  ): Promise<void> {
    const namespacesOf = (some: Recorded[]) => new Set(some.map(({ address }) => address.namespace));
    const lists = await listAcross(client, resource, namespacesOf(group), {
      labelSelector,
      metadataOnly: true,
    });
    const found = byKey(lists);
    const stale = group.filter((one) => {
      if (lists.get(one.address.namespace) === null) return false;
      const listed = found.get(one.key);
      this.#listed.set(one.key, listed ?? null);
      return listed !== undefined && one.isStale(listed);
    });
    const { share, least, most } = WORTH_A_LIST;
    if (stale.length < Math.min(Math.max(group.length * share, least), most)) return;
    const whole = byKey(await listAcross(client, resource, namespacesOf(stale), { labelSelector }));
    for (const { key } of stale) {
      const object = whole.get(key);
      if (object) this.#whole.set(key, object);
    }
  }
}

function byKey(lists: Map<string | null, KubeObject[] | null>): Map<string, KubeObject> {
  return new Map(
    [...lists.values()].flatMap((items) => items ?? []).map((item) => [keyOf(refOf(item)), item]),
  );
}

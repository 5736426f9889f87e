import type { KubeClient } from '../../../kube/client.ts';
import type { Discovery } from '../../../kube/discovery.ts';
import { isBuiltIn } from '../../../manifest/built-in-kinds.ts';
import { textAt } from '../../../model/json.ts';
import { describeObject, refOf, type KubeObject } from '../../../model/object.ts';
import { CLAIM, isKind, STATEFUL_SET } from '../../kinds.ts';
import { listAcross } from '../inventory.ts';
import { nameFields } from '../ownership/conflicts.ts';
import { Lineage, ownersOf } from './owners.ts';
import { isAllowed, isContainer, isProtectedKind, mayDeleteClaims } from './protection.ts';

/** The protected objects within an owner's reach, by the uid of everything whose deletion would take them along. */
interface Reach {
  byOwner: Map<string, KubeObject[]>;
  /** The same, but only where the way leads through another object. */
  byRemoteOwner: Map<string, KubeObject[]>;
  /** Something on the way could not be read, so there may be more. */
  incomplete: boolean;
}

export function deletesItsClaims(object: KubeObject): boolean {
  const policy = textAt(object, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted');
  return isKind(object, STATEFUL_SET) && policy === 'Delete';
}

export function nameOwned(owned: readonly KubeObject[]): string {
  if (!owned.every((one) => isKind(one, CLAIM)))
    return nameFields(owned.map((one) => describeObject(refOf(one))).sort());
  const names = owned.map(({ metadata }) => metadata.name).sort();
  return `the ${names.length === 1 ? 'claim' : 'claims'} ${nameFields(names)}`;
}

/**
 * Finds out which deletes the garbage collector would carry on to a claim or, from a cluster-scoped owner, to any
 * protected kind. It lists a namespace once.
 */
export class Claims {
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  readonly #byNamespace = new Map<string | null, Promise<Reach>>();

  constructor(client: KubeClient, discovery: Discovery) {
    this.#client = client;
    this.#discovery = discovery;
  }

  /** The metadata of the protected objects that this one is known to own, at any remove. */
  async ownedBy(live: KubeObject): Promise<KubeObject[]> {
    return (await this.#reachOf(live)).byOwner.get(live.metadata.uid ?? '') ?? [];
  }

  /** Those that would go with it all the same. A StatefulSet can be taken off the claims that it owns directly. */
  async lostWith(live: KubeObject): Promise<KubeObject[]> {
    const { byOwner, byRemoteOwner } = await this.#reachOf(live);
    return (isKind(live, STATEFUL_SET) ? byRemoteOwner : byOwner).get(live.metadata.uid ?? '') ?? [];
  }

  /** A phrase such as `owns the claim data`, if deleting the object would or might delete what is protected. */
  async riskOfDeleting(live: KubeObject, allowDelete: readonly string[] = []): Promise<string | undefined> {
    const owned = await this.lostWith(live);
    const guarded = owned.filter((one) => isContainer(one) || !isAllowed(allowDelete, one));
    if (guarded.length > 0) return `owns ${nameOwned(guarded)}`;
    const { incomplete } = await this.#reachOf(live);
    const mayOwnClaims = !isBuiltIn(live) || deletesItsClaims(live);
    const isBlind = incomplete && mayOwnClaims && !mayDeleteClaims(allowDelete);
    return isBlind ? 'may own claims, which this identity cannot look up' : undefined;
  }

  #reachOf(live: KubeObject): Promise<Reach> {
    const namespace = live.metadata.namespace ?? null;
    const reach = this.#byNamespace.get(namespace) ?? this.#survey(namespace);
    this.#byNamespace.set(namespace, reach);
    return reach;
  }

  async #survey(namespace: string | null): Promise<Reach> {
    const kinds = this.#discovery
      .kinds()
      .filter((kind) => isProtectedKind(kind) && (kind.namespaced || namespace === null));
    const lists = await Promise.all(
      kinds.map(async (kind) => {
        const listed = await listAcross(this.#client, kind, new Set([namespace]), { metadataOnly: true });
        return listed.get(namespace) ?? null;
      }),
    );
    const lineage = new Lineage(this.#client, this.#discovery);
    const byOwner = new Map<string, KubeObject[]>();
    const byRemoteOwner = new Map<string, KubeObject[]>();
    const climbFrom = async (one: KubeObject) => {
      for (const direct of ownersOf(one)) {
        for (const { uid } of await lineage.upFrom([direct], one.metadata.namespace ?? null)) {
          for (const map of uid === direct.uid ? [byOwner] : [byOwner, byRemoteOwner]) {
            const owned = map.get(uid) ?? [];
            if (!owned.includes(one)) map.set(uid, [...owned, one]);
          }
        }
      }
    };
    await Promise.all(lists.flatMap((list) => list ?? []).map(climbFrom));
    return { byOwner, byRemoteOwner, incomplete: lists.includes(null) || lineage.incomplete };
  }
}

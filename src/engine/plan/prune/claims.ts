import type { KubeClient } from '../../../kube/client.ts';
import type { Discovery } from '../../../kube/discovery.ts';
import { CLAIMS } from '../../../kube/resource.ts';
import { textAt } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import { isCustom, isKind, STATEFUL_SET } from '../../kinds.ts';
import { listAcross } from '../inventory.ts';
import { nameFields } from '../ownership/conflicts.ts';
import { Lineage, ownersOf } from './owners.ts';

/** The claims of a namespace, by the uid of everything whose deletion would take them along. */
interface ClaimOwners {
  claimsByOwner: Map<string, KubeObject[]>;
  /** Something on the way could not be read, so there may be more. */
  incomplete: boolean;
}

export function deletesItsClaims(object: KubeObject): boolean {
  const policy = textAt(object, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted');
  return isKind(object, STATEFUL_SET) && policy === 'Delete';
}

export function nameClaims(claims: readonly KubeObject[]): string {
  const names = claims.map(({ metadata }) => metadata.name).sort();
  return `the ${names.length === 1 ? 'claim' : 'claims'} ${nameFields(names)}`;
}

/** Finds out which deletes the garbage collector would carry on to a claim. It lists a namespace once. */
export class Claims {
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  readonly #byNamespace = new Map<string | null, Promise<ClaimOwners>>();

  constructor(client: KubeClient, discovery: Discovery) {
    this.#client = client;
    this.#discovery = discovery;
  }

  /** The metadata of the claims that the object is known to own, at any remove. */
  async ownedBy(live: KubeObject): Promise<KubeObject[]> {
    return (await this.#around(live)).claimsByOwner.get(live.metadata.uid ?? '') ?? [];
  }

  /** A phrase such as `owns the claim data`, if deleting the object would or might delete one. */
  async riskOfDeleting(live: KubeObject): Promise<string | undefined> {
    const claims = await this.ownedBy(live);
    // A StatefulSet's claims are freed of it before it goes.
    if (claims.length > 0 && !isKind(live, STATEFUL_SET)) return `owns ${nameClaims(claims)}`;
    const { incomplete } = await this.#around(live);
    const mayOwnClaims = isCustom(live) || deletesItsClaims(live);
    return incomplete && mayOwnClaims ? 'may own claims, which this identity cannot look up' : undefined;
  }

  #around(live: KubeObject): Promise<ClaimOwners> {
    const namespace = live.metadata.namespace ?? null;
    const owners = this.#byNamespace.get(namespace) ?? this.#ownersIn(namespace);
    this.#byNamespace.set(namespace, owners);
    return owners;
  }

  async #ownersIn(namespace: string | null): Promise<ClaimOwners> {
    const lists = await listAcross(this.#client, CLAIMS, new Set([namespace]), { metadataOnly: true });
    const claims = lists.get(namespace) ?? null;
    const lineage = new Lineage(this.#client, this.#discovery);
    const claimsByOwner = new Map<string, KubeObject[]>();
    await Promise.all(
      (claims ?? []).map(async (claim) => {
        for (const { uid } of await lineage.upFrom(ownersOf(claim), claim.metadata.namespace ?? null))
          claimsByOwner.set(uid, [...(claimsByOwner.get(uid) ?? []), claim]);
      }),
    );
    return { claimsByOwner, incomplete: claims === null || lineage.incomplete };
  }
}

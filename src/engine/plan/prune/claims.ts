import { ApiError } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import type { Discovery } from '../../../kube/discovery.ts';
import { CLAIMS } from '../../../kube/resource.ts';
import { listAt, textAt } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import { isCustom, isKind, STATEFUL_SET } from '../../kinds.ts';

export interface Owner {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
}

/** The claims of a namespace, by the uid of everything whose deletion would take them along. */
interface ClaimOwners {
  claimsByOwner: Map<string, string[]>;
  /** Something on the way could not be read, so there may be more. */
  incomplete: boolean;
}

export function ownersOf(object: KubeObject): Owner[] {
  return listAt(object, 'metadata', 'ownerReferences').map((owner) => ({
    apiVersion: textAt(owner, 'apiVersion') ?? '',
    kind: textAt(owner, 'kind') ?? '',
    name: textAt(owner, 'name') ?? '',
    uid: textAt(owner, 'uid') ?? '',
  }));
}

export function deletesItsClaims(statefulSet: KubeObject): boolean {
  return textAt(statefulSet, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted') === 'Delete';
}

/** Finds out which deletes the garbage collector would carry on to a claim. */
export class Claims {
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  readonly #byNamespace = new Map<string | null, Promise<ClaimOwners>>();

  constructor(client: KubeClient, discovery: Discovery) {
    this.#client = client;
    this.#discovery = discovery;
  }

  /** A phrase such as `owns the claim data`, if deleting the object would or might delete one. */
  async riskOfDeleting(live: KubeObject): Promise<string | undefined> {
    const namespace = live.metadata.namespace ?? null;
    const pending = this.#byNamespace.get(namespace) ?? this.#ownersIn(namespace);
    this.#byNamespace.set(namespace, pending);
    const { claimsByOwner, incomplete } = await pending;
    const isStatefulSet = isKind(live, STATEFUL_SET);
    const claims = claimsByOwner.get(live.metadata.uid ?? '') ?? [];
    // A StatefulSet's claims are freed of it before it goes.
    if (claims.length > 0 && !isStatefulSet) return `owns the claim ${claims.join(', ')}`;
    const mayOwnClaims = isCustom(live) || (isStatefulSet && deletesItsClaims(live));
    return incomplete && mayOwnClaims
      ? 'may own claims, which this identity has no right to look up'
      : undefined;
  }

  async #ownersIn(namespace: string | null): Promise<ClaimOwners> {
    const found: ClaimOwners = { claimsByOwner: new Map(), incomplete: false };
    const unlessForbidden = (error: unknown) => {
      if (!(error instanceof ApiError && error.isForbidden)) throw error;
      found.incomplete = true;
      return null;
    };
    const reads = new Map<string, Promise<KubeObject | null>>();
    const climb = async (dependent: KubeObject, claim: KubeObject): Promise<void> => {
      for (const owner of ownersOf(dependent)) {
        const claims = found.claimsByOwner.get(owner.uid) ?? [];
        if (claims.includes(claim.metadata.name)) continue;
        found.claimsByOwner.set(owner.uid, [...claims, claim.metadata.name]);
        const [resource] = this.#discovery.versionsOf(owner);
        // A claim that a pod owns is scratch space, which goes with every rollout anyway.
        if (resource === undefined || isKind(owner, 'Pod')) continue;
        const address = { resource, namespace: claim.metadata.namespace ?? null, name: owner.name };
        const read = reads.get(owner.uid) ?? this.#client.get(address).catch(unlessForbidden);
        reads.set(owner.uid, read);
        const above = await read;
        if (above) await climb(above, claim);
      }
    };
    const listing = await this.#client.list(CLAIMS, { namespace, metadataOnly: true }).catch(unlessForbidden);
    await Promise.all((listing?.items ?? []).map((claim) => climb(claim, claim)));
    return found;
  }
}

import { ApiError } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import type { Discovery } from '../../../kube/discovery.ts';
import { DEFINITIONS, qualifiedPlural, type Resource } from '../../../kube/resource.ts';
import { groupKindOf, type KubeObject, type ObjectRef } from '../../../model/object.ts';
import { conditionIf } from '../../health/judgement.ts';
import { kindDefinedBy, resourceDefinedBy, versionsServedBy } from '../../kinds.ts';

/**
 * The custom kinds that discovery lacks, as it does on a server that has just started, or once it is older than a
 * CRD. An identity that may not read CRDs has to take discovery at its word.
 */
export class Undiscovered {
  readonly #client: KubeClient;
  readonly #discovery: Discovery;
  #definitions: Promise<KubeObject[]> | undefined;

  constructor(client: KubeClient, discovery: Discovery) {
    this.#client = client;
    this.#discovery = discovery;
  }

  definitions(): Promise<KubeObject[]> {
    return (this.#definitions ??= this.#find());
  }

  /** An object of such a kind. Null if it or its kind does not exist, and undefined if that cannot be told. */
  async read(ref: ObjectRef): Promise<KubeObject | null | undefined> {
    const crds = (await this.definitions()).filter(shouldBeServed);
    const crd = crds.find((one) => kindDefinedBy(one) === groupKindOf(ref));
    const resource = crd && firstResourceOf(crd);
    if (resource === undefined) return null;
    try {
      return await this.#client.get({ resource, namespace: ref.namespace, name: ref.name });
    } catch (error) {
      if (error instanceof ApiError && (error.isForbidden || error.status === 404)) return undefined;
      throw error;
    }
  }

  async #find(): Promise<KubeObject[]> {
    const known = new Set(this.#discovery.kinds().map(qualifiedPlural));
    const listing = await unlessForbidden(
      this.#client.list(DEFINITIONS, { namespace: null, metadataOnly: true }),
    );
    const names = (listing?.items ?? []).map(({ metadata }) => metadata.name);
    const crds = await Promise.all(
      names.filter((name) => !known.has(name)).map((name) => readDefinition(this.#client, name)),
    );
    return crds.flatMap((crd) => crd ?? []);
  }
}

/** Null if there is none, or if this identity may not read it. */
export function readDefinition(client: KubeClient, name: string): Promise<KubeObject | null> {
  return unlessForbidden(client.get({ resource: DEFINITIONS, namespace: null, name }));
}

/** A CRD that was never established holds nothing, and one that is terminating may have gone just now. */
export function shouldBeServed(crd: KubeObject): boolean {
  const isEstablished = conditionIf(crd, 'Established', 'True') !== undefined;
  return isEstablished && crd.metadata.deletionTimestamp === undefined;
}

export function firstResourceOf(crd: KubeObject): Resource | undefined {
  const [apiVersion] = versionsServedBy(crd);
  return apiVersion === undefined ? undefined : resourceDefinedBy(crd, apiVersion);
}

async function unlessForbidden<Result>(read: Promise<Result>): Promise<Result | null> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return null;
    throw error;
  }
}

import { ApiError } from '../../kube/api-error.ts';
import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import type { Address } from '../../kube/resource.ts';
import { pause } from '../../model/abort.ts';
import type { ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';

export const SECRET_TYPE_PREFIX = 'landfall.deploy/';

/** The `type` of each Secret that makes up a record. All are stored in clusters: never rename one. */
export const SECRET_TYPE = {
  head: `${SECRET_TYPE_PREFIX}record`,
  overflow: `${SECRET_TYPE_PREFIX}overflow`,
  revision: `${SECRET_TYPE_PREFIX}revision`,
} as const;

/** Marks the record's Secrets and the Lease. The release's own label would make them its objects. */
export const RECORD_LABEL = 'landfall.deploy/record-of';

/** An object that Landfall keeps for itself, yet to be given its content. */
export function ownObject({ resource, name }: Address, { namespace, release }: ReleaseName): KubeObject {
  return {
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    metadata: { name, namespace, labels: { [RECORD_LABEL]: release } },
  };
}

/**
 * Null where a write's condition did not hold. That alone proves little, since it also happens to a write that
 * landed and was sent again, so the caller reads the object to learn what became of it.
 */
export async function unlessStale<T>(write: Promise<T>): Promise<T | null> {
  try {
    return await write;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isStale || (error.isAbsent && error.subject.kind !== 'namespaces')) return null;
    throw error;
  }
}

/** Deletes the object with this uid, and no other. False where it has moved on from a version that is given. */
export async function deleteExactly(
  client: KubeClient,
  address: Address,
  { uid = '', resourceVersion }: { uid?: string; resourceVersion?: string },
): Promise<boolean> {
  for (let retry = 1; ; retry++) {
    const deletion = client.delete(address, { uid, resourceVersion, propagation: 'Background' });
    if ((await unlessStale(deletion)) !== null) return true;
    const live = (await client.get(address))?.metadata;
    if (live?.uid !== uid) return true;
    if (resourceVersion !== undefined && live.resourceVersion !== resourceVersion) return false;
    await pause(backoffMs(retry), client.scope.signal);
  }
}

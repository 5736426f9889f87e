import { ApiError } from '../../kube/api-error.ts';
import { backoffMs, pause } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { CLAIMS, type Address } from '../../kube/resource.ts';
import { listAt, numberAt, textAt } from '../../model/json.ts';
import { fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { versionOf } from '../plan/plan.ts';
import { deletesItsClaims, ownersOf } from '../plan/prune/claims.ts';
import { lostRace, type Operation } from './operation.ts';

/** Takes an owner that is about to be deleted off all that has to survive it. */
export async function freeDependents(operation: Operation, ownerUid: string): Promise<void> {
  const dependents = operation.plan.dependents.get(ownerUid) ?? [];
  await Promise.all(dependents.map((address) => free(operation, address, ownerUid)));
}

/**
 * Has a StatefulSet give up its claims, and resolves to it as it then is. Its policy changes first, and the
 * controller has to have seen that, or it would put itself back on them.
 */
export async function freeClaims(
  operation: Operation,
  client: KubeClient,
  address: Address,
  judged: KubeObject,
): Promise<KubeObject> {
  const { uid } = versionOf(judged);
  let set = judged;
  if (deletesItsClaims(judged)) {
    const spec = { persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' } };
    set = await client.patch(address, { metadata: versionOf(judged), spec }, writeOptions(operation));
    const generation = numberAt(set, 'metadata', 'generation') ?? 0;
    for (let retry = 1; (numberAt(set, 'status', 'observedGeneration') ?? 0) < generation; retry++) {
      await pause(backoffMs(retry), client.scope.signal);
      const now = await client.get(address);
      if (now?.metadata.uid !== uid) break;
      set = now;
    }
  }
  const claims = await client
    .list(CLAIMS, { namespace: address.namespace, metadataOnly: true })
    .catch((error: unknown) => {
      if (error instanceof ApiError && error.isForbidden && !deletesItsClaims(judged)) return { items: [] };
      throw error;
    });
  const owned = claims.items.filter((claim) => ownersOf(claim).some((owner) => owner.uid === uid));
  await Promise.all(
    owned.map(({ metadata: { name } }) => free(operation, { ...address, resource: CLAIMS, name }, uid)),
  );
  return set;
}

async function free(operation: Operation, address: Address, ownerUid: string): Promise<void> {
  const { client } = operation;
  for (let retry = 1; ; retry++) {
    const live = await client.get(address);
    const owners = listAt(live, 'metadata', 'ownerReferences');
    const ownerReferences = owners.filter((owner) => textAt(owner, 'uid') !== ownerUid);
    if (live === null || ownerReferences.length === owners.length) return;
    try {
      await client.patch(
        address,
        { metadata: { ...versionOf(live), ownerReferences } },
        writeOptions(operation),
      );
      return;
    } catch (error) {
      if (!lostRace(error)) throw error;
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}

function writeOptions({ plan }: Operation): { manager: string } {
  return { manager: fieldManager(plan.planning.session.name) };
}

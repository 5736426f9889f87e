import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { CLAIMS, type Address } from '../../kube/resource.ts';
import { pause } from '../../model/abort.ts';
import { listAt, textAt } from '../../model/json.ts';
import { fieldManager, releaseLabel } from '../../model/names.ts';
import { groupKindOf, keyOf, refOf, type KubeObject } from '../../model/object.ts';
import { Failure } from '../../model/problem.ts';
import { isChange } from '../../model/report.ts';
import { isObserved } from '../health/judgement.ts';
import { CRD, isKind, kindDefinedBy } from '../kinds.ts';
import { Inventory } from '../plan/inventory.ts';
import { versionOf } from '../plan/plan.ts';
import { Claims, deletesItsClaims } from '../plan/prune/claims.ts';
import { Lineage, ownersOf, type Owner } from '../plan/prune/owners.ts';
import { isMarkedToKeep } from '../plan/prune/protection.ts';
import { lostRace, type Operation } from './operation.ts';

/** An owner reference on an object of the release. */
export interface Tie {
  address: Address;
  live: KubeObject;
  ownerUid: string;
  /** That owner and all above it. Deleting any of them would take the object along. */
  ancestors: Owner[];
}

/** Takes an owner that is about to be deleted off all that has to survive it. */
export async function freeDependents(operation: Operation, ownerUid: string): Promise<void> {
  await cutTies(operation, await tiesMidway(operation), ({ uid }) => uid === ownerUid);
}

/** For a re-creation. The plan found that the object owns nothing protected, but it may be minutes old. */
export async function assertOwnsNothingProtected(
  { client, plan }: Operation,
  live: KubeObject,
): Promise<void> {
  const risk = await new Claims(client, plan.planning.discovery).riskOfDeleting(live);
  if (risk === undefined) return;
  throw new Failure({
    message: `It was to be re-created, but it now ${risk}.`,
    advice: 'Undo the change, give the object a new name, or delete it yourself first.',
  });
}

/** The ties of what had an owner when the plan was made. */
export function plannedTies(operation: Operation): Promise<Tie[]> {
  return tiesAt(operation, [...operation.plan.dependents.values()].flat());
}

/** The ties as they are now: an operator may have adopted an object while the run waited for health. */
export function currentTies(operation: Operation): Promise<Tie[]> {
  return tiesNow(operation, () => true);
}

/**
 * The same before the roll-out is over. A kind whose CRD changes in this run may not be served yet, or may need a
 * conversion webhook that is yet to come. Until such an object has had its turn, the plan's view of it has to do.
 */
export function tiesMidway(operation: Operation): Promise<Tie[]> {
  const { plan, tally } = operation;
  const crds = plan.steps.filter((step) => isKind(step.ref, CRD) && isChange(step));
  const changing = new Set(crds.map(({ premises }) => kindDefinedBy(premises.wanted.object)));
  return tiesNow(
    operation,
    (key, { resource }) => tally.of(key)?.outcome === 'done' || !changing.has(groupKindOf(resource)),
  );
}

async function tiesNow(
  operation: Operation,
  isServed: (key: string, address: Address) => boolean,
): Promise<Tie[]> {
  const { client, plan } = operation;
  const resting = new Set(plan.steps.filter(({ rests }) => rests === 'not-due').map(({ key }) => key));
  const objects = [
    ...plan.steps.map(({ key, premises }) => ({ key, address: premises.wanted.address })),
    ...plan.removals.filter(({ before }) => before !== null),
  ].flatMap(({ key, address }) =>
    address && isServed(key, address) ? [{ key, address, isStale: () => false }] : [],
  );
  const inventory = await Inventory.take(client, releaseLabel(plan.planning.session.name), objects);
  const mayBeOwned = objects.filter(({ key }) => {
    const listed = inventory.listed(key);
    // What may not be listed is read by name. A run needs no right to a hook that is not due.
    return listed === undefined ? !resting.has(key) : listed !== null && ownersOf(listed).length > 0;
  });
  const planned = [...plan.dependents.values()].flat();
  return tiesAt(operation, [...mayBeOwned.map(({ address }) => address), ...planned]);
}

/** Removes the references by which a doomed owner would take along what is wanted or kept. */
export async function cutTies(
  operation: Operation,
  ties: readonly Tie[],
  isDoomed: (owner: Owner) => boolean,
): Promise<void> {
  const survives = (live: KubeObject) =>
    isMarkedToKeep(live) || operation.tally.of(keyOf(refOf(live)))?.current.action !== 'delete';
  const fatal = ties.filter(({ live, ancestors }) => ancestors.some(isDoomed) && survives(live));
  await Promise.all(fatal.map(({ address, ownerUid }) => free(operation, address, ownerUid)));
}

/**
 * Has a StatefulSet give up its claims. Its policy changes first, and the controller has to have seen that, or it
 * would put itself back on them. The controller frees only the claims of running pods, so the rest are freed here.
 */
export async function freeClaims(
  operation: Operation,
  client: KubeClient,
  address: Address,
  judged: KubeObject,
): Promise<void> {
  const { uid } = versionOf(judged);
  const spec = { persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' } };
  let set: KubeObject | null = deletesItsClaims(judged)
    ? await client.patch(address, { metadata: versionOf(judged), spec }, writeOptions(operation))
    : judged;
  for (let retry = 1; set?.metadata.uid === uid && !isObserved(set); retry++) {
    await pause(backoffMs(retry), client.scope.signal);
    set = await client.get(address);
  }
  const { items } = await client.list(CLAIMS, { namespace: address.namespace, metadataOnly: true });
  const owned = items.filter((claim) => ownersOf(claim).some((owner) => owner.uid === uid));
  await Promise.all(
    owned.map(({ metadata: { name } }) => free(operation, { ...address, resource: CLAIMS, name }, uid)),
  );
}

async function tiesAt({ client, plan }: Operation, addresses: readonly Address[]): Promise<Tie[]> {
  const lineage = new Lineage(client, plan.planning.discovery);
  const tiesOf = async (address: Address): Promise<Tie[]> => {
    const live = await client.get(address);
    if (live === null) return [];
    return Promise.all(
      ownersOf(live).map(async (owner) => {
        const ancestors = await lineage.upFrom([owner], address.namespace);
        return { address, live, ownerUid: owner.uid, ancestors };
      }),
    );
  };
  return (await Promise.all([...new Set(addresses)].map(tiesOf))).flat();
}

async function free(operation: Operation, address: Address, ownerUid: string): Promise<void> {
  const { client } = operation;
  for (let retry = 1; ; retry++) {
    const live = await client.get(address);
    const owners = listAt(live, 'metadata', 'ownerReferences');
    const ownerReferences = owners.filter((owner) => textAt(owner, 'uid') !== ownerUid);
    if (live === null || ownerReferences.length === owners.length) return;
    try {
      const metadata = { ...versionOf(live), ownerReferences };
      await client.patch(address, { metadata }, writeOptions(operation));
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

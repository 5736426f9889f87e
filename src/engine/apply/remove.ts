import { backoffMs, pause } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import type { Address } from '../../kube/resource.ts';
import { listAt } from '../../model/json.ts';
import { fieldManager, releaseLabel, type ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { isKind, STATEFUL_SET } from '../kinds.ts';
import { inBatches, removalRank } from '../plan/order.ts';
import { managedEntries, rewritePatch, toManagedFields } from '../plan/ownership/managed-fields.ts';
import { versionOf, type Removal } from '../plan/plan.ts';
import { formatPointer } from '../plan/pointers.ts';
import { Claims } from '../plan/prune/claims.ts';
import { decideRemoval, isContainer, mayDeleteClaims, type Limits } from '../plan/prune/removal.ts';
import { freeClaims, freeDependents } from './dependents.ts';
import { clientOf, inParallel, lostRace, markWritten, type Operation } from './operation.ts';
import type { Track } from './tally.ts';

/** Deletes or lets go of what left the manifests, in the reverse of the order that it is written in. */
export async function prune(operation: Operation): Promise<void> {
  const { plan, tally, client } = operation;
  const due = tally.removals.filter(({ current }) => current.fate === 'delete' || current.fate === 'let-go');
  if (due.length > 0) plan.planning.session.enter('prune');
  for (const batch of inBatches(due, ({ current }) => removalRank(current.ref, current.entry.wave ?? 0))) {
    const kept = tally.removals.filter(({ current }) => current.fate !== 'delete' && current.before !== null);
    const limits: Limits = {
      claims: new Claims(client, plan.planning.discovery),
      staying: [...tally.steps, ...kept].map(({ shown }) => shown.ref),
      // A plan that showed no delete never turns into one.
      veto: (key) =>
        tally.of(key)?.shown.action === 'delete' ? undefined : 'no other release holds it any more',
    };
    await inParallel(operation, batch, (track) => remove(operation, track, limits));
  }
}

/** The plan may be minutes old, so the object is judged again, and again whenever it has moved. */
async function remove(operation: Operation, track: Track<Removal>, limits: Limits): Promise<void> {
  const { planning } = operation.plan;
  const { address, entry, before } = track.current;
  if (address === null) return;
  const client = clientOf(operation, track);
  for (let retry = 1, live = before; ; retry++) {
    track.current = await decideRemoval(planning, entry, live, limits);
    const { fate } = track.current;
    if (live === null || fate === 'forget' || fate === 'stay') {
      const wasOurWrite = track.attempted && (live === null || track.shown.fate === 'let-go');
      if (wasOurWrite) markWritten(operation, track);
      else if (live !== null) track.shown = track.current;
      track.outcome = 'done';
      return;
    }
    if (fate !== track.shown.fate) track.shown = track.current;
    try {
      if (fate === 'let-go') await letGo(client, planning.session.name, address, live);
      else await deleteObject(operation, client, address, live);
      markWritten(operation, track);
      // Only a finalizer can need what a later batch deletes, such as the operator that runs it.
      const mayLinger = listAt(live, 'metadata', 'finalizers').length > 0 || isContainer(entry);
      if (fate === 'delete' && operation.wait && mayLinger)
        await operation.health.awaitGone(address, versionOf(live).uid);
      return;
    } catch (error) {
      if (!lostRace(error)) throw error;
      planning.session.countRetry(entry);
      if (retry % 5 === 0) await pause(backoffMs(retry / 5), client.scope.signal);
      live = await client.get(address);
    }
  }
}

async function deleteObject(
  operation: Operation,
  client: KubeClient,
  address: Address,
  live: KubeObject,
): Promise<void> {
  if (live.metadata.deletionTimestamp !== undefined) return;
  const keepsClaims = isKind(live, STATEFUL_SET) && !mayDeleteClaims(operation.plan.planning);
  await freeDependents(operation, versionOf(live).uid);
  const judged = keepsClaims ? await freeClaims(operation, client, address, live) : live;
  await client.delete(address, { ...versionOf(judged), propagation: 'Background' });
}

/** An empty apply would remove every field that only we own. This removes our label and our claim, and nothing else. */
export async function letGo(
  client: KubeClient,
  name: ReleaseName,
  address: Address,
  live: KubeObject,
): Promise<void> {
  const manager = fieldManager(name);
  const others = managedEntries(live).filter((entry) => entry.manager !== manager);
  const label = formatPointer(['metadata', 'labels', releaseLabel(name)]);
  // Adding it first keeps a repeat after a lost reply from failing on the missing label, not on the version.
  const removeLabel = [
    { op: 'add', path: '/metadata/labels', value: live.metadata.labels },
    { op: 'remove', path: label },
  ];
  await client.patch(address, [...removeLabel, ...rewritePatch(live, toManagedFields(others))], { manager });
}

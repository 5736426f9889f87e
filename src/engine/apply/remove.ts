import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { discover } from '../../kube/discovery.ts';
import type { Address } from '../../kube/resource.ts';
import { pause } from '../../model/abort.ts';
import { listAt } from '../../model/json.ts';
import { groupKindOf, type KubeObject } from '../../model/object.ts';
import { CRD, isKind, kindDefinedBy } from '../kinds.ts';
import { inBatches, removalRank } from '../plan/order.ts';
import { versionOf, type Planning, type Removal } from '../plan/plan.ts';
import { Claims, deletesItsClaims } from '../plan/prune/claims.ts';
import { sparesItsClaims } from '../plan/prune/owned.ts';
import type { Owner } from '../plan/prune/owners.ts';
import { isContainer, isHome } from '../plan/prune/protection.ts';
import { decideRemoval } from '../plan/prune/removal.ts';
import { isStaying, type Limits } from '../plan/prune/verdict.ts';
import { currentTies, cutTies, freeClaims, plannedTies, type Tie } from './dependents.ts';
import { letGo } from './let-go.ts';
import { clientOf, inParallel, lostRace, markWritten, type Operation } from './operation.ts';
import type { Track } from './tally.ts';

/** Losing to a status write is common, and a pause after each loss would only lose again. */
const LOSSES_BETWEEN_PAUSES = 5;

/** Removals that go in parallel, and the cluster as it is when their turn has come. */
interface Batch {
  operation: Operation;
  planning: Planning;
  limits: Limits;
  ties: readonly Tie[];
}

/** Deletes or lets go of what left the manifests, in the reverse of the order that it is written in. */
export async function prune(operation: Operation): Promise<void> {
  const { plan, tally } = operation;
  const home = doomedHome(operation);
  const due = tally.removals.filter(
    (track) => track !== home && ['delete', 'let-go'].includes(track.current.fate),
  );
  if (due.length === 0) return;
  plan.planning.session.enter('prune');
  const ties = due.some(({ current }) => current.fate === 'delete') ? await currentTies(operation) : [];
  for (const tracks of inBatches(due, ({ current }) => removalRank(current.ref, current.entry.wave ?? 0)))
    await removeAll(operation, tracks, ties);
}

/** Deletes the release's namespace if the plan says so, and resolves to it. The lock goes with it, so nothing is awaited. */
export async function removeHome(operation: Operation): Promise<KubeObject | null> {
  const home = doomedHome(operation);
  if (home === undefined) return null;
  await removeAll({ ...operation, wait: false }, [home], await plannedTies(operation));
  return home.written ? home.shown.before : null;
}

function doomedHome({ plan, tally }: Operation): Track<Removal> | undefined {
  const { name } = plan.planning.session;
  return tally.removals.find(({ current }) => current.fate === 'delete' && isHome(current.ref, name));
}

async function removeAll(
  operation: Operation,
  tracks: Track<Removal>[],
  ties: readonly Tie[],
): Promise<void> {
  const { plan, tally, client } = operation;
  // Since the plan, a Namespace may have come to hold kinds that did not exist then.
  const looksInside = tracks.some(({ current }) => isContainer(current.ref));
  const discovery = looksInside ? await discover(client) : plan.planning.discovery;
  const kept = tally.removals.filter(({ current }) => isStaying(current));
  const limits: Limits = {
    claims: new Claims(client, discovery),
    staying: [...tally.steps, ...kept].map(({ shown }) => shown.ref),
    // A plan that showed no delete never turns into one.
    veto: (key) =>
      tally.of(key)?.shown.action === 'delete' ? undefined : 'no other release holds it any more',
  };
  const batch = { operation, planning: { ...plan.planning, discovery }, limits, ties };
  await inParallel(operation, tracks, (track) => remove(batch, track));
}

/** The plan may be minutes old, so the object is judged again, and again whenever it has moved. */
async function remove(batch: Batch, track: Track<Removal>): Promise<void> {
  const { operation, planning, limits } = batch;
  const { address, entry, before } = track.current;
  if (address === null) return;
  const client = clientOf(operation, track);
  let hasFreedClaims = false;
  for (let losses = 0, live = before; ; live = await client.get(address)) {
    // A delete whose answer was lost is past judging, and the release's namespace is about to take the lock along.
    if (live === null || !isOurDeleteUnderWay(track, live))
      track.current = await decideRemoval(planning, entry, live, limits);
    const { fate } = track.current;
    if (live === null || fate === 'forget' || fate === 'stay') break;
    if (fate !== track.shown.fate || (isContainer(live) && !track.attempted)) track.shown = track.current;
    try {
      if (fate === 'let-go') {
        await letGo(client, planning.session.name, address, live);
        markWritten(operation, track);
        return;
      }
      // Someone may have put a StatefulSet's policy back since its claims were freed.
      const isLoose = isTerminating(live) || (hasFreedClaims && !deletesItsClaims(live));
      if (isLoose || !(await sparesItsClaims(planning, live, limits.claims))) {
        await deleteObject(batch, track, address, live);
        return;
      }
      await freeClaims(operation, client, address, live);
      hasFreedClaims = true;
    } catch (error) {
      if (!lostRace(error)) throw error;
      planning.session.countRetry(entry);
      await pauseNowAndThen(client, ++losses);
    }
  }
  leave(operation, track);
}

function isOurDeleteUnderWay({ attempted, current }: Track<Removal>, live: KubeObject): boolean {
  const isSame = live.metadata.uid === current.before?.metadata.uid;
  return attempted && current.fate === 'delete' && isSame && isTerminating(live);
}

/** There is nothing left to do: the object has to stay after all, or a write that got no answer did land. */
function leave(operation: Operation, track: Track<Removal>): void {
  const { fate, before: live } = track.current;
  const isAsPlanned = live === null || (fate === 'forget' && track.shown.fate === 'let-go');
  if (!isAsPlanned) track.shown = track.current;
  else if (track.attempted) markWritten(operation, track);
  track.outcome = 'done';
}

async function deleteObject(
  { operation, ties }: Batch,
  track: Track<Removal>,
  address: Address,
  live: KubeObject,
): Promise<void> {
  const version = versionOf(live);
  const goesWithIt = (owner: Owner) =>
    owner.uid === version.uid || (isKind(live, CRD) && groupKindOf(owner) === kindDefinedBy(live));
  await cutTies(operation, ties, goesWithIt);
  if (!isTerminating(live))
    await clientOf(operation, track).delete(address, { ...version, propagation: 'Background' });
  markWritten(operation, track);
  // Only a finalizer can need what a later batch deletes, such as the operator that runs it.
  const mayLinger = listAt(live, 'metadata', 'finalizers').length > 0 || isContainer(live);
  if (operation.wait && mayLinger) await operation.health.awaitGone(address, version.uid);
}

function isTerminating({ metadata }: KubeObject): boolean {
  return metadata.deletionTimestamp !== undefined;
}

async function pauseNowAndThen(client: KubeClient, losses: number): Promise<void> {
  if (losses % LOSSES_BETWEEN_PAUSES === 0)
    await pause(backoffMs(losses / LOSSES_BETWEEN_PAUSES), client.scope.signal);
}

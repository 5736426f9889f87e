import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { describeObject, type KubeObject } from '../../model/object.ts';
import { runsOnce } from '../kinds.ts';
import { versionOf, type Plan, type Step } from '../plan/plan.ts';
import { Claims, deletesItsClaims } from '../plan/prune/claims.ts';
import {
  gainedController,
  isMarkedToKeep,
  isProtectedKind,
  otherReleasesOf,
} from '../plan/prune/protection.ts';
import { deleteExactly } from '../release/own-objects.ts';
import { tiesMidway, type Tie } from './dependents.ts';
import { clientOf, type Operation } from './operation.ts';
import type { Track } from './tally.ts';

type End = 'succeeded' | 'failed';

/** A delete policy is tidying: it yields to every protection, and its failure is only a warning. */
export async function obeyDeletePolicies(
  operation: Operation,
  hooks: Track<Step>[],
  phase: End,
): Promise<void> {
  let ties: Promise<Tie[]> | undefined;
  const readTies = () => (ties ??= tiesMidway(operation));
  await Promise.all(
    hooks.filter((track) => isToGo(track, phase)).map((track) => deleteHook(operation, track, readTies)),
  );
}

function isToGo({ current, outcome, answer, completed }: Track<Step>, phase: End): boolean {
  const { hook, object } = current.premises.wanted;
  if (hook === null) return false;
  // Where the write itself failed, what is there is not what this run made.
  if (outcome === 'failed') return hook.deleteOnFailure && answer !== null;
  // A Job that was not waited for may still be at work. Anything else may be needed by the one that failed.
  return hook.deleteOnSuccess && (runsOnce(object) ? completed : phase === 'succeeded');
}

async function deleteHook(
  operation: Operation,
  track: Track<Step>,
  readTies: () => Promise<Tie[]>,
): Promise<void> {
  const { plan } = operation;
  const client = clientOf(operation, track);
  const { address, ref } = track.current.premises.wanted;
  const uid = track.answer?.metadata.uid ?? track.current.judged?.uid;
  try {
    let live = await client.get(address);
    while (live !== null && uid !== undefined && live.metadata.uid === uid) {
      if (await isGuarded(plan, client, live, await readTies())) {
        track.notes.push('kept in spite of its delete policy');
        return;
      }
      if (await deleteExactly(client, address, versionOf(live))) {
        track.notes.push('deleted by its delete policy');
        break;
      }
      live = await client.get(address);
    }
    track.removed = true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    plan.planning.session.warn(
      `${describeObject(ref)} is a hook that could not be deleted: ${error.message}`,
    );
  }
}

async function isGuarded(
  { planning }: Plan,
  client: KubeClient,
  live: KubeObject,
  ties: readonly Tie[],
): Promise<boolean> {
  const { name } = planning.session;
  if (isProtectedKind(live) || isMarkedToKeep(live)) return true;
  if (otherReleasesOf(live, name).length > 0 || gainedController(live, name) !== undefined) return true;
  if (ties.some(({ ancestors }) => ancestors.some(({ uid }) => uid === live.metadata.uid))) return true;
  const claims = new Claims(client, planning.discovery);
  if (deletesItsClaims(live) || (await claims.ownedBy(live)).length > 0) return true;
  return (await claims.riskOfDeleting(live)) !== undefined;
}

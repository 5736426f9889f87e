import { ApiError } from '../../../kube/api-error.ts';
import type { Address } from '../../../kube/resource.ts';
import { groupOf, keyOf, refOf, type KubeObject, type ObjectRef } from '../../../model/object.ts';
import { isKind, WEBHOOK_CONFIGURATIONS } from '../../kinds.ts';
import type { Entry } from '../../release/record.ts';
import { newDecision, versionOf, type Planning, type Removal } from '../plan.ts';
import { isDownInRelease, REFUSES_DRY_RUNS, refusesDryRuns } from '../prerequisites.ts';
import { judgeOwner, judgeOwningContainer } from './owned.ts';
import {
  gainedController,
  isAllowed,
  isContainer,
  isHome,
  isMarkedToKeep,
  isOwnHome,
  isProtectedKind,
  isRecordedObject,
  otherReleasesOf,
} from './protection.ts';
import type { Undiscovered } from './undiscovered.ts';
import { stays, type Limits, type Verdict } from './verdict.ts';

const GONE: Verdict = { fate: 'forget', notes: [] };

export function addressOfEntry({ discovery }: Pick<Planning, 'discovery'>, entry: ObjectRef): Address | null {
  const resource = discovery.find(entry) ?? discovery.versionsOf(entry)[0];
  return resource
    ? { resource, namespace: resource.namespaced ? entry.namespace : null, name: entry.name }
    : null;
}

export function newRemoval(
  planning: Planning,
  entry: Entry,
  live: KubeObject | null,
  verdict: Verdict,
): Removal {
  const decision = newDecision(keyOf(entry), entry, verdict.fate === 'delete' ? 'delete' : 'keep');
  return { ...decision, before: live, entry, address: addressOfEntry(planning, entry), ...verdict };
}

/**
 * Decides the fate of a recorded object that is no longer wanted. `live` may be its metadata alone, which is
 * enough to keep it, but not to delete it.
 */
export async function decideRemoval(
  planning: Planning,
  entry: Entry,
  live: KubeObject | null,
  limits: Limits,
): Promise<Removal> {
  const verdict = live === null ? GONE : await judge(planning, entry, live, limits);
  return newRemoval(planning, entry, live, verdict);
}

/** For an object whose kind discovery lacks, which alone does not show that it is gone. */
export async function decideUnaddressed(
  planning: Planning,
  entry: Entry,
  undiscovered: Undiscovered,
): Promise<Removal> {
  const isStale = planning.discovery.staleGroups().includes(groupOf(entry.apiVersion));
  const isGone = !isStale && (await undiscovered.read(entry)) === null;
  return newRemoval(planning, entry, null, isGone ? GONE : stays('its API does not answer'));
}

/** Why an object stays whatever its state, if so. */
export function reasonToKeepUnread(
  { session }: Planning,
  ref: ObjectRef,
  limits: Limits,
): string | undefined {
  const isGuarded = isProtectedKind(ref) && !isAllowed(session.run.options.allowDelete, ref);
  return (
    limits.veto(keyOf(ref)) ?? (isGuarded ? `add ${ref.kind} to \`allow-delete\` to delete it` : undefined)
  );
}

/** Asks the server whether it would allow a delete. */
export async function checkRemoval(planning: Planning, removal: Removal): Promise<Removal> {
  const { address, before, ref } = removal;
  if (removal.fate !== 'delete' || address === null || before === null) return removal;
  const giveUpOn = (error: ApiError) =>
    isDownInRelease(planning, error) || (error.isWebhookDown && losesWebhooks(planning));
  const unverified = (note: string) => ({ ...removal, unverified: true, notes: [...removal.notes, note] });
  try {
    const options = { uid: versionOf(before).uid, propagation: 'Background', dryRun: true } as const;
    await planning.session.clientFor(planning.client, ref).with({ giveUpOn }).delete(address, options);
    return removal;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isStale) return removal;
    if (giveUpOn(error)) return unverified('unverified: a webhook is down');
    if (refusesDryRuns(error)) return unverified(REFUSES_DRY_RUNS.note);
    return { ...removal, problems: error.problems.map((problem) => ({ ...problem, object: ref })) };
  }
}

/** Webhooks are deleted first, so one that is down and leaves with the rest will not be in the way. */
function losesWebhooks({ entries, wanted }: Planning): boolean {
  return [...entries].some(([key, entry]) => isKind(entry, ...WEBHOOK_CONFIGURATIONS) && !wanted.has(key));
}

async function judge(planning: Planning, entry: Entry, live: KubeObject, limits: Limits): Promise<Verdict> {
  const { name } = planning.session;
  const isRecorded = isRecordedObject(live, entry, name);
  if (!isRecorded && !(planning.purpose === 'destroy' && isOwnHome(live, name))) {
    const isSame = live.metadata.uid === entry.uid;
    const reason = isSame
      ? "it does not have the release's label"
      : 'it is not the object that this release deployed';
    return { ...stays(reason), fate: 'forget' };
  }
  const others = otherReleasesOf(live, name);
  if (others.length > 0) {
    const holders = `the release ${others.join(', ')} holds it`;
    return isRecorded ? { fate: 'let-go', notes: [`let go: ${holders}`] } : stays(holders);
  }
  const reason = reasonToKeep(planning, live) ?? reasonToKeepUnread(planning, entry, limits);
  if (reason !== undefined) return stays(reason);
  return isContainer(live)
    ? judgeOwningContainer(planning, live, limits)
    : judgeOwner(planning, live, limits);
}

function reasonToKeep({ session: { name }, purpose }: Planning, live: KubeObject): string | undefined {
  if (isMarkedToKeep(live)) return 'it is marked to be kept';
  const controller = gainedController(live, name);
  if (controller !== undefined) return `${controller} controls it now`;
  if (!isHome(refOf(live), name)) return undefined;
  if (purpose !== 'destroy') return "it holds the release's record";
  return isOwnHome(live, name) ? undefined : 'this release did not create it';
}

import { ApiError } from '../../../kube/api-error.ts';
import type { Address } from '../../../kube/resource.ts';
import { groupOf, keyOf, type KubeObject, type ObjectRef } from '../../../model/object.ts';
import { CLAIM, CRD, isKind, NAMESPACE, STATEFUL_SET } from '../../kinds.ts';
import type { Entry } from '../../release/record.ts';
import { newDecision, type Planning, type Removal } from '../plan.ts';
import { isDownInRelease, REFUSES_DRY_RUNS, refusesDryRuns } from '../prerequisites.ts';
import { deletesItsClaims, type Claims } from './claims.ts';
import { reasonToKeepContainer } from './contents.ts';
import {
  gainedController,
  isAllowed,
  isMarkedToKeep,
  isProtectedKind,
  isRecordedObject,
  otherReleasesOf,
} from './protection.ts';

/** What a removal has to respect beyond the object itself. */
export interface Limits {
  claims: Claims;
  /** What this release wants or keeps, as far as that is decided. */
  staying: readonly ObjectRef[];
  /** Why this run deletes nothing of the kind, if so. */
  veto(key: string): string | undefined;
}

export function addressOfEntry({ discovery }: Pick<Planning, 'discovery'>, entry: ObjectRef): Address | null {
  const resource = discovery.find(entry) ?? discovery.versionsOf(entry)[0];
  return resource
    ? { resource, namespace: resource.namespaced ? entry.namespace : null, name: entry.name }
    : null;
}

export function isContainer(ref: ObjectRef): boolean {
  return isKind(ref, NAMESPACE, CRD);
}

export function mayDeleteClaims({ session }: Planning): boolean {
  return isAllowed(session.run.options.allowDelete, { apiVersion: 'v1', kind: CLAIM });
}

/** Decides the fate of a recorded object that is no longer wanted. `live` may be its metadata alone. */
export async function decideRemoval(
  planning: Planning,
  entry: Entry,
  live: KubeObject | null,
  limits: Limits,
): Promise<Removal> {
  const { name } = planning.session;
  const address = addressOfEntry(planning, entry);
  const keep = (fate: Removal['fate'], ...notes: string[]): Removal => ({
    ...newDecision(keyOf(entry), entry, 'keep'),
    before: live,
    entry,
    address,
    fate,
    notes,
  });
  if (address === null && planning.discovery.staleGroups().includes(groupOf(entry.apiVersion))) {
    return keep('stay', 'kept: its API does not answer');
  }
  if (live === null) return keep('forget');
  if (!isRecordedObject(live, entry, name))
    return keep('forget', 'kept: it is not the object that this release deployed');
  const others = otherReleasesOf(live, name);
  if (others.length > 0) return keep('let-go', `let go: the release ${others.join(', ')} holds it`);
  const reason = limits.veto(keyOf(entry)) ?? (await reasonToKeep(planning, live, limits));
  if (reason !== undefined) return keep('stay', `kept: ${reason}`);
  const keepsClaims = isKind(live, STATEFUL_SET) && deletesItsClaims(live) && !mayDeleteClaims(planning);
  return { ...keep('delete', ...(keepsClaims ? ['its claims are kept'] : [])), action: 'delete' };
}

/** Asks the server whether it would allow a delete. */
export async function checkRemoval(planning: Planning, removal: Removal): Promise<Removal> {
  const { address, before, ref } = removal;
  if (removal.fate !== 'delete' || address === null || before === null) return removal;
  const giveUpOn = (error: ApiError) => isDownInRelease(planning, error);
  try {
    const options = { uid: before.metadata.uid ?? '', propagation: 'Background', dryRun: true } as const;
    await planning.session.clientFor(planning.client, ref).with({ giveUpOn }).delete(address, options);
    return removal;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isStale) return removal;
    if (giveUpOn(error)) return { ...removal, unverified: true };
    if (refusesDryRuns(error))
      return { ...removal, unverified: true, notes: [...removal.notes, REFUSES_DRY_RUNS.note] };
    return { ...removal, problems: error.problems.map((problem) => ({ ...problem, object: ref })) };
  }
}

async function reasonToKeep(
  planning: Planning,
  live: KubeObject,
  limits: Limits,
): Promise<string | undefined> {
  const { name, run } = planning.session;
  if (isMarkedToKeep(live)) return 'it is marked to be kept';
  const controller = gainedController(live, name);
  if (controller !== undefined) return `${controller} controls it now`;
  if (isKind(live, NAMESPACE) && live.metadata.name === name.namespace)
    return "it holds the release's record";
  const allowed = isAllowed(run.options.allowDelete, live);
  if (isProtectedKind(live) && !allowed) return `add ${live.kind} to \`allow-delete\` to delete it`;
  if (isKind(live, NAMESPACE, CRD))
    return reasonToKeepContainer(planning, live, limits.staying, limits.claims);
  const risk = allowed || mayDeleteClaims(planning) ? undefined : await limits.claims.riskOfDeleting(live);
  return risk === undefined ? undefined : `it ${risk}; add ${live.kind} to \`allow-delete\` to delete it`;
}

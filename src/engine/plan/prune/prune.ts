import { ApiError } from '../../../kube/api-error.ts';
import { describeObject, keyOf, refOf } from '../../../model/object.ts';
import { Failure, problemsOf, type Problem } from '../../../model/problem.ts';
import { readHome } from '../../home.ts';
import { namespaceRef } from '../../kinds.ts';
import type { Entry } from '../../release/record.ts';
import type { Inventory } from '../inventory.ts';
import { nameFields } from '../ownership/conflicts.ts';
import type { Planning, Removal } from '../plan.ts';
import { Claims } from './claims.ts';
import { massPruneProblem } from './mass-prune.ts';
import { ownersOf } from './owners.ts';
import { isAllowed, isContainer, isOwnHome } from './protection.ts';
import {
  addressOfEntry,
  checkRemoval,
  decideRemoval,
  decideUnaddressed,
  newRemoval,
  reasonToKeepUnread,
} from './removal.ts';
import { Undiscovered } from './undiscovered.ts';
import { goes, isStaying, stays, type Limits } from './verdict.ts';

/**
 * Decides on every recorded object that is no longer wanted. `wantedUids` catches one that is wanted under
 * another API group. With `prunable`, only those keys may be deleted.
 */
export async function planPrune(
  planning: Planning,
  inventory: Inventory,
  wantedUids: ReadonlySet<string>,
  prunable?: ReadonlySet<string>,
): Promise<{ removals: Removal[]; refusal: Problem[] }> {
  const { session, wanted, purpose } = planning;
  const entries = [...planning.entries.values()];
  if (purpose === 'destroy') {
    const all = [...entries, ...(await unrecordedHome(planning))];
    return { removals: await planRemovals(planning, inventory, all, () => undefined), refusal: [] };
  }
  const departed = entries.filter((entry) => !wanted.has(keyOf(entry)) && !wantedUids.has(entry.uid ?? ''));
  const removals = await planRemovals(planning, inventory, departed, vetoOf(planning, prunable));
  const deletes = removals.filter(({ fate }) => fate === 'delete').length;
  const release = { entries, isWanted: (key: string) => wanted.has(key) };
  const problem = massPruneProblem(deletes, release, session.run.options.maxDeletes);
  if (problem === undefined) return { removals, refusal: [] };
  if (prunable === undefined) return { removals, refusal: [problem] };
  // Restoring the good revision matters more than tidying up after the failed one.
  session.warn(`The rollback prunes nothing. ${problem.message}`);
  return {
    removals: await planRemovals(planning, inventory, departed, vetoOf(planning, new Set())),
    refusal: [],
  };
}

function vetoOf({ session, dormant }: Planning, prunable: ReadonlySet<string> | undefined): Limits['veto'] {
  return (key) => {
    if (!session.run.options.prune) return '`prune` is off';
    if (dormant.has(key)) return 'it is still in the manifests, as a hook that never runs';
    return prunable?.has(key) === false ? 'an automatic rollback does not delete it' : undefined;
  };
}

/** A namespace that the release created is `destroy`'s to decide on, though no manifest names it. */
async function unrecordedHome({ client, session, entries }: Planning): Promise<Entry[]> {
  const { name, run } = session;
  const ref = namespaceRef(name.namespace);
  if (entries.has(keyOf(ref))) return [];
  const home = await readHome(client, name);
  if (home && isOwnHome(home, name))
    return [{ ...ref, uid: null, resourceVersion: null, digest: null, manifestDigest: null }];
  if (isAllowed(run.options.allowDelete, ref)) {
    const reason = home ? 'this release did not create it' : 'this identity may not read it';
    session.warn(`The namespace ${name.namespace} is kept: ${reason}.`);
  }
  return [];
}

/** Namespaces and CRDs are decided last, because what stays in them decides whether they may go. */
async function planRemovals(
  planning: Planning,
  inventory: Inventory,
  departed: readonly Entry[],
  veto: Limits['veto'],
): Promise<Removal[]> {
  const claims = new Claims(planning.client, planning.discovery);
  const undiscovered = new Undiscovered(planning.client, planning.discovery);
  const decideAll = (entries: Entry[], kept: Removal[]) => {
    const staying = [...planning.wanted.values(), ...kept].map(({ ref }) => ref);
    return Promise.all(
      entries.map((entry) =>
        planRemoval(planning, inventory, undiscovered, entry, { claims, staying, veto }),
      ),
    );
  };
  const inner = await decideAll(
    departed.filter((entry) => !isContainer(entry)),
    [],
  );
  const outer = await decideAll(departed.filter(isContainer), inner.filter(isStaying));
  return withOrphansNoted(planning, inventory, [...inner, ...outer]);
}

async function planRemoval(
  planning: Planning,
  inventory: Inventory,
  undiscovered: Undiscovered,
  entry: Entry,
  limits: Limits,
): Promise<Removal> {
  const key = keyOf(entry);
  const address = addressOfEntry(planning, entry);
  if (address === null) return decideUnaddressed(planning, entry, undiscovered);
  const standingReason = reasonToKeepUnread(planning, entry, limits);
  try {
    // Looking into a Namespace or a CRD is too dear to do twice.
    const listed = isContainer(entry) && standingReason === undefined ? undefined : inventory.listed(key);
    const judged = listed && (await decideRemoval(planning, entry, listed, limits));
    if (judged && judged.fate !== 'delete') return judged;
    const live = await inventory.read(planning.session.clientFor(planning.client, entry), key, address);
    return await checkRemoval(planning, await decideRemoval(planning, entry, live, limits));
  } catch (error) {
    const problems = problemsOf(error).map((problem) => ({ ...problem, object: entry }));
    if (!(error instanceof Failure)) throw error;
    if (!(error instanceof ApiError && error.isForbidden)) throw new Failure(problems);
    if (standingReason !== undefined) return newRemoval(planning, entry, null, stays(standingReason));
    return { ...newRemoval(planning, entry, null, goes()), problems };
  }
}

/** Says, of each delete, what the garbage collector is not going to get with it. */
function withOrphansNoted({ wanted }: Planning, inventory: Inventory, removals: Removal[]): Removal[] {
  const survivors = [
    ...[...wanted.keys()].map((key) => inventory.listed(key)),
    ...removals.filter(isStaying).map(({ before }) => before),
  ].flatMap((live) => (live && ownersOf(live).length > 0 ? [live] : []));
  return removals.map((removal) => {
    const orphans = survivors
      .filter((live) => ownersOf(live).some(({ uid }) => uid === removal.before?.metadata.uid))
      .map((live) => describeObject(refOf(live)));
    if (removal.fate !== 'delete' || orphans.length === 0) return removal;
    return { ...removal, notes: [...removal.notes, `leaves behind what it owns: ${nameFields(orphans)}`] };
  });
}

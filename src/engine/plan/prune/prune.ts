import { keyOf } from '../../../model/object.ts';
import { Failure, problemsOf, type Problem } from '../../../model/problem.ts';
import type { Entry } from '../../release/record.ts';
import type { Inventory } from '../inventory.ts';
import type { Planning, Removal } from '../plan.ts';
import { Claims } from './claims.ts';
import { addressOfEntry, checkRemoval, decideRemoval, isContainer, type Limits } from './removal.ts';

const ALWAYS_ALLOWED_DELETES = 10;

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
  const removals = await planRemovals(planning, inventory, wantedUids, prunable);
  const problem = planning.purpose === 'destroy' ? undefined : massPruneProblem(planning, removals);
  if (problem === undefined || prunable === undefined) return { removals, refusal: problem ? [problem] : [] };
  // Restoring the good revision matters more than tidying up after the failed one.
  planning.session.warn(`The rollback prunes nothing. ${problem.message}`);
  return { removals: await planRemovals(planning, inventory, wantedUids, new Set()), refusal: [] };
}

async function planRemovals(
  planning: Planning,
  inventory: Inventory,
  wantedUids: ReadonlySet<string>,
  prunable?: ReadonlySet<string>,
): Promise<Removal[]> {
  const { entries, wanted, session, purpose } = planning;
  const departed = [...entries.values()].filter(
    (entry) => !wanted.has(keyOf(entry)) && !wantedUids.has(entry.uid ?? ''),
  );
  const limits: Limits = {
    claims: new Claims(planning.client, planning.discovery),
    staying: [...wanted.values()].map(({ ref }) => ref),
    veto: (key) => {
      if (purpose !== 'destroy' && !session.run.options.prune) return '`prune` is off';
      return prunable === undefined || prunable.has(key)
        ? undefined
        : 'an automatic rollback does not delete it';
    },
  };
  const decideAll = (some: Entry[], under: Limits) =>
    Promise.all(some.map((entry) => planRemoval(planning, inventory, entry, under)));
  // Namespaces and CRDs go last, because what they hold decides whether they may go.
  const inner = await decideAll(
    departed.filter((entry) => !isContainer(entry)),
    limits,
  );
  const kept = inner.filter(({ fate, before }) => fate !== 'delete' && before !== null).map(({ ref }) => ref);
  const outer = await decideAll(departed.filter(isContainer), {
    ...limits,
    staying: [...limits.staying, ...kept],
  });
  return [...inner, ...outer];
}

async function planRemoval(
  planning: Planning,
  inventory: Inventory,
  entry: Entry,
  limits: Limits,
): Promise<Removal> {
  const key = keyOf(entry);
  const address = addressOfEntry(planning, entry);
  if (address === null) return decideRemoval(planning, entry, null, limits);
  try {
    const listed = inventory.listed(key);
    const judged = listed ? await decideRemoval(planning, entry, listed, limits) : undefined;
    if (judged && judged.fate !== 'delete') return judged;
    const live = await inventory.read(planning.session.clientFor(planning.client, entry), key, address);
    return await checkRemoval(planning, await decideRemoval(planning, entry, live, limits));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(problemsOf(error).map((problem) => ({ ...problem, object: entry })));
  }
}

/** Refuses a prune that looks more like a wrong path or a broken render than like a wish. */
function massPruneProblem(
  { entries, wanted, session }: Planning,
  removals: readonly Removal[],
): Problem | undefined {
  const deletes = removals.filter(({ fate }) => fate === 'delete').length;
  const held = [...entries.values()].filter((entry) => !entry.kept);
  const { maxDeletes } = session.run.options;
  const limit = maxDeletes ?? Math.max(ALWAYS_ALLOWED_DELETES, Math.floor(held.length / 2));
  const isWhole = held.length > 0 && held.every((entry) => !wanted.has(keyOf(entry)));
  if (deletes === 0 || (deletes <= limit && !(isWhole && maxDeletes === null))) return undefined;
  const count = `${deletes} object${deletes === 1 ? '' : 's'}`;
  return {
    message:
      deletes > limit
        ? `This would prune ${count}, and \`max-deletes\` allows ${limit}.`
        : `This would prune the whole release (${count}): nothing that it holds is in the manifests.`,
    advice: `Check the manifests' paths and the release's name. If it is meant, set \`max-deletes\` to ${deletes}.`,
  };
}

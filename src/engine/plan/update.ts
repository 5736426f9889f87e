import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { formatPath, jsonEqual, valueAt, withValue } from '../../model/json.ts';
import { fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { isKind, runsOnce } from '../kinds.ts';
import { bodyToUpdate } from './body.ts';
import { sameContent } from './content.ts';
import { ownershipAfterAdoption, type Ownership } from './ownership/adoption.ts';
import { conflictProblem, conflictsIn, takeoverHazards, type Conflict } from './ownership/conflicts.ts';
import { nodeAt } from './ownership/field-set.ts';
import { forecast } from './ownership/forecast.ts';
import { withoutManagedFields } from './ownership/managed-fields.ts';
import { mayTakeFrom } from './ownership/managers.ts';
import { previewAdoption, previewRewrite, withRewrite } from './ownership/preview.ts';
import { claim, findLeftovers } from './ownership/repair.ts';
import { newStep, type Planning, type Premises, type Step } from './plan.ts';
import { counterpartPath } from './pointers.ts';
import { REFUSES_DRY_RUNS, refusesDryRuns } from './prerequisites.ts';
import { dropsHeadlessness, judgeRecreation, RECREATION } from './recreate.ts';
import { steadyChanges } from './volatile.ts';

/** The object changed between our read and the dry run, so the two cannot be compared. */
export class ObjectMoved extends Error {}

function ownershipOf({ session }: Planning, { wanted }: Premises, live: KubeObject): Ownership {
  return ownershipAfterAdoption(live, wanted.object, fieldManager(session.name), session.run.options);
}

export function draftUpdate(planning: Planning, premises: Premises, live: KubeObject): Step {
  const ownership = ownershipOf(planning, premises, live);
  const body = bodyToUpdate(planning, premises, live, ownership);
  const after = withoutManagedFields(forecast(live, body, ownership));
  return withRewrite({ ...newStep(premises, 'update', live), body, after }, ownership);
}

/** Rejects with the server's refusal where neither a takeover, a repair nor a re-creation answers it. */
export async function judgeUpdate(
  planning: Planning,
  client: KubeClient,
  draft: Step,
  live: KubeObject,
): Promise<Step> {
  const { wanted, rerun } = draft.premises;
  if (rerun === live.metadata.uid) return judgeRecreation(planning, client, draft, live, RECREATION.rerun);
  const manager = fieldManager(planning.session.name);
  const body = withValue(draft.body, ['metadata', 'uid'], live.metadata.uid);
  let step = draft;
  let taken: Conflict[] = [];
  const dryRun = () => client.apply(wanted.address, body, { manager, dryRun: true, force: step.force });
  try {
    const answer = await dryRun().catch((error: unknown) => {
      if (!(error instanceof ApiError && error.isOwnershipConflict)) throw error;
      taken = conflictsIn(error, live, body);
      step = withConflicts(planning, { ...step, force: true }, live, taken);
      return step.problems.length > 0 ? undefined : dryRun();
    });
    if (answer === undefined) return step;
    if (dropsHeadlessness(planning, step, live)) {
      return await judgeRecreation(planning, client, step, live, RECREATION.headless);
    }
    return withTakeovers(await compare(planning, client, step, live, answer, dryRun), live, taken, manager);
  } catch (error) {
    if (refusesDryRuns(error) && step.force) {
      const notes = [...step.notes, REFUSES_DRY_RUNS.note];
      return withTakeovers({ ...step, unverified: true, notes }, live, taken, manager);
    }
    if (!(error instanceof ApiError) || error.status !== 422 || error.isStale) throw error;
    return withTakeovers(await answerRefusal(planning, client, step, live, error), live, taken, manager);
  }
}

async function compare(
  planning: Planning,
  client: KubeClient,
  draft: Step,
  live: KubeObject,
  answer: KubeObject,
  dryRun: () => Promise<KubeObject>,
): Promise<Step> {
  const ownership = ownershipOf(planning, draft.premises, live);
  const versions = new Set([live.metadata.resourceVersion, answer.metadata.resourceVersion]);
  const again = async () => {
    const next = await dryRun();
    versions.add(next.metadata.resourceVersion);
    return next;
  };
  const steady = await steadyChanges(live, answer, draft.body, again, client.scope.signal);
  if (versions.size > 1 && !sameContent(live, answer)) {
    const now = await client.get(draft.premises.wanted.address);
    if (now === null || now.metadata.uid !== live.metadata.uid || !sameContent(live, now))
      throw new ObjectMoved();
  }
  const step = await previewAdoption(
    planning,
    client,
    { ...draft, after: withoutManagedFields(answer) },
    ownership,
  );
  const removesSomething = step.hazards.some(({ kind }) => kind === 'removal');
  if (steady.length > 0 || removesSomething) return step;
  return { ...step, action: 'unchanged', after: live, rewrite: null, notes: [], hazards: [] };
}

function withConflicts(planning: Planning, step: Step, live: KubeObject, conflicts: Conflict[]): Step {
  if (planning.purpose === 'drift') return step;
  const { session } = planning;
  const { options } = session.run;
  const refused = conflicts.filter(({ manager, subresource }) => {
    // Replicas are sent only where no autoscaler targets the workload, so this one has been removed.
    const isFormerAutoscaler = manager === 'kube-controller-manager' && subresource === 'scale';
    if (isFormerAutoscaler && options.conflicts === 'auto') return false;
    return !mayTakeFrom(manager, fieldManager(session.name), options);
  });
  return {
    ...step,
    problems: refused.map((conflict) => conflictProblem(conflict, step.premises.wanted, live, step.body)),
  };
}

/** A value with defaults inside conflicts even when it stays the same. Only what changes is worth a warning. */
function withTakeovers(step: Step, live: KubeObject, taken: Conflict[], ours: string): Step {
  const { after } = step;
  if (step.action !== 'update' || after === null) return step;
  const changing = taken.filter(({ manager, inLive }) => {
    const path = counterpartPath(live, inLive, after);
    return manager !== ours && !(path && jsonEqual(valueAt(live, ...inLive), valueAt(after, ...path)));
  });
  return { ...step, hazards: [...step.hazards, ...takeoverHazards(changing)] };
}

/** A 422 may be a bad manifest, a leftover that clashes with it, or a field that cannot change. */
async function answerRefusal(
  planning: Planning,
  client: KubeClient,
  draft: Step,
  live: KubeObject,
  error: ApiError,
): Promise<Step> {
  const { wanted } = draft.premises;
  const repaired = await tryRepair(planning, client, draft, live);
  if (repaired) return repaired;
  const isSameManifest = planning.entries.get(wanted.key)?.manifestDigest === wanted.manifestDigest;
  if (isSameManifest && (runsOnce(live) || isKind(live, 'Pod'))) {
    const note =
      'differs from its manifest in fields that cannot change, and stays until the manifest changes';
    return { ...draft, action: 'unchanged', after: live, rewrite: null, notes: [note] };
  }
  if (planning.purpose === 'drift') return draft;
  return judgeRecreation(planning, client, draft, live, error);
}

async function tryRepair(
  planning: Planning,
  client: KubeClient,
  draft: Step,
  live: KubeObject,
): Promise<Step | undefined> {
  const adopted = ownershipOf(planning, draft.premises, live);
  const leftovers = findLeftovers(live, draft.body, adopted);
  if (leftovers.length === 0 && adopted.inheritsFrom.length === 0) return undefined;
  const ownership = claim(adopted, leftovers);
  const after = await previewRewrite(client, draft, live, forecast(live, draft.body, ownership), ownership);
  if (after === undefined) return undefined;
  const conflicts = leftovers.flatMap(({ path, setPath }) =>
    adopted.others
      .filter(({ fields }) => nodeAt(fields, setPath) !== undefined)
      .map(({ manager, subresource }) => ({
        manager,
        subresource,
        field: formatPath(path),
        inLive: path,
        inBody: path,
      })),
  );
  const notes = leftovers.map(({ path }) => `repaired in place: removes ${formatPath(path)}`);
  const step = withRewrite({ ...draft, after, notes, hazards: takeoverHazards(conflicts) }, ownership, true);
  return withConflicts(planning, step, live, conflicts);
}

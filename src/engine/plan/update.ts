import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { formatPath, withValue } from '../../model/json.ts';
import { fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { isKind, runsOnce } from '../kinds.ts';
import { bodyToUpdate } from './body.ts';
import { sameContent } from './content.ts';
import { ownershipAfterAdoption, ownershipOf, type Ownership } from './ownership/adoption.ts';
import { conflictProblem, conflictsIn, takeoverHazards, type Conflict } from './ownership/conflicts.ts';
import { forecast } from './ownership/forecast.ts';
import { withoutManagedFields } from './ownership/managed-fields.ts';
import { editorsJoined, mayTake } from './ownership/managers.ts';
import {
  previewAdoption,
  previewContent,
  removalHazards,
  warnOfHelm,
  withRewrite,
  type Hearing,
} from './ownership/preview.ts';
import { claim, conflictsOver, findLeftovers } from './ownership/repair.ts';
import { newStep, type Planning, type Premises, type Step } from './plan.ts';
import { REFUSES_DRY_RUNS, refusesDryRuns } from './prerequisites.ts';
import { dropsHeadlessness, judgeRecreation } from './recreate.ts';
import { steadyChanges } from './volatile.ts';

/** The object changed between our read and the dry run, so the two cannot be compared. */
export class ObjectMoved extends Error {}

function adoptedOwnership(
  { session, discovery }: Planning,
  { wanted }: Premises,
  live: KubeObject,
): Ownership {
  const { conflicts, takeOver } = session.run.options;
  const serves = (apiVersion: string) => discovery.find({ ...wanted.ref, apiVersion }) !== undefined;
  const policy = { manager: fieldManager(session.name), conflicts, takeOver, serves };
  return ownershipAfterAdoption(live, wanted.object, policy);
}

export function draftUpdate(planning: Planning, premises: Premises, live: KubeObject): Step {
  const ownership = adoptedOwnership(planning, premises, live);
  const body = bodyToUpdate(planning, premises, live, ownership);
  const after = withoutManagedFields(forecast(live, body, ownership));
  const step = { ...newStep(premises, 'update', live), body, after };
  return ownership.inheritsFrom.length > 0 ? withRewrite(step, ownership) : step;
}

/** Rejects with the server's refusal where neither a takeover, a repair nor a re-creation answers it. */
export async function judgeUpdate(
  planning: Planning,
  client: KubeClient,
  draft: Step,
  live: KubeObject,
): Promise<Step> {
  const hearing = { planning, client, live, ownership: adoptedOwnership(planning, draft.premises, live) };
  if (draft.premises.rerun === live.metadata.uid) return judgeRecreation(hearing, draft, 'rerun');
  warnOfHelm(hearing);
  const unforced = await dryRun(hearing, draft).catch(asRefusal);
  const step =
    unforced instanceof ApiError && unforced.isOwnershipConflict
      ? await judgeTakeover(hearing, draft, conflictsIn(unforced, live, draft.body))
      : await judgeAnswer(hearing, draft, unforced);
  // We send back some live values, so a conflict may only mean that an autoscaler wrote after our read.
  if (step.problems.length > 0) await checkUnmoved(hearing, step);
  return step;
}

function dryRun({ client, live, ownership }: Hearing, { premises, body, force }: Step): Promise<KubeObject> {
  const options = { manager: ownership.ours.manager, dryRun: true, force };
  return client.apply(
    premises.wanted.address,
    withValue(body, ['metadata', 'uid'], live.metadata.uid),
    options,
  );
}

function asRefusal(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  throw error;
}

async function checkUnmoved({ client, live }: Hearing, { premises }: Step): Promise<void> {
  const now = await client.get(premises.wanted.address);
  if (now === null || now.metadata.uid !== live.metadata.uid || !sameContent(live, now))
    throw new ObjectMoved();
}

async function judgeTakeover(hearing: Hearing, draft: Step, conflicts: Conflict[]): Promise<Step> {
  const forced = withRefusedConflicts(hearing, { ...draft, force: true }, conflicts);
  if (forced.problems.length > 0) return forced;
  const answer = await dryRun(hearing, forced).catch(asRefusal);
  const step = refusesDryRuns(answer)
    ? { ...forced, unverified: true, notes: [...forced.notes, REFUSES_DRY_RUNS.note] }
    : await judgeAnswer(hearing, forced, answer);
  return withTakeovers(hearing, step, conflicts);
}

function withRefusedConflicts(
  { planning, live, ownership }: Hearing,
  step: Step,
  conflicts: Conflict[],
): Step {
  if (planning.purpose === 'drift') return step;
  const { options } = planning.session.run;
  const refused = conflicts.filter((conflict) => !mayTake(conflict, ownership.ours.manager, options));
  const { premises, body } = step;
  return { ...step, problems: refused.map((one) => conflictProblem(one, premises.wanted, live, body)) };
}

function withTakeovers({ live, ownership }: Hearing, step: Step, conflicts: Conflict[]): Step {
  if (step.action !== 'update' || step.after === null || step.problems.length > 0) return step;
  const foreign = conflicts.filter(({ manager }) => manager !== ownership.ours.manager);
  return { ...step, hazards: [...step.hazards, ...takeoverHazards(foreign, live, step.after)] };
}

async function judgeAnswer(hearing: Hearing, draft: Step, answer: KubeObject | ApiError): Promise<Step> {
  if (answer instanceof ApiError) {
    if (answer.status !== 422 || answer.isStale) throw answer;
    return (await judgeRepair(hearing, draft)) ?? judgeImmutable(hearing, draft, answer);
  }
  if (dropsHeadlessness(hearing, draft)) return judgeRecreation(hearing, draft, 'headless');
  return compare(hearing, draft, answer);
}

async function compare(hearing: Hearing, draft: Step, answer: KubeObject): Promise<Step> {
  const { planning, client, live, ownership } = hearing;
  const versions = new Set([live.metadata.resourceVersion, answer.metadata.resourceVersion]);
  const again = async () => {
    const next = await dryRun(hearing, draft);
    versions.add(next.metadata.resourceVersion);
    return next;
  };
  const steady = await steadyChanges(live, answer, draft.body, again, client.scope.signal);
  if (versions.size > 1 && !sameContent(live, answer)) await checkUnmoved(hearing, draft);
  const step = await previewAdoption(hearing, draft, withoutManagedFields(answer));
  if (steady.length > 0 || step.hazards.some(({ kind }) => kind === 'removal')) return step;
  const { manager } = ownership.ours;
  const editors = isManifestAsRecorded(planning, draft) ? [] : editorsJoined(live, answer, manager);
  if (editors.length === 0) return unchanged(step, live, []);
  const note = `no value changes: records that the manifest now declares what ${editors.join(', ')} set`;
  return { ...step, notes: [...step.notes, note] };
}

function isManifestAsRecorded({ entries, purpose }: Planning, { key, premises }: Step): boolean {
  return purpose === 'drift' || entries.get(key)?.manifestDigest === premises.wanted.manifestDigest;
}

function unchanged(step: Step, live: KubeObject, notes: string[]): Step {
  return { ...step, action: 'unchanged', after: live, rewrite: null, notes, hazards: [] };
}

/** A 422 may come of a live field that clashes with the manifest, and that a change of ownership lets go. */
async function judgeRepair(hearing: Hearing, draft: Step): Promise<Step | undefined> {
  const { live, ownership: adopted } = hearing;
  const leftovers = findLeftovers(live, draft.body, adopted);
  if (leftovers.length === 0 && adopted.inheritsFrom.length === 0) return undefined;
  const repaired = claim(adopted, leftovers);
  const after = await previewContent(hearing, draft, forecast(live, draft.body, repaired));
  if (after === undefined) return undefined;
  const unadopted = forecast(live, draft.body, claim(ownershipOf(live, adopted.ours.manager), leftovers));
  const hazards = adopted.inheritsFrom.length > 0 ? removalHazards(hearing, unadopted, after) : [];
  const notes = leftovers.map(({ path }) => `repaired in place: removes ${formatPath(path)}`);
  const step = withRewrite({ ...draft, after, notes, hazards }, repaired);
  const conflicts = conflictsOver(leftovers, adopted);
  return withTakeovers(hearing, withRefusedConflicts(hearing, step, conflicts), conflicts);
}

async function judgeImmutable(hearing: Hearing, draft: Step, refusal: ApiError): Promise<Step> {
  const { planning, live } = hearing;
  const entry = planning.entries.get(draft.key);
  const isAsWeMadeIt =
    entry?.uid === live.metadata.uid && entry?.manifestDigest === draft.premises.wanted.manifestDigest;
  // A webhook that changes a Pod or a Job as it is created leaves one that no apply can match.
  if (isAsWeMadeIt && (runsOnce(live) || isKind(live, 'Pod'))) {
    const note =
      'differs from its manifest in fields that cannot change, and stays until the manifest changes';
    return unchanged(draft, live, [note]);
  }
  return planning.purpose === 'drift' ? draft : judgeRecreation(hearing, draft, refusal);
}

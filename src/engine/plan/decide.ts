import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { withValue } from '../../model/json.ts';
import { fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure } from '../../model/problem.ts';
import { bodyToCreate, valuesToCarry } from './body.ts';
import { sameContent } from './content.ts';
import { withoutManagedFields } from './ownership/managed-fields.ts';
import { newStep, type Planning, type Premises, type Step } from './plan.ts';
import {
  deferralFor,
  isDownInRelease,
  isNamespaceMissing,
  REFUSES_DRY_RUNS,
  refusesDryRuns,
} from './prerequisites.ts';
import type { Arrivals, Deferral } from './prerequisites.ts';
import { refusalProblems } from './refusal.ts';
import { withRolloutNotes } from './restart/rollout.ts';
import { draftUpdate, judgeUpdate, ObjectMoved } from './update.ts';

/** An apply that carries this version creates the object, and is refused if there is one already. */
export const CREATE_ONLY = '1';

/**
 * Asks the server what applying one manifest would do. It writes nothing. `live` is undefined for an object
 * that is thought absent but was not read. Without `arrivals`, nothing is put off for a later check.
 */
export async function decide(
  planning: Planning,
  premises: Premises,
  seen: KubeObject | null | undefined,
  arrivals: Arrivals | null,
): Promise<Step> {
  const { wanted } = premises;
  const client = planning.session
    .clientFor(planning.client, wanted.ref)
    .with({ giveUpOn: (error) => arrivals !== null && isDownInRelease(planning, error) });
  for (let live = seen; ;) {
    const draft = draftStep(planning, premises, live ?? null);
    try {
      if (live?.metadata.deletionTimestamp !== undefined) return draft;
      const step = live ? judgeUpdate(planning, client, draft, live) : judgeCreation(planning, client, draft);
      return withRolloutNotes(planning, await step);
    } catch (error) {
      const mayHaveMoved = error instanceof ObjectMoved || (error instanceof ApiError && error.isStale);
      const mayExist = !live && error instanceof ApiError && !isNamespaceMissing(error);
      if (!mayHaveMoved && !mayExist) return refused(planning, draft, error, arrivals);
      try {
        live = await client.get(wanted.address);
      } catch (readError) {
        return refused(planning, draft, mayHaveMoved ? readError : error, arrivals);
      }
      if (live === null && !mayHaveMoved) return refused(planning, draft, error, arrivals);
    }
  }
}

/** The step that is expected, for an object that the server cannot check yet. */
export function deferred(planning: Planning, draft: Step, { awaits, note }: Deferral): Step {
  const { before, after, premises } = draft;
  const isSameManifest = planning.entries.get(draft.key)?.manifestDigest === premises.wanted.manifestDigest;
  const looksUnchanged =
    draft.action === 'update' && isSameManifest && before && after && sameContent(before, after);
  const action = looksUnchanged && awaits.length === 0 ? 'unchanged' : draft.action;
  return withRolloutNotes(planning, {
    ...draft,
    action,
    unverified: true,
    awaits,
    notes: [...draft.notes, note],
  });
}

/** What is expected before the server has been asked. */
export function draftStep(planning: Planning, premises: Premises, live: KubeObject | null): Step {
  const isUpdate = live !== null && live.metadata.deletionTimestamp === undefined;
  if (isUpdate) return draftUpdate(planning, premises, live);
  const recorded = planning.entries.get(premises.wanted.key)?.carried;
  const carried = live ? valuesToCarry(premises, live) : (recorded ?? {});
  const body = bodyToCreate(planning, premises, carried);
  const notes = live ? ['unverified: the old object is still being deleted'] : [];
  return {
    ...newStep(premises, 'create', live),
    body,
    after: body,
    carried,
    notes,
    unverified: live !== null,
  };
}

async function judgeCreation(planning: Planning, client: KubeClient, draft: Step): Promise<Step> {
  const body = withValue(draft.body, ['metadata', 'resourceVersion'], CREATE_ONLY);
  const manager = fieldManager(planning.session.name);
  const answer = await client.apply(draft.premises.wanted.address, body, { manager, dryRun: true });
  return { ...draft, after: withoutManagedFields(answer) };
}

async function refused(
  planning: Planning,
  draft: Step,
  error: unknown,
  arrivals: Arrivals | null,
): Promise<Step> {
  const { wanted } = draft.premises;
  if (!(error instanceof Failure) || (error instanceof ApiError && error.status === 401)) throw error;
  // What is not the server's answer to this object, such as the timeout, ends the whole plan.
  if (!(error instanceof ApiError)) throw new Failure(refusalProblems(error, wanted));
  if (refusesDryRuns(error)) return deferred(planning, draft, REFUSES_DRY_RUNS);
  const deferral = arrivals && (await deferralFor(planning, wanted, error, arrivals));
  return deferral
    ? deferred(planning, draft, deferral)
    : { ...draft, problems: refusalProblems(error, wanted) };
}

import { ApiError } from '../../kube/api-error.ts';
import { backoffMs, pause } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure } from '../../model/problem.ts';
import { isChange } from '../../model/report.ts';
import { needsWaiting } from '../health/judge.ts';
import { runsOnce } from '../kinds.ts';
import { CREATE_ONLY, decide } from '../plan/decide.ts';
import { rewritePatch } from '../plan/ownership/managed-fields.ts';
import { versionOf, type Step } from '../plan/plan.ts';
import { refusalProblems } from '../plan/refusal.ts';
import { clearAway } from './clear-away.ts';
import { clientOf, lostRace, markWritten, onlyStatusMoved, type Operation } from './operation.ts';
import type { Track } from './tally.ts';
import { revise, verifyNow } from './verify.ts';

/** After this many losses to status writes, an unforced apply goes without a resourceVersion. */
const LOSSES_BEFORE_UNCONDITIONAL = 3;
const MOST_REWRITES = 3;
/** Quotas and a namespace's default ServiceAccount trail the writes before this one by a moment. */
const LAGGING_ADMISSION = /exceeded quota|status unknown for quota|error looking up service account/;
const RETRIES_FOR_LAGGING_ADMISSION = 6;

/** Brings one object in line with its manifest. Whenever someone else gets in between, it decides again. */
export async function writeStep(operation: Operation, track: Track<Step>): Promise<void> {
  const { wanted } = track.current.premises;
  try {
    const isTerminating = track.current.before?.metadata.deletionTimestamp !== undefined;
    if (track.current.unverified && !isTerminating) await verifyNow(operation, track);
    await converge(operation, track);
  } catch (error) {
    throw error instanceof ApiError ? new Failure(refusalProblems(error, wanted)) : error;
  }
  track.outcome = 'done';
}

async function converge(operation: Operation, track: Track<Step>): Promise<void> {
  const { planning } = operation.plan;
  const { premises } = track.current;
  const { address, ref } = premises.wanted;
  const client = clientOf(operation, track);
  const manager = fieldManager(planning.session.name);
  const tries = { rewrites: 0, statusLosses: 0, races: 0 };
  while (isChange(track.current)) {
    const step = track.current;
    try {
      if (step.rewrite && step.before) {
        if (tries.rewrites >= MOST_REWRITES) throw ownershipDoesNotStick();
        const live = await client.patch(address, rewritePatch(step.before, step.rewrite), { manager });
        tries.rewrites++;
        await revise(operation, track, await decide(planning, premises, live, null), true);
      } else if (step.before && step.action !== 'update') {
        await clearAway(operation, client, step, step.before);
        track.current = { ...step, action: 'create', before: null, judged: null, force: false };
      } else {
        if (runsOnce(step.body)) await operation.health.track(address);
        recordAnswer(operation, track, await send(client, step, manager, tries.statusLosses));
        return;
      }
    } catch (error) {
      if (!lostRace(error)) throw error;
      planning.session.countRetry(ref);
      const live = await client.get(address);
      if (error.isStale && onlyStatusMoved(step.before, live)) {
        track.current = { ...step, before: live, judged: versionOf(live) };
        if (++tries.statusLosses % 10 === 0)
          await pause(backoffMs(tries.statusLosses / 10), client.scope.signal);
        continue;
      }
      if (live !== null || step.before !== null) {
        await revise(operation, track, await decide(planning, premises, live, null));
      }
      if (++tries.races > 1) await pause(backoffMs(tries.races - 1), client.scope.signal);
    }
  }
  // The object is as it should be, after a write of ours that got no answer or that only changed its owners.
  if (track.attempted && track.current.before) recordAnswer(operation, track, track.current.before);
}

async function send(
  client: KubeClient,
  step: Step,
  manager: string,
  statusLosses: number,
): Promise<KubeObject> {
  const { body, judged, force, premises } = step;
  const isUnconditional = !force && statusLosses >= LOSSES_BEFORE_UNCONDITIONAL;
  const preconditions =
    judged === null ? { resourceVersion: CREATE_ONLY } : isUnconditional ? { uid: judged.uid } : judged;
  const conditional = { ...body, metadata: { ...body.metadata, ...preconditions } };
  for (let retry = 1; ; retry++) {
    try {
      return await client.apply(premises.wanted.address, conditional, { manager, force });
    } catch (error) {
      const isLagging =
        error instanceof ApiError && error.isForbidden && LAGGING_ADMISSION.test(error.serverMessage);
      if (!isLagging || retry > RETRIES_FOR_LAGGING_ADMISSION) throw error;
      client.scope.onRetry?.();
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}

function recordAnswer(operation: Operation, track: Track<Step>, answer: KubeObject): void {
  const { judged, unverified, premises } = track.current;
  track.answer = answer;
  if (needsWaiting(answer)) operation.health.wrote(premises.wanted.address, answer);
  // Where no dry run was allowed, only the write itself shows that there was nothing to change.
  if (unverified && judged?.resourceVersion === answer.metadata.resourceVersion) {
    track.shown = { ...track.shown, action: 'unchanged' };
  } else {
    markWritten(operation, track);
  }
}

function ownershipDoesNotStick(): Failure {
  return new Failure({
    message: 'The change to its managedFields, which has to come before the update, does not last.',
    advice: 'Stop whatever else still deploys this object, such as Flux or Argo CD, and run again.',
  });
}

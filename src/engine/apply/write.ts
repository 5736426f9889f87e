import { ApiError } from '../../kube/api-error.ts';
import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { pause } from '../../model/abort.ts';
import { fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure } from '../../model/problem.ts';
import { isChange } from '../../model/report.ts';
import { needsWaiting } from '../health/judge.ts';
import { runsOnce } from '../kinds.ts';
import { carriesHandSetReplicas } from '../plan/body.ts';
import { CREATE_ONLY, decide } from '../plan/decide.ts';
import { versionOf, type Step } from '../plan/plan.ts';
import { refusalProblems } from '../plan/refusal.ts';
import { clearAway } from './clear-away.ts';
import { clientOf, lostRace, markWritten, onlyStatusMoved, type Operation } from './operation.ts';
import { isFailedTest, ownersAfterTakeover, rewriteOwners } from './owners.ts';
import type { Track } from './tally.ts';
import { revise, verifyNow } from './verify.ts';

/** After this many losses to status writes, a write no longer depends on the resourceVersion. */
const LOSSES_BEFORE_IGNORING_STATUS = 3;
const LOSSES_BETWEEN_PAUSES = 10;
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
    await new Writer(operation, track).converge();
  } catch (error) {
    throw error instanceof ApiError ? new Failure(refusalProblems(error, wanted)) : error;
  }
  track.outcome = 'done';
}

/** The writes of one step: a change of ownership or a delete where it needs one, and then the apply. */
class Writer {
  readonly #operation: Operation;
  readonly #track: Track<Step>;
  readonly #client: KubeClient;
  readonly #manager: string;
  readonly #tries = { rewrites: 0, statusLosses: 0, races: 0 };

  constructor(operation: Operation, track: Track<Step>) {
    this.#operation = operation;
    this.#track = track;
    this.#client = clientOf(operation, track);
    this.#manager = fieldManager(operation.plan.planning.session.name);
  }

  async converge(): Promise<void> {
    const track = this.#track;
    while (isChange(track.current)) {
      const step = track.current;
      try {
        const answer = await this.#advance(step);
        if (answer !== undefined) {
          this.#record(answer);
          return;
        }
      } catch (error) {
        if (!lostRace(error) && !(this.#ignoresStatus && isFailedTest(error))) throw error;
        await this.#recover(step, error);
      }
    }
    // The object is as it should be, after a write of ours that got no answer or that only changed its owners.
    if (track.attempted && track.current.before) this.#record(track.current.before);
  }

  get #ignoresStatus(): boolean {
    return this.#tries.statusLosses >= LOSSES_BEFORE_IGNORING_STATUS;
  }

  /** Makes the next write. Resolves to the server's answer if that was the last. */
  async #advance(step: Step): Promise<KubeObject | undefined> {
    const { before } = step;
    if (before === null) return this.#create(step);
    if (step.action !== 'update') {
      await clearAway(this.#operation, this.#client, step, before);
      this.#track.current = asCreation(step);
      return undefined;
    }
    // A forced apply cannot do without its version. With the fields taken first, it needs no force.
    const takesFirst = step.force && this.#ignoresStatus && !step.unverified;
    const owners =
      step.rewrite ??
      (takesFirst ? await ownersAfterTakeover(this.#client, step, before, this.#manager) : null);
    if (owners === null) {
      const { uid, resourceVersion } = versionOf(before);
      return this.#apply(step, this.#ignoresStatus && !step.force ? { uid } : { uid, resourceVersion });
    }
    if (this.#tries.rewrites >= MOST_REWRITES) throw ownershipDoesNotStick();
    const how = { manager: this.#manager, ignoresStatus: this.#ignoresStatus };
    const live = await rewriteOwners(this.#client, step.premises.wanted.address, before, owners, how);
    this.#tries.rewrites++;
    await this.#decideAgain(live, true);
    return undefined;
  }

  #create(step: Step): Promise<KubeObject> {
    const { premises, body } = step;
    // An apply would make the count ours, and the next one, which omits it, would then reset it.
    return carriesHandSetReplicas(premises, body)
      ? this.#client.create(premises.wanted.address, body, { manager: this.#manager })
      : this.#apply(step, { resourceVersion: CREATE_ONLY });
  }

  async #apply({ body, force, premises }: Step, preconditions: Record<string, string>): Promise<KubeObject> {
    const client = this.#client;
    const { address } = premises.wanted;
    const conditional = { ...body, metadata: { ...body.metadata, ...preconditions } };
    if (runsOnce(body)) await this.#operation.health.track(address);
    for (let retry = 1; ; retry++) {
      try {
        return await client.apply(address, conditional, { manager: this.#manager, force });
      } catch (error) {
        const isLagging =
          error instanceof ApiError && error.isForbidden && LAGGING_ADMISSION.test(error.serverMessage);
        if (!isLagging || retry > RETRIES_FOR_LAGGING_ADMISSION) throw error;
        client.scope.onRetry?.();
        await pause(backoffMs(retry), client.scope.signal);
      }
    }
  }

  async #recover(step: Step, error: ApiError): Promise<void> {
    const tries = this.#tries;
    const { signal } = this.#client.scope;
    const live = await this.#client.get(step.premises.wanted.address);
    const hasMoved = live?.metadata.resourceVersion !== step.before?.metadata.resourceVersion;
    // With nothing written in between it was no race, and only a 409 can pass the next time.
    if (live !== null && !hasMoved && error.status !== 409) throw error;
    this.#operation.plan.planning.session.countRetry(step.ref);
    if (!error.isOwnershipConflict && onlyStatusMoved(step.before, live)) {
      this.#track.current = { ...step, before: live, judged: versionOf(live) };
      const pauses = ++tries.statusLosses / LOSSES_BETWEEN_PAUSES;
      if (Number.isInteger(pauses)) await pause(backoffMs(pauses), signal);
      return;
    }
    tries.statusLosses = 0;
    // Only the step still has the values that a re-creation carries over.
    if (live === null && step.action !== 'update') this.#track.current = asCreation(step);
    else await this.#decideAgain(live, false);
    if (++tries.races > 1) await pause(backoffMs(tries.races - 1), signal);
  }

  async #decideAgain(live: KubeObject | null, isOurDoing: boolean): Promise<void> {
    const step = await decide(this.#operation.plan.planning, this.#track.current.premises, live, null);
    const { shown } = this.#track;
    const isForeseen = shown.action === 'recreate' || shown.unverified || runsOnce(step.body);
    if (step.action === 'recreate' && !isForeseen) throw unplannedRecreation();
    await revise(this.#operation, this.#track, step, isOurDoing);
  }

  #record(answer: KubeObject): void {
    const track = this.#track;
    const { judged, unverified, premises } = track.current;
    track.answer = answer;
    if (needsWaiting(answer)) this.#operation.health.wrote(premises.wanted.address, answer);
    // Where no dry run was allowed, only the write itself shows that there was nothing to change.
    if (unverified && judged?.resourceVersion === answer.metadata.resourceVersion) {
      track.shown = { ...track.shown, action: 'unchanged' };
    } else {
      markWritten(this.#operation, track);
    }
  }
}

function asCreation(step: Step): Step {
  return { ...step, action: 'create', before: null, judged: null, force: false };
}

function ownershipDoesNotStick(): Failure {
  return new Failure({
    message: 'The change to its managedFields, which has to come before the update, does not last.',
    advice: 'Stop whatever else still deploys this object, such as Flux or Argo CD, and run again.',
  });
}

function unplannedRecreation(): Failure {
  return new Failure({
    message:
      'It changed during the deploy, and would now have to be re-created, which the plan did not show.',
    advice: 'Look at a new plan, and deploy again.',
  });
}

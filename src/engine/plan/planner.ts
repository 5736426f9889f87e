import { ApiError } from '../../kube/api-error.ts';
import { keyOf, type KubeObject } from '../../model/object.ts';
import { isChange } from '../../model/report.ts';
import { namespaceRef, runsOnce } from '../kinds.ts';
import type { Autoscalers } from './autoscalers.ts';
import { decide, deferred, draftStep } from './decide.ts';
import { isDue, type DueHooks } from './hook-schedule.ts';
import type { Inventory } from './inventory.ts';
import { judgeJob, reasonToSkipJob, restingStep } from './jobs.ts';
import { newStep, versionOf, type Planning, type Premises, type Step } from './plan.ts';
import { waitingFor, type Arrivals } from './prerequisites.ts';
import { refusalProblems } from './refusal.ts';
import { Restarts, type Prospect } from './restart/restarts.ts';
import { hasRecordedContent, isAsRecorded } from './short-cut.ts';
import type { Wanted } from './wanted.ts';

interface Observations {
  inventory: Inventory;
  autoscalers: Autoscalers;
  homeIsNew: boolean;
  /** The hooks that are due unless this turns out to be a first install, when nothing can restart. */
  expectedHooks: DueHooks;
}

/** Finds each manifest's step, once. A step waits only for the few others that it depends on. */
export class Planner {
  readonly restarts: Restarts;
  readonly #planning: Planning;
  readonly #seen: Observations;
  readonly #steps = new Map<string, Promise<Step>>();

  constructor(planning: Planning, seen: Observations) {
    this.#planning = planning;
    this.#seen = seen;
    this.restarts = new Restarts(planning, (source) => this.step(source, seen.expectedHooks));
  }

  async step(wanted: Wanted, hooks: DueHooks): Promise<Step> {
    if (wanted.hook === null) {
      const reason = reasonToSkipJob(this.#planning, wanted);
      return reason ? restingStep(this.#premises(wanted), 'not-due', reason) : this.#decided(wanted);
    }
    if (!isDue(hooks, wanted.key)) return restingStep(this.#premises(wanted), 'not-due', 'hook: not due');
    const step = await this.#decided(wanted);
    return { ...step, notes: ['hook', ...step.notes] };
  }

  #decided(wanted: Wanted): Promise<Step> {
    const step = this.#steps.get(wanted.key) ?? this.#plan(wanted);
    this.#steps.set(wanted.key, step);
    return step;
  }

  readonly #arrivals: Arrivals = async (key) => {
    const { session, wanted } = this.#planning;
    if (this.#seen.homeIsNew && key === keyOf(namespaceRef(session.name.namespace))) return true;
    const other = wanted.get(key);
    return other !== undefined && isChange(await this.#decided(other));
  };

  #premises(wanted: Wanted): Premises {
    return { wanted, autoscalers: this.#seen.autoscalers, restart: null, rerun: null };
  }

  async #plan(wanted: Wanted): Promise<Step> {
    try {
      const [step, doomed] = await Promise.all([this.#judge(wanted), this.#doomedFoundations(wanted)]);
      if (doomed.length === 0) return step;
      const draft = draftStep(this.#planning, this.#premises(wanted), null);
      return deferred(this.#planning, draft, waitingFor(doomed.map(({ ref }) => ref)));
    } catch (error) {
      if (!(error instanceof ApiError) || error.status === 401) throw error;
      return { ...newStep(this.#premises(wanted), 'update', null), problems: refusalProblems(error, wanted) };
    }
  }

  /** Its Namespace or CRD, if that is being deleted. The object will go too, however right it looks now. */
  async #doomedFoundations({ ref, definition }: Wanted): Promise<Step[]> {
    const keys = [definition ?? '', keyOf(namespaceRef(ref.namespace ?? ''))];
    const foundations = keys.flatMap((key) => this.#planning.wanted.get(key) ?? []);
    const steps = await Promise.all(foundations.map((foundation) => this.#decided(foundation)));
    return steps.filter(({ before }) => before?.metadata.deletionTimestamp !== undefined);
  }

  async #judge(wanted: Wanted): Promise<Step> {
    const planning = this.#planning;
    const { key, readable, address, definition } = wanted;
    const premises = this.#premises(wanted);
    const crd = readable?.resource === address.resource ? undefined : planning.wanted.get(definition ?? '');
    if (crd) {
      return deferred(
        planning,
        draftStep(planning, premises, await this.#read(wanted)),
        waitingFor([crd.ref]),
      );
    }

    const listed = this.#seen.inventory.listed(key);
    const prospect = await this.restarts.prospectOf(wanted);
    const isUnchanged = (seen: KubeObject) => !prospect.isPossible && isAsRecorded(planning, premises, seen);
    if (listed && isUnchanged(listed)) return asRecorded(premises, listed);

    const isJob = runsOnce(wanted.object);
    const isExpected = (listed !== null && planning.entries.has(key)) || prospect.isEstablished;
    if (!isExpected && !isJob) return this.#judgeUnread(premises, prospect);
    const live = await this.#read(wanted);
    if (live && isUnchanged(live)) return asRecorded(premises, live);
    if (isJob) return judgeJob(planning, premises, live, this.#arrivals);
    if (live && !prospect.isPossible && hasRecordedContent(planning, premises, live))
      return { ...newStep(premises, 'unchanged', live), after: live };
    return decide(planning, { ...premises, restart: live && prospect.restartOf(live) }, live, this.#arrivals);
  }

  /** An object that is expected to be new is not read: the create-only dry run finds out if it is not. */
  async #judgeUnread(premises: Premises, { restartOf }: Prospect): Promise<Step> {
    const step = await decide(this.#planning, premises, undefined, this.#arrivals);
    const restart = step.before && restartOf(step.before);
    return restart ? decide(this.#planning, { ...premises, restart }, step.before, this.#arrivals) : step;
  }

  async #read({ key, ref, readable }: Wanted): Promise<KubeObject | null> {
    const { session, client } = this.#planning;
    return readable && (await this.#seen.inventory.read(session.clientFor(client, ref), key, readable));
  }
}

function asRecorded(premises: Premises, seen: KubeObject): Step {
  const rests = runsOnce(premises.wanted.object) ? 'succeeded' : null;
  return { ...newStep(premises, 'unchanged', null), judged: versionOf(seen), rests };
}

import { ApiError } from '../../kube/api-error.ts';
import { valueAt } from '../../model/json.ts';
import { ANNOTATION } from '../../model/names.ts';
import { describeObject, keyOf, type KubeObject } from '../../model/object.ts';
import { isChange } from '../../model/report.ts';
import { endOf, isConfiguration, isKind, JOB, namespaceRef, runsOnce } from '../kinds.ts';
import type { OwedRestart, ReleaseRecord } from '../release/record.ts';
import type { Autoscalers } from './autoscalers.ts';
import { decide, deferred, draftStep } from './decide.ts';
import type { Inventory } from './inventory.ts';
import { newStep, versionOf, type Planning, type Premises, type Step } from './plan.ts';
import { waitingFor, type Arrivals } from './prerequisites.ts';
import { mayRecreate } from './recreate.ts';
import { refusalProblems } from './refusal.ts';
import { consumedSources } from './restart/dependencies.ts';
import { dueRestart, isChanging, type Source, type Watched } from './restart/stamp.ts';
import { Surroundings } from './restart/watched.ts';
import { isAsRecorded } from './short-cut.ts';
import type { Wanted } from './wanted.ts';

/** Finds each manifest's step, once. A step waits only for the few others that it depends on. */
export class Planner {
  readonly watched: ReleaseRecord['watched'] = {};
  /** The ConfigMaps and Secrets that can restart a workload, by key. */
  readonly sources = new Map<string, KubeObject>();
  readonly #planning: Planning;
  readonly #inventory: Inventory;
  readonly #autoscalers: Autoscalers;
  readonly #surroundings: Surroundings;
  readonly #homeIsNew: boolean;
  readonly #steps = new Map<string, Promise<Step>>();

  constructor(planning: Planning, inventory: Inventory, autoscalers: Autoscalers, homeIsNew: boolean) {
    this.#planning = planning;
    this.#inventory = inventory;
    this.#autoscalers = autoscalers;
    this.#surroundings = new Surroundings(planning);
    this.#homeIsNew = homeIsNew;
    if (planning.purpose === 'drift' || planning.session.run.options.restart === 'off') return;
    for (const { key, object, hook } of planning.wanted.values()) {
      if (isConfiguration(object) && hook === null) this.sources.set(key, object);
    }
  }

  step(wanted: Wanted): Promise<Step> {
    const step = this.#steps.get(wanted.key) ?? this.#plan(wanted);
    this.#steps.set(wanted.key, step);
    return step;
  }

  /** The step of a hook or a Job that is not to run. */
  resting(wanted: Wanted, rests: NonNullable<Step['rests']>, note: string): Step {
    return { ...newStep(this.#premises(wanted), 'unchanged', null), rests, notes: [note] };
  }

  readonly #arrivals: Arrivals = async (key) => {
    if (this.#homeIsNew && key === keyOf(namespaceRef(this.#planning.session.name.namespace))) return true;
    const wanted = this.#planning.wanted.get(key);
    return wanted !== undefined && isChange(await this.step(wanted));
  };

  #premises(wanted: Wanted): Premises {
    return { wanted, autoscalers: this.#autoscalers, restart: null, rerun: null };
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
    const steps = await Promise.all(foundations.map((foundation) => this.step(foundation)));
    return steps.filter(({ before }) => before?.metadata.deletionTimestamp !== undefined);
  }

  async #judge(wanted: Wanted): Promise<Step> {
    const planning = this.#planning;
    const { key, readable, address, definition } = wanted;
    const client = planning.session.clientFor(planning.client, wanted.ref);
    const read = async () => readable && (await this.#inventory.read(client, key, readable));
    const premises = this.#premises(wanted);
    const crd = readable?.resource === address.resource ? undefined : planning.wanted.get(definition ?? '');
    if (crd) return deferred(planning, draftStep(planning, premises, await read()), waitingFor([crd.ref]));

    const listed = this.#inventory.listed(key);
    const [sources, watched] = await Promise.all([this.#sourcesOf(wanted), this.#watchedBy(wanted)]);
    const mayRestart =
      sources.some(isChanging) ||
      watched.some(({ changed }) => changed) ||
      (sources.length + watched.length > 0 && planning.record.intent?.restarts[key] !== undefined);
    const isUnchanged = (seen: KubeObject) => !mayRestart && isAsRecorded(planning, premises, seen);
    if (listed && isUnchanged(listed)) return this.#asRecorded(premises, listed);

    // An object that is expected to be new is not read: the create-only dry run finds out if it is not.
    const isExpected = listed !== null && planning.entries.has(key);
    const isOldToRelease = mayRestart && sources.some(({ step }) => step.before !== null);
    const live = isExpected || isOldToRelease || runsOnce(wanted.object) ? await read() : undefined;
    if (live && isUnchanged(live)) return this.#asRecorded(premises, live);
    if (live !== undefined && runsOnce(wanted.object)) return this.#judgeRun(premises, live);
    const restartOf = (seen: KubeObject) =>
      mayRestart ? this.#restartOf(wanted, seen, sources, watched) : null;
    const step = await decide(
      planning,
      { ...premises, restart: live ? restartOf(live) : null },
      live,
      this.#arrivals,
    );
    const restart = live === undefined && step.before ? restartOf(step.before) : null;
    return restart ? decide(planning, { ...premises, restart }, step.before, this.#arrivals) : step;
  }

  #asRecorded(premises: Premises, seen: KubeObject): Step {
    const rests = runsOnce(premises.wanted.object) ? 'succeeded' : null;
    return { ...newStep(premises, 'unchanged', null), judged: versionOf(seen), rests };
  }

  /** A Job runs once for each change: not again when its TTL has removed it, but again when it has failed. */
  async #judgeRun(premises: Premises, live: KubeObject | null): Promise<Step> {
    const planning = this.#planning;
    const { wanted } = premises;
    const hasSucceeded = planning.entries.get(wanted.key)?.succeeded === wanted.manifestDigest;
    const expires =
      isKind(wanted.ref, JOB) && valueAt(wanted.object, 'spec', 'ttlSecondsAfterFinished') !== undefined;
    const isGone = live === null || live.metadata.deletionTimestamp !== undefined;
    if (wanted.hook === null && hasSucceeded && expires && isGone) {
      return this.resting(wanted, 'succeeded', 'has finished, and its TTL removed it');
    }
    const end = live && !isGone ? endOf(live) : undefined;
    const runsAgain = wanted.hook !== null || (end === 'failed' && mayRecreate(planning, wanted));
    const rerun = runsAgain && planning.purpose !== 'drift' ? (live?.metadata.uid ?? null) : null;
    const step = await decide(planning, { ...premises, rerun }, live, this.#arrivals);
    const staysFinished = end === 'succeeded' && step.action === 'unchanged';
    return staysFinished ? { ...step, rests: 'succeeded' } : step;
  }

  async #sourcesOf(wanted: Wanted): Promise<Source[]> {
    const { session, wanted: all } = this.#planning;
    const consumed = consumedSources(wanted.object, this.sources, session.run.options.restart === 'auto');
    const sources = consumed.flatMap((one) => {
      const source = all.get(one.key);
      return source ? [this.step(source).then((step) => ({ ...one, step }))] : [];
    });
    return Promise.all(sources);
  }

  async #watchedBy(wanted: Wanted): Promise<Watched[]> {
    if (this.#planning.purpose === 'drift' || this.#planning.session.run.options.restart === 'off') return [];
    const watched = await this.#surroundings.watchedBy(wanted);
    if (watched.length > 0)
      this.watched[wanted.key] = Object.fromEntries(watched.map(({ name, digest }) => [name, digest]));
    return watched;
  }

  #restartOf(
    { key, ref, wave }: Wanted,
    live: KubeObject,
    sources: Source[],
    watched: Watched[],
  ): OwedRestart | null {
    for (const { step } of sources.filter(isChanging)) {
      if (step.premises.wanted.wave <= wave) continue;
      this.#planning.session.warn(
        `${describeObject(step.ref)} is in a later wave than ${describeObject(ref)}, which restarts before it changes.`,
      );
    }
    return dueRestart(this.#planning, { key, ref, live, stampKey: ANNOTATION.config }, sources, watched);
  }
}

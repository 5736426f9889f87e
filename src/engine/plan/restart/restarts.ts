import { ANNOTATION } from '../../../model/names.ts';
import { describeObject, type KubeObject } from '../../../model/object.ts';
import { isConfiguration } from '../../kinds.ts';
import type { OwedRestart, ReleaseRecord } from '../../release/record.ts';
import { phasesOf } from '../hooks.ts';
import type { Planning, Step } from '../plan.ts';
import type { Wanted } from '../wanted.ts';
import { consumedSources } from './dependencies.ts';
import { dueRestart, isChanging, type Source, type Watched } from './stamp.ts';
import { Surroundings } from './watched.ts';

/** What is known of a workload's restart before the workload is read. */
export interface Prospect {
  /** It may be due, so the record cannot vouch for the workload. */
  isPossible: boolean;
  /** Its configuration is in the cluster already, and so it probably is too. */
  isEstablished: boolean;
  restartOf: (live: KubeObject) => OwedRestart | null;
}

const NO_RESTART: Prospect = { isPossible: false, isEstablished: false, restartOf: () => null };

/** Finds out which of the release's own workloads restart. */
export class Restarts {
  /** What `record.watched` becomes. */
  readonly watched: ReleaseRecord['watched'] = {};
  /** The ConfigMaps and Secrets that can restart a workload, by key. */
  readonly sources = new Map<string, KubeObject>();
  readonly #planning: Planning;
  readonly #stepOf: (source: Wanted) => Promise<Step>;
  readonly #surroundings: Surroundings;
  readonly #isOff: boolean;

  constructor(planning: Planning, stepOf: (source: Wanted) => Promise<Step>) {
    this.#planning = planning;
    this.#stepOf = stepOf;
    this.#surroundings = new Surroundings(planning);
    this.#isOff = planning.purpose === 'drift' || planning.session.run.options.restart === 'off';
    if (this.#isOff) return;
    for (const wanted of planning.wanted.values()) {
      if (isSource(wanted)) this.sources.set(wanted.key, wanted.object);
    }
  }

  async prospectOf(workload: Wanted): Promise<Prospect> {
    if (this.#isOff) return NO_RESTART;
    const { key, ref } = workload;
    const [sources, watched] = await Promise.all([this.#sourcesOf(workload), this.#watchedBy(workload)]);
    const isOwed =
      sources.length + watched.length > 0 && key in (this.#planning.record.intent?.restarts ?? {});
    if (!isOwed && !sources.some(isChanging) && !watched.some(({ changed }) => changed)) return NO_RESTART;
    return {
      isPossible: true,
      isEstablished: sources.some(({ step }) => step.before !== null),
      restartOf: (live) => {
        this.#warnOfLateSources(workload, sources);
        return dueRestart(this.#planning, { key, ref, live, stampKey: ANNOTATION.config }, sources, watched);
      },
    };
  }

  #sourcesOf({ object }: Wanted): Promise<Source[]> {
    const { session, wanted } = this.#planning;
    const consumed = consumedSources(object, this.sources, session.run.options.restart === 'auto');
    return Promise.all(
      consumed.flatMap((consumption) => {
        const source = wanted.get(consumption.key);
        return source ? [this.#stepOf(source).then((step) => ({ ...consumption, step }))] : [];
      }),
    );
  }

  async #watchedBy(workload: Wanted): Promise<Watched[]> {
    const watched = await this.#surroundings.watchedBy(workload);
    if (watched.length > 0) {
      this.watched[workload.key] = Object.fromEntries(watched.map(({ name, digest }) => [name, digest]));
    }
    return watched;
  }

  #warnOfLateSources({ ref, wave }: Wanted, sources: Source[]): void {
    for (const { step } of sources.filter(isChanging)) {
      const source = step.premises.wanted;
      if (source.hook !== null || source.wave <= wave) continue;
      this.#planning.session.warn(
        `${describeObject(source.ref)} is in a later wave than ${describeObject(ref)}, ` +
          `which restarts before it changes. Move it to wave ${wave} or an earlier one.`,
      );
    }
  }
}

/** Charts make configuration a hook so that their migration can read it. It counts if it is there for the pods too. */
function isSource({ object, hook }: Wanted): boolean {
  if (!isConfiguration(object)) return false;
  return hook === null || (phasesOf(hook, false).includes('pre') && !hook.deleteOnSuccess);
}

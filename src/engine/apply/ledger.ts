import type { KubeClient } from '../../kube/client.ts';
import { keyOf, type KubeObject } from '../../model/object.ts';
import { isChange } from '../../model/report.ts';
import type { Plan, Step } from '../plan/plan.ts';
import type { Entry, Intent, ReleaseRecord } from '../release/record.ts';
import type { RecordStore } from '../release/store.ts';
import { entryOfRemoval, entryOfStep, intentEntry } from './entries.ts';
import { owedRestarts } from './owed.ts';
import type { Tally, Track } from './tally.ts';

/** Keeps the record ahead of the cluster, so that a run killed anywhere can be finished by the next. */
export class Ledger {
  readonly #plan: Plan;
  readonly #tally: Tally;
  readonly #store: RecordStore;
  readonly #restores: number | null;
  readonly #since = new Date().toISOString();

  constructor(plan: Plan, tally: Tally, store: RecordStore, restores: number | null) {
    this.#restores = restores;
    this.#plan = plan;
    this.#tally = tally;
    this.#store = store;
  }

  /** Saves all that is known, and the intent to write everything that is still to be written. */
  saveIntent(client: KubeClient): Promise<void> {
    const entries = this.#entries((track) =>
      isChange(track.current) && !track.written && !track.removed
        ? intentEntry(track.current)
        : entryOfStep(this.#plan.planning, track, undefined),
    );
    return this.#store.save(client, this.#recordWith(entries));
  }

  /** The record of a run that has ended, with its intent still open. */
  atEnd(latest: (step: Step) => KubeObject | undefined): ReleaseRecord {
    const entries = this.#entries((track) => entryOfStep(this.#plan.planning, track, latest(track.current)));
    return this.#recordWith(entries);
  }

  /** A dependency's first digest is kept at once, so that mending it after a failed run restarts the workload. */
  #recordWith(entries: Entry[]): ReleaseRecord {
    const { record } = this.#plan.planning;
    const watched = { ...record.watched };
    for (const [key, now] of Object.entries(this.#plan.watched)) watched[key] = { ...now, ...watched[key] };
    return { ...record, entries, watched, intent: this.#intent() };
  }

  #entries(entryOf: (track: Track<Step>) => Entry | undefined): Entry[] {
    const { steps, removals } = this.#tally;
    const entries = [...steps.map(entryOf), ...removals.map(entryOfRemoval)].flatMap((entry) => entry ?? []);
    // One order, so that a record that says the same is not written again.
    const keyed = entries.map((entry) => ({ key: keyOf(entry), entry }));
    return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ entry }) => entry);
  }

  #intent(): Intent {
    const { planning, hooks, install, digests } = this.#plan;
    const earlier = planning.record.intent;
    const doneBefore = earlier?.hooks?.for === digests.contentDigest ? earlier.hooks.done : [];
    return {
      since: earlier?.since ?? this.#since,
      restarts: owedRestarts(this.#plan),
      install,
      restores: this.#restores ?? undefined,
      hooks:
        hooks === null
          ? (earlier?.hooks ?? null)
          : { for: digests.contentDigest, done: [...new Set([...doneBefore, ...this.#tally.hooksDone])] },
    };
  }
}

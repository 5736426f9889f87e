import type { KubeObject } from '../../model/object.ts';
import { isChange, type Outcome } from '../../model/report.ts';
import { decisionsOf, type Decision, type Plan, type Removal, type Step } from '../plan/plan.ts';

/** What became of one decision. */
export interface Track<Kind extends Decision = Decision> {
  /** The latest decision that a reader should see. */
  shown: Kind;
  /** The decision in force. After our own first write it differs: a re-creation goes on as a creation. */
  current: Kind;
  outcome: Outcome;
  /** A write has left for the server, whatever came of it. */
  attempted: boolean;
  written: boolean;
  /** The server's answer to the write. */
  answer: KubeObject | null;
  /** A Job or Pod was seen to succeed. */
  completed: boolean;
  /** A hook's delete policy has removed it. */
  removed: boolean;
  notes: string[];
}

/** The outcome of every decision of a plan, kept as it happens, so that a failure midway loses none. */
export class Tally {
  readonly steps: Track<Step>[];
  readonly removals: Track<Removal>[];
  readonly all: Track[];
  readonly nudges: Track<Plan['nudges'][number]>[];
  readonly hooksDone: string[] = [];
  readonly #byKey: Map<string, Track>;
  readonly #writes: { done: number; total: number };

  /** `untouched` is the outcome of a decision that is not acted on: `planned` in a plan, else `not-run`. */
  constructor(plan: Plan, untouched: 'planned' | 'not-run') {
    const track = <Kind extends Decision>(decision: Kind): Track<Kind> => ({
      shown: decision,
      current: decision,
      outcome: decision.problems.length > 0 ? 'failed' : untouched,
      attempted: false,
      written: false,
      answer: null,
      completed: false,
      removed: false,
      notes: [],
    });
    this.steps = plan.steps.map(track);
    this.nudges = plan.nudges.map(track);
    this.removals = plan.removals.map(track);
    this.all = [...this.steps, ...this.nudges, ...this.removals];
    this.#byKey = new Map(this.all.map((one) => [one.shown.key, one]));
    this.#writes = { done: 0, total: decisionsOf(plan).filter(isChange).length };
  }

  of(key: string): Track | undefined {
    return this.#byKey.get(key);
  }

  /** One more write is done. One that the plan did not count as a change adds to the total too. */
  countWrite(wasCounted: boolean): { done: number; total: number } {
    this.#writes.done++;
    this.#writes.total = Math.max(this.#writes.total + Number(!wasCounted), this.#writes.done);
    return { ...this.#writes };
  }

  get anyWritten(): boolean {
    return this.all.some(({ written }) => written);
  }

  /** Once a run has succeeded, what needed no write is done too. */
  finish(): void {
    for (const track of this.all) if (track.outcome === 'not-run') track.outcome = 'done';
  }
}

export function hasWrites(plan: Plan): boolean {
  return decisionsOf(plan).some(isChange) || plan.removals.some(({ fate }) => fate === 'let-go');
}

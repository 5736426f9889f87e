import type { KubeClient } from '../../kube/client.ts';
import type { ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure, messageOf } from '../../model/problem.ts';
import {
  apartFromRun,
  describeHolder,
  holderOf,
  leaseAddress,
  renewLease,
  type LockTiming,
} from './lease.ts';
import { deleteExactly, refAt } from './own-objects.ts';

/** The wall clock can be set back, and the monotonic one stands still in a suspended machine. */
export interface Moment {
  monotonic: number;
  wall: number;
}

export function now(): Moment {
  return { monotonic: performance.now(), wall: Date.now() };
}

export function millisecondsSince({ monotonic, wall }: Moment): number {
  return Math.max(performance.now() - monotonic, Date.now() - wall);
}

/** A lock that is held, and renewed until it is released or lost. */
export class Tenure {
  readonly #client: KubeClient;
  readonly #name: ReleaseName;
  readonly #lease: KubeObject;
  readonly #timing: LockTiming;
  readonly #lost = new AbortController();
  readonly #renewals = new Set<AbortController>();
  readonly #timer: NodeJS.Timeout;
  /** When the newest renewal that passed was sent. No waiter can have seen it any earlier. */
  #renewed: Moment;
  #lastError: string | null = null;
  #released: Promise<unknown> | null = null;

  constructor(client: KubeClient, name: ReleaseName, lease: KubeObject, sent: Moment, timing: LockTiming) {
    this.#client = client;
    this.#name = name;
    this.#lease = lease;
    this.#renewed = sent;
    this.#timing = timing;
    // Renewals overlap, so that one which hangs on a dead connection does not hold up the next.
    this.#timer = setInterval(() => void this.#renew(), timing.renewEveryMs).unref();
  }

  /**
   * Aborts with a `Failure` once the Lease is seen to be gone, or a write has been refused. A gap in renewals in
   * which the run wrote nothing does no harm: the next renewal to pass proves that nobody came between.
   */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Throws unless a write may leave now. */
  readonly assertHeld = (): void => {
    if (this.#released !== null) throw new Error('A write was attempted after the lock was freed.');
    const age = millisecondsSince(this.#renewed);
    if (age > this.#timing.writeForMs) {
      const last = this.#lastError === null ? '' : ` The last try got: ${this.#lastError}`;
      this.#lose(
        `The lock was not renewed for ${Math.round(age / 1000)} s, so this run stopped writing.${last}`,
      );
    }
    this.signal.throwIfAborted();
  };

  /** Never rejects: a Lease that cannot be deleted expires. */
  readonly release = async (): Promise<void> => {
    this.#stopRenewing();
    const client = apartFromRun(this.#client, AbortSignal.timeout(this.#timing.freeWithinMs));
    const { uid } = this.#lease.metadata;
    this.#released ??= deleteExactly(client, leaseAddress(this.#name), { uid }).catch(() => undefined);
    await this.#released;
  };

  async #renew(): Promise<void> {
    const renewal = new AbortController();
    const giveUp = () => renewal.abort(new Failure({ message: 'No answer in time.' }));
    const deadline = setTimeout(giveUp, this.#timing.writeForMs).unref();
    this.#renewals.add(renewal);
    try {
      await this.#sendRenewal(apartFromRun(this.#client, renewal.signal));
    } catch (error) {
      this.#lastError = messageOf(error);
    } finally {
      clearTimeout(deadline);
      this.#renewals.delete(renewal);
    }
  }

  async #sendRenewal(client: KubeClient): Promise<void> {
    const { uid } = this.#lease.metadata;
    const sent = now();
    const renewed = await renewLease(client, this.#name, this.#lease);
    const live = renewed ?? (await client.get(leaseAddress(this.#name)));
    client.scope.signal.throwIfAborted();
    if (live === null) {
      this.#lose('The lock was taken from this run, so it stopped writing.');
    } else if (live.metadata.uid !== uid || holderOf(live).id !== holderOf(this.#lease).id) {
      this.#lose(`The lock has passed to ${describeHolder(holderOf(live))}, so this run stopped writing.`);
    } else if (renewed !== null && sent.monotonic > this.#renewed.monotonic) {
      this.#renewed = sent;
      this.#lastError = null;
    }
  }

  #lose(message: string): void {
    this.#stopRenewing();
    const advice = 'Run again: the next run finishes whatever this one began.';
    this.#lost.abort(new Failure({ object: refAt(leaseAddress(this.#name)), message, advice }));
  }

  #stopRenewing(): void {
    clearInterval(this.#timer);
    for (const renewal of this.#renewals) renewal.abort();
  }
}

import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { pause } from '../../model/abort.ts';
import { numberAt } from '../../model/json.ts';
import type { ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure, problemsOf } from '../../model/problem.ts';
import type { Progress } from '../../model/progress.ts';
import { describeHolder, holderOf, leaseAddress, type LockTiming } from './lease.ts';
import { deleteExactly } from './own-objects.ts';

/** Waits out other runs' Leases. It trusts no time in them, since their holders' clocks may be anywhere. */
export class Waiter {
  readonly #client: KubeClient;
  readonly #name: ReleaseName;
  readonly #onProgress: (event: Progress) => void;
  readonly #timing: LockTiming;
  /** The Lease as last seen, and when this version of it was first seen. */
  #seen: { lease: KubeObject; since: number } | null = null;
  #lastLook = 0;
  #waiting = false;

  constructor(
    client: KubeClient,
    name: ReleaseName,
    onProgress: (event: Progress) => void,
    timing: LockTiming,
  ) {
    this.#client = client;
    this.#name = name;
    this.#onProgress = onProgress;
    this.#timing = timing;
  }

  /** Another run held the lock at the last look. */
  get isWaiting(): boolean {
    return this.#waiting;
  }

  /** Resolves once the lock is free, which does not yet make it this run's. */
  async outlast(first: KubeObject): Promise<void> {
    const address = leaseAddress(this.#name);
    this.#waiting = true;
    let lease: KubeObject | null = first;
    for (let look = 1; lease !== null; look++) {
      // The version is a precondition, so a renewal that lands meanwhile wins.
      if (this.#observe(lease) >= this.#lifeOf(lease))
        await deleteExactly(this.#client, address, lease.metadata);
      await pause(Math.min(backoffMs(look), this.#timing.lookEveryMs), this.#client.scope.signal);
      lease = await this.#client.get(address);
    }
    this.#waiting = false;
  }

  /** Adds the holder to the reason why the wait ended. */
  explain(error: unknown): unknown {
    if (this.#seen === null) return error;
    const holder = describeHolder(holderOf(this.#seen.lease));
    const { namespace, release } = this.#name;
    return new Failure(
      problemsOf(error).map(({ message }) => ({
        message: `${message} The lock of release ${namespace}/${release} was held by ${holder}.`,
        advice: 'Run again once that run has ended, or raise `timeout` to wait longer.',
      })),
    );
  }

  /** Returns how long the Lease has been seen unchanged. */
  #observe(lease: KubeObject): number {
    const { uid, resourceVersion } = lease.metadata;
    const { id, actor, runUrl } = holderOf(lease);
    if (id !== '' && uid !== this.#seen?.lease.metadata.uid) {
      this.#onProgress({ type: 'lock-held', holder: actor, runUrl });
    }
    // An outage that kept this run from looking may have kept a live holder from renewing.
    const wasCutOff = performance.now() - this.#lastLook > this.#timing.writeForMs;
    this.#lastLook = performance.now();
    if (this.#seen === null || wasCutOff || resourceVersion !== this.#seen.lease.metadata.resourceVersion) {
      this.#seen = { lease, since: performance.now() };
    }
    return performance.now() - this.#seen.since;
  }

  #lifeOf(lease: KubeObject): number {
    if (holderOf(lease).id === '') return 0;
    return Math.max(this.#timing.leaseMs, (numberAt(lease, 'spec', 'leaseDurationSeconds') ?? 0) * 1000);
  }
}

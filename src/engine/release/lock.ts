import { randomUUID } from 'node:crypto';
import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { pause } from '../../model/abort.ts';
import { fieldManager, type ReleaseName } from '../../model/names.ts';
import type { Progress } from '../../model/progress.ts';
import type { Origin } from '../../model/run.ts';
import {
  apartFromRun,
  holderOf,
  leaseAddress,
  LOCK_TIMING,
  newLease,
  renewLease,
  type Holder,
  type LockTiming,
} from './lease.ts';
import { deleteExactly, unlessStale } from './own-objects.ts';
import { millisecondsSince, now, Tenure } from './tenure.ts';
import { Waiter } from './waiter.ts';

export type Lock = Pick<Tenure, 'signal' | 'whenHeld' | 'trouble' | 'release'>;

/**
 * Waits for the release's lock until the client's signal aborts. A namespace that is missing or terminating
 * rejects with the server's own `ApiError`.
 */
export async function acquireLock(
  client: KubeClient,
  name: ReleaseName,
  origin: Origin,
  onProgress: (event: Progress) => void,
  timing: LockTiming = LOCK_TIMING,
): Promise<Lock> {
  const address = leaseAddress(name);
  const claim = randomUUID();
  const waiter = new Waiter(client, name, onProgress, timing);
  try {
    for (let retry = 1; ; retry++) {
      const sent = now();
      const wanted = newLease(name, origin, claim, timing.leaseMs);
      const creation = client.create(address, wanted, { manager: fieldManager(name) });
      const created = await unlessStale(creation);
      if (created !== null && millisecondsSince(sent) < timing.renewEveryMs) {
        return new Tenure(client, name, created, sent, timing);
      }
      const lease = created ?? (await client.get(address));
      if (lease === null) {
        await pause(backoffMs(retry), client.scope.signal);
      } else if (holderOf(lease).claim !== claim) {
        await waiter.outlast(lease);
        retry = 0;
      } else {
        // It is ours, but after retries it may be too old to write on.
        const again = now();
        if (await renewLease(client, name, lease)) return new Tenure(client, name, lease, again, timing);
      }
    }
  } catch (error) {
    if (!client.scope.signal.aborted) throw error;
    // A request that was cut short may still have taken the lock.
    if (!waiter.isWaiting) {
      const afterwards = apartFromRun(client, AbortSignal.timeout(timing.freeWithinMs));
      await freeIf(afterwards, name, (holder) => holder.claim === claim).catch(() => undefined);
    }
    throw waiter.explain(error);
  }
}

/** Frees the lock of a run that is known to be over, and no other's. */
export function freeLockOf(client: KubeClient, name: ReleaseName, originId: string): Promise<void> {
  return freeIf(client, name, ({ id }) => id === originId);
}

async function freeIf(
  client: KubeClient,
  name: ReleaseName,
  isOver: (holder: Holder) => boolean,
): Promise<void> {
  const lease = await client.get(leaseAddress(name));
  if (lease === null || !isOver(holderOf(lease))) return;
  await deleteExactly(client, leaseAddress(name), { uid: lease.metadata.uid });
}

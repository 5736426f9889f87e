import type { KubeClient } from '../../kube/client.ts';
import { LEASES, type Address } from '../../kube/resource.ts';
import { textAt } from '../../model/json.ts';
import { fieldManager, recordName, type ReleaseName } from '../../model/names.ts';
import { annotationOf, type KubeObject } from '../../model/object.ts';
import type { Origin } from '../../model/run.ts';
import { ownObject, unlessStale } from './own-objects.ts';

export interface LockTiming {
  /** How long a waiter must see the Lease unchanged before it takes the holder for dead. */
  leaseMs: number;
  /** How long a holder may write on one renewal. The rest of `leaseMs` is for its last writes to land. */
  writeForMs: number;
  renewEveryMs: number;
  lookEveryMs: number;
  /** How long a run tries to free the lock before it leaves it to expire. */
  freeWithinMs: number;
}

export const LOCK_TIMING: LockTiming = {
  leaseMs: 15_000,
  writeForMs: 10_000,
  renewEveryMs: 2000,
  lookEveryMs: 1000,
  freeWithinMs: 2000,
};

export interface Holder {
  /** The `Origin.id` of its run. Empty for a Lease that nobody holds. */
  id: string;
  /** Tells apart two runs that were given one id. */
  claim: string | undefined;
  actor: string;
  runUrl: string | null;
}

const ACTOR = 'landfall.deploy/actor';
const RUN_URL = 'landfall.deploy/run-url';
const CLAIM = 'landfall.deploy/claim';

export function leaseAddress(name: ReleaseName): Address {
  return { resource: LEASES, namespace: name.namespace, name: recordName(name) };
}

/** Each holder creates a Lease of its own, so a uid stands for one unbroken tenure. */
export function newLease(name: ReleaseName, origin: Origin, claim: string, leaseMs: number): KubeObject {
  const lease = ownObject(leaseAddress(name), name);
  const annotations = { [CLAIM]: claim, [ACTOR]: origin.actor, [RUN_URL]: origin.runUrl ?? undefined };
  const now = microTime();
  return {
    ...lease,
    metadata: { ...lease.metadata, annotations },
    spec: {
      holderIdentity: origin.id,
      leaseDurationSeconds: Math.ceil(leaseMs / 1000),
      acquireTime: now,
      renewTime: now,
    },
  };
}

/** Conditional on the tenure alone, so it can be sent twice. Null where the server refused that condition. */
export function renewLease(
  client: KubeClient,
  name: ReleaseName,
  lease: KubeObject,
): Promise<KubeObject | null> {
  const patch = { metadata: { uid: lease.metadata.uid }, spec: { renewTime: microTime() } };
  return unlessStale(client.patch(leaseAddress(name), patch, { manager: fieldManager(name) }));
}

export function holderOf(lease: KubeObject): Holder {
  const id = textAt(lease, 'spec', 'holderIdentity') ?? '';
  return {
    id,
    claim: annotationOf(lease, CLAIM),
    actor: annotationOf(lease, ACTOR) ?? id,
    runUrl: annotationOf(lease, RUN_URL) ?? null,
  };
}

export function describeHolder({ actor, runUrl }: Holder): string {
  return runUrl === null ? actor : `${actor} (${runUrl})`;
}

/** The server takes exactly six fractional digits. */
function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}

/** A client that goes past the run's queue, its checks and its end, since the lock must be tended through all. */
export function apartFromRun(client: KubeClient, signal: AbortSignal): KubeClient {
  return client.with({
    signal,
    throttle: null,
    beforeWrite: undefined,
    giveUpOn: undefined,
    onRetry: undefined,
  });
}

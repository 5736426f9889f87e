import type { KubeClient } from '../kube/client.ts';
import type { Progress } from '../model/progress.ts';
import { acquireLock, type Lock } from './release/lock.ts';
import { currentRevision } from './release/revisions.ts';
import { RecordStore } from './release/store.ts';
import type { Session } from './session.ts';

/** A cancelled run has about seven seconds in all, and still has to free the lock and report. */
const CLOSING_WHEN_CANCELLED_MS = 1500;
/** The least that the last writes get, however little is left of the timeout. */
const CLOSING_MS = 20_000;

/** A release whose lock this run holds. Its clients write only while that is so. */
export interface Held {
  store: RecordStore;
  /** Another run held the lock first, so what was read before may be out of date. */
  waited: boolean;
  /** The run was cancelled, or has lost the lock. */
  isInterrupted(): boolean;
  /** Runs `work` under a fresh timeout. */
  inTime<Result>(work: (client: KubeClient) => Promise<Result>): Promise<Result>;
  /** For the last writes to the record, which a timeout or a cancellation must not prevent. A lost lock does. */
  inClosing<Result>(work: (client: KubeClient) => Promise<Result>): Promise<Result>;
}

/** Takes the release's lock, reads its record, and frees the lock however `work` ends. */
export async function holding<Result>(
  session: Session,
  work: (held: Held) => Promise<Result>,
): Promise<Result> {
  const { run, name } = session;
  let waited = false;
  const onProgress = (event: Progress) => {
    waited = true;
    run.onProgress(event);
  };
  session.enter('lock');
  const lock = await session.within((client) => acquireLock(client, name, run.origin, onProgress));
  try {
    const clients = clientsUnder(session, lock);
    const store = await clients.inTime((client) => RecordStore.open(client, name));
    noteRecord(session, store);
    const isInterrupted = () => run.signal.aborted || lock.signal.aborted;
    return await work({ store, waited, isInterrupted, ...clients });
  } finally {
    if (lock.trouble !== undefined && !lock.signal.aborted) session.warn(lock.trouble);
    await lock.release();
  }
}

function clientsUnder(session: Session, lock: Lock): Pick<Held, 'inTime' | 'inClosing'> {
  const { signal, options } = session.run;
  const beforeWrite = lock.whenHeld;
  let timesOutAt = 0;
  const closingLimits = () =>
    signal.aborted
      ? { milliseconds: CLOSING_WHEN_CANCELLED_MS, ends: [lock.signal] }
      : { milliseconds: Math.max(CLOSING_MS, wholeSecondsUntil(timesOutAt)), ends: [signal, lock.signal] };
  return {
    inTime(work) {
      timesOutAt = performance.now() + options.timeout;
      return session.within((client) => work(client.with({ beforeWrite })), { ends: [signal, lock.signal] });
    },
    inClosing: (work) =>
      session.within((client) => work(client.with({ beforeWrite, throttle: null })), closingLimits()),
  };
}

/** In milliseconds. Rounded, because a timeout names its duration. */
function wholeSecondsUntil(moment: number): number {
  return Math.ceil((moment - performance.now()) / 1000) * 1000;
}

export function noteRecord({ facts }: Session, { record }: RecordStore): void {
  facts.revision = currentRevision(record)?.revision ?? null;
  facts.lastGoodCommit = record.observed?.commit ?? null;
}

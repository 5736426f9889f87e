import type { KubeClient } from '../kube/client.ts';
import type { Progress } from '../model/progress.ts';
import { acquireLock } from './release/lock.ts';
import { currentRevision } from './release/revisions.ts';
import { RecordStore } from './release/store.ts';
import type { Session } from './session.ts';

/** A cancelled run has about seven seconds in all, and still has to free the lock and report. */
const CLOSING_WHEN_CANCELLED_MS = 1500;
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
  /** For the last writes to the record, which a timeout or a cancellation must not prevent. */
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
  const guarded = (client: KubeClient) => client.with({ beforeWrite: () => lock.assertHeld() });
  const inTime: Held['inTime'] = (act) =>
    session.within((client) => act(guarded(client)), { ends: [run.signal, lock.signal] });
  const inClosing: Held['inClosing'] = (act) =>
    session.within(
      (client) => act(guarded(client).with({ throttle: null })),
      run.signal.aborted
        ? { milliseconds: CLOSING_WHEN_CANCELLED_MS, ends: [lock.signal] }
        : { milliseconds: CLOSING_MS, ends: [run.signal, lock.signal] },
    );
  try {
    const store = await inTime((client) => RecordStore.open(client, name));
    noteRecord(session, store);
    const isInterrupted = () => run.signal.aborted || lock.signal.aborted;
    return await work({ store, waited, isInterrupted, inTime, inClosing });
  } finally {
    await lock.release();
  }
}

export function noteRecord({ facts }: Session, { record }: RecordStore): void {
  facts.revision = currentRevision(record)?.revision ?? null;
  facts.lastGoodCommit = record.observed?.commit ?? null;
}

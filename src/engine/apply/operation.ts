import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { jsonEqual } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure, problemsOf, type Problem } from '../../model/problem.ts';
import { isChange } from '../../model/report.ts';
import type { Health } from '../health/health.ts';
import { sameContent } from '../plan/content.ts';
import { managedEntries } from '../plan/ownership/managed-fields.ts';
import type { Decision, Plan } from '../plan/plan.ts';
import { isNamespaceMissing } from '../plan/prerequisites.ts';
import type { Ledger } from './ledger.ts';
import type { Tally, Track } from './tally.ts';

/** A plan that is being carried out. */
export interface Operation {
  plan: Plan;
  /** Writes only while the lock is held. */
  client: KubeClient;
  health: Health;
  tally: Tally;
  ledger: Ledger;
  wait: boolean;
}

/** A client that counts one object's retries, and notes when a write for it leaves. */
export function clientOf({ plan, client }: Operation, track: Track): KubeClient {
  const beforeWrite = async (signal: AbortSignal) => {
    await client.scope.beforeWrite?.(signal);
    track.attempted = true;
  };
  return plan.planning.session.clientFor(client, track.shown.ref).with({ beforeWrite });
}

/** Acts on all in parallel, lets every one finish, and then fails with the problems of all that failed. */
export async function inParallel<Kind extends Decision>(
  { client }: Operation,
  tracks: readonly Track<Kind>[],
  act: (track: Track<Kind>) => Promise<void>,
): Promise<void> {
  const { signal } = client.scope;
  const problems: Problem[] = [];
  let interruption: Problem[] = [];
  await Promise.all(
    tracks.map(async (track) => {
      try {
        await act(track);
      } catch (error) {
        const isInterrupted = signal.aborted && error === signal.reason;
        if (isInterrupted) interruption = problemsOf(error);
        else problems.push(...problemsOf(error).map((problem) => ({ object: track.shown.ref, ...problem })));
        if (!isInterrupted || track.attempted) track.outcome = 'failed';
        if (signal.aborted && track.attempted && !track.written)
          track.notes.push('may or may not have been written');
      }
    }),
  );
  if (problems.length + interruption.length > 0) throw new Failure([...problems, ...interruption]);
}

export function markWritten({ plan, tally }: Operation, track: Track): void {
  track.written = true;
  track.outcome = 'done';
  const { ref: object, action } = track.shown;
  const { done, total } = tally.countWrite(isChange(track.shown));
  plan.planning.session.run.onProgress({ type: 'written', object, action, done, total });
}

/** Someone else wrote, created or deleted the object after it was judged. */
export function lostRace(error: unknown): error is ApiError {
  if (!(error instanceof ApiError) || isNamespaceMissing(error)) return false;
  return error.isStale || error.isOwnershipConflict || error.isAbsent;
}

/** A decision made on `judged` holds for `live` too. */
export function onlyStatusMoved(judged: KubeObject | null, live: KubeObject | null): live is KubeObject {
  const owners = (object: KubeObject) =>
    managedEntries(object)
      .filter(({ subresource }) => subresource !== 'status')
      .map(({ manager, operation, fields: { 'f:status': status, ...fields } }) => [
        manager,
        operation,
        fields,
      ])
      .sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  if (judged === null || live === null || judged.metadata.uid !== live.metadata.uid) return false;
  return sameContent(judged, live) && jsonEqual(owners(judged), owners(live));
}

import { ApiError } from '../../kube/api-error.ts';
import { backoffMs, pause } from '../../kube/backoff.ts';
import type { Nudge } from '../plan/plan.ts';
import { notRestarted, RESTART_MANAGER, restartPatch } from '../plan/restart/outsiders.ts';
import { clientOf, lostRace, markWritten, type Operation } from './operation.ts';
import type { Track } from './tally.ts';

/** Restarts a workload outside the release. It is not ours, so a refusal is only a warning. */
export async function nudge(operation: Operation, track: Track<Nudge>): Promise<void> {
  const { session } = operation.plan.planning;
  const { address, before, restart, ref } = track.current;
  const client = clientOf(operation, track);
  for (let retry = 1; ; retry++) {
    try {
      await client.patch(address, restartPatch(session.name, before, restart), { manager: RESTART_MANAGER });
      markWritten(operation, track);
      return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const raced = error.isStale || error.isAbsent;
      if (lostRace(error) && (await client.get(address))?.metadata.uid === before.metadata.uid) {
        session.countRetry(ref);
        await pause(backoffMs(retry), client.scope.signal);
        continue;
      }
      const notes = [
        raced
          ? 'was replaced or deleted meanwhile, and needs no restart'
          : 'outside the release, and not restarted',
      ];
      track.shown = { ...track.shown, action: 'unchanged', hazards: [], notes };
      if (!raced) session.warn(notRestarted(before, error));
      return;
    }
  }
}

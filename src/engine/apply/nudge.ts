import { ApiError } from '../../kube/api-error.ts';
import { backoffMs } from '../../kube/backoff.ts';
import { pause } from '../../model/abort.ts';
import { RESTART_MANAGER } from '../../model/names.ts';
import type { Nudge } from '../plan/plan.ts';
import { notRestarted, restartPatch } from '../plan/restart/outsiders.ts';
import { clientOf, markWritten, type Operation } from './operation.ts';
import type { Track } from './tally.ts';

/** Restarts a workload outside the release. It is not ours, so a refusal is only a warning. */
export async function nudge(operation: Operation, track: Track<Nudge>): Promise<void> {
  const leave = (note: string) => {
    track.shown = { ...track.shown, action: 'unchanged', hazards: [], notes: [note] };
  };
  try {
    if (await stamp(operation, track)) markWritten(operation, track);
    else leave('was replaced or deleted meanwhile, and needs no restart');
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    leave('outside the release, and not restarted');
    operation.plan.planning.session.warn(notRestarted(track.current.before, error));
  }
}

/** False if the workload that was planned for is no longer there. */
async function stamp(operation: Operation, track: Track<Nudge>): Promise<boolean> {
  const { session } = operation.plan.planning;
  const { address, before, restart, ref } = track.current;
  const client = clientOf(operation, track);
  for (let retry = 1; ; retry++) {
    try {
      await client.patch(address, restartPatch(session.name, before, restart), { manager: RESTART_MANAGER });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError && (error.isStale || error.isAbsent))) throw error;
      if (error.isAbsent || (await client.get(address))?.metadata.uid !== before.metadata.uid) return false;
      session.countRetry(ref);
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}

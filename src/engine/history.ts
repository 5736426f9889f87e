import { Failure, problemsOf } from '../model/problem.ts';
import type { HistoryEntry } from '../model/report.ts';
import type { Run } from '../model/run.ts';
import { redactProblem } from './account/redact.ts';
import { RecordStore } from './release/store.ts';
import { noSuchRelease } from './rollback.ts';
import { Session } from './session.ts';

/** The release's revisions, oldest first. */
export async function history(run: Run): Promise<HistoryEntry[]> {
  const session = new Session(run);
  try {
    const store = await session.within((client) => RecordStore.open(client, session.name));
    if (!store.exists) throw noSuchRelease(session);
    return store.record.revisions.map(
      ({ revision, time, commit, pullRequest, digest, result, restores }) => ({
        revision,
        time,
        commit,
        pullRequest,
        digest,
        result,
        restores,
      }),
    );
  } catch (error) {
    throw new Failure(problemsOf(error).map((problem) => redactProblem(session, problem)));
  } finally {
    await session.close();
  }
}

import type { Plan } from '../plan/plan.ts';
import type { ReleaseRecord, Revision } from '../release/record.ts';
import { currentRevision, withRetired, withRevision } from '../release/revisions.ts';

/** What the revision of a deploy says of itself. */
export type Provenance = Pick<Revision, 'commit' | 'pullRequest' | 'restores'> & { ignoreFields: string[] };

/** What a deploy has to tell the record, however it ends. */
export interface Attempt extends Pick<Plan, 'digests' | 'watched'> {
  provenance: Provenance;
  /** Where it stored its manifests. Empty if it had no work, or did not get that far. */
  chunks: string[];
}

export interface Success extends Attempt {
  /** It wrote something, or finished what an earlier run had begun. */
  applied: boolean;
  sawHealth: boolean;
}

/** Closes the intent. A run that found the current revision in place confirms that one, and adds none. */
export function withSuccess(record: ReleaseRecord, success: Success): ReleaseRecord {
  const { digests, watched, provenance, chunks, applied, sawHealth } = success;
  const observed = { ...digests, commit: lastGoodCommit(record, success) };
  const settled = { ...record, intent: null, watched, observed };
  const current = currentRevision(record);
  if (applied || current?.contentDigest !== digests.contentDigest) {
    return withRevision(settled, {
      ...revisionOf(success),
      chunks,
      result: sawHealth ? 'good' : 'unverified',
    });
  }
  const confirmed: Revision = {
    ...current,
    ignoreFields: provenance.ignoreFields,
    result: sawHealth ? 'good' : current.result,
  };
  const revisions = record.revisions.map((one) => (one === current ? confirmed : one));
  return { ...settled, revisions };
}

/** Leaves the intent open. Nothing restores a failed revision, so its manifests are garbage. */
export function withFailure(record: ReleaseRecord, attempt: Attempt): ReleaseRecord {
  const failed = { ...revisionOf(attempt), result: 'failed' as const, chunks: [] };
  return withRevision(withRetired(record, attempt.chunks), failed);
}

/** Later commits may have found a revision unchanged, and going back to it does not undo them. */
function lastGoodCommit({ observed }: ReleaseRecord, { digests, provenance }: Attempt): string | null {
  const isReturn = provenance.restores !== null && observed?.contentDigest === digests.contentDigest;
  return isReturn ? observed.commit : provenance.commit;
}

function revisionOf({ digests, provenance }: Attempt): Omit<Revision, 'revision' | 'result' | 'chunks'> {
  return { ...digests, ...provenance, time: new Date().toISOString() };
}

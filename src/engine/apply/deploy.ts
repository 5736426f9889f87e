import type { KubeClient } from '../../kube/client.ts';
import { fieldManager, releaseLabel } from '../../model/names.ts';
import { Failure, problemsOf, type Problem } from '../../model/problem.ts';
import { Health } from '../health/health.ts';
import { needsWaiting } from '../health/judge.ts';
import type { Held } from '../held.ts';
import type { Plan, Step } from '../plan/plan.ts';
import { collectGarbage, writeChunks } from '../release/chunks.ts';
import type { ReleaseRecord, Revision } from '../release/record.ts';
import { currentRevision, withRevision } from '../release/revisions.ts';
import { Ledger } from './ledger.ts';
import type { Operation } from './operation.ts';
import { prune } from './remove.ts';
import { rollOut } from './roll-out.ts';
import { hasWrites, Tally } from './tally.ts';

/** What the revision of a deploy says of itself. */
export type Provenance = Pick<Revision, 'commit' | 'pullRequest' | 'restores'> & { ignoreFields: string[] };

export interface Deployed {
  tally: Tally;
  /** Empty on success. */
  problems: Problem[];
  /** How far it got before it failed. */
  reached: 'nothing' | 'roll-out' | 'prune';
  /** It wrote something, or finished what an earlier run had begun. */
  applied: boolean;
}

export function newOperation(plan: Plan, { store }: Held, wait: boolean): Operation {
  const { client, session } = plan.planning;
  const { name, run } = session;
  const tally = new Tally(plan, 'not-run');
  const health = new Health(client, {
    labelSelector: releaseLabel(name),
    manager: fieldManager(name),
    onProgress: run.onProgress,
  });
  return { plan, client, health, tally, ledger: new Ledger(plan, tally, store), wait };
}

/** Carries out a plan that has no problems: intent first, success last. It resolves on failure too. */
export async function deploy(
  plan: Plan,
  held: Held,
  provenance: Provenance,
  wait: boolean,
): Promise<Deployed> {
  const operation = newOperation(plan, held, wait);
  const { tally, ledger, client, health } = operation;
  const { record } = plan.planning;
  const latest = ({ premises: { wanted } }: Step) =>
    needsWaiting(wanted.ref) ? health.latest(wanted.address) : undefined;
  let reached: Deployed['reached'] = 'nothing';
  try {
    const isDue = hasWork(plan, wait);
    let chunks = storedChunks(plan);
    if (isDue) {
      await ledger.saveIntent(client);
      reached = 'roll-out';
      const storing = chunks ? Promise.resolve(chunks) : storeManifests(plan, client);
      const [rolled, stored] = await Promise.allSettled([rollOut(operation), storing]);
      if (rolled.status === 'rejected') throw rolled.reason;
      reached = 'prune';
      if (stored.status === 'rejected') throw stored.reason;
      chunks = stored.value;
      await prune(operation);
    }
    tally.finish();
    const applied = tally.anyWritten || record.intent !== null;
    const revision = {
      ...revisionOf(plan, provenance),
      result: wait ? 'good' : 'unverified',
      chunks: chunks ?? [],
    } as const;
    const finished = withSuccess(ledger.atEnd(latest), plan, revision, { isDue, applied });
    await held.inClosing((closing) => held.store.save(closing, finished));
    if (isDue && record.revisions.length + Number(record.intent !== null) > 0) await tidy(plan, held);
    return { tally, problems: [], reached, applied };
  } catch (error) {
    if (reached !== 'nothing') {
      const failed = withRevision(ledger.atEnd(latest), {
        ...revisionOf(plan, provenance),
        result: 'failed',
        chunks: [],
      });
      await held
        .inClosing((closing) => held.store.save(closing, failed))
        .catch(warnOf(plan, 'The failure could not be recorded'));
    }
    return { tally, problems: problemsOf(error), reached, applied: false };
  } finally {
    health.close();
  }
}

/** A run has work if anything is to be written, if an earlier one is unfinished, or if health is still to be seen. */
function hasWork(plan: Plan, wait: boolean): boolean {
  const { record } = plan.planning;
  const current = currentRevision(record);
  return (
    hasWrites(plan) ||
    record.intent !== null ||
    current?.contentDigest !== plan.digests.contentDigest ||
    (wait && current.result === 'unverified')
  );
}

function withSuccess(
  record: ReleaseRecord,
  { digests, watched }: Plan,
  revision: Omit<Revision, 'revision'>,
  { isDue, applied }: { isDue: boolean; applied: boolean },
): ReleaseRecord {
  const settled = { ...record, intent: null, watched, observed: { ...digests, commit: revision.commit } };
  const current = currentRevision(record);
  if (applied || current?.contentDigest !== digests.contentDigest) return withRevision(settled, revision);
  const { ignoreFields } = revision;
  const confirmed = {
    ...current,
    ignoreFields,
    result: isDue && revision.result === 'good' ? 'good' : current.result,
  };
  return { ...settled, revisions: record.revisions.map((one) => (one === current ? confirmed : one)) };
}

function revisionOf(
  { digests }: Plan,
  provenance: Provenance,
): Omit<Revision, 'revision' | 'result' | 'chunks'> {
  return { ...digests, ...provenance, time: new Date().toISOString() };
}

function storedChunks({ planning, digests }: Plan): string[] | undefined {
  const current = currentRevision(planning.record);
  return current?.contentDigest === digests.contentDigest ? current.chunks : undefined;
}

function storeManifests({ planning, steps }: Plan, client: KubeClient): Promise<string[]> {
  const manifests = steps.map(({ premises: { wanted } }) => ({
    object: wanted.object,
    place: wanted.manifest.place,
  }));
  return writeChunks(client, planning.session.name, planning.record.key, manifests);
}

function tidy(plan: Plan, held: Held): Promise<void> {
  return held
    .inClosing((closing) => collectGarbage(closing, plan.planning.session.name, held.store.record))
    .catch(warnOf(plan, 'Old revisions could not be cleared away'));
}

/** For what the next run makes up for, and what therefore must not change this one's result. */
function warnOf({ planning }: Plan, what: string): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof Failure)) throw error;
    planning.session.warn(`${what}: ${error.message}`);
  };
}

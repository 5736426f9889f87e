import type { KubeClient } from '../../kube/client.ts';
import { fieldManager, releaseLabel } from '../../model/names.ts';
import { Failure, problemsOf, type Problem } from '../../model/problem.ts';
import { objectReports } from '../account/object-report.ts';
import { Health } from '../health/health.ts';
import { needsWaiting } from '../health/judge.ts';
import type { Held } from '../held.ts';
import type { Plan } from '../plan/plan.ts';
import { collectGarbage, writeChunks } from '../release/chunks.ts';
import type { ReleaseRecord } from '../release/record.ts';
import { currentRevision } from '../release/revisions.ts';
import type { Session, Story } from '../session.ts';
import { withFailure, withSuccess, type Attempt, type Provenance } from './conclusion.ts';
import { Ledger } from './ledger.ts';
import type { Operation } from './operation.ts';
import { prune } from './remove.ts';
import { rollOut } from './roll-out.ts';
import { hasWrites, Tally } from './tally.ts';

export interface Deployed {
  plan: Plan;
  tally: Tally;
  /** Empty on success. */
  problems: Problem[];
  /** How far it got. */
  reached: 'nothing' | 'roll-out' | 'prune';
}

export function newOperation(
  plan: Plan,
  { store }: Held,
  wait: boolean,
  restores: number | null = null,
): Operation {
  const { client, session } = plan.planning;
  const { name, run } = session;
  const tally = new Tally(plan, 'not-run');
  const health = new Health(client, {
    labelSelector: releaseLabel(name),
    manager: fieldManager(name),
    onProgress: run.onProgress,
  });
  return { plan, client, health, tally, ledger: new Ledger(plan, tally, store, restores), wait };
}

/** Carries out a plan that has no problems: intent first, success last. It resolves on failure too. */
export async function deploy(
  plan: Plan,
  held: Held,
  provenance: Provenance,
  wait: boolean,
): Promise<Deployed> {
  const operation = newOperation(plan, held, wait, provenance.restores);
  const { tally, ledger, client, health } = operation;
  const { session } = plan.planning;
  const attempt: Attempt = { digests: plan.digests, watched: plan.watched, provenance, chunks: [] };
  const deployed: Deployed = { plan, tally, problems: [], reached: 'nothing' };
  const isDue = hasWork(plan, wait);
  try {
    if (isDue) {
      await ledger.saveIntent(client);
      deployed.reached = 'roll-out';
      const [rolled, stored] = await Promise.allSettled([rollOut(operation), storeManifests(plan)]);
      if (stored.status === 'fulfilled') attempt.chunks = stored.value;
      if (rolled.status === 'rejected') throw rolled.reason;
      deployed.reached = 'prune';
      if (stored.status === 'rejected') throw stored.reason;
      await prune(operation);
    }
    tally.finish();
    const success = { ...attempt, applied: hasApplied(deployed), sawHealth: isDue && wait };
    await held.inClosing((closing) => held.store.save(closing, withSuccess(recordAfter(operation), success)));
    if (isDue) await tidy(plan, held);
  } catch (error) {
    deployed.problems = problemsOf(error);
    if (deployed.reached !== 'nothing') {
      const isSaved = await trySaving(session, held, withFailure(recordAfter(operation), attempt));
      // Where a save is in doubt, the head may name chunks that the store does not know of.
      if (isSaved) await tidy(plan, held);
    }
  } finally {
    health.close();
  }
  return deployed;
}

export function storyOf({ store }: Held, deployed: Deployed): Story {
  const { plan, tally, problems } = deployed;
  const ifSuccessful = hasApplied(deployed) ? 'applied' : 'unchanged';
  return {
    result: problems.length > 0 ? 'failed' : ifSuccessful,
    changed: tally.anyWritten,
    causes: plan.causes,
    revision: currentRevision(store.record)?.revision ?? null,
    problems,
    objects: objectReports(plan.planning.session, tally),
  };
}

/** Saves the record of a run that has failed already, and whose report is to say why, whatever comes of this. */
export function trySaving(session: Session, held: Held, record: ReleaseRecord): Promise<boolean> {
  return orWarn(session, held, 'The failure could not be recorded', (client) =>
    held.store.save(client, record),
  );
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

function hasApplied({ plan, tally }: Deployed): boolean {
  return tally.anyWritten || plan.planning.record.intent !== null;
}

function recordAfter({ ledger, health }: Operation): ReleaseRecord {
  return ledger.atEnd(({ premises: { wanted } }) =>
    needsWaiting(wanted.ref) ? health.latest(wanted.address) : undefined,
  );
}

function storeManifests({ planning: { client, session, record }, steps }: Plan): Promise<string[]> {
  const manifests = steps.map(({ premises: { wanted } }) => ({
    object: wanted.object,
    place: wanted.manifest.place,
  }));
  return writeChunks(client, session.name, record.key, manifests);
}

async function tidy({ planning: { session, record } }: Plan, held: Held): Promise<void> {
  const isCleanInstall =
    record.revisions.length === 0 && (record.intent ?? held.store.record.intent) === null;
  if (isCleanInstall || held.isInterrupted()) return;
  await orWarn(session, held, 'Old revisions could not be cleared away', (client) =>
    collectGarbage(client, session.name, held.store.record),
  );
}

/** For what the next run makes up for, and what therefore must not change this one's result. */
async function orWarn(
  session: Session,
  held: Held,
  warning: string,
  work: (client: KubeClient) => Promise<void>,
): Promise<boolean> {
  try {
    await held.inClosing(work);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    session.warn(`${warning}: ${error.message}`);
    return false;
  }
}

import type { KubeClient } from '../kube/client.ts';
import { discover } from '../kube/discovery.ts';
import type { KubeObject } from '../model/object.ts';
import { Failure, problemsOf, type Problem } from '../model/problem.ts';
import { objectReports } from './account/object-report.ts';
import { newOperation } from './apply/deploy.ts';
import { letGoOfKept } from './apply/let-go.ts';
import type { Operation } from './apply/operation.ts';
import { prune, removeHome } from './apply/remove.ts';
import type { Tally } from './apply/tally.ts';
import { holding, type Held } from './held.ts';
import { awaitHomeGone, isHomeless, readHome } from './home.ts';
import { makePlan } from './plan/make-plan.ts';
import type { Session, Story } from './session.ts';

const NO_MANIFESTS = {
  rendered: { manifests: [], digest: '', sourceDigest: '', postRenderersDigest: null },
  ignoreFields: [],
};

interface Ending {
  story: Story;
  /** The release's namespace, if it is on its way out. */
  leavingHome?: KubeObject | null | undefined;
}

/** Deletes the release's objects, then its record, and last its namespace where that is allowed. */
export async function destroy(session: Session): Promise<Story> {
  const { story, leavingHome } = await holding(session, (held) =>
    held.inTime((client) => underLock(session, held, client)),
  ).catch((error: unknown) => {
    if (!isHomeless(error)) throw error;
    return withoutHome(session);
  });
  // The lock goes with the namespace, so this wait comes after it is freed.
  if (leavingHome && session.run.options.wait) {
    Object.assign(session.facts, story);
    await session.within((client) => awaitHomeGone(session, client, leavingHome));
  }
  return story;
}

async function underLock(session: Session, held: Held, client: KubeClient): Promise<Ending> {
  const { exists, record } = held.store;
  const { namespace, release } = session.name;
  if (!exists) session.warn(`The namespace ${namespace} holds no release called ${release}.`);
  const discovery = await discover(client);
  session.enter('plan');
  const plan = await makePlan({ session, client, discovery, record, purpose: 'destroy', ...NO_MANIFESTS });
  const operation = newOperation(plan, held, session.run.options.wait);
  try {
    if (plan.problems.length > 0) throw new Failure(plan.problems);
    const leavingHome = await dismantle(operation, held);
    return { story: storyOf(session, operation.tally, []), leavingHome };
  } catch (error) {
    return { story: storyOf(session, operation.tally, problemsOf(error)) };
  } finally {
    operation.health.close();
  }
}

/** The record outlasts every object, and the namespace's mark the record, so the next run can go on from anywhere. */
async function dismantle(operation: Operation, { store }: Held): Promise<KubeObject | null> {
  const { client, ledger, tally } = operation;
  if (store.exists) await ledger.saveIntent(client);
  await prune(operation);
  assertAllReached(tally);
  await letGoOfKept(operation);
  await store.remove(client);
  const leavingHome = await removeHome(operation);
  tally.finish();
  return leavingHome;
}

/** Without the record, nothing would ever come back for an object whose API is down. */
function assertAllReached({ removals }: Tally): void {
  const unreached = removals.filter(({ current }) => current.fate === 'stay' && current.address === null);
  for (const track of unreached) track.outcome = 'failed';
  if (unreached.length === 0) return;
  throw new Failure(
    unreached.map(({ current }) => ({
      object: current.ref,
      message: "Its API does not answer, so it and the release's record are still there.",
      advice: 'Find it with `kubectl get apiservices`, and run again once it is available or removed.',
    })),
  );
}

/** The namespace is missing or being deleted, and the record with it. */
async function withoutHome(session: Session): Promise<Ending> {
  const home = await session.within((client) => readHome(client, session.name));
  const leavingHome = home?.metadata.deletionTimestamp === undefined ? null : home;
  session.warn(
    `The namespace ${session.name.namespace} ${leavingHome ? 'is being deleted' : 'does not exist'}, so there is no record to work from. Nothing outside it was deleted.`,
  );
  return { story: { result: 'destroyed' }, leavingHome };
}

function storyOf(session: Session, tally: Tally, problems: Problem[]): Story {
  const story = { changed: tally.anyWritten, problems, objects: objectReports(session, tally) };
  return problems.length > 0
    ? { ...story, result: 'failed' }
    : { ...story, result: 'destroyed', revision: null };
}

import { ApiError } from '../kube/api-error.ts';
import type { KubeClient } from '../kube/client.ts';
import { discover } from '../kube/discovery.ts';
import { ANNOTATION, fieldManager } from '../model/names.ts';
import { annotationOf, describeObject, keyOf, type KubeObject } from '../model/object.ts';
import { problemsOf } from '../model/problem.ts';
import { objectReports } from './account/object-report.ts';
import { newOperation } from './apply/deploy.ts';
import { markWritten, type Operation } from './apply/operation.ts';
import { letGo, prune } from './apply/remove.ts';
import { holding, type Held } from './held.ts';
import { awaitHomeGone, homeAddress, isHomeless, readHome } from './home.ts';
import { namespaceRef } from './kinds.ts';
import { makePlan } from './plan/make-plan.ts';
import { newDecision, type Plan, type Removal } from './plan/plan.ts';
import { Claims } from './plan/prune/claims.ts';
import { reasonToKeepContainer } from './plan/prune/contents.ts';
import { isAllowed, isMarkedToKeep, isRecordedObject, otherReleasesOf } from './plan/prune/protection.ts';
import type { Session, Story } from './session.ts';

const NOTHING = { manifests: [], digest: '', sourceDigest: '', postRenderersDigest: null };

/** Deletes the release's objects, then its record, and last its namespace where that is allowed. */
export async function destroy(session: Session): Promise<Story> {
  try {
    const { story, deletedHome } = await holding(session, (held) =>
      held.inTime((client) => dismantle(session, held, client)),
    );
    // The lock goes with the namespace, so this wait comes after it is freed.
    if (deletedHome && session.run.options.wait) {
      Object.assign(session.facts, story);
      await session.within((client) => awaitHomeGone(session, client, deletedHome));
    }
    return story;
  } catch (error) {
    if (isHomeless(error)) return { result: 'destroyed' };
    throw error;
  }
}

async function dismantle(
  session: Session,
  held: Held,
  client: KubeClient,
): Promise<{ story: Story; deletedHome?: KubeObject }> {
  const { store } = held;
  const [discovery, home] = await Promise.all([discover(client), readHome(client, session.name)]);
  session.enter('plan');
  const plan = await makePlan({
    session,
    client,
    discovery,
    record: store.record,
    purpose: 'destroy',
    rendered: NOTHING,
    ignoreFields: [],
  });
  const homeKey = keyOf(namespaceRef(session.name.namespace));
  const isOurs = home && annotationOf(home, ANNOTATION.createdBy) === fieldManager(session.name);
  const removals = isOurs
    ? [...plan.removals.filter(({ key }) => key !== homeKey), homeRemoval(plan, home)]
    : plan.removals;
  const operation = newOperation({ ...plan, removals }, held, session.run.options.wait);
  const { tally, ledger, health } = operation;
  const storyWith = (problems: Story['problems'] = []): Story => ({
    result: problems.length > 0 ? 'failed' : 'destroyed',
    changed: tally.anyWritten,
    problems,
    objects: objectReports(session, tally),
    ...(problems.length === 0 && { revision: null }),
  });
  if (plan.problems.length > 0) return { story: storyWith(plan.problems) };
  try {
    if (store.exists) await ledger.saveIntent(client);
    await prune(operation);
    const reason = isOurs ? await reasonToKeepHome(operation, home) : undefined;
    await letGoOfKept(operation);
    await store.remove(client);
    const track = tally.removals.find(({ shown }) => shown.key === homeKey);
    const deletesHome = isOurs && track && reason === undefined;
    if (isOurs && track) {
      track.shown = {
        ...track.shown,
        action: deletesHome ? 'delete' : 'keep',
        notes: reason ? [`kept: ${reason}`] : [],
      };
    }
    if (deletesHome) {
      await client.delete(homeAddress(session.name), {
        uid: home.metadata.uid ?? '',
        propagation: 'Background',
      });
      markWritten(operation, track);
    }
    tally.finish();
    return { story: storyWith(), ...(deletesHome && { deletedHome: home }) };
  } catch (error) {
    return { story: storyWith(problemsOf(error)) };
  } finally {
    health.close();
  }
}

function homeRemoval({ planning }: Plan, home: KubeObject): Removal {
  const ref = namespaceRef(home.metadata.name);
  const unrecorded = { ...ref, uid: null, resourceVersion: null, digest: null, manifestDigest: null };
  const entry = planning.entries.get(keyOf(ref)) ?? unrecorded;
  return {
    ...newDecision(keyOf(ref), ref, 'keep'),
    before: home,
    entry,
    address: homeAddress(planning.session.name),
    fate: 'stay',
  };
}

async function reasonToKeepHome(
  { plan: { planning }, tally, client }: Operation,
  home: KubeObject,
): Promise<string | undefined> {
  const { name, run } = planning.session;
  if (isMarkedToKeep(home)) return 'it is marked to be kept';
  if (!isAllowed(run.options.allowDelete, home)) return 'add Namespace to `allow-delete` to delete it';
  const [other] = otherReleasesOf(home, name);
  if (other !== undefined) return `the release ${other} holds it`;
  const kept = tally.removals.filter(({ current }) => current.fate !== 'delete' && current.before !== null);
  return reasonToKeepContainer(
    planning,
    home,
    kept.map(({ shown }) => shown.ref),
    new Claims(client, planning.discovery),
  );
}

/** A kept object that still had our label would pass, with any later release, for one that we hold. */
async function letGoOfKept({ plan: { planning }, tally, client }: Operation): Promise<void> {
  const { session } = planning;
  const kept = tally.removals.map(({ current }) => current).filter(({ fate }) => fate === 'stay');
  await Promise.all(
    kept.map(async ({ address, entry, ref }) => {
      try {
        const live = address && (await client.get(address));
        if (live && isRecordedObject(live, entry, session.name))
          await letGo(client, session.name, address, live);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        session.warn(`${describeObject(ref)} is kept, and still has the release's label: ${error.message}`);
      }
    }),
  );
}

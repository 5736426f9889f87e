import { discover } from '../kube/discovery.ts';
import { Failure, problemsOf } from '../model/problem.ts';
import { deploy, storyOf, type Deployed } from './apply/deploy.ts';
import { disposable } from './apply/disposable.ts';
import { Tally } from './apply/tally.ts';
import { holding, type Held } from './held.ts';
import { isHomeless } from './home.ts';
import { inputOfRevision, noteDigests } from './input.ts';
import { makePlan } from './plan/make-plan.ts';
import type { Revision } from './release/record.ts';
import { chooseRevision, lastGoodRevision } from './release/revisions.ts';
import type { Session, Story } from './session.ts';

/** Restores a stored revision. It reads no manifests. */
export async function rollback(session: Session): Promise<Story> {
  try {
    return await holding(session, async (held) => {
      if (!held.store.exists) throw noSuchRelease(session);
      const revision = chooseRevision(held.store.record, session.run.options.revision);
      noteDigests(session, revision);
      return storyOf(held, await restore(session, held, revision, null));
    });
  } catch (error) {
    throw isHomeless(error) ? noSuchRelease(session) : error;
  }
}

/** Goes on from a failed deploy to the last good revision. The run has failed whatever comes of it. */
export async function rollBackAfter(story: Story, held: Held, failed: Deployed): Promise<Story> {
  const { session } = failed.plan.planning;
  if (failed.reached === 'nothing') return story;
  const good = lastGoodRevision(held.store.record);
  const obstacle = good && obstacleToRollback(held, failed, good);
  if (good === undefined || obstacle !== undefined) {
    session.warn(`There was no rollback: ${obstacle ?? 'the release has no good revision'}.`);
    return story;
  }
  session.enter('rollback');
  const { revision } = good;
  try {
    const restored = storyOf(held, await restore(session, held, good, failed));
    const { objects = [], problems = [] } = restored;
    const succeeded = problems.length === 0;
    return {
      ...story,
      result: succeeded ? 'rolled-back' : 'failed',
      changed: Boolean(story.changed) || restored.changed,
      revision: restored.revision,
      rollback: { revision, succeeded, objects, problems },
    };
  } catch (error) {
    return { ...story, rollback: { revision, succeeded: false, objects: [], problems: problemsOf(error) } };
  }
}

export function noSuchRelease({ name }: Session): Failure {
  return new Failure({
    message: `The namespace ${name.namespace} holds no deployed release called ${name.release}.`,
    advice: 'Check `release`, `namespace` and the cluster, or deploy it first.',
  });
}

function obstacleToRollback(held: Held, { plan, reached }: Deployed, good: Revision): string | undefined {
  if (held.isInterrupted()) return 'the run was interrupted';
  if (reached === 'prune') return 'the new revision is in place, and only the tidying up after it failed';
  const isSame = good.contentDigest === plan.digests.contentDigest && plan.planning.record.intent === null;
  return isSame ? 'the last good revision has these very manifests' : undefined;
}

/** After a `failed` deploy it always waits for health, and prunes with more care than one that was asked for. */
function restore(
  session: Session,
  held: Held,
  revision: Revision,
  failed: Deployed | null,
): Promise<Deployed> {
  return held.inTime(async (client) => {
    const { record } = held.store;
    const [discovery, input] = await Promise.all([
      discover(client),
      inputOfRevision(session, client, record, revision),
    ]);
    const prunable = failed ? disposable(failed.tally, input.rendered.manifests) : undefined;
    session.enter('plan');
    const plan = await makePlan({
      session,
      client,
      discovery,
      record,
      purpose: 'rollback',
      prunable,
      ...input,
    });
    const { problems } = plan;
    if (problems.length > 0) return { plan, tally: new Tally(plan, 'not-run'), problems, reached: 'nothing' };
    const { commit, pullRequest, contentDigest } = revision;
    const provenance = { commit, pullRequest, restores: revision.revision, ignoreFields: input.ignoreFields };
    const wait = failed !== null || session.run.options.wait;
    return deploy({ ...plan, digests: { ...plan.digests, contentDigest } }, held, provenance, wait);
  });
}

import { discover } from '../kube/discovery.ts';
import { keyOf } from '../model/object.ts';
import { Failure, problemsOf } from '../model/problem.ts';
import { objectReports } from './account/object-report.ts';
import { deploy, type Deployed } from './apply/deploy.ts';
import { Tally } from './apply/tally.ts';
import { holding, type Held } from './held.ts';
import { isHomeless } from './home.ts';
import { inputOfRevision, noteDigests } from './input.ts';
import { DAEMON_SET, DEPLOYMENT, isKind, podSpecOf, ROLLOUT } from './kinds.ts';
import { makePlan } from './plan/make-plan.ts';
import type { Plan } from './plan/plan.ts';
import { podReferences } from './pod-references.ts';
import type { Revision } from './release/record.ts';
import { chooseRevision, currentRevision, lastGoodRevision } from './release/revisions.ts';
import type { Session, Story } from './session.ts';

/** What holds no data of its own, so that an automatic rollback may delete it if the failed run created it. */
const STATELESS = [
  DEPLOYMENT,
  DAEMON_SET,
  ROLLOUT,
  'ReplicaSet.apps',
  'CronJob.batch',
  'ConfigMap',
  'Secret',
  'Service',
  'Ingress.networking.k8s.io',
  'HorizontalPodAutoscaler.autoscaling',
  'PodDisruptionBudget.policy',
];

/** Restores a stored revision. It reads no manifests. */
export async function rollback(session: Session): Promise<Story> {
  const { options } = session.run;
  try {
    return await holding(session, async (held) => {
      const revision = chooseRevision(held.store.record, options.revision);
      noteDigests(session, revision);
      return storyOf(session, held, await restore(session, held, revision, { wait: options.wait }));
    });
  } catch (error) {
    throw isHomeless(error) ? noSuchRelease(session) : error;
  }
}

/** Goes on from a failed deploy to the last good revision. The run has failed whatever comes of it. */
export async function rollBackAfter(
  story: Story,
  held: Held,
  plan: Plan,
  { reached, tally }: Deployed,
): Promise<Story> {
  const { session } = plan.planning;
  const good = lastGoodRevision(held.store.record);
  if (reached === 'nothing') return story;
  const obstacle = obstacleToRollback(held, plan, reached, good);
  if (good === undefined || obstacle !== undefined) {
    session.warn(`There was no rollback: ${obstacle ?? 'the release has no good revision'}.`);
    return story;
  }
  session.enter('rollback');
  const { revision } = good;
  try {
    const restored = await restore(session, held, good, { wait: true, prunable: createdAndStateless(tally) });
    const { objects = [], problems = [], changed, revision: running } = storyOf(session, held, restored);
    const succeeded = problems.length === 0;
    return {
      ...story,
      result: succeeded ? 'rolled-back' : 'failed',
      changed: Boolean(story.changed) || changed,
      revision: running,
      rollback: { revision, succeeded, objects, problems },
    };
  } catch (error) {
    return { ...story, rollback: { revision, succeeded: false, objects: [], problems: problemsOf(error) } };
  }
}

export function storyOf(session: Session, { store }: Held, { tally, problems, applied }: Deployed): Story {
  return {
    result: problems.length > 0 ? 'failed' : applied ? 'applied' : 'unchanged',
    changed: tally.anyWritten,
    revision: currentRevision(store.record)?.revision ?? null,
    problems,
    objects: objectReports(session, tally),
  };
}

export function noSuchRelease({ name }: Session): Failure {
  return new Failure({
    message: `The namespace ${name.namespace} holds no deployed release called ${name.release}.`,
    advice: 'Check `release`, `namespace` and the cluster, or deploy it first.',
  });
}

function restore(
  session: Session,
  held: Held,
  revision: Revision,
  { wait, prunable }: { wait: boolean; prunable?: Set<string> },
): Promise<Deployed> {
  return held.inTime(async (client) => {
    const { record } = held.store;
    const [discovery, input] = await Promise.all([
      discover(client),
      inputOfRevision(session, client, record, revision),
    ]);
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
    if (problems.length > 0)
      return { tally: new Tally(plan, 'not-run'), problems, reached: 'nothing', applied: false };
    const { commit, pullRequest, contentDigest } = revision;
    const provenance = { commit, pullRequest, restores: revision.revision, ignoreFields: input.ignoreFields };
    return deploy({ ...plan, digests: { ...plan.digests, contentDigest } }, held, provenance, wait);
  });
}

function obstacleToRollback(
  held: Held,
  plan: Plan,
  reached: Deployed['reached'],
  good: Revision | undefined,
): string | undefined {
  if (held.isInterrupted()) return 'the run was interrupted';
  if (reached === 'prune') return 'the new revision is in place, and only the tidying up after it failed';
  const isSame = good?.contentDigest === plan.digests.contentDigest && plan.planning.record.intent === null;
  return isSame ? 'the last good revision has these very manifests' : undefined;
}

/** Configuration that a surviving new workload, such as a StatefulSet, refers to is spared with it. */
function createdAndStateless({ steps }: Tally): Set<string> {
  const created = steps
    .filter(({ shown, attempted }) => shown.action === 'create' && attempted)
    .map(({ shown }) => shown);
  const keys = new Set(created.filter(({ ref }) => isKind(ref, ...STATELESS)).map(({ key }) => key));
  for (const { ref, body } of created.filter((step) => !isKind(step.ref, ...STATELESS, 'Job.batch'))) {
    for (const { kind, name } of podReferences(podSpecOf(body)))
      keys.delete(keyOf({ ...ref, apiVersion: 'v1', kind, name }));
  }
  return keys;
}

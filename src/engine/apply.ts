import type { KubeClient } from '../kube/client.ts';
import { discover } from '../kube/discovery.ts';
import { problemsOf } from '../model/problem.ts';
import type { Refusal, Run } from '../model/run.ts';
import { deploy, storyOf, trySaving, type Deployed } from './apply/deploy.ts';
import { creditNewHome, holdingAtHome } from './apply/move-in.ts';
import { planProposal, prepare, reasonToStop, type Confinement, type Proposal } from './apply/proposal.ts';
import type { Held } from './held.ts';
import type { Plan } from './plan/plan.ts';
import type { ReleaseRecord } from './release/record.ts';
import { rollBackAfter } from './rollback.ts';
import type { Session, Story } from './session.ts';

/** Deploys the manifests: lock, plan, write, wait, prune, record, and on failure perhaps roll back. */
export async function apply(session: Session, confinement?: Confinement): Promise<Story> {
  const proposal = await prepare(session, confinement);
  return holdingAtHome(proposal, async (held) => {
    const outOfOrder = await checkOrder(session.run, held.store.record);
    if (outOfOrder) return outOfOrder;

    const outcome = await held.inTime((client) => planAndDeploy(proposal, held, client));
    if ('result' in outcome) return outcome;

    creditNewHome(proposal, outcome.tally);
    const story = storyOf(held, outcome);
    const rollsBack = story.result === 'failed' && session.run.options.rollbackOnFailure;
    return rollsBack ? rollBackAfter(story, held, outcome) : story;
  });
}

async function checkOrder({ gate, origin }: Run, { commit }: ReleaseRecord): Promise<Refusal | null> {
  return gate && commit !== null && commit !== origin.commit ? gate.checkOrder(commit) : null;
}

/** Resolves to a story if the run stops before its first write. */
async function planAndDeploy(proposal: Proposal, held: Held, client: KubeClient): Promise<Deployed | Story> {
  const { session } = proposal;
  const { gate, origin, options } = session.run;
  const { commit, pullRequest } = origin;
  const record = gate && commit !== null ? { ...held.store.record, commit } : held.store.record;
  // Even a commit that cannot be deployed supersedes those before it.
  const failEarly = async (story: Story) => {
    if (record.commit !== held.store.record.commit) await trySaving(session, held, record);
    return story;
  };

  let plan: Plan;
  try {
    if (held.waited) proposal.discovery = await discover(client);
    plan = await planProposal(proposal, client, record);
  } catch (error) {
    return failEarly({ result: 'failed', problems: problemsOf(error) });
  }
  const stop = await reasonToStop(plan);
  if (stop) return stop.result === 'failed' ? failEarly(stop) : stop;

  const provenance = { commit, pullRequest, restores: null, ignoreFields: options.ignoreFields };
  return deploy(plan, held, provenance, options.wait);
}

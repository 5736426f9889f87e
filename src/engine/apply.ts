import type { KubeClient } from '../kube/client.ts';
import { discover, type Discovery } from '../kube/discovery.ts';
import { fieldManager } from '../model/names.ts';
import { keyOf, type KubeObject } from '../model/object.ts';
import { Failure, type Problem } from '../model/problem.ts';
import { isChange } from '../model/report.ts';
import { objectReports } from './account/object-report.ts';
import { deploy } from './apply/deploy.ts';
import { Tally } from './apply/tally.ts';
import { holding, type Held } from './held.ts';
import { awaitHomeGone, createHome, isHomeless, readHome } from './home.ts';
import { Input } from './input.ts';
import { namespaceRef } from './kinds.ts';
import { makePlan } from './plan/make-plan.ts';
import type { Plan, Step } from './plan/plan.ts';
import { newRecord, type ReleaseRecord } from './release/record.ts';
import { rollBackAfter, storyOf } from './rollback.ts';
import type { Session, Story } from './session.ts';
import { allOrEveryProblem } from './together.ts';

/** What a preview asks beyond an ordinary deploy. */
export interface Confinement {
  /** Marks the namespace, if this run creates it. */
  creator: string;
  /** Throws unless the release may be deployed into this namespace. */
  checkHome(home: KubeObject | null | undefined): void;
  problemsOf(plan: Plan): Problem[];
}

interface Deployment {
  session: Session;
  input: Input;
  discovery: Discovery;
  confinement: Confinement | undefined;
  /** Set once this run has seen to the namespace, with its step if this run created it from a manifest. */
  newHome?: { step: Step | undefined };
}

/** Deploys the manifests: lock, plan, write, wait, prune, record. */
export async function apply(session: Session, confinement?: Confinement): Promise<Story> {
  const input = new Input(session);
  const early = input.dependsOnCluster ? undefined : input.render();
  // A gated run advances the record's commit even if its manifests are broken, so it meets that failure later.
  const [discovery] = await allOrEveryProblem([
    session.within(discover),
    session.run.gate ? early?.catch(() => undefined) : early,
  ]);
  const deployment: Deployment = { session, input, discovery, confinement };
  for (;;) {
    if (confinement) confinement.checkHome(await session.within((client) => readHome(client, session.name)));
    try {
      return await holding(session, (held) => underLock(deployment, held));
    } catch (error) {
      if (!isHomeless(error)) throw error;
      const stop = await session.within((client) => provideHome(deployment, client, error));
      if (stop) return stop;
    }
  }
}

/** The lock lives in the namespace. So that a bad manifest leaves not even that behind, a plan comes first. */
async function provideHome(
  deployment: Deployment,
  client: KubeClient,
  refusal: unknown,
): Promise<Story | undefined> {
  const { session, confinement } = deployment;
  const home = await readHome(client, session.name);
  if (home === undefined) throw refusal;
  if (home !== null)
    return home.metadata.deletionTimestamp
      ? awaitHomeGone(session, client, home).then(() => undefined)
      : undefined;
  deployment.newHome = { step: undefined };
  const plan = await planDeploy(deployment, client, newRecord());
  const stop = await reasonToStop(session, plan);
  if (stop) return stop;
  const step = plan.steps.find(({ key }) => key === keyOf(namespaceRef(session.name.namespace)));
  const created = await createHome(
    client,
    session.name,
    confinement?.creator ?? fieldManager(session.name),
    step?.body,
  );
  if (created) deployment.newHome = { step };
  return undefined;
}

async function underLock(deployment: Deployment, held: Held): Promise<Story> {
  const { session } = deployment;
  const { gate, origin, options } = session.run;
  const { store } = held;
  const commit = gate && origin.commit !== null ? origin.commit : store.record.commit;
  if (gate && store.record.commit !== null && store.record.commit !== commit) {
    const refusal = await gate.checkOrder(store.record.commit);
    if (refusal) return refusal;
  }
  const advanceCommit = async () => {
    if (store.record.commit !== commit)
      await held.inClosing((client) => store.save(client, { ...store.record, commit }));
  };
  const outcome = await held.inTime(async (client) => {
    if (held.waited) deployment.discovery = await discover(client);
    const plan = await planDeploy(deployment, client, { ...store.record, commit }).catch(
      async (error: unknown) => {
        if (error instanceof Failure && !held.isInterrupted()) await advanceCommit();
        throw error;
      },
    );
    const stop = await reasonToStop(session, plan);
    if (stop?.result === 'failed') await advanceCommit();
    if (stop) return stop;
    const provenance = {
      commit: origin.commit,
      pullRequest: origin.pullRequest,
      restores: null,
      ignoreFields: options.ignoreFields,
    };
    return { plan, deployed: await deploy(plan, held, provenance, options.wait) };
  });
  if ('result' in outcome) return outcome;
  const { plan, deployed } = outcome;
  const home = deployment.newHome?.step;
  const track = home && deployed.tally.of(home.key);
  if (track) Object.assign(track, { shown: home, written: true, outcome: 'done' });
  const story = { ...storyOf(session, held, deployed), causes: plan.causes };
  if (track && story.result === 'unchanged') story.result = 'applied';
  return story.result === 'failed' && options.rollbackOnFailure
    ? rollBackAfter(story, held, plan, deployed)
    : story;
}

async function planDeploy(
  { session, input, discovery, confinement, newHome }: Deployment,
  client: KubeClient,
  record: ReleaseRecord,
): Promise<Plan> {
  const rendered = await input.render(client);
  const { ignoreFields } = session.run.options;
  session.enter('plan');
  const plan = await makePlan({
    session,
    client,
    discovery,
    record,
    purpose: 'apply',
    rendered,
    ignoreFields,
    homeIsNew: newHome !== undefined,
  });
  return { ...plan, problems: [...(confinement?.problemsOf(plan) ?? []), ...plan.problems] };
}

/** A plan with problems stops the run, and so does one that the gate finds unreviewed. */
async function reasonToStop(session: Session, plan: Plan): Promise<Story | undefined> {
  const { gate } = session.run;
  if (plan.problems.length === 0 && gate === undefined) return undefined;
  const { causes, problems, planning } = plan;
  const objects = objectReports(session, new Tally(plan, 'not-run'));
  if (gate === undefined || problems.length > 0) return { result: 'failed', causes, problems, objects };
  const { check, refusal } = await gate.checkPlan(
    objects.filter(isChange),
    planning.record.observed?.commit ?? null,
  );
  session.facts.planCheck = check;
  return refusal ? { ...refusal, causes, objects } : undefined;
}

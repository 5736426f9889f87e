import type { KubeClient } from '../../kube/client.ts';
import { discover, type Discovery } from '../../kube/discovery.ts';
import type { KubeObject } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';
import { isChange } from '../../model/report.ts';
import { objectReports } from '../account/object-report.ts';
import { Input } from '../input.ts';
import { makePlan } from '../plan/make-plan.ts';
import type { Plan, Step } from '../plan/plan.ts';
import type { ReleaseRecord } from '../release/record.ts';
import type { Session, Story } from '../session.ts';
import { allOrEveryProblem } from '../together.ts';
import { Tally } from './tally.ts';

/** What a preview asks beyond an ordinary deploy. */
export interface Confinement {
  /** Marks the namespace, if this run creates it. */
  creator: string;
  /** Throws unless the release may be deployed into this namespace. */
  checkHome(home: KubeObject | null | undefined): void;
  problemsOf(plan: Plan): Problem[];
}

/** What a run is asked to deploy. It is planned afresh whenever the cluster may have moved. */
export interface Proposal {
  session: Session;
  input: Input;
  discovery: Discovery;
  confinement: Confinement | undefined;
  /** Set once the namespace was found missing, with its step if this run then created it from a manifest. */
  newHome?: { step: Step | undefined };
}

/** Does all that needs no lock. */
export async function prepare(session: Session, confinement: Confinement | undefined): Promise<Proposal> {
  const input = new Input(session);
  const rendering = input.dependsOnCluster ? undefined : input.render();
  // A gated run advances the record's commit even if its manifests are broken, so it meets that failure later.
  const [discovery] = await allOrEveryProblem([
    session.within(discover),
    session.run.gate ? rendering?.catch(() => undefined) : rendering,
  ]);
  return { session, input, discovery, confinement };
}

export async function planProposal(
  { session, input, discovery, confinement, newHome }: Proposal,
  client: KubeClient,
  record: ReleaseRecord,
): Promise<Plan> {
  const rendered = await input.render(client);
  session.enter('plan');
  const plan = await makePlan({
    session,
    client,
    discovery,
    record,
    purpose: 'apply',
    rendered,
    ignoreFields: session.run.options.ignoreFields,
    homeIsNew: newHome !== undefined,
  });
  return { ...plan, problems: [...(confinement?.problemsOf(plan) ?? []), ...plan.problems] };
}

/** A plan with problems stops the run, and so does one that the gate finds unreviewed. */
export async function reasonToStop(plan: Plan): Promise<Story | undefined> {
  const { causes, problems, planning } = plan;
  const { session, record } = planning;
  const { gate } = session.run;
  const reports = () => objectReports(session, new Tally(plan, 'not-run'));
  if (problems.length > 0) return { result: 'failed', causes, problems, objects: reports() };
  if (gate === undefined) return undefined;
  const objects = reports();
  const { check, refusal } = await gate.checkPlan(objects.filter(isChange), record.observed?.commit ?? null);
  session.facts.planCheck = check;
  return refusal ? { ...refusal, causes, objects } : undefined;
}

import { discover } from '../kube/discovery.ts';
import { isChange } from '../model/report.ts';
import { objectReports } from './account/object-report.ts';
import { Tally } from './apply/tally.ts';
import { noteRecord } from './held.ts';
import { readHome } from './home.ts';
import { Input } from './input.ts';
import { makePlan } from './plan/make-plan.ts';
import { decisionsOf } from './plan/plan.ts';
import { RecordStore } from './release/store.ts';
import type { Session, Story } from './session.ts';
import { allOrEveryProblem } from './together.ts';

/** Says what a deploy would do. It takes no lock and writes nothing. */
export async function plan(session: Session): Promise<Story> {
  const { name, run } = session;
  const input = new Input(session);
  const [[discovery, store, home], rendered] = await allOrEveryProblem([
    session.within((client) =>
      Promise.all([discover(client), RecordStore.open(client, name), readHome(client, name)]),
    ),
    input.dependsOnCluster ? session.within((client) => input.render(client)) : input.render(),
  ]);
  noteRecord(session, store);
  if (home?.metadata.deletionTimestamp !== undefined) {
    session.warn(
      `The namespace ${name.namespace} is being deleted. A deploy waits for that, and creates everything anew.`,
    );
  }
  session.enter('plan');
  const made = await session.within((client) =>
    makePlan({
      session,
      client,
      discovery,
      record: store.record,
      purpose: 'plan',
      rendered,
      ignoreFields: run.options.ignoreFields,
      homeIsNew: home === null || home?.metadata.deletionTimestamp !== undefined,
    }),
  );
  return {
    result: made.problems.length > 0 ? 'failed' : 'planned',
    changed: decisionsOf(made).some(isChange),
    causes: made.causes,
    problems: made.problems,
    objects: objectReports(session, new Tally(made, 'planned')),
  };
}

import { discover } from '../kube/discovery.ts';
import { isChange } from '../model/report.ts';
import { authorsOfDrift } from './account/authors.ts';
import { objectReports } from './account/object-report.ts';
import { Tally } from './apply/tally.ts';
import { noteRecord } from './held.ts';
import { inputOfRevision, noteDigests } from './input.ts';
import { makePlan } from './plan/make-plan.ts';
import type { Step } from './plan/plan.ts';
import { currentRevision } from './release/revisions.ts';
import { RecordStore } from './release/store.ts';
import { noSuchRelease } from './rollback.ts';
import type { Session, Story } from './session.ts';

/** Compares the cluster with the revision that was last deployed. It takes no lock and writes nothing. */
export function drift(session: Session): Promise<Story> {
  return session.within(async (client) => {
    const [discovery, store] = await Promise.all([discover(client), RecordStore.open(client, session.name)]);
    const { record } = store;
    const revision = currentRevision(record);
    if (revision === undefined) throw noSuchRelease(session);
    noteRecord(session, store);
    noteDigests(session, revision);
    if (record.intent !== null) {
      session.warn(
        `A run that began at ${record.intent.since} has not succeeded. What it changed or deleted shows as drift.`,
      );
    }
    session.enter('plan');
    const input = await inputOfRevision(session, client, record, revision);
    const plan = await makePlan({ session, client, discovery, record, purpose: 'drift', ...input });
    const steps = plan.steps.map((step) => (hasDrifted(step) ? asDrift(session, step) : step));
    const changed = steps.some(hasDrifted);
    const verdict = changed ? 'drifted' : 'unchanged';
    return {
      result: plan.problems.length > 0 ? 'failed' : verdict,
      changed,
      causes: changed ? ['drift'] : [],
      problems: plan.problems,
      objects: objectReports(session, new Tally({ ...plan, steps }, 'planned')),
    };
  });
}

/** Of an object that could not be checked, nothing is known: not even whether it exists. */
function hasDrifted(step: Step): boolean {
  return isChange(step) && step.problems.length === 0;
}

/** Says what happened to the object, in place of what a deploy would do about it. */
function asDrift({ name }: Session, step: Step): Step {
  const caveats = step.notes.filter((note) => step.action === 'update' && note.startsWith('unverified'));
  return { ...step, hazards: [], notes: [...authorsOfDrift(step, name), ...caveats] };
}

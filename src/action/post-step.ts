import { freeAbandonedLock } from '../engine/unlock.ts';
import { Failure, messageOf } from '../model/problem.ts';
import { savedDebts } from './debts.ts';
import { JobLog } from './job-log.ts';
import { failureReport } from './own-report.ts';
import { Results, storedReport } from './results.ts';
import { openSession, type Host } from './session.ts';

/** Does what a main step that was killed, or ran out of time, left undone. It never changes the job's result. */
export async function runPostStep(host: Host): Promise<void> {
  const debts = savedDebts(host.env);
  if (debts === null || !(debts.lock || debts.github || debts.summary)) return;
  const log = new JobLog(host.workspace);
  const session = openSession(host, { id: debts.originId, resumed: true });
  const warn = (warning: string) => log.warn([session.run.redactor.text(warning)]);

  if (debts.lock) {
    const { run, namespace } = session;
    await freeAbandonedLock({ ...run, options: { ...run.options, namespace } }).catch((error: unknown) =>
      warn(`The lock could not be freed, and expires by itself within seconds. ${messageOf(error)}`),
    );
  }

  const killed = new Failure({
    message: 'The run was stopped before it could report.',
    advice: 'Run it again: the next run finishes whatever this one began.',
  });
  const stored = debts.reportFile === null ? null : storedReport(debts.reportFile);
  // The engine did answer, so to speak of a stopped run now could turn a good deploy red.
  if (stored === null && debts.reportFile !== null) return;
  const report = stored ?? failureReport(session, killed, { mayHaveWritten: debts.lock });
  if (debts.summary) new Results(host.env, warn).summarize(report, session.page);
  if (debts.github) (await session.publisher?.finish(report, debts))?.warnings.forEach(warn);
}

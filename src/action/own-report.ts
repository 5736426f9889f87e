import { redactStory } from '../engine/account/redact.ts';
import type { Story } from '../engine/session.ts';
import { problemsOf } from '../model/problem.ts';
import { newReport, type Report } from '../model/report.ts';
import type { Session } from './session.ts';

/** The report of a run that the engine did not get to tell. */
export function ownReport({ task, run, namespace }: Session, story: Story): Report {
  return newReport({
    ...redactStory({ run }, story),
    mode: task.mode,
    release: run.options.release,
    namespace,
  });
}

export function failureReport(session: Session, error: unknown, { mayHaveWritten = false } = {}): Report {
  return ownReport(session, { result: 'failed', problems: problemsOf(error), changed: mayHaveWritten });
}

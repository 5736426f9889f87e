import { problemsOf, type Problem } from '../model/problem.ts';
import { newReport, type Report } from '../model/report.ts';
import type { Session } from './session.ts';

type Fields = Pick<Report, 'result'> & Partial<Omit<Report, 'error'>>;

/** The report of a run that the engine did not get to tell. */
export function ownReport({ task, run, namespace }: Session, fields: Fields): Report {
  const hide = (text: string) => run.redactor.text(text);
  const { reason = null, warnings = [], problems = [] } = fields;
  return newReport({
    mode: task.mode,
    release: run.options.release,
    namespace,
    ...fields,
    reason: reason && hide(reason),
    warnings: warnings.map(hide),
    problems: problems.map((problem) => redactProblem(problem, hide)),
  });
}

export function failureReport(session: Session, error: unknown, { mayHaveWritten = false } = {}): Report {
  return ownReport(session, { result: 'failed', problems: problemsOf(error), changed: mayHaveWritten });
}

function redactProblem(problem: Problem, hide: (text: string) => string): Problem {
  const inStrings = (_key: string, value: unknown) => (typeof value === 'string' ? hide(value) : value);
  return JSON.parse(JSON.stringify(problem, inStrings)) as Problem;
}

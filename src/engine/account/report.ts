import { problemsOf } from '../../model/problem.ts';
import { newReport, type Mode, type Report } from '../../model/report.ts';
import type { Run } from '../../model/run.ts';
import { Session, type Story } from '../session.ts';
import { redactStory } from './redact.ts';

/** Runs a mode in a session of its own, and turns whatever comes of it into a redacted report. */
export async function reportOf(
  mode: Mode,
  run: Run,
  tell: (session: Session) => Promise<Story>,
): Promise<Report> {
  const started = performance.now();
  const session = new Session(run);
  let story: Story;
  try {
    story = await tell(session);
  } catch (error) {
    story = { result: 'failed', problems: problemsOf(error) };
  }
  await session.close();
  const whole = { ...session.facts, ...story, warnings: [...session.warnings] };
  const durationMs = Math.round(performance.now() - started);
  return newReport({ ...redactStory(session, whole), mode, ...session.name, durationMs });
}

import type { Mode, Report } from '../model/report.ts';
import type { Run } from '../model/run.ts';
import { reportOf } from './account/report.ts';
import { apply } from './apply.ts';
import { destroy } from './destroy.ts';
import { drift } from './drift.ts';
import { plan } from './plan.ts';
import { preview } from './preview.ts';
import { rollback } from './rollback.ts';

const STORIES = { plan, apply, drift, rollback, destroy };

/** Runs one mode to its end. It never rejects: whatever goes wrong is in the report, which is redacted. */
export function execute(mode: Mode, run: Run): Promise<Report> {
  return mode === 'preview' ? preview(run) : reportOf(mode, run, STORIES[mode]);
}

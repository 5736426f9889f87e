import type { Report } from '../model/report.ts';
import type { Environment } from '../model/run.ts';

export const DEBTS_STATE = 'debts';

/** What the main step has yet to do. If it dies, the post step does it. */
export interface Debts {
  /** The lock, if it was taken, is held under this. */
  originId: string;
  /** Null until the engine has answered. It is kept here too, since the report's file may be lost. */
  gist: Pick<Report, 'result' | 'changed' | 'revision' | 'digest' | 'durationMs' | 'lastGoodCommit'> | null;
  reportFile: string | null;
  interrupted: boolean;
  lock: boolean;
  github: boolean;
  summary: boolean;
}

export function gistOf({
  result,
  changed,
  revision,
  digest,
  durationMs,
  lastGoodCommit,
}: Report): Debts['gist'] {
  return { result, changed, revision, digest, durationMs, lastGoodCommit };
}

/** Null if the main step ended before it could owe anything. */
export function savedDebts(env: Environment): Debts | null {
  const saved = env[`STATE_${DEBTS_STATE}`];
  return saved ? (JSON.parse(saved) as Debts) : null;
}

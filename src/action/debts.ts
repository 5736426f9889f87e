import { saveState } from '@actions/core';
import type { Environment } from '../model/run.ts';

const STATE = 'debts';

/** What the main step has yet to do. If it dies, the post step does it. */
export interface Debts {
  /** The lock, if it was taken, is held under this. */
  originId: string;
  /** Null until the engine has answered. */
  reportFile: string | null;
  interrupted: boolean;
  lock: boolean;
  github: boolean;
  summary: boolean;
}

export function saveDebts(debts: Debts): void {
  saveState(STATE, JSON.stringify(debts));
}

/** Null if the main step ended before it could owe anything. */
export function savedDebts(env: Environment): Debts | null {
  const saved = env[`STATE_${STATE}`];
  return saved ? (JSON.parse(saved) as Debts) : null;
}

import { jest } from '@jest/globals';

/** Not a whole number of seconds, so that no other timer has this length. */
const TIMEOUT_MS = 100_500;

interface ManualTimeout {
  /** The value for the `timeout` option. */
  timeout: string;
  /** Fires the timer of every deadline that has begun. */
  expire: () => void;
  /** How many deadlines of the full length have begun since the last `expire`. */
  begun: () => number;
}

/** Lets a run time out on an event, however long it takes to get there. For one test of a file at a time. */
export async function withManualTimeout(test: (clock: ManualTimeout) => Promise<void>): Promise<void> {
  const timers = jest.spyOn(globalThis, 'setTimeout');
  const deadlines = () => timers.mock.calls.filter(([, milliseconds]) => milliseconds === TIMEOUT_MS);
  function expire() {
    const due = deadlines();
    timers.mockClear();
    for (const [fire] of due) fire();
  }
  try {
    await test({ timeout: `${TIMEOUT_MS / 1000}s`, expire, begun: () => deadlines().length });
  } finally {
    timers.mockRestore();
  }
}

import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 5000;

/** How long to pause before retry number `retry`, counted from 1. Jitter keeps parallel requests apart. */
export function backoffMs(retry: number, retryAfterMs = 0, random = Math.random): number {
  const ceiling = Math.min(FIRST_PAUSE_MS * 2 ** (retry - 1), LONGEST_PAUSE_MS);
  return retryAfterMs + ceiling * (0.5 + random() / 2);
}

/** Rejects with the signal's own reason, which says whether the run timed out or was cancelled. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  try {
    await delay(milliseconds, undefined, { signal });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  }
}

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 5000;

/** How long to pause before retry number `retry`, counted from 1. Jitter keeps parallel requests apart. */
export function backoffMs(retry: number, retryAfterMs = 0, random = Math.random): number {
  const ceiling = Math.min(FIRST_PAUSE_MS * 2 ** (retry - 1), LONGEST_PAUSE_MS);
  return retryAfterMs + ceiling * (0.5 + random() / 2);
}

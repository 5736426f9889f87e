/** How long Landfall bears with GitHub. All times are in milliseconds. */
export interface Patience {
  /** For a merged commit to be linked to its pull request. */
  lookupMs: number;
  /** What one second of back-off or of `Retry-After` lasts. */
  secondMs: number;
  /** For the answer to one request. */
  requestMs: number;
}

export const PATIENCE: Patience = { lookupMs: 30_000, secondMs: 1000, requestMs: 30_000 };

/** Stops waiting for `work` when `signal` fires, and rejects with the signal's reason. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  let stop = () => {};
  const aborted = new Promise<never>((_resolve, reject) => {
    stop = () => reject(signal.reason as Error);
  });
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);
  try {
    return await Promise.race([work, aborted]);
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

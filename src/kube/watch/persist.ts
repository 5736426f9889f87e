import { pause } from '../../model/abort.ts';
import { ApiError } from '../api-error.ts';
import { backoffMs } from '../backoff.ts';
import type { KubeClient } from '../client.ts';

/** The identity may not use the verb, or the kind does not have it. */
export function isDisallowed(error: unknown): boolean {
  return error instanceof ApiError && (error.isForbidden || error.status === 405);
}

export function pauseAfter(error: unknown, failures: number, signal: AbortSignal): Promise<void> {
  return pause(backoffMs(failures, error instanceof ApiError ? error.retryAfterMs : 0), signal);
}

/**
 * Repeats a read until it is answered, for as long as it can pass. Unlike the client's own retries, it tells
 * `onTrouble` of each failure, so that a wait can say afterwards what stood in its way.
 */
export async function persist<Answer>(
  client: KubeClient,
  read: (client: KubeClient) => Promise<Answer>,
  onTrouble: (error: unknown) => void,
): Promise<Answer> {
  const { signal } = client.scope;
  const impatient = client.with({ giveUpOn: () => true });
  for (let failures = 1; ; failures++) {
    try {
      return await read(impatient);
    } catch (error) {
      signal.throwIfAborted();
      onTrouble(error);
      if (!canPass(error)) throw error;
      await pauseAfter(error, failures, signal);
    }
  }
}

/** A new CRD's kind is a 404 for a moment, and the next page of a long list can expire. */
function canPass(error: unknown): boolean {
  return error instanceof ApiError && (error.isTransient || [404, 410].includes(error.status));
}

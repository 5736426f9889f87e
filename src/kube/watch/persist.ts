import { ApiError } from '../api-error.ts';
import { backoffMs, pause } from '../backoff.ts';
import type { KubeClient } from '../client.ts';

export function isForbidden(error: unknown): error is ApiError {
  return error instanceof ApiError && error.isForbidden;
}

export function pauseAfter(error: unknown, failures: number, signal: AbortSignal): Promise<void> {
  return pause(backoffMs(failures, error instanceof ApiError ? error.retryAfterMs : 0), signal);
}

/**
 * Repeats a read until it is answered, and rejects only when it is forbidden or the signal aborts. A wait
 * has nothing better to do, and `onTrouble` lets it say afterwards what stood in its way.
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
      if (isForbidden(error)) throw error;
      onTrouble(error);
      await pauseAfter(error, failures, signal);
    }
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Calls `check` until it neither throws nor returns `false` or `null`, and resolves to its answer.
 * `undefined` passes, so that a function of bare `expect`s works.
 */
export async function eventually<Answer>(
  check: () => Answer | Promise<Answer>,
  { timeoutMs = 90_000 } = {},
): Promise<Exclude<Answer, false | null>> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 20; ; pauseMs = Math.min(pauseMs * 1.5, 250)) {
    try {
      const answer = await check();
      if (answer !== false && answer !== null) return answer as Exclude<Answer, false | null>;
      throw new Error(`Still ${String(answer)} after ${timeoutMs} ms: ${check.toString()}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}

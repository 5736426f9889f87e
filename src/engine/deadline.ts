import { Failure } from '../model/problem.ts';

/** Runs `work` under a signal that aborts after `milliseconds`, or with the first of `parents` that does. */
export async function withDeadline<Result>(
  milliseconds: number,
  parents: AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const follow = () => controller.abort(parents.find((parent) => parent.aborted)?.reason);
  const timer = setTimeout(() => controller.abort(timedOut(milliseconds)), milliseconds);
  for (const parent of parents) parent.addEventListener('abort', follow);
  if (parents.some((parent) => parent.aborted)) follow();
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    // Where one of many parallel requests failed, this ends the others.
    controller.abort(new Failure({ message: 'The run has moved on.' }));
    for (const parent of parents) parent.removeEventListener('abort', follow);
  }
}

function timedOut(milliseconds: number): Failure {
  const duration = milliseconds % 60_000 === 0 ? `${milliseconds / 60_000}m` : `${milliseconds / 1000}s`;
  return new Failure({
    message: `Timed out after ${duration}.`,
    advice: 'If it only needs longer, raise `timeout`.',
  });
}

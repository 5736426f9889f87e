import { describeProblem, Failure, problemsOf } from '../model/problem.ts';

/** `Promise.all`, except that it lets all finish, and fails with what went wrong in each. */
export async function allOrEveryProblem<const Work extends readonly unknown[]>(
  work: Work,
): Promise<{ -readonly [Index in keyof Work]: Awaited<Work[Index]> }> {
  const settled = await Promise.allSettled(work);
  const problems = settled.flatMap((one) => (one.status === 'rejected' ? problemsOf(one.reason) : []));
  if (problems.length === 0) return Promise.all(work);
  throw new Failure([...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()]);
}

import type { GitHubClient } from './client.ts';
import { isNotFound } from './github-error.ts';

/** How a commit stands to an earlier one. `unknown`: GitHub lacks one of them, or they share no history. */
export type Relation = 'ahead' | 'behind' | 'identical' | 'diverged' | 'unknown';

export async function relationOf(client: GitHubClient, head: string, base: string): Promise<Relation> {
  return (await compare(client, `${base}...${head}`, { per_page: 1 }))?.status ?? 'unknown';
}

/**
 * The commits that led from `base` to `head` on the branch itself, newest first. Those that a merge brought
 * in from the side are left out. GitHub lists the newest 250, and `complete` says whether that was all.
 */
export async function mainline(
  client: GitHubClient,
  head: string,
  base: string,
): Promise<{ commits: string[]; complete: boolean }> {
  const comparison = await compare(client, `${base}...${head}`, {});
  const listed = comparison?.commits ?? [];
  const firstParents = new Map(listed.map(({ sha, parents }) => [sha, parents[0]?.sha ?? '']));
  const commits: string[] = [];
  for (let sha = head; firstParents.has(sha); sha = firstParents.get(sha) ?? '') commits.push(sha);
  return { commits, complete: listed.length >= (comparison?.total_commits ?? 0) };
}

async function compare(client: GitHubClient, basehead: string, paging: { per_page?: number }) {
  try {
    const { data } = await client.ask('contents: read', ({ rest }, repository) =>
      rest.repos.compareCommitsWithBasehead({ ...repository, basehead, ...paging }),
    );
    return data;
  } catch (error) {
    if (isNotFound(error)) return null;
    throw error;
  }
}

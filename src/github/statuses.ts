import { succeeded, type Report } from '../model/report.ts';
import type { GitHubClient } from './client.ts';

const LONGEST_DESCRIPTION = 140;

export interface Status {
  commit: string;
  context: string;
  state: 'pending' | Verdict;
  description: string;
  url: string;
}

export type Verdict = 'success' | 'failure' | 'error';

export async function postStatus(client: GitHubClient, status: Status): Promise<void> {
  const { commit: sha, context, state, description, url } = status;
  await client.ask('statuses: write', ({ rest }, repository) =>
    rest.repos.createCommitStatus({
      ...repository,
      sha,
      context,
      state,
      description: fitDescription(description),
      target_url: url,
    }),
  );
}

export function verdictOf({ result }: Report, interrupted: boolean): Verdict {
  if (succeeded(result)) return 'success';
  return interrupted ? 'error' : 'failure';
}

/** GitHub refuses a longer description, and one with a character of four bytes. */
export function fitDescription(text: string): string {
  const line = text
    .replace(/[\u{10000}-\u{10FFFF}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
  return line.length <= LONGEST_DESCRIPTION ? line : `${line.slice(0, LONGEST_DESCRIPTION - 1)}…`;
}

import type { Refusal } from '../model/run.ts';
import type { GitHubClient } from './client.ts';
import { shortSha } from './job.ts';
import { presentState } from './pull-requests.ts';
import { skipped, type Task } from './task.ts';

/** A late run must not bring back a preview that was deleted, or delete one that was reopened. */
export async function outdatedPreview(client: GitHubClient, task: Task): Promise<Refusal | null> {
  if (task.pullRequest === null) return null;
  const { open, head } = await presentState(client, task.pullRequest.number);
  const rule = '`mode: preview` follows the pull request as it is now.';
  if (task.closing) return open ? skipped(`This pull request has been reopened, and ${rule}`) : null;
  if (!open) return skipped(`This pull request has been closed, and ${rule}`);
  return head === task.commit ? null : skipped(`The later ${shortSha(head)} has been pushed, and ${rule}`);
}

import { getIDToken, setSecret } from '@actions/core';
import { previewNamespace } from '../engine/preview.ts';
import { GitHubClient } from '../github/client.ts';
import { Comments } from '../github/comments.ts';
import { Deployments } from '../github/deployments.ts';
import { DeployGate } from '../github/gate.ts';
import { readJob, type Job } from '../github/job.ts';
import { PATIENCE } from '../github/patience.ts';
import { Publisher } from '../github/publisher.ts';
import { MergedPullRequests } from '../github/pull-requests.ts';
import { targetOf } from '../github/target.ts';
import { chooseTask, type Task } from '../github/task.ts';
import { Redactor } from '../model/redactor.ts';
import type { Environment, Run } from '../model/run.ts';
import type { Detail } from '../report/detail.ts';
import type { Cancellation } from './cancellation.ts';
import { readInputs, withoutInputs } from './inputs.ts';
import type { SummaryPage } from './results.ts';

/** What an entry point takes from its process. */
export interface Host {
  env: Environment;
  workspace: string;
  cancellation: Cancellation;
}

/** One step's inputs and event, wired to the engine and to GitHub. The post step builds the same. */
export interface Session {
  job: Job;
  task: Task;
  /** The release's, or for a preview the pull request's own. */
  namespace: string;
  run: Run;
  detail: Detail;
  page: SummaryPage;
  client: GitHubClient;
  merged: MergedPullRequests;
  gate: DeployGate;
  /** Null where GitHub is told nothing but the job's own result. */
  publisher: Publisher | null;
}

export function openSession(host: Host, origin: { id: string; resumed: boolean }): Session {
  const options = readInputs(host.env);
  const job = readJob(host.env);
  const task = chooseTask(job, options);
  const redactor = new Redactor();
  for (const value of [...options.redact, options.githubToken ?? '']) redactor.hide(value);
  const run: Run = {
    options,
    env: withoutInputs(host.env),
    cwd: host.workspace,
    signal: host.cancellation.requested,
    onProgress: () => undefined,
    redactor,
    origin: {
      id: origin.id,
      actor: job.actor,
      commit: task.commit,
      pullRequest: task.pullRequest?.number ?? null,
      runUrl: job.runUrl,
    },
    onCredential: setSecret,
    ...(host.env.ACTIONS_ID_TOKEN_REQUEST_URL ? { idToken: getIDToken } : {}),
  };

  const transient = task.mode === 'preview';
  const namespace =
    transient && task.pullRequest !== null
      ? previewNamespace(options.namespace, task.pullRequest.number)
      : options.namespace;
  const target = targetOf(options, namespace);
  const environmentUrl = options.environmentUrl && redactor.text(options.environmentUrl);
  const page = { target, commit: task.commit, runUrl: job.runUrl, environmentUrl };

  const signal = host.cancellation.reportingOverdue;
  const client = new GitHubClient({ job, token: options.githubToken, patience: PATIENCE, signal });
  const shared = {
    task,
    client,
    merged: new MergedPullRequests(client, task),
    comments: new Comments(client, target),
  };
  const environment = transient ? target : (options.environment ?? target);
  const deployments = options.deployment
    ? new Deployments(client, { ...page, environment, transient, originId: origin.id }, origin.resumed)
    : null;
  const publishes = ['plan', 'apply', 'preview'].includes(task.mode) && task.refusal?.result !== 'skipped';
  const showsValues = options.comment === 'full' || (options.comment !== 'summary' && job.isPrivate);
  return {
    ...shared,
    job,
    namespace,
    run,
    detail: showsValues ? 'full' : 'summary',
    page,
    gate: new DeployGate({ ...shared, job, run }),
    publisher: publishes ? new Publisher({ ...shared, options, target, page, deployments }) : null,
  };
}

import type { Options } from '../model/options.ts';
import { describeProblem, problemsOf } from '../model/problem.ts';
import { isChange, type Report } from '../model/report.ts';
import { headline } from '../report/headline.ts';
import { renderMarkdown, renderRunning, type Page } from '../report/markdown.ts';
import type { GitHubClient } from './client.ts';
import { deservesComment, outcomeMayReplace, planMayWrite } from './comment-policy.ts';
import type { Comments } from './comments.ts';
import type { Deployments } from './deployments.ts';
import { GitHubError } from './github-error.ts';
import { MOST_DIGESTS, packDigests } from './plan-digests.ts';
import { presentState, type MergedPullRequests } from './pull-requests.ts';
import { postStatus, verdictOf, type Status, type Verdict } from './statuses.ts';
import type { Task } from './task.ts';

/** In a busy repository most of the pull requests since the last deploy never touched this target. */
const MOST_NEW_COMMENTS = 10;

export interface PublisherSettings {
  task: Task;
  options: Options;
  page: Omit<Page, 'surface' | 'maxBytes'> & { runUrl: string };
  client: GitHubClient;
  merged: MergedPullRequests;
  comments: Comments;
  /** Null unless `deployment` is on. */
  deployments: Deployments | null;
}

export interface Published {
  warnings: string[];
  /** Something was left unsaid that a later try may get through. */
  incomplete: boolean;
}

/** Tells GitHub how a plan, a deploy or a preview goes. Its trouble becomes warnings, and never a failure. */
export class Publisher {
  readonly #settings: PublisherSettings;
  readonly #warnings = new Set<string>();
  /** Early news is sent beside the deploy, not in its way, and is never overtaken by the outcome. */
  #earlyNews = Promise.resolve();
  #announced: 'no' | 'where a comment exists' | 'yes' = 'no';
  #incomplete = false;

  constructor(settings: PublisherSettings) {
    this.#settings = settings;
  }

  begin(): void {
    const doing = this.#settings.task.closing ? 'Removing the preview' : 'Deploying';
    this.#sendEarly(() => this.#status('pending', doing));
  }

  /** The run has work to do. Until it is `writing`, it may yet turn out unchanged, and starts no comment. */
  announce({ writing }: { writing: boolean }): void {
    const { task, options, page, merged, comments, deployments } = this.#settings;
    const [before, now] = [this.#announced, writing ? 'yes' : 'where a comment exists'] as const;
    if (task.closing || before === 'yes' || before === now) return;
    this.#announced = now;
    const pull = merged.own;
    if (pull !== null && options.comment !== 'off') {
      const render = (maxBytes: number) => renderRunning({ ...page, surface: 'comment', maxBytes });
      this.#sendEarly(() =>
        comments.revise(pull.number, (existing) =>
          existing === null && !writing
            ? null
            : { state: 'running', commit: task.commit, plan: existing?.plan ?? null, render },
        ),
      );
    }
    if (deployments !== null && before === 'no') {
      this.#sendEarly(() => deployments.mark('in_progress', 'Deploying'));
    }
  }

  async finish(report: Report, { interrupted }: { interrupted: boolean }): Promise<Published> {
    const { task, options } = this.#settings;
    const verdict = verdictOf(report, interrupted);
    const description = [headline(report), report.reason?.replaceAll('`', '')].filter(Boolean).join(': ');
    await this.#earlyNews;
    await this.#tolerating('The commit status was not set.', () => this.#status(verdict, description));
    if (task.mode !== 'plan') {
      await this.#tolerating('The GitHub deployment was not recorded.', () =>
        this.#closeDeployment(report, verdict),
      );
    }
    if (options.comment !== 'off' && task.mode !== 'plan') await this.#commentOutcome(report);
    // A plan is most often cancelled by a newer one, and has nothing to add to the last.
    else if (options.comment !== 'off' && !interrupted) await this.#commentPlan(report);
    return { warnings: [...this.#warnings], incomplete: this.#incomplete };
  }

  async #status(state: Status['state'], description: string): Promise<void> {
    const { task, page, client } = this.#settings;
    const context = `landfall/${task.mode === 'plan' ? 'plan' : 'deploy'}/${page.target}`;
    await postStatus(client, { commit: task.commit, context, state, description, url: page.runUrl });
  }

  async #closeDeployment(report: Report, verdict: Verdict): Promise<void> {
    const { task, deployments } = this.#settings;
    if (deployments === null) return;
    if (task.closing) {
      if (verdict === 'success') await deployments.retireOthers('The pull request was closed');
      return;
    }
    const refused = report.result === 'skipped' || report.result === 'blocked';
    if (refused && !deployments.started) return;
    await deployments.mark(verdict, headline(report));
    if (task.mode === 'preview' && verdict === 'success') await deployments.retireOthers('Replaced');
  }

  async #commentPlan(report: Report): Promise<void> {
    const { task, client, comments } = this.#settings;
    if (task.pullRequest === null) return;
    const { number } = task.pullRequest;
    const digests = report.objects.filter(isChange).flatMap(({ digest }) => digest ?? []);
    if (digests.length > MOST_DIGESTS) {
      this.#warnings.add(
        `A comment can vouch for ${MOST_DIGESTS} changes. The rest will count as unplanned.`,
      );
    }
    const plan = ['planned', 'unchanged'].includes(report.result) ? packDigests(digests) : null;
    await this.#tolerating(`The comment on #${number} was not written.`, () =>
      comments.revise(number, async (existing) => {
        if (existing === null && !deservesComment(report)) return null;
        if (!planMayWrite(task.commit, existing, await presentState(client, number))) return null;
        return { state: 'plan', commit: task.commit, plan, render: this.#renderer(report) };
      }),
    );
  }

  async #commentOutcome(report: Report): Promise<void> {
    const { task, merged } = this.#settings;
    const lookUp = 'The pull requests of this deploy could not be looked up.';
    await this.#tolerating(lookUp, () => merged.findOwn(0));
    const own = merged.own;
    // The event's own comes first, since a cancelled job may not live to tell the others.
    if (own !== null) await this.#commentOutcomeOn(own.number, report, true);
    if (task.mode !== 'apply' || report.result === 'skipped') return;
    await this.#tolerating(lookUp, async () => {
      const { pullRequests, complete } = await merged.since(report.lastGoodCommit);
      if (!complete) {
        this.#warnings.add(
          'There are too many commits since the last deploy to tell the oldest pull requests.',
        );
      }
      for (const [index, { number }] of pullRequests.entries()) {
        if (number !== own?.number) await this.#commentOutcomeOn(number, report, index < MOST_NEW_COMMENTS);
      }
    });
  }

  async #commentOutcomeOn(number: number, report: Report, mayStart: boolean): Promise<void> {
    const { task, comments } = this.#settings;
    await this.#tolerating(`The comment on #${number} was not written.`, () =>
      comments.revise(number, (existing) => {
        const wanted =
          existing === null
            ? mayStart && !task.closing && deservesComment(report)
            : outcomeMayReplace(report, task.commit, existing);
        const plan = existing?.plan ?? null;
        return wanted
          ? { state: report.result, commit: task.commit, plan, render: this.#renderer(report) }
          : null;
      }),
    );
  }

  #renderer(report: Report): (maxBytes: number) => string {
    return (maxBytes) => renderMarkdown(report, { ...this.#settings.page, surface: 'comment', maxBytes });
  }

  /** If this fails, the outcome goes to the same place, and warns if it fails too. */
  #sendEarly(send: () => Promise<void>): void {
    this.#earlyNews = this.#earlyNews.then(send).catch(() => undefined);
  }

  async #tolerating(consequence: string, send: () => Promise<unknown>): Promise<void> {
    try {
      await send();
    } catch (error) {
      const refused = error instanceof GitHubError && !error.passing;
      const readOnly = refused && error.status === 403 && this.#settings.task.outsider === 'a fork';
      const cause = readOnly
        ? "GitHub gives a fork's run a token that cannot write."
        : problemsOf(error).map(describeProblem).join(' ');
      this.#warnings.add(`${consequence} ${cause}`);
      this.#incomplete ||= !refused && this.#settings.options.githubToken !== null;
    }
  }
}

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { startCluster, type TestCluster } from '../__tests__/support/cluster.ts';
import type { WorkflowEvent } from '../__tests__/support/github/events.ts';
import type { Pull } from '../__tests__/support/github/repository.ts';
import { startStep } from '../__tests__/support/github/runner.ts';
import { startGitHub } from '../__tests__/support/github/server.ts';
import { PROJECT_ROOT } from '../__tests__/support/tools.ts';
import { workspace } from '../__tests__/support/workspace.ts';

/** An argument names another folder that holds `action.yml` and `dist/`. */
const action = resolve(process.argv[2] ?? PROJECT_ROOT);

// Everything that the demo writes is in here, and the control plane cannot outlive this process.
const scratch = mkdtempSync(join(tmpdir(), 'landfall-demo-'));
process.env.LANDFALL_TEST_FOLDER = scratch;
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

const checkout = workspace();
cpSync(join(PROJECT_ROOT, 'examples/shop'), checkout, { recursive: true });
const github = await startGitHub();
const { repository, events } = github;

function heading(text: string): void {
  console.log(`\n━━ ${text} ${'━'.repeat(Math.max(3, 96 - text.length))}\n`);
}

async function runAction(cluster: TestCluster, event: WorkflowEvent, expected: string): Promise<string> {
  const inputs = { release: 'shop', namespace: 'shop', manifests: 'k8s/', kubeconfig: cluster.kubeconfig };
  const { outputs, log, summary } = await startStep({ action, github, event, inputs, workspace: checkout })
    .finished;
  if (outputs.result !== expected) throw new Error(`The result should have been ${expected}:\n${log}`);
  console.log(
    `on: ${event.name} → result=${expected} changed=${outputs.changed} revision=${outputs.revision || '-'}\n`,
  );
  return summary;
}

function quote(title: string, markdown: string): void {
  const lines = markdown
    .replace(/^<!--.*\n/, '')
    .trimEnd()
    .split('\n');
  console.log([`┌ ${title}`, ...lines.map((line) => `│ ${line}`.trimEnd()), '└'].join('\n'));
}

/** Diffs stay folded, as on GitHub, unless they are the point. */
function showComments(pull: Pull, title: string, { unfold = false } = {}): void {
  const folded = /<details><summary><code>(.*)<\/code>(.*)<\/summary>[^]*?<\/details>\n/g;
  for (const body of repository.commentsOn(pull))
    quote(title, unfold ? body : body.replace(folded, '▸ $1$2'));
}

function edit(file: string, from: string, to: string): void {
  const path = join(checkout, 'k8s', file);
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
}

async function planAndMerge(
  cluster: TestCluster,
  story: string,
  { unfold = false } = {},
): Promise<WorkflowEvent> {
  const pull = repository.open();
  heading(`Pull request #${pull.number} ${story}`);
  await runAction(cluster, events.pullRequest(pull), 'planned');
  showComments(pull, `The comment on #${pull.number}`, { unfold });

  heading(`Pull request #${pull.number} is merged`);
  const push = events.push(repository.merge(pull));
  await runAction(cluster, push, 'applied');
  showComments(pull, 'The same comment, edited');
  return push;
}

console.log('Starting a Kubernetes control plane and a stand-in for GitHub, both on 127.0.0.1.');
const cluster = await startCluster();
try {
  await planAndMerge(cluster, 'adds the shop');

  edit('config.yaml', "FREE_SHIPPING_FROM: '50'", "FREE_SHIPPING_FROM: '35'");
  edit('secret.yaml', 'example-payment-key', 'rotated-payment-key');
  const push = await planAndMerge(cluster, 'changes a setting and rotates a key', { unfold: true });

  heading('The deploy is run again');
  quote('The job summary', await runAction(cluster, push, 'unchanged'));

  heading('In the cluster');
  console.log((await cluster.kubectl(['get', 'deployments,services,jobs', '--namespace=shop'])).stdout);
} finally {
  await cluster.stop();
  await github.stop();
}
console.log('The control plane is stopped, and its files are removed.');

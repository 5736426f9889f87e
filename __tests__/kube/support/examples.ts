import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/eventually.ts';
import { PROJECT_ROOT } from '../../support/tools.ts';

export const SHOP = join(PROJECT_ROOT, 'examples/shop/k8s');

export function clusterExample(name: string): string {
  return readFileSync(join(PROJECT_ROOT, 'examples/cluster', name), 'utf8');
}

/** Applies the shipped identities under names that end in `suffix`, and waits until they are in force. */
export async function installIdentities(cluster: TestCluster, suffix = ''): Promise<void> {
  const input = ['namespaces.yaml', 'plan-policy.yaml', 'plan-role.yaml', 'deploy-role.yaml']
    .map(clusterExample)
    .join('---\n')
    .replace(/\bshop\b|landfall[-:](plan|deploy|accounts)/g, `$&${suffix}`);
  const { code, stderr } = await cluster.kubectl(['apply', '--server-side', '-f', '-'], { input });
  if (code !== 0) throw new Error(stderr);
  const write = [
    'create',
    'configmap',
    'kube-root-ca.crt',
    `--namespace=shop${suffix}`,
    '--as=probe',
    `--as-group=landfall:plan${suffix}`,
  ];
  await eventually(() => cluster.get(`/api/v1/namespaces/shop${suffix}/configmaps/kube-root-ca.crt`));
  await eventually(async () => (await cluster.kubectl(write)).stderr.includes('may only plan'));
}

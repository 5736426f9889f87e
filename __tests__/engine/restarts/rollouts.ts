import { startedWith } from '../../support/kubelet/configuration.ts';
import { eventually } from '../../support/eventually.ts';
import { configMap, deployment, merge, type Shape } from '../../support/objects.ts';
import type { ProxiedRequest } from '../../support/proxy.ts';
import type { TestRelease } from '../../support/release.ts';

export const settings = (version: string, name = 'settings') => configMap(name, { version });

/** A workload that takes its environment from these ConfigMaps. */
export function reading(names = ['settings'], shape: Shape = {}): Shape {
  return merge({ container: { envFrom: names.map((name) => ({ configMapRef: { name } })) } }, shape);
}

export const web = deployment('web', reading());

export function stampOf(live): string | undefined {
  return live.spec.template.metadata.annotations?.['landfall.deploy/config'];
}

/** How often the real controller has rolled a workload out, its creation included. */
export async function rollouts(release: TestRelease, workload): Promise<number> {
  const history = workload.kind === 'Deployment' ? 'replicasets' : 'controllerrevisions';
  const { metadata } = await eventually(async () => {
    const live = await release.live(workload);
    return live.status.observedGeneration === live.metadata.generation && live;
  });
  const { items } = await release.cluster.get(`/apis/apps/v1/namespaces/${metadata.namespace}/${history}`);
  const revisions = items
    .filter((item) => item.metadata.ownerReferences?.[0].uid === metadata.uid)
    .map((item) => item.revision ?? Number(item.metadata.annotations['deployment.kubernetes.io/revision']));
  return Math.max(...revisions);
}

/** The same, by name, for several. */
export async function rolloutsOf(release: TestRelease, workloads) {
  const counts = workloads.map(async (one) => [one.metadata.name, await rollouts(release, one)]);
  return Object.fromEntries(await Promise.all(counts));
}

/** The `version` of a ConfigMap that each running pod of a workload started with. */
export async function versionsInUse(release: TestRelease, app = 'web', source = 'settings') {
  const { items } = await release.cluster.get(
    `/api/v1/namespaces/${release.namespace}/pods?labelSelector=app%3D${app}`,
  );
  return items
    .filter(({ metadata }) => metadata.deletionTimestamp === undefined)
    .map((pod) => startedWith(pod)[`ConfigMap/${source}`]?.version);
}

export const isWriteOf = (plural: string) => (request: ProxiedRequest) =>
  request.writes && request.path.includes(`/${plural}/`);

/** An apply that dies at a request: neither that nor any later write arrives, except to free the lock. */
export async function applyKilledAt(
  release: TestRelease,
  manifests: object[],
  isFatal: (request: ProxiedRequest) => boolean | Promise<boolean>,
  options = {},
) {
  const death = new AbortController();
  const stop = release.proxy.intercept(async (request) => {
    if (await isFatal(request)) death.abort(new Error('killed'));
    return death.signal.aborted && !request.path.includes('/leases') && { status: 400 };
  });
  const report = await release.apply(manifests, options, { signal: death.signal });
  stop();
  if (!death.signal.aborted) throw new Error(`The run was never killed: ${report.error ?? report.result}`);
}

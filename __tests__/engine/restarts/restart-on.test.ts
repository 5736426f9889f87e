import { describe, expect, test } from '@jest/globals';
import { uniqueName } from '../../support/cluster.ts';
import { eventually } from '../../support/eventually.ts';
import { annotated, configMap, deployment, secret, widgetDefinition } from '../../support/objects.ts';
import { newRelease, reportOn, type TestRelease } from '../../support/release.ts';
import { rollouts } from './rollouts.ts';

const watching = (what: string, shape = {}) =>
  annotated(deployment('web', shape), { 'landfall.deploy/restart-on': what });

async function expectOneRestart(release: TestRelease, web, change: () => unknown, reason: string) {
  await release.deploy([web]);
  expect((await release.deploy([web])).result).toBe('unchanged');
  await change();
  const report = await release.deploy([web]);
  expect(report).toMatchObject({ result: 'applied', causes: ['dependencies'] });
  expect(reportOn(report, web).notes).toEqual([`restarts: ${reason} changed`]);
  expect((await release.deploy([web])).result).toBe('unchanged');
  expect(await rollouts(release, web)).toBe(2);
}

describe('`restart-on` rolls a workload once, with no manifest change,', () => {
  test.concurrent('for the data of a ConfigMap in another namespace', async () => {
    const [release, system] = await Promise.all([newRelease(), newRelease()]);
    const web = watching(`configmap/${system.namespace}/capabilities`);
    const publish = (gpu) => system.kubectl(['apply', '-f', '-'], [configMap('capabilities', { gpu })]);
    await publish('no');
    await expectOneRestart(release, web, () => publish('yes'), `ConfigMap ${system.namespace}/capabilities`);
    await system.kubectl(['label', 'configmap', 'capabilities', 'team=a']);
    expect((await release.deploy([web])).result).toBe('unchanged');
  });

  test.concurrent('for a Secret that appears', async () => {
    const release = await newRelease();
    const create = () => release.kubectl(['create', '-f', '-'], [secret('tls')]);
    await expectOneRestart(release, watching('secret/tls'), create, `Secret ${release.namespace}/tls`);
  });

  test.concurrent('for a newly served API group', async () => {
    const release = await newRelease();
    const group = `${uniqueName('g')}.test`;
    const serve = async () => {
      await release.kubectl(['create', '-f', '-'], [widgetDefinition(group)]);
      await eventually(async () => (await release.kubectl(['api-versions'])).includes(group));
    };
    await expectOneRestart(release, watching(`api/${group}`), serve, `API group ${group}`);
  });

  test.concurrent('for a new Kubernetes version', async () => {
    const release = await newRelease();
    const body = { ...(await release.cluster.get('/version')), gitVersion: 'v1.99.0' };
    const upgrade = () => release.proxy.intercept(({ path }) => path === '/version' && { status: 200, body });
    await expectOneRestart(release, watching('kubernetes-version'), upgrade, 'the Kubernetes version');
  });

  test.concurrent('for a dependency that is mended after its first deploy failed', async () => {
    const release = await newRelease();
    const web = watching('configmap/outside');
    const broken = configMap('broken');
    const stop = release.proxy.intercept(
      ({ writes, path }) => writes && path.endsWith('/broken') && { status: 400 },
    );
    expect((await release.apply([web, annotated(broken, { 'landfall.deploy/wave': '1' })])).result).toBe(
      'failed',
    );
    stop();
    await release.kubectl(['create', '-f', '-'], [configMap('outside')]);
    await release.deploy([web]);
    expect(await rollouts(release, web)).toBe(2);
  });
});

describe('`restart-on`', () => {
  test.concurrent("counts an API group of the release's own in the run that brings it", async () => {
    const release = await newRelease();
    const group = `${uniqueName('g')}.test`;
    const web = watching(`api/${group}`);
    await release.deploy([web]);
    await release.deploy([web, widgetDefinition(group)]);
    expect((await release.deploy([web, widgetDefinition(group)])).result).toBe('unchanged');
    expect(await rollouts(release, web)).toBe(2);
  });

  test.concurrent('fails the plan if the dependency cannot be read', async () => {
    const release = await newRelease();
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
    const kubeconfig = await release.cluster.kubeconfigFor({ namespace: release.namespace, rules });
    const report = await release.plan([watching('configmap/kube-system/capabilities')], { kubeconfig });
    expect(report.result).toBe('failed');
    expect(report.error).toMatch(/k8s\.yaml.*Deployment .*capabilities/);
  });
});

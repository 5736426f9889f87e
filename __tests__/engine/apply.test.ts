import { describe, expect, test } from '@jest/globals';
import { uniqueName } from '../support/cluster.ts';
import {
  configMap,
  deployment,
  job,
  object,
  secret,
  service,
  widget,
  widgetDefinition,
} from '../support/objects.ts';
import { actionsOf, newRelease, reportOn } from '../support/release.ts';

const web = deployment('web', { container: { envFrom: [{ configMapRef: { name: 'web' } }] } });
const shop = [configMap('web'), secret('web'), service('web'), web, job('migrate')];

describe('a release', () => {
  test('is planned without a write, deployed, and then unchanged without a write', async () => {
    const release = await newRelease();
    const planned = await release.plan(shop);
    expect(planned).toMatchObject({
      result: 'planned',
      changed: true,
      causes: ['first-deploy'],
      error: null,
    });
    expect(planned.objects.map(({ action, outcome }) => [action, outcome])).toEqual(
      shop.map(() => ['create', 'planned']),
    );
    expect(release.proxy.requests.filter(({ writes }) => writes)).toEqual([]);

    const applied = await release.apply(shop);
    expect(applied).toMatchObject({
      result: 'applied',
      changed: true,
      revision: 1,
      digest: planned.digest,
      error: null,
    });
    const live = await release.live(web);
    expect(live.status.readyReplicas).toBe(1);
    expect(live.metadata.labels).toEqual({ [`${release.namespace}.landfall.deploy/shop`]: 'true' });
    expect(live.spec.template.metadata).toMatchObject({ labels: { app: 'web' } });
    expect(live.metadata.managedFields).toContainEqual(
      expect.objectContaining({ manager: `landfall:${release.namespace}/shop`, operation: 'Apply' }),
    );

    expect(await release.apply(shop)).toMatchObject({
      result: 'unchanged',
      changed: false,
      revision: 1,
      causes: [],
    });
    expect(release.writes()).toEqual([]);
  });

  test('writes only what changed, under the uid and version that were judged', async () => {
    const release = await newRelease();
    await release.deploy([configMap('a'), configMap('b')]);
    const { uid, resourceVersion } = (await release.live(configMap('a'))).metadata;
    const report = await release.deploy([configMap('a', { key: 'new' }), configMap('b'), configMap('c')]);
    expect(actionsOf(report)).toEqual({
      'ConfigMap/a': 'update',
      'ConfigMap/b': 'unchanged',
      'ConfigMap/c': 'create',
    });
    expect(reportOn(report, configMap('a'))).toMatchObject({ changedPaths: ['data.key'], written: true });
    const sent = Object.fromEntries(release.writes().map(({ body }) => [body.metadata.name, body.metadata]));
    expect(sent).toEqual({
      a: expect.objectContaining({ uid, resourceVersion }),
      c: expect.objectContaining({ resourceVersion: '1' }),
    });
  });

  test("does not take the server's defaults and spellings for a change", async () => {
    const release = await newRelease({ wait: 'false' });
    const withCpu = (cpu, container = {}) =>
      deployment('web', { container: { resources: { requests: { cpu } }, ...container } });
    await release.deploy([withCpu(0.5)]);
    const report = await release.apply([withCpu('500m', { terminationMessagePolicy: 'File' })]);
    expect(report).toMatchObject({ result: 'unchanged', changed: false });
    expect(release.writes()).toEqual([]);
  });

  test('gets its namespace, CRD and class in order, in one run', async () => {
    const release = await newRelease({ namespace: uniqueName('new') });
    const group = `${uniqueName('g')}.test`;
    const other = uniqueName('other');
    const priority = object('scheduling.k8s.io/v1', 'PriorityClass', uniqueName('low'), { value: 1 });
    const manifests = [
      widget(group, 'w'),
      object('v1', 'Pod', 'p', {
        spec: { priorityClassName: priority.metadata.name, containers: [{ name: 'a', image: 'app:1' }] },
      }),
      configMap('far', {}, { metadata: { namespace: other } }),
      priority,
      widgetDefinition(group),
      object('v1', 'Namespace', other),
    ];
    const planned = await release.plan(manifests);
    expect(planned.error).toBeNull();
    expect(
      planned.objects
        .filter(({ unverified }) => unverified)
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(['ConfigMap', 'Pod', 'Widget']);

    const applied = await release.deploy(manifests);
    expect(
      release
        .writes()
        .map(({ body }) => body.kind)
        .slice(3, 5),
    ).toEqual(['PriorityClass', 'ConfigMap']);
    expect(applied.objects.map(({ action, outcome, unverified }) => [action, outcome, unverified])).toEqual(
      manifests.map(() => ['create', 'done', false]),
    );
    expect((await release.apply(manifests)).result).toBe('unchanged');
  });
});

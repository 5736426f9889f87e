import { describe, expect, test } from '@jest/globals';
import { uniqueName } from '../support/cluster.ts';
import {
  annotated,
  configMap,
  deployment,
  object,
  secret,
  service,
  widget,
  widgetDefinition,
} from '../support/objects.ts';
import { actionsOf, newRelease, reportOn } from '../support/release.ts';

const withContainer = (lines: string) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: good
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: app
          image: app:1
${lines.replace(/^/gm, '          ')}
`;

describe('one bad object among good ones', () => {
  test.concurrent.each([
    {
      mistake: 'an unknown field',
      lines: 'imagePulPolicy: Always',
      line: 20,
      field: 'imagePulPolicy',
      says: 'no such field',
    },
    {
      mistake: 'a number for a string',
      lines: 'env:\n  - name: PORT\n    value: 80',
      line: 22,
      field: 'value',
      says: 'in quotes',
    },
    {
      mistake: 'an invalid value',
      lines: 'ports:\n  - containerPort: 99999',
      line: 21,
      field: 'containerPort',
      says: '65535',
    },
    {
      mistake: 'a missing field',
      lines: 'readinessProbe:\n  periodSeconds: 5',
      line: 20,
      field: 'readinessProbe',
      says: 'handler',
    },
    {
      mistake: 'a repeated variable',
      lines: 'env:\n  - name: A\n  - name: A',
      line: 20,
      field: 'env',
      says: 'duplicate',
    },
    {
      mistake: 'a bad quantity',
      lines: 'resources:\n  limits:\n    memory: 1 GB',
      line: 22,
      field: 'memory',
      says: 'quantit',
    },
  ])(
    '$mistake is named by file, line and field, at once, and nothing is written',
    async ({ lines, line, field, says }) => {
      const release = await newRelease();
      const report = await release.apply(withContainer(lines));
      expect(report).toMatchObject({ result: 'failed', changed: false });
      expect(report.problems).toEqual([
        expect.objectContaining({ place: { file: 'k8s.yaml', line }, field: expect.stringContaining(field) }),
      ]);
      expect(report.error).toContain(says);
      expect(report.objects.map(({ outcome, retries }) => [outcome, retries])).toEqual([
        ['not-run', 0],
        ['failed', 0],
      ]);
      expect(release.writes()).toEqual([]);
      expect(await release.live(secret('landfall.shop'))).toBeNull();
    },
  );

  test.concurrent('all mistakes are reported together', async () => {
    const release = await newRelease();
    const report = await release.apply([
      configMap('good'),
      service('web', { ports: [{ port: 0 }] }),
      object('apps/v1beta1', 'Deployment', 'old'),
      object('example.test/v1', 'Gadget', 'unknown'),
      annotated(configMap('kept'), { 'landfall.deploy/prune': 'no' }),
      configMap('elsewhere', {}, { metadata: { namespace: uniqueName('absent') } }),
    ]);
    expect(new Set(report.problems.map((problem) => problem.object?.name))).toEqual(
      new Set(['web', 'old', 'unknown', 'kept', 'elsewhere']),
    );
    expect(report.error).toContain('It serves Deployment in apps/v1.');
    expect(release.writes()).toEqual([]);
  });

  test.concurrent('a mistake that the server can find without the namespace stops even that', async () => {
    const release = await newRelease({ namespace: uniqueName('new') });
    expect((await release.apply(withContainer('imagePulPolicy: Always'))).error).toContain('k8s.yaml:20');
    expect(release.writes()).toEqual([]);
  });

  test.concurrent(
    'any other is found once the namespace is there, and before anything is in it',
    async () => {
      const release = await newRelease({ namespace: uniqueName('new') });
      expect((await release.apply(withContainer('ports:\n  - containerPort: 99999'))).error).toContain(
        'k8s.yaml:21',
      );
      expect(release.writes().map(({ body }) => body.kind)).toEqual(['Namespace']);
    },
  );

  test.concurrent('binary data that is not base64 is named by its key', async () => {
    const release = await newRelease();
    const report = await release.apply([
      configMap('logo', {}, { binaryData: { good: 'aGk=', bad: 'not base64!' } }),
    ]);
    expect(report.problems).toEqual([expect.objectContaining({ field: 'binaryData.bad' })]);
  });

  test.concurrent('an object that could not be checked is, before any later stage is written', async () => {
    const release = await newRelease();
    const group = `${uniqueName('g')}.test`;
    const bad = widget(group, 'w', { size: 'large' });
    const report = await release.apply([widgetDefinition(group), configMap('c'), bad]);
    expect(report.result).toBe('failed');
    expect(report.problems).toEqual([expect.objectContaining({ field: 'spec.size' })]);
    expect(report.objects.map(({ outcome, written }) => [outcome, written])).toEqual([
      ['done', true],
      ['not-run', false],
      ['failed', false],
    ]);
  });

  test.concurrent('a field that the CRD gains in the same run is no mistake', async () => {
    const release = await newRelease();
    const group = `${uniqueName('g')}.test`;
    await release.deploy([widgetDefinition(group), widget(group, 'w')]);
    const coloured = widget(group, 'w', { size: 1, colour: 'red' });
    const next = [
      widgetDefinition(group, { size: { type: 'integer' }, colour: { type: 'string' } }),
      coloured,
    ];
    expect(reportOn(await release.plan(next), coloured)).toMatchObject({
      action: 'update',
      unverified: true,
      changedPaths: ['spec.colour'],
    });
    await release.deploy(next);
    expect((await release.live(coloured)).spec.colour).toBe('red');
  });

  test.concurrent('one object given with and without its namespace is a duplicate', async () => {
    const release = await newRelease();
    const report = await release.apply([
      configMap('a'),
      configMap('a', { key: 'other' }, { metadata: { namespace: release.namespace } }),
    ]);
    expect(report.error).toMatch(/k8s\.yaml:\d+.*also given at k8s\.yaml:\d+/);
    expect(release.writes()).toEqual([]);
  });

  test.concurrent("a Secret's mistyped value is not echoed, however short", async () => {
    const release = await newRelease();
    const report = await release.apply([object('v1', 'Secret', 'pin', { data: { pin: 739 } })]);
    expect(report.result).toBe('failed');
    expect(report.error!.replaceAll(release.namespace, '')).not.toContain('739');
  });
});

describe('a stage that fails', () => {
  test.concurrent('stops later ones, and the report says what was and was not written', async () => {
    const release = await newRelease();
    release.proxy.intercept(
      ({ writes, path }) =>
        writes && path.endsWith('/configmaps/b') && { status: 400, message: 'denied by policy' },
    );
    const report = await release.apply([configMap('a'), configMap('b'), deployment('web')]);
    expect(report).toMatchObject({
      result: 'failed',
      changed: true,
      error: expect.stringContaining('denied by policy'),
    });
    expect(actionsOf(report)).toEqual({
      'ConfigMap/a': 'create',
      'ConfigMap/b': 'create',
      'Deployment/web': 'create',
    });
    expect(report.objects.map(({ outcome }) => outcome)).toEqual(['done', 'failed', 'not-run']);
    expect(await release.live(deployment('web'))).toBeNull();
  });
});

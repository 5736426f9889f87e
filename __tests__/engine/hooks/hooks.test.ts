import { describe, expect, test } from '@jest/globals';
import { uniqueName } from '../../support/cluster.ts';
import { annotated, configMap, deployment, job, object, pod, secret } from '../../support/objects.ts';
import { newRelease, reportOn } from '../../support/release.ts';
import { applyKilledAt, rollouts, settings, versionsInUse, web } from '../restarts/rollouts.ts';
import { applied, FAILING, hook, jobsRun, stateAtWrite } from './runs.ts';

const argo = (name, types, more = {}) => annotated(job(name), { 'argocd.argoproj.io/hook': types, ...more });
const PRE = 'pre-install,pre-upgrade';
const lifecycle = ['pre-install', 'pre-upgrade'].map((type) => hook(type, type));

describe('hooks', () => {
  test.concurrent('run around the workloads when the release changes, and only then', async () => {
    const release = await newRelease();
    const types = ['post-install', 'post-upgrade', 'test', 'pre-delete', 'post-delete', 'pre-rollback'];
    const hooks = [...lifecycle, ...types.map((type) => hook(type, type)), argo('fail', 'SyncFail')];
    const [migration, workload] = [
      stateAtWrite(release, job('pre-install'), web),
      stateAtWrite(release, web, job('post-install')),
    ];
    expect((await release.deploy([...hooks, settings('1'), web])).warnings).toEqual([]);
    expect(applied(release)).toEqual(['settings', 'pre-install', 'web', 'post-install']);
    expect([migration.live.status.succeeded, workload.live.status.readyReplicas]).toEqual([1, 1]);

    expect((await release.deploy([...hooks, settings('1'), web])).result).toBe('unchanged');
    await release.deploy([...hooks, settings('2'), web]);
    expect(applied(release)).toEqual(['settings', 'pre-upgrade', 'web', 'post-upgrade']);
    await release.kubectl(['delete', 'configmap/settings']);
    await release.deploy([...hooks, settings('2'), web]);
    expect(jobsRun(release)).toEqual([]);
    for (const mode of ['rollback', 'destroy'] as const) {
      expect((await release.run(mode, null)).error).toBeNull();
      expect(jobsRun(release)).toEqual([]);
    }
  });

  test.concurrent("of Argo CD's run on every change, by wave, though they are the same", async () => {
    const release = await newRelease();
    const hooks = [
      argo('after', 'PostSync'),
      argo('a', 'PreSync'),
      argo('b', 'PreSync', { 'argocd.argoproj.io/sync-wave': '-1' }),
    ];
    for (const version of ['1', '2']) {
      await release.deploy([...hooks, settings(version)]);
      expect(jobsRun(release)).toEqual(['b', 'a', 'after']);
    }
  });

  test.concurrent('run by weight and then by name, each to its end', async () => {
    const release = await newRelease();
    const account = hook(object('v1', 'ServiceAccount', 'runner'), PRE);
    const hooks = [
      hook('a', PRE, { weight: '10' }),
      hook('c', PRE),
      hook('b', PRE),
      hook('d', PRE, { weight: '-5' }),
      account,
    ];
    const earlier = stateAtWrite(release, job('b'), job('c'));
    await release.deploy(hooks);
    expect(applied(release)).toEqual(['d', 'runner', 'b', 'c', 'a']);
    expect(earlier.live.status.succeeded).toBe(1);
  });

  test.concurrent('of both phases run twice', async () => {
    const release = await newRelease();
    const both = 'pre-install,post-install';
    await release.deploy([hook('kept', both), hook('tidy', both, { 'delete-policy': 'hook-succeeded' })]);
    expect(jobsRun(release)).toEqual(['kept', 'tidy', 'kept', 'tidy']);
  });

  test.concurrent('that a killed run created for the second time are still pruned', async () => {
    const release = await newRelease();
    const twice = hook(configMap('twice'), 'pre-install,post-install', { 'delete-policy': 'hook-succeeded' });
    await applyKilledAt(release, [twice], () => applied(release, 'ConfigMap').length === 2);
    expect(await release.live(twice)).not.toBeNull();
    await release.deploy([configMap('other')], { 'max-deletes': '1' });
    expect(await release.live(twice)).toBeNull();
  });

  test.concurrent('may be Pods, which have to end', async () => {
    const release = await newRelease();
    const once = hook(pod('once', { pod: { restartPolicy: 'Never' } }), PRE);
    const seen = stateAtWrite(release, once, web);
    for (const version of ['1', '2']) {
      await release.deploy([once, settings(version), web]);
      expect(applied(release, 'Pod')).toEqual(['once']);
      expect(seen.live.status.phase).toBe('Succeeded');
    }
  });

  test.concurrent(
    'that are suspended, as by a queue, hold the workloads back until they have run',
    async () => {
      const release = await newRelease();
      const queued = hook(job('migrate', { spec: { suspend: true } }), PRE);
      const seen = stateAtWrite(release, queued, deployment('web'));
      let resuming: Promise<unknown> | undefined;
      const onProgress = (event) => {
        if (event.type === 'waiting' && event.pending.some(({ status }) => status === 'suspended'))
          resuming ??= release.cluster.must('PATCH', release.pathOf(queued), { spec: { suspend: false } });
      };
      await release.deploy([queued, deployment('web')], {}, { onProgress });
      await resuming;
      expect(seen.live.status.succeeded).toBe(1);
    },
  );

  test.concurrent('come before the configuration that lives in their Namespace', async () => {
    const release = await newRelease();
    const namespace = uniqueName('hooked');
    await release.deploy([
      configMap('inside', {}, { metadata: { namespace } }),
      hook(object('v1', 'Namespace', namespace), PRE),
    ]);
    expect(applied(release)).toEqual([namespace, 'inside']);
  });

  test.concurrent('of a misspelt type are warned of', async () => {
    const release = await newRelease();
    const report = await release.plan([configMap('a'), hook('migrate', 'pre-upgade')]);
    expect(report.warnings).toEqual([
      expect.stringMatching(/k8s\.yaml:\d+: Job migrate: "pre-upgade".*never runs/),
    ]);
  });
});

describe('a failed hook', () => {
  test.concurrent('before the workloads keeps them as they were, and its fix rolls them once', async () => {
    const release = await newRelease();
    await release.deploy([settings('1'), web]);
    const { spec } = await release.live(web);
    const report = await release.apply([settings('2'), web, hook(job('migrate', FAILING), PRE)]);
    expect(report).toMatchObject({ result: 'failed', error: expect.stringContaining('Job') });
    expect([job('migrate'), web].map((one) => reportOn(report, one).outcome)).toEqual(['failed', 'not-run']);
    expect((await release.live(web)).spec).toEqual(spec);

    await release.deploy([settings('2'), web, hook('migrate', PRE)]);
    expect(await rollouts(release, web)).toBe(2);
    expect(await versionsInUse(release)).toEqual(['2']);
  });

  test.concurrent('after the workloads fails the run, and alone runs again', async () => {
    const release = await newRelease();
    const manifests = [
      hook('before', 'pre-install'),
      deployment('web'),
      hook(job('after', FAILING), 'post-install'),
    ];
    expect((await release.apply(manifests)).result).toBe('failed');
    expect((await release.apply(manifests)).result).toBe('failed');
    expect(applied(release)).toEqual(['after']);
  });
});

describe('install hooks', () => {
  const account = (name) => object('v1', 'ServiceAccount', name);
  const helmRevision = (version, status) =>
    secret(
      `sh.helm.release.v1.shop.v${version}`,
      {},
      { metadata: { labels: { owner: 'helm', name: 'shop', version, status } } },
    );

  test.concurrent.each([
    ['do not run where an object exists', [account('shop')], 'pre-upgrade'],
    ['do not run where Helm has the release', [helmRevision('1', 'deployed')], 'pre-upgrade'],
    [
      'run where Helm has uninstalled it',
      [helmRevision('9', 'superseded'), helmRevision('10', 'uninstalled')],
      'pre-install',
    ],
    ['run though the default ServiceAccount exists', [configMap('unrelated')], 'pre-install'],
  ])('%s', async (_name, existing, expected) => {
    const release = await newRelease();
    await release.kubectl(['apply', '-f', '-'], existing);
    await release.deploy([...lifecycle, account('shop'), account('default')]);
    expect(jobsRun(release)).toEqual([expected]);
  });

  test.concurrent('run on the retry of a first install that failed', async () => {
    const release = await newRelease();
    await release.apply([configMap('a'), hook(job('pre-install', FAILING), 'pre-install')]);
    await release.deploy([configMap('a'), ...lifecycle]);
    expect(jobsRun(release)).toEqual(['pre-install']);
  });
});

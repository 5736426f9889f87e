import { describe, expect, test } from '@jest/globals';
import { PATIENCE } from '../../../src/engine/health/patience.ts';
import { PodView } from '../../../src/engine/health/pod-view.ts';
import { uniqueName } from '../../support/cluster.ts';
import { eventually } from '../../support/eventually.ts';
import { core, definition, workload } from './manifests.ts';
import { useStage } from './stage.ts';

const stage = useStage();
const group = `${uniqueName('health')}.example.test`;
const conditions = { type: 'array', items: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
const custom = (kind: string, size = 1) => ({
  apiVersion: `${group}/v1`,
  kind,
  metadata: { name: 'one' },
  spec: { size },
});
const says = (target: any, type: string, status: string, message?: string) =>
  stage.patch(target, { status: { conditions: [{ type, status, message }] } }, '/status');

async function withDefinitions(...options: Parameters<typeof stage.run>) {
  const installer = await stage.run();
  const targets = await Promise.all(
    [definition(group, 'Database', { conditions }), definition(group, 'Monitor', {})].map(installer.write),
  );
  expect(await installer.health.awaitHealthy(targets)).toMatchObject([
    { state: 'healthy' },
    { state: 'healthy' },
  ]);
  return stage.run(...options);
}

test('a CRD whose names clash fails', async () => {
  const verdict = await (await withDefinitions()).deploy(definition(group, 'Monitor', {}, 'others'));
  await stage.remove(verdict.target);
  expect(verdict.problems[0]?.message).toContain('Its names were refused');
});

describe('a new custom resource', () => {
  test('passes at once, with no watch, if its kind has no conditions', async () => {
    const run = await withDefinitions();
    expect(await run.deploy(custom('Monitor'))).toEqual({
      target: expect.anything(),
      state: 'healthy',
      problems: [],
    });
    expect(stage.requests()).not.toContain('watch monitors');
  });

  test('is told apart by the published schema if its CRD may not be read', async () => {
    const rules = [{ apiGroups: [group], resources: ['*'], verbs: ['list', 'watch'] }];
    const run = await withDefinitions(
      {},
      await stage.cluster.kubeconfigFor({ namespace: stage.namespace, rules }),
    );
    await eventually(async () =>
      /"Monitor".*"Database"|"Database".*"Monitor"/.test(
        JSON.stringify(await stage.cluster.get(`/openapi/v3/apis/${group}/v1`)),
      ),
    );
    expect((await run.deploy(custom('Monitor'))).state).toBe('healthy');
    expect(
      (await run.timeOutAt('waiting for its controller', await run.write(custom('Database')))).state,
    ).toBe('pending');
  });

  test('is given its grace if the published schema does not have its kind yet', async () => {
    const run = await withDefinitions({ controllerMs: 100 });
    stage.proxy.intercept(({ path }) => path.includes('/customresourcedefinitions/') && { status: 403 });
    stage.proxy.intercept(
      ({ path }) => path.startsWith('/openapi/') && { status: 200, body: { components: { schemas: {} } } },
    );
    expect((await run.deploy(custom('Database'))).note).toBe('no controller has reported on it');
  });

  test('with no controller passes after the grace, with a note', async () => {
    const verdict = await (await withDefinitions({ controllerMs: 100 })).deploy(custom('Database'));
    expect(verdict).toMatchObject({ state: 'healthy', note: 'no controller has reported on it' });
  });

  test('follows its controller through Ready and Stalled, and takes neither for an answer to a later write', async () => {
    const run = await withDefinitions();
    async function change(size: number, type: string) {
      run.progress.length = 0;
      const target = await run.write(custom('Database', size));
      const verdict = run.verdictOn(target);
      await run.shows('waiting for its controller');
      await says(target, 'Ready', 'False');
      await run.shows('not ready');
      await says(target, type, 'True', `size ${size}`);
      return verdict;
    }
    expect((await change(1, 'Ready')).state).toBe('healthy');
    expect((await change(2, 'Stalled')).problems).toMatchObject([{ message: 'It has stalled: size 2.' }]);
    expect((await change(3, 'Ready')).state).toBe('healthy');
  });
});

test("an Argo Rollout's new pods are those of the ReplicaSet with its current hash", async () => {
  const identity = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout' };
  const metadata = { name: 'web', uid: uniqueName('uid') };
  // An owner of a kind that is not served keeps the garbage collector away.
  const ownerReferences = [{ ...identity, apiVersion: `${group}/v1`, ...metadata, controller: true }];
  for (const name of ['old', 'new']) {
    await stage.cluster.must('POST', `/apis/apps/v1/namespaces/${stage.namespace}/replicasets`, {
      ...workload('ReplicaSet', 'app', { name }),
      metadata: { name, ownerReferences, labels: { 'rollouts-pod-template-hash': name } },
    });
  }
  await eventually(async () => (await stage.pods()).length === 2);
  const rollout = {
    ...identity,
    metadata: { ...metadata, generation: 2 },
    status: { observedGeneration: '2', currentPodHash: 'new' },
  };
  const view = new PodView(PATIENCE);
  await view.read((await stage.run()).client, stage.addressOf(rollout));
  expect(view.newRevision(rollout).pods.map(({ object }) => object.metadata.generateName)).toEqual(['new-']);
});

describe('a claim', () => {
  async function claimOf(volumeBindingMode: string, metadata = {}) {
    const name = uniqueName('class');
    await stage.apply({
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name },
      provisioner: 'example.test/none',
      volumeBindingMode,
    });
    const spec = {
      storageClassName: name,
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    };
    return core('PersistentVolumeClaim', 'data', { spec }, metadata);
  }
  const awaitsConsumer = { state: 'healthy', note: 'not bound until a pod uses it' };

  test('that awaits a consumer passes with a note', async () => {
    expect(await (await stage.run()).deploy(await claimOf('WaitForFirstConsumer'))).toMatchObject(
      awaitsConsumer,
    );
  });

  test('is known to await one by its events if its class may not be read', async () => {
    stage.proxy.intercept(({ path }) => path.includes('/storageclasses/') && { status: 403 });
    expect(await (await stage.run()).deploy(await claimOf('WaitForFirstConsumer'))).toMatchObject(
      awaitsConsumer,
    );
  });

  test.each([
    ['binds at once', 'Immediate', {}],
    [
      'has its consumer',
      'WaitForFirstConsumer',
      { annotations: { 'volume.kubernetes.io/selected-node': 'node' } },
    ],
  ])('that %s has to be bound', async (_, mode, metadata) => {
    const run = await stage.run();
    const verdict = await run.timeOutAt('data not bound', await run.write(await claimOf(mode, metadata)));
    expect(verdict).toMatchObject({
      state: 'pending',
      problems: [{ advice: expect.stringContaining('StorageClass') }],
    });
  });
});

import { beforeAll, describe, expect, test } from '@jest/globals';
import { KubeClient } from '../../src/kube/client.ts';
import { discover } from '../../src/kube/discovery.ts';
import { CONFIG_MAPS, NAMESPACES, SECRETS } from '../../src/kube/resource.ts';
import { LAST_APPLIED } from '../../src/model/names.ts';
import { sharedCluster, uniqueName, type TestCluster } from '../support/cluster.ts';
import { eventually } from '../support/eventually.ts';
import { startProxy } from '../support/proxy.ts';
import { afterThisTest, clientOf, failureOf, open } from './support/connections.ts';

const manager = 'test';
const group = `${uniqueName('client')}.test`;
const WIDGETS = { apiVersion: `${group}/v1`, kind: 'Widget', plural: 'widgets', namespaced: true };

let cluster: TestCluster;
let namespace: string;
beforeAll(async () => {
  cluster = await sharedCluster();
  namespace = await cluster.newNamespace();
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  await cluster.must('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets', listKind: 'WidgetCollection' },
      versions: ['v1beta1', 'v1'].map((name) => ({ name, served: true, storage: name === 'v1', schema })),
    },
  });
  await eventually(() => cluster.must('GET', `/apis/${group}/v1/widgets`));
});

async function proxied() {
  const proxy = await startProxy(cluster);
  afterThisTest(proxy.stop);
  return { proxy, client: clientOf(await open({ kubeconfig: proxy.kubeconfig })) };
}

function objectOf(resource = CONFIG_MAPS) {
  const name = uniqueName('object');
  const body = (fields = {}, metadata = {}) => ({
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    metadata: { name, ...metadata },
    ...fields,
  });
  return { address: { resource, namespace, name }, body };
}

describe('objects', () => {
  test('are created, patched and deleted', async () => {
    const [{ client }, { address, body }] = [await proxied(), objectOf()];
    const { metadata } = await client.create(address, body({ data: { a: '1' } }), { manager });
    await client.patch(address, { data: { b: '2' } }, { manager });
    await client.patch(address, [{ op: 'remove', path: '/data/a' }], { manager });
    expect((await client.get(address))?.data).toEqual({ b: '2' });
    await client.delete(address, { uid: metadata.uid!, propagation: 'Background' });
    await client.delete(address, { uid: metadata.uid!, propagation: 'Background' });
    expect(await client.get(address)).toBeNull();
  });

  test('are untouched by every kind of dry run', async () => {
    const [{ client }, { address, body }, absent] = [await proxied(), objectOf(), objectOf()];
    const before = await client.apply(address, body(), { manager });
    const [dry, data] = [{ manager, dryRun: true }, { a: '1' }];
    await client.apply(address, body({ data }), dry);
    await client.patch(address, { data }, dry);
    await client.delete(address, { uid: before.metadata.uid!, propagation: 'Background', dryRun: true });
    await client.create(absent.address, absent.body(), dry);
    expect([await client.get(address), await client.get(absent.address)]).toEqual([before, null]);
  });

  test('keep every character, key and 64-bit integer', async () => {
    const [{ client }, { address, body }] = [await proxied(), objectOf(WIDGETS)];
    const spec = {
      text: '\u0000\t\r\n\u007f\u0085\u009f\u00a0\u2028\u2029\ufeff\uffff😀 # : \\ / "',
      long: 2n ** 63n - 1n,
      from: { default: 'yes', '<<': { a: 1 }, on: 1e21 },
    };
    await client.apply(address, body({ spec }), { manager });
    expect((await client.get(address))?.spec).toEqual(spec);
  });

  test('tell a stale write from an ownership conflict', async () => {
    const [{ client }, { address, body }] = [await proxied(), objectOf()];
    await client.apply(address, body({ data: { a: '1' } }), { manager: 'other' });
    const stale = { isStale: true, isOwnershipConflict: false, isTransient: false };
    const uid = '00000000-0000-0000-0000-000000000000';
    expect(
      await failureOf(client.apply(address, body({}, { resourceVersion: '1' }), { manager })),
    ).toMatchObject(stale);
    expect(await failureOf(client.apply(address, body({}, { uid }), { manager }))).toMatchObject(stale);
    expect(await failureOf(client.delete(address, { uid, propagation: 'Background' }))).toMatchObject(stale);
    const changed = body({ data: { a: '2' } });
    expect(await failureOf(client.apply(address, changed, { manager }))).toMatchObject({
      isStale: false,
      isOwnershipConflict: true,
      causes: [{ field: '.data.a' }],
    });
    expect((await client.apply(address, changed, { manager, force: true })).data).toEqual({ a: '2' });
  });

  test.each(['', '.', '..', 'web/scale'])(
    'named %j are refused before they can address something else',
    async (name) => {
      const { client, proxy } = await proxied();
      const deletion = client.delete(
        { resource: CONFIG_MAPS, namespace, name },
        { uid: 'x', propagation: 'Background' },
      );
      expect((await failureOf(deletion)).message).toContain('cannot be the name');
      await failureOf(client.list(CONFIG_MAPS, { namespace: name }));
      expect(proxy.requests).toEqual([]);
    },
  );
});

describe('a list', () => {
  test('gives whole items their kind, and shows each to the redactor', async () => {
    const seen: unknown[] = [];
    const { connection, scope } = (await proxied()).client;
    const client = new KubeClient(connection, scope, (object) => seen.push(object));
    const { address, body } = objectOf(SECRETS);
    const applied = await client.apply(
      address,
      body({ data: { a: 'YQ==' } }, { annotations: { [LAST_APPLIED]: '{}', b: 'c' } }),
      { manager },
    );
    const selection = { namespace, fieldSelector: `metadata.name=${address.name}` };
    expect((await client.list(SECRETS, selection)).items).toEqual([applied]);
    expect(seen).toEqual([applied, applied]);
    const { items } = await client.list(SECRETS, { ...selection, metadataOnly: true });
    expect(items).toEqual([
      { apiVersion: 'v1', kind: 'Secret', metadata: { ...applied.metadata, annotations: { b: 'c' } } },
    ]);
  });

  test.each([true, false])('may be empty, and of any listKind (metadata only: %s)', async (metadataOnly) => {
    const listing = await (
      await proxied()
    ).client.list(WIDGETS, { namespace, labelSelector: 'none', metadataOnly });
    expect(listing).toEqual({ items: [], resourceVersion: expect.stringMatching(/^\d+$/) });
  });

  test('follows its pages', async () => {
    const { client, proxy } = await proxied();
    const firstPage = await cluster.must('GET', '/api/v1/namespaces?limit=1');
    proxy.intercept(({ query }) => (query.continue ? undefined : { status: 200, body: firstPage }));
    const names = (await client.list(NAMESPACES, { namespace: null })).items.map(
      ({ metadata }) => metadata.name,
    );
    expect(names).toEqual(expect.arrayContaining(['default', 'kube-system', namespace]));
    expect(new Set(names).size).toBe(names.length);
  });
});

describe('discovery', () => {
  const widget = { apiVersion: `${group}/v0`, kind: 'Widget' };

  async function withoutAggregation() {
    const { client, proxy } = await proxied();
    proxy.intercept(async ({ path }) =>
      /^\/apis?$/.test(path) ? { status: 200, body: await cluster.must('GET', path) } : undefined,
    );
    return { client, proxy };
  }

  test('takes two requests', async () => {
    const { client, proxy } = await proxied();
    await discover(client);
    expect(proxy.requests.map(({ path }) => path).sort()).toEqual(['/api', '/apis']);
  });

  test.each([
    ['aggregated', proxied],
    ['version by version', withoutAggregation],
  ])('%s knows scope, scale, verbs and the preferred version', async (_way, start) => {
    const { client } = await start();
    const served = await eventually(async () => {
      const found = await discover(client);
      return found.versionsOf(widget).length === 2 && found;
    });
    expect(served.find({ apiVersion: 'apps/v1', kind: 'Deployment' })).toMatchObject({
      plural: 'deployments',
      namespaced: true,
      scalable: true,
      verbs: expect.arrayContaining(['patch']),
    });
    expect(served.find(NAMESPACES)).toMatchObject({ ...NAMESPACES, scalable: false });
    expect(served.find(widget)).toBeUndefined();
    expect(served.apiVersionsOf(group)).toEqual([`${group}/v1`, `${group}/v1beta1`]);
    expect(served.kinds().filter(({ apiVersion }) => apiVersion.startsWith(group))).toMatchObject([WIDGETS]);
    expect(served.kinds().map(({ kind }) => kind)).not.toContain('Scale');
  });

  test('version by version takes a group whose backend is down for unknown, at once', async () => {
    const { client, proxy } = await withoutAggregation();
    proxy.intercept(({ path }) => (path === '/apis/batch/v1' ? { status: 503 } : undefined));
    expect((await discover(client)).staleGroups()).toContain('batch');
    expect(proxy.requests.filter(({ path }) => path === '/apis/batch/v1')).toHaveLength(1);
  });

  test('aggregated takes a version marked Stale for unknown', async () => {
    const { client, proxy } = await proxied();
    const items = [
      { metadata: { name: 'metrics.k8s.io' }, versions: [{ version: 'v1beta1', freshness: 'Stale' }] },
    ];
    proxy.intercept(({ path }) =>
      path === '/apis' ? { status: 200, body: { kind: 'APIGroupDiscoveryList', items } } : undefined,
    );
    expect((await discover(client)).staleGroups()).toEqual(['metrics.k8s.io']);
  });

  test('never takes some other JSON for a cluster with no kinds', async () => {
    const { client, proxy } = await proxied();
    proxy.intercept(() => ({ status: 200, body: { login: 'required' } }));
    expect((await failureOf(discover(client))).message).toContain('something other than a list of APIs');
  });
});

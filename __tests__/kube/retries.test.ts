import { beforeAll, describe, expect, test } from '@jest/globals';
import { createServer } from 'node:net';
import type { Scope } from '../../src/kube/requester.ts';
import { CONFIG_MAPS, SECRETS } from '../../src/kube/resource.ts';
import { Throttle } from '../../src/kube/throttle.ts';
import { Failure } from '../../src/model/problem.ts';
import { sharedCluster, uniqueName, type TestCluster } from '../support/cluster.ts';
import { startProxy, type Interception } from '../support/proxy.ts';
import { afterThisTest, clientOf, failureOf, open, openWith } from './support/connections.ts';
import { listen } from './support/relays.ts';

const DEPLOYMENTS = { apiVersion: 'apps/v1', kind: 'Deployment', plural: 'deployments', namespaced: true };
const manager = 'test';

let cluster: TestCluster;
let namespace: string;
beforeAll(async () => {
  cluster = await sharedCluster();
  namespace = await cluster.newNamespace();
});

/** A client whose first requests meet `faults`, one each. */
async function meeting(faults: Interception[], scope: Partial<Scope> = {}, kubeconfig = cluster.kubeconfig) {
  const proxy = await startProxy(cluster);
  afterThisTest(proxy.stop);
  const waiting = [...faults];
  proxy.intercept(() => waiting.shift());
  const seen = { retries: 0, warnings: [] as string[] };
  const client = clientOf(await open({ kubeconfig: proxy.kubeconfigAs(kubeconfig) }), {
    onRetry: () => seen.retries++,
    onWarning: (text) => seen.warnings.push(text),
    ...scope,
  });
  const address = { resource: CONFIG_MAPS, namespace, name: uniqueName('map') };
  const apply = (fields = {}, options = {}) =>
    client.apply(
      address,
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: address.name }, ...fields },
      { manager, ...options },
    );
  const applyDeployment = (container: object, spec = {}) => {
    const labels = { app: 'web' };
    const template = {
      metadata: { labels },
      spec: { containers: [{ name: 'web', image: 'web', ...container }] },
    };
    const body = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: address.name },
      spec: { replicas: 0, selector: { matchLabels: labels }, template, ...spec },
    };
    return client.apply({ ...address, resource: DEPLOYMENTS }, body, { manager });
  };
  return { client, proxy, requests: proxy.requests, seen, address, apply, applyDeployment };
}

describe('what can pass is retried, and counted', () => {
  const quotaRace = {
    kind: 'Status',
    reason: 'Conflict',
    message: 'Operation cannot be fulfilled',
    details: { kind: 'resourcequotas', name: 'all' },
  };

  test.each<[string, Interception]>([
    ['a 429 in plain text', { status: 429, body: 'Too many requests, please try again later.' }],
    ["a gateway's 502 page", { status: 502, body: '<html>Bad gateway</html>' }],
    ['a 503', { status: 503 }],
    ['a 504', { status: 504 }],
    ['an internal 500', { status: 500, message: 'etcdserver: leader changed' }],
    [
      'a webhook that is not up',
      { status: 500, message: 'Internal error occurred: failed calling webhook "a.test": no endpoints' },
    ],
    [
      'a conversion webhook that is not up',
      {
        status: 500,
        message:
          'failed to prune fields: conversion webhook for a.test/v1, Kind=A failed: Post "https://a.test": EOF',
      },
    ],
    ["a quota's 409", { status: 409, body: quotaRace }],
    ['a reset', { reset: true }],
    ['a lost reply', { loseReply: true }],
  ])('%s', async (_fault, fault) => {
    const { apply, seen, requests } = await meeting([fault, fault]);
    expect((await apply({ data: { a: 'b' } })).data).toEqual({ a: 'b' });
    expect([seen.retries, requests.length]).toEqual([2, 3]);
  });

  test('no sooner than Retry-After allows', async () => {
    const { apply } = await meeting([{ status: 429, headers: { 'retry-after': '1' } }]);
    const before = Date.now();
    await apply();
    expect(Date.now() - before).toBeGreaterThanOrEqual(1000);
  });

  test('until the timeout, whose error then says what the last try got', async () => {
    const timeout = new AbortController();
    const onRetry = () => timeout.abort(new Failure({ message: 'Timed out.' }));
    const { apply } = await meeting([{ status: 503, message: 'shutting down' }], {
      signal: timeout.signal,
      onRetry,
    });
    expect((await failureOf(apply())).message).toBe('Timed out. The last try got: shutting down');
  });

  test('unless the caller would rather see it', async () => {
    const { apply, requests } = await meeting([{ status: 503 }], {
      giveUpOn: ({ status }) => status === 503,
    });
    expect(await failureOf(apply())).toMatchObject({ status: 503 });
    expect(requests).toHaveLength(1);
  });

  test('and a 429 narrows the throttle', async () => {
    const throttle = new Throttle();
    await (await meeting([{ status: 429 }], { throttle })).apply();
    expect(throttle.bound).toBe(32);
  });

  test('but an address that has never answered is given up without a timeout', async () => {
    const server = `https://127.0.0.1:${await listen(createServer((socket) => socket.destroy()))}`;
    const client = clientOf(await openWith({ server }, {}));
    expect((await failureOf(client.read('/api'))).message).toContain(
      `Cannot reach the API server at ${server}`,
    );
  });
});

describe('what cannot pass is tried once', () => {
  test.each<Interception>([
    ...[302, 400, 404, 405, 409, 410, 413, 422, 501].map((status) => ({ status })),
    { status: 500, message: 'admission webhook "policy.test" denied the request: no' },
  ])('%j', async (fault) => {
    const { apply, requests } = await meeting([fault]);
    expect(await failureOf(apply())).toMatchObject({ status: fault.status });
    expect(requests).toHaveLength(1);
  });

  test.each<[string, object, object]>([
    ['an unknown field', { imagee: 'web' }, {}],
    ['a number for a string', { env: [{ name: 'PORT', value: 80 }] }, {}],
    ['a string for a number', {}, { replicas: 'two' }],
    ['a fraction for an integer', {}, { replicas: 1.5 }],
    ['a map for a list', { ports: { containerPort: 80 } }, {}],
    ['a repeated key in a list', { env: [{ name: 'A' }, { name: 'A' }] }, {}],
    ['a list item without its key', { ports: [{ name: 'http' }] }, {}],
    ['a bad quantity', { resources: { limits: { memory: '1 GB' } } }, {}],
    ['a map for a quantity', { resources: { limits: { memory: { a: 1 } } } }, {}],
    ['a boolean for a port', { livenessProbe: { tcpSocket: { port: true } } }, {}],
    ['an object too big for etcd', { args: ['x'.repeat(1_700_000)] }, {}],
    ['an object too big to send to etcd', { args: ['x'.repeat(2_500_000)] }, {}],
  ])('a mistake in a manifest, though it may come as a 500: %s', async (_mistake, container, spec) => {
    const stop = new AbortController();
    const { applyDeployment, requests } = await meeting([], {
      signal: stop.signal,
      onRetry: () => stop.abort(new Failure({ message: 'Retried.' })),
    });
    const failure = await failureOf(applyDeployment(container, spec));
    expect(failure.message).not.toContain('Retried');
    expect(failure.isManifestMistake).toBe(failure.status === 500);
    expect(requests).toHaveLength(1);
  });

  test('a 403 names the verb and the resource to grant', async () => {
    const kubeconfig = await cluster.kubeconfigFor({
      namespace,
      rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['patch'] }],
    });
    const { client, apply, applyDeployment, requests } = await meeting([], {}, kubeconfig);
    const adviceFor = async (work: Promise<unknown>) => (await failureOf(work)).problems[0].advice;
    expect(await adviceFor(applyDeployment({}))).toBe(
      `Grant this identity the verb "patch" on "deployments.apps" in namespace ${namespace}.`,
    );
    expect(await adviceFor(apply())).toBe(
      `Grant this identity the verb "create" on "configmaps" in namespace ${namespace}.`,
    );
    expect(await adviceFor(client.list(SECRETS, { namespace: null }))).toBe(
      'Grant this identity the verb "list" on "secrets" at cluster scope.',
    );
    expect(requests).toHaveLength(3);
  });

  test("a gateway's bare 403 names what was asked for", async () => {
    const { client, address } = await meeting([{ status: 403, body: '' }]);
    expect((await failureOf(client.get(address))).message).toContain('the verb "get" on "configmaps"');
  });
});

describe('no other failure means absent', () => {
  test.each<Interception>([
    { status: 404, body: '404 page not found' },
    { status: 404, message: 'the server could not find the requested resource' },
    { status: 403 },
    { status: 200, body: '<html>Sign in</html>' },
    { status: 200, body: {} },
  ])('%j', async (fault) => {
    const { client, address } = await meeting([fault, fault]);
    await expect(client.get(address)).rejects.toBeInstanceOf(Failure);
    await expect(client.list(CONFIG_MAPS, { namespace })).rejects.toBeInstanceOf(Failure);
  });
});

describe("the server's warnings", () => {
  test('are passed on one by one, with their quotes and commas', async () => {
    const { applyDeployment, seen } = await meeting([]);
    await applyDeployment({ resources: { limits: { memory: '100m' }, requests: { memory: '50m' } } });
    expect(seen.warnings.toSorted()).toEqual([
      expect.stringContaining('limits[memory]: fractional byte value "100m" is invalid, must be an integer'),
      expect.stringContaining('requests[memory]: fractional byte value "50m" is invalid, must be an integer'),
    ]);
  });

  test('keep their accents', async () => {
    const { apply, seen } = await meeting([
      { headers: { warning: Buffer.from('299 - "déjà vu"').toString('latin1') } },
    ]);
    await apply();
    expect(seen.warnings).toEqual(['déjà vu']);
  });
});

test('beforeWrite can stop the retry of a write, and is not asked about reads or dry runs', async () => {
  let asked = 0;
  const beforeWrite = () => {
    if (++asked > 1) throw new Failure({ message: 'The lock is lost.' });
  };
  const { apply, client, address } = await meeting([{ status: 503 }], { beforeWrite });
  expect((await failureOf(apply())).message).toBe('The lock is lost.');
  await apply({}, { dryRun: true });
  expect(await client.get(address)).toBeNull();
  expect(asked).toBe(2);
});

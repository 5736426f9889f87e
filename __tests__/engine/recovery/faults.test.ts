import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { startCluster, uniqueName } from '../../support/cluster.ts';
import { annotated, configMap, job, object, service, statefulSet } from '../../support/objects.ts';
import type { Interception, ProxiedRequest } from '../../support/proxy.ts';
import { newRelease, type TestRelease } from '../../support/release.ts';
import { assertConverged, listOf, SHOP } from './shop.ts';

const PATIENT = { timeout: '5m' };
const LONG = 400_000;

const FAULTS: Interception[] = [
  { status: 409 },
  { status: 429 },
  { status: 500 },
  { status: 503 },
  { status: 504 },
  { reset: true },
  { loseReply: true },
];

/** Gives each distinct request one 409, the first time that it is sent. Returns those that got one. */
function conflictOnce({ proxy }: TestRelease): Set<string> {
  const refused = new Set<string>();
  proxy.intercept(({ method, path, dryRun, watch }) => {
    const request = [method, path, dryRun && 'dry', watch && 'watch'].filter(Boolean).join(' ');
    if (refused.has(request)) return false;
    refused.add(request);
    return { status: 409 };
  });
  return refused;
}

test.concurrent.each([1, 2])(
  'a deploy converges with a fifth of all requests failing at random (seed %i)',
  async (seed) => {
    const release = await newRelease(PATIENT);
    const draws = fc.sample(fc.noBias(fc.nat(FAULTS.length * 5 - 1)), { seed, numRuns: 5000 });
    const hit = new Set<Interception>();
    release.proxy.intercept(() => {
      const fault = FAULTS[draws.pop() ?? FAULTS.length];
      if (fault) hit.add(fault);
      return fault;
    });
    for (const manifests of [SHOP.older, SHOP.same]) {
      expect(await release.apply(manifests)).toMatchObject({ result: 'applied', error: null });
      await assertConverged(release, manifests);
    }
    expect(hit.size).toBe(FAULTS.length);
  },
  LONG,
);

describe('a 409 on any request is ridden out', () => {
  test.concurrent(
    'by a plan, a deploy, a drift check, a rollback and a destroy',
    async () => {
      const release = await newRelease(PATIENT);
      await release.deploy(SHOP.older);
      const refused = conflictOnce(release);
      const run = (mode, manifests) => (refused.clear(), release.run(mode, manifests));
      expect(await run('plan', SHOP.same)).toMatchObject({ result: 'planned', error: null });
      expect(await run('apply', SHOP.same)).toMatchObject({ result: 'applied', error: null, warnings: [] });
      expect([...refused].map((request) => request.replace(/ \S*\//, ' '))).toEqual(
        expect.arrayContaining([
          'GET apis',
          'GET landfall.shop',
          'PATCH web dry',
          'POST jobs dry',
          'PATCH landfall.shop',
          'DELETE legacy',
        ]),
      );
      await assertConverged(release, SHOP.same);
      expect(await run('drift', null)).toMatchObject({ result: 'unchanged', error: null });
      expect(await run('rollback', null)).toMatchObject({ result: 'applied', error: null, warnings: [] });
      expect(await run('destroy', null)).toMatchObject({ result: 'destroyed', error: null, warnings: [] });
      expect(await listOf(release, 'v1', 'Secret')).toEqual([]);
    },
    LONG,
  );

  test.concurrent(
    'by the watch of the health wait',
    async () => {
      const release = await newRelease(PATIENT);
      const balancer = annotated(service('web', { type: 'LoadBalancer' }), { 'test/no-address': 'true' });
      const status = { loadBalancer: { ingress: [{ ip: '127.0.0.1' }] } };
      const giveAddress = () =>
        release.cluster.must('PATCH', `${release.pathOf(balancer)}/status`, { status });
      conflictOnce(release);
      // What is healthy at the first list is never watched, so the address comes only with the second watch.
      release.proxy.intercept(({ watch }) => watch && { after: giveAddress });
      expect(await release.apply([balancer])).toMatchObject({ result: 'applied', error: null, warnings: [] });
      const watches = release.proxy.requests.filter(({ watch }) => watch);
      expect(watches.slice(0, 2).map(({ status }) => status)).toEqual([409, 200]);
    },
    LONG,
  );

  test.concurrent(
    "by a hook's delete policy, and by the making and deleting of the namespace",
    async () => {
      const namespace = uniqueName('new');
      const release = await newRelease({ ...PATIENT, namespace, 'allow-delete': 'Namespace', wait: 'false' });
      conflictOnce(release);
      const hook = annotated(job('check'), {
        'helm.sh/hook': 'post-install',
        'helm.sh/hook-delete-policy': 'hook-succeeded',
      });
      expect(await release.apply([configMap('settings'), hook])).toMatchObject({ error: null, warnings: [] });
      expect(await release.live(hook)).toBeNull();
      expect(await release.run('destroy', null)).toMatchObject({ result: 'destroyed', error: null });
      expect((await release.live(object('v1', 'Namespace', namespace)))?.status.phase).not.toBe('Active');
    },
    LONG,
  );

  test.concurrent(
    "by the delete of a StatefulSet's stuck pod",
    async () => {
      const release = await newRelease();
      await release.deploy([statefulSet('db')]);
      await release.apply([statefulSet('db', { image: 'test/crashes' })]);
      conflictOnce(release);
      expect(await release.apply([statefulSet('db', { image: 'app:2' })])).toMatchObject({ error: null });
    },
    LONG,
  );
});

test.concurrent(
  'a deploy outlasts an outage longer than the Lease, and writes nothing before it has renewed',
  async () => {
    const release = await newRelease(PATIENT);
    await release.deploy(SHOP.older);
    const isRenewal = ({ method, path }: ProxiedRequest) => method === 'PATCH' && path.includes('/leases/');
    let began: number | undefined;
    const hasLasted = (milliseconds: number) => began !== undefined && Date.now() - began > milliseconds;
    const lateWrites: string[] = [];
    let isRenewed = false;
    release.proxy.intercept((request) => {
      if (request.writes && request.path.endsWith('/deployments/web')) began ??= Date.now();
      if (began === undefined || isRenewed) return undefined;
      if (!hasLasted(16_000)) return { reset: true };
      if (isRenewal(request)) isRenewed = true;
      else if (request.writes) lateWrites.push(request.path);
      return undefined;
    });
    expect(await release.apply(SHOP.same)).toMatchObject({ result: 'applied', error: null, warnings: [] });
    expect([isRenewed, lateWrites]).toEqual([true, []]);
    await assertConverged(release, SHOP.same);
  },
  LONG,
);

test.concurrent(
  'a deploy converges though the API server is killed and restarted in the middle of it',
  async () => {
    const cluster = await startCluster();
    try {
      const release = await newRelease({ ...PATIENT, kubeconfig: cluster.kubeconfig }, cluster);
      await release.deploy(SHOP.older);
      let restart: Promise<void> | undefined;
      const onProgress = ({ type }) => void (type === 'written' && (restart ??= cluster.restartApiServer()));
      const report = await release.apply(SHOP.same, {}, { onProgress });
      await restart;
      expect(report).toMatchObject({ result: 'applied', error: null });
      expect(report.objects.some(({ retries }) => retries > 0)).toBe(true);
      await assertConverged(release, SHOP.same);
    } finally {
      await cluster.stop();
    }
  },
  LONG,
);

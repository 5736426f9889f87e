import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { startCluster, type TestCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/eventually.ts';
import { job, secret } from '../../support/objects.ts';
import { newRelease, type TestRelease } from '../../support/release.ts';
import { jobsRun } from './runs.ts';

const corpus = process.env.LANDFALL_CORPUS;

// A cluster of their own: they name fixed namespaces, and the webhook of ingress-nginx fails closed.
(corpus ? describe : describe.skip)('published manifests deploy, and a second run is unchanged', () => {
  let cluster: TestCluster;
  beforeAll(async () => {
    cluster = await startCluster();
  });
  afterAll(() => cluster.stop());

  const releaseOf = (set: string, namespace: string) =>
    newRelease({ release: set, namespace, manifests: join(corpus!, set), timeout: '100s' }, cluster);
  const deploy = (release: TestRelease, options = {}) => release.run('apply', null, options);

  async function expectToRest(release: TestRelease, options = {}) {
    expect(await deploy(release, options)).toMatchObject({ result: 'unchanged', error: null });
    expect(release.writes()).toEqual([]);
    expect(await release.run('drift', null)).toMatchObject({ result: 'unchanged', error: null });
  }

  test.concurrent('podinfo', async () => {
    const release = await releaseOf('podinfo', 'podinfo');
    expect(await deploy(release)).toMatchObject({ result: 'applied', error: null });
    await expectToRest(release);
  });

  test.concurrent('podinfo-helm, with its install hooks once and its upgrade hook on a change', async () => {
    const release = await releaseOf('podinfo-helm', 'default');
    expect(await deploy(release)).toMatchObject({ result: 'applied', error: null });
    expect(jobsRun(release)).toEqual(['podinfo-pre-install', 'podinfo-post-install']);
    expect(await release.kubectl(['get', 'jobs', '-o', 'name'])).toBe('');
    await expectToRest(release);

    const images = 'ghcr.io/stefanprodan/podinfo:next';
    expect(await deploy(release, { images })).toMatchObject({ result: 'applied', error: null });
    expect(jobsRun(release)).toEqual(['podinfo-pre-upgrade']);
    await expectToRest(release, { images });
  });

  test.concurrent('ingress-nginx, whose Jobs vanish as they finish', async () => {
    const release = await releaseOf('ingress-nginx', 'ingress-nginx');
    const jobs = ['create', 'patch'].map((name) => `ingress-nginx-admission-${name}`);
    // No container really runs, so this does the work of the Job that makes the controller's certificate.
    const after = () => release.kubectl(['apply', '-f', '-'], [secret('ingress-nginx-admission')]);
    release.proxy.intercept(
      ({ writes, path }) => writes && path === release.pathOf(job(jobs[0]!)) && { after },
    );
    expect(await deploy(release)).toMatchObject({ result: 'applied', error: null });
    expect(jobsRun(release).sort()).toEqual(jobs);
    await eventually(async () => (await release.kubectl(['get', 'jobs', '-o', 'name'])) === '');
    await expectToRest(release);
  });
});

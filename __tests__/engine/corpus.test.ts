import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { startCluster, type TestCluster } from '../support/cluster.ts';
import { newRelease } from '../support/release.ts';

const corpus = process.env.LANDFALL_CORPUS;

(corpus ? describe : describe.skip)('published install files', () => {
  let cluster: TestCluster;
  beforeAll(async () => {
    cluster = await startCluster();
  });
  afterAll(() => cluster.stop());

  /** The objects that kubectl prints, less what controllers write, which `kubectl diff` would take for a change. */
  async function printedBy(args: string[]): Promise<object[]> {
    const { code, stdout, stderr } = await cluster.kubectl([...args, '-o', 'json']);
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringMatching(/error/i) });
    return JSON.parse(stdout).items.map(({ status, metadata, ...content }) => {
      const annotations = { ...metadata.annotations, 'deployment.kubernetes.io/revision': undefined };
      return { ...content, metadata: { ...metadata, annotations, resourceVersion: undefined } };
    });
  }

  // kube-prometheus comes last: its APIService has no backend here, and would disturb what follows.
  test.each([
    { set: 'guestbook', namespace: 'guestbook', objects: 6, wait: 'true' },
    { set: 'microservices-demo', namespace: 'boutique', objects: 35, wait: 'true' },
    { set: 'argo-cd', namespace: 'argocd', objects: 59, wait: 'false' },
    { set: 'kube-prometheus', namespace: 'monitoring', objects: 131, wait: 'false' },
  ])(
    '$set deploys in one run, as kubectl would have it, and then rests',
    async ({ set, namespace, objects, wait }) => {
      const manifests = join(corpus!, set);
      const release = await newRelease(
        { namespace, release: set, manifests, wait, timeout: '100s' },
        cluster,
      );

      const first = await release.run('apply', null);
      expect(first).toMatchObject({ result: 'applied', error: null });
      expect(first.objects.map(({ action, outcome }) => `${action} ${outcome}`)).toEqual(
        Array(objects).fill('create done'),
      );

      const namespaceFlag = set === 'kube-prometheus' ? [] : ['-n', namespace];
      const input = ['-R', '-f', manifests, ...namespaceFlag];
      const [live, asKubectlHasIt] = await Promise.all([
        printedBy(['get', ...input]),
        // The server sees a conflict between two managers in equal values too, where they hold defaults or `false`.
        printedBy([
          'apply',
          '--server-side',
          '--force-conflicts',
          '--dry-run=server',
          '--validate=false',
          ...input,
        ]),
      ]);
      expect(live).toHaveLength(objects);
      live.forEach((one, index) => expect(one).toEqual(asKubectlHasIt[index]));

      expect(await release.run('apply', null)).toMatchObject({
        result: 'unchanged',
        changed: false,
        error: null,
      });
      expect(release.writes()).toEqual([]);
      expect(await release.run('drift', null, { manifests: '' })).toMatchObject({
        result: 'unchanged',
        error: null,
      });
    },
  );
});

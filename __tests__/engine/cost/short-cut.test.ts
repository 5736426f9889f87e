import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Report } from '../../../src/model/report.ts';
import { configMap, deployment, object, secret, service } from '../../support/objects.ts';
import { newRelease, type TestRelease } from '../../support/release.ts';

const manifestsAt = (version: number) => [
  configMap('web', { a: String(version % 2), b: 'b' }),
  secret('web', { password: `correct-horse-${version % 3}` }),
  service('web'),
  deployment('web', { spec: { replicas: 1 }, container: { envFrom: [{ configMapRef: { name: 'web' } }] } }),
];
const [config, password, frontDoor, web] = manifestsAt(0);
const autoscaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
  spec: { maxReplicas: 5, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});

/** An edit of an object that another edit has deleted is refused, which is as good a case as any. */
const patch =
  (target, body, manager = 'kubectl-edit') =>
  (release: TestRelease) =>
    release.cluster.api('PATCH', `${release.pathOf(target)}?fieldManager=${manager}`, body);
const remove = (target) => (release: TestRelease) => release.cluster.api('DELETE', release.pathOf(target));

const EDITS = {
  'edit a value': patch(config, { data: { b: 'edited' } }),
  'remove a key': patch(config, { data: { b: null } }),
  'add a key': patch(config, { data: { extra: 'x' } }),
  'edit as an operator': patch(config, { data: { b: 'theirs' } }, 'operator'),
  'edit the Secret': patch(password, { stringData: { password: 'edited-by-hand' } }),
  'edit a port': patch(frontDoor, { spec: { ports: [{ name: 'http', port: 80, targetPort: 81 }] } }),
  'remove the labels': patch(frontDoor, { metadata: { labels: null } }),
  scale: patch(web, { spec: { replicas: 2 } }),
  'set the image': patch(web, [
    { op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'app:2' },
  ]),
  'delete the Secret': remove(password),
  'delete the Service': remove(frontDoor),
  'add an autoscaler': (release: TestRelease) =>
    release.cluster.api('POST', release.pathOf(autoscaler).replace(/\/web$/, ''), autoscaler),
  'delete the autoscaler': remove(autoscaler),
};

const edits = fc.subarray(Object.keys(EDITS), { maxLength: 2 });
const options = fc.record(
  {
    conflicts: fc.constantFrom('force', 'fail'),
    'ignore-fields': fc.constantFrom('ConfigMap:/data/b', 'Deployment:/spec/replicas'),
    restart: fc.constant('off'),
  },
  { requiredKeys: [] },
);
const round = fc.record({
  version: fc.nat(5),
  options,
  duringWait: edits,
  afterwards: edits,
  planOptions: fc.option(options),
});

const verdictOf = ({ result, objects }: Report) => ({
  result,
  objects: objects.map(({ kind, action, outcome, changedPaths }) => ({
    kind,
    action,
    outcome,
    changedPaths,
  })),
});

test('the short cut plans the same as a dry run of everything, whatever was done to the cluster', async () => {
  const saved = await Promise.all(
    fc
      .sample(fc.array(round, { minLength: 5, maxLength: 5 }), { seed: 4, numRuns: 6 })
      .map(async (rounds) => {
        const release = await newRelease();
        const dryRuns = () => release.proxy.requests.filter(({ dryRun }) => dryRun).length;
        let savedHere = 0;
        for (const { version, options, duringWait, afterwards, planOptions } of rounds) {
          const edit = async (names: string[]) => {
            for (const name of names) await EDITS[name](release);
          };
          let editing: Promise<void> | undefined;
          const onProgress = (event) => {
            if (event.phase === 'health')
              editing = edit(duringWait.filter((name) => name !== 'delete the Secret'));
          };
          await release.apply(manifestsAt(version), { ...options, conflicts: 'force' }, { onProgress });
          await editing;
          await edit(afterwards);

          const planned = { conflicts: 'force', ...(planOptions ?? { ...options, conflicts: 'force' }) };
          const short = verdictOf(await release.plan(manifestsAt(version), planned));
          savedHere -= dryRuns();
          // The record's digests cover `take-over`, so a manager that does not exist makes every one of them miss.
          const full = verdictOf(
            await release.plan(manifestsAt(version), { ...planned, 'take-over': 'nobody' }),
          );
          expect(dryRuns()).toBeGreaterThanOrEqual(4);
          savedHere += dryRuns();
          expect({ ...short, after: [duringWait, afterwards] }).toEqual({
            ...full,
            after: [duringWait, afterwards],
          });
        }
        return savedHere;
      }),
  );
  expect(saved.reduce((sum, one) => sum + one)).toBeGreaterThan(20);
});

import { describe, expect, test } from '@jest/globals';
import { uniqueName } from '../../support/cluster.ts';
import { annotated, configMap, deployment, job, object } from '../../support/objects.ts';
import { newRelease, reportOn } from '../../support/release.ts';
import { applied, FAILING, hook, stateAtWrite } from './runs.ts';

const inWave = (wave: number, manifest) => annotated(manifest, { 'landfall.deploy/wave': String(wave) });

describe('waves', () => {
  test.concurrent('go in order, each healthy before the next, even with `wait: false`', async () => {
    const release = await newRelease({ wait: 'false' });
    const database = annotated(deployment('database'), { 'argocd.argoproj.io/sync-wave': '-1' });
    const seen = [
      stateAtWrite(release, database, job('migrate')),
      stateAtWrite(release, job('migrate'), configMap('late')),
    ];
    await release.deploy([
      inWave(10, configMap('last')),
      inWave(2, configMap('late')),
      job('migrate'),
      database,
    ]);
    expect(applied(release)).toEqual(['database', 'migrate', 'late', 'last']);
    expect(seen.map(({ live }) => live.status)).toMatchObject([{ readyReplicas: 1 }, { succeeded: 1 }]);
  });

  test.concurrent('stop at one that fails, on a re-run too', async () => {
    const release = await newRelease();
    const manifests = [job('migrate', FAILING), inWave(1, configMap('late'))];
    for (const report of [await release.apply(manifests), await release.apply(manifests)]) {
      expect(report.result).toBe('failed');
      expect(reportOn(report, configMap('late')).outcome).toBe('not-run');
    }
    expect(await release.live(configMap('late'))).toBeNull();
  });

  test.concurrent('bring a Namespace forward, and lie between the pre and the post hooks', async () => {
    const release = await newRelease();
    const namespace = uniqueName('waves');
    await release.deploy([
      hook('after', 'post-install'),
      inWave(1, job('second')),
      inWave(-1, configMap('early', {}, { metadata: { namespace } })),
      inWave(-1, job('first')),
      object('v1', 'Namespace', namespace),
      hook('before', 'pre-install'),
    ]);
    expect(applied(release)).toEqual([namespace, 'early', 'before', 'first', 'second', 'after']);
  });
});

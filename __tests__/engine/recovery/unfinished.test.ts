import { describe, expect, test } from '@jest/globals';
import { Failure } from '../../../src/model/problem.ts';
import { eventually } from '../../support/eventually.ts';
import { annotated, configMap, deployment, merge, secret } from '../../support/objects.ts';
import { actionsOf, isBookkeeping, newRelease, reportOn } from '../../support/release.ts';
import { assertConverged, HEAD, LEASE, listOf, reading, recordOf, untilUnlocked } from './shop.ts';

const notes = configMap('notes');
const web = (image: string) => deployment('web', { image });

describe('a deploy that failed its health check', () => {
  test.concurrent(
    'fails again though no manifest differs, and prunes nothing until it is mended',
    async () => {
      const release = await newRelease();
      await release.deploy([web('app:1'), notes]);
      expect(await release.apply([web('test/crashes')])).toMatchObject({ result: 'failed', changed: true });

      const again = await release.apply([web('test/crashes')]);
      expect(again).toMatchObject({ result: 'failed', changed: false, revision: 1 });
      expect(reportOn(again, web(''))).toMatchObject({ action: 'unchanged', outcome: 'failed' });
      expect(reportOn(again, notes)).toMatchObject({ action: 'delete', outcome: 'not-run' });
      expect(release.writes()).toEqual([]);
      const stored = (await listOf(release, 'v1', 'Secret')).filter(({ type }) => type.endsWith('/revision'));
      expect(stored).toHaveLength(1);

      expect(await release.apply([web('app:2')])).toMatchObject({ result: 'applied', revision: 4 });
      await assertConverged(release, [web('app:2')]);
    },
  );

  test.concurrent('explains itself in the report, without the Secret that the pod logged', async () => {
    const release = await newRelease();
    const crashing = deployment('web', { image: 'test/crashes', container: reading('secret', 'api') });
    const template = annotated({}, { 'test/log': 'cannot log in with correct-horse' });
    const report = await release.apply([secret('api'), merge(crashing, { spec: { template } })]);
    expect(report.problems).toMatchObject([
      {
        object: { kind: 'Deployment', name: 'web' },
        place: { file: 'k8s.yaml' },
        message: expect.stringMatching(/web-.*exit code 1/s),
        log: expect.stringContaining('cannot log in with'),
      },
    ]);
    expect(JSON.stringify(report)).not.toContain('correct-horse');
  });

  test.concurrent('is not taken for good because an earlier run did not wait for it', async () => {
    const release = await newRelease();
    await release.deploy([web('test/crashes')], { wait: 'false' });
    expect((await release.apply([web('test/crashes')])).result).toBe('failed');
    expect((await recordOf(release)).revisions.map(({ result }) => result)).toEqual(['unverified', 'failed']);
  });
});

describe('the record', () => {
  test.concurrent('takes the intent before the first write, and the success after the last', async () => {
    const release = await newRelease();
    await release.deploy([configMap('kept'), notes]);
    const seen: unknown[] = [];
    release.proxy.intercept(async (request) => {
      if (!request.writes || isBookkeeping(request)) return undefined;
      const { intent, entries, revisions } = await recordOf(release);
      seen.push([request.method, intent !== null, entries.map(({ name }) => name), revisions.length]);
      return undefined;
    });
    await release.deploy([configMap('kept'), configMap('added')]);
    const during = [true, ['added', 'kept', 'notes'], 1];
    expect(seen).toEqual([
      ['PATCH', ...during],
      ['DELETE', ...during],
    ]);
    await assertConverged(release, [configMap('kept'), configMap('added')]);
  });

  test.concurrent('that cannot take the intent stops the run before any write', async () => {
    const release = await newRelease();
    await release.deploy([notes]);
    release.proxy.intercept(({ writes, path }) => writes && path.includes('/secrets') && { status: 403 });
    expect(await release.apply([notes, configMap('added')])).toMatchObject({
      result: 'failed',
      changed: false,
    });
    expect(release.writes()).toEqual([]);
  });

  test.concurrent('that cannot take the success fails the run, and the next one finishes it', async () => {
    const release = await newRelease();
    const stop = release.proxy.intercept(
      ({ method, path }) => method === 'PATCH' && path.endsWith('/secrets/landfall.shop') && { status: 403 },
    );
    expect(await release.apply([notes])).toMatchObject({ result: 'failed', changed: true, revision: null });
    stop();
    expect(await release.apply([notes])).toMatchObject({ result: 'applied', changed: false, revision: 1 });
    await assertConverged(release, [notes]);
  });

  test.concurrent(
    'marks a revision unverified without `wait`, and good once a run has seen it healthy',
    async () => {
      const release = await newRelease();
      await release.deploy([web('app:1'), notes], { wait: 'false' });
      const unwatched = await release.deploy([web('app:2')], { wait: 'false' });
      expect([actionsOf(unwatched)['ConfigMap/notes'], await release.live(notes)]).toEqual(['delete', null]);
      expect(await release.apply([web('app:2')])).toMatchObject({ result: 'unchanged', revision: 2 });
      expect((await recordOf(release)).revisions.map(({ result }) => result)).toEqual(['unverified', 'good']);
    },
  );

  test.concurrent(
    'is not written, and nothing is pruned or rolled back, by a run that lost the lock',
    async () => {
      const release = await newRelease({ 'rollback-on-failure': 'true' });
      await release.deploy([web('app:1'), notes]);
      const running = release.apply([web('test/never-ready')]);
      await eventually(async () => (await release.live(web(''))).metadata.generation === 2);
      const head = await release.live(HEAD);
      await release.cluster.must('DELETE', release.pathOf(LEASE));
      const report = await running;
      expect(report).toMatchObject({ result: 'failed', rollback: null });
      expect(report.error).toContain('The lock was taken from this run');
      expect(await release.live(HEAD)).toEqual(head);
      expect(release.writes().map(({ path }) => path)).toEqual([release.pathOf(web(''))]);
    },
  );
});

describe('a run that waits for the lock', () => {
  test.concurrent('names the holder when it is cancelled, and holds up no plan or drift check', async () => {
    const release = await newRelease();
    await release.deploy([notes]);
    await untilUnlocked(release);
    const spec = { holderIdentity: 'another run', leaseDurationSeconds: 3600 };
    await release.kubectl(['create', '-f', '-'], [{ ...LEASE, spec }]);
    const run = new AbortController();
    const onProgress = ({ type }) =>
      type === 'lock-held' && run.abort(new Failure({ message: 'Cancelled.' }));
    const report = await release.apply([configMap('added')], {}, { signal: run.signal, onProgress });
    expect(report.error).toMatch(/^Cancelled\. The lock .* was held by another run/);

    for (const [mode, manifests, result] of [
      ['plan', [notes, configMap('added')], 'planned'],
      ['drift', null, 'unchanged'],
    ] as const) {
      expect((await release.run(mode, manifests && [...manifests])).result).toBe(result);
      expect(release.proxy.requests.filter(({ writes }) => writes)).toEqual([]);
    }
  });
});

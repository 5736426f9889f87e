import { describe, expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.ts';
import { core, job } from './manifests.ts';
import { useStage } from './stage.ts';

const stage = useStage();
const vanishes = { spec: { ttlSecondsAfterFinished: 0 } };
const isGone = (target: any) => eventually(async () => (await stage.read(target)) === null);

describe('a Job', () => {
  test('that failed is explained by its pod', async () => {
    const verdict = await (
      await stage.run()
    ).deploy(job('test/exit-1', { annotations: { 'test/log': 'no such table' } }));
    expect(verdict.completed).toBeUndefined();
    expect(verdict).toMatchObject({
      state: 'failed',
      problems: [
        {
          message: expect.stringMatching(
            /BackoffLimitExceeded.*Pod migrate-\S+, container app: Error, exit code 1/,
          ),
          log: 'no such table',
        },
      ],
    });
  });

  test('may crash as often as its backoffLimit allows', async () => {
    const run = await stage.run({ crashMs: 0 });
    const target = await run.write(
      job('test/crashes', { spec: { backoffLimit: 2 }, pod: { restartPolicy: 'OnFailure' } }),
    );
    expect((await run.verdictOn(target)).problems[0]?.message).toContain('BackoffLimitExceeded');
  });

  test.each([
    ['app', { state: 'healthy', completed: true }],
    [
      'test/exit-1',
      { state: 'failed', problems: [{ message: expect.stringContaining('BackoffLimitExceeded') }] },
    ],
  ])('of %s that its TTL removed at once counts by its last state', async (image, verdict) => {
    const run = await stage.run();
    await run.health.track(stage.addressOf(job(image)));
    const target = await run.write(job(image, vanishes));
    await isGone(target);
    expect(await run.verdictOn(target)).toMatchObject(verdict);
  });

  test('whose outcome was never seen is a failure', async () => {
    const run = await stage.run();
    const target = await run.write(job('app', vanishes));
    await isGone(target);
    expect(await run.verdictOn(target)).toMatchObject({
      state: 'failed',
      problems: [{ message: 'It was removed before its outcome was seen.' }],
    });
  });
});

describe('waiting for a running Job', () => {
  test('ends when it does, though it fails and lacks the label', async () => {
    const manifest = job('test/runs-forever');
    const { metadata } = await stage.cluster.must(
      'POST',
      `/apis/batch/v1/namespaces/${stage.namespace}/jobs`,
      manifest,
    );
    const target = { address: stage.addressOf(manifest), uid: metadata.uid };
    const run = await stage.run();
    const finished = run.health.awaitFinished(target.address, target.uid);
    await run.shows('migrate still running');
    await stage.patch(target, { spec: { activeDeadlineSeconds: 1 } });
    await finished;
    expect((await stage.read(target)).status.conditions).toContainEqual(
      expect.objectContaining({ type: 'Failed' }),
    );
  });

  test('is over if its pod cannot start, which would block the fix for ever', async () => {
    const target = await stage.apply(job('test/never-pulls'));
    await (await stage.run()).health.awaitFinished(target.address, target.uid);
    expect((await stage.read(target)).status.active).toBe(1);
  });

  test('rejects at the timeout', async () => {
    const { address, uid } = await stage.apply(job('test/runs-forever'));
    const run = await stage.run();
    const finished = run.health.awaitFinished(address, uid);
    await run.shows('still running');
    run.timeOut();
    await expect(finished).rejects.toThrow(/Job \S+\/migrate: Timed out\. It is still running/);
  });
});

describe('waiting for a deletion', () => {
  async function held() {
    const target = await stage.apply(core('ConfigMap', 'held', {}, { finalizers: ['example.test/backup'] }));
    await stage.patch(target, { metadata: { labels: null } });
    await stage.remove(target);
    const run = await stage.run();
    const gone = run.health.awaitGone(target.address, target.uid);
    await run.shows('held being deleted');
    return { target, run, gone };
  }

  test.each([
    ['by a watch', false],
    ['by name, if listing is forbidden', true],
  ])('ends when the finalizer lets go, seen %s', async (_, forbidden) => {
    stage.proxy.intercept(({ path }) => forbidden && path.endsWith('/configmaps') && { status: 403 });
    const { target, gone } = await held();
    await stage.patch(target, { metadata: { finalizers: null } });
    await expect(gone).resolves.toBeUndefined();
  });

  test('names the finalizers at the timeout', async () => {
    const { run, gone } = await held();
    run.timeOut();
    await expect(gone).rejects.toThrow('held by the finalizer example.test/backup');
  });

  test('takes one request if the name is free or has another uid', async () => {
    const { address } = await stage.apply(core('ConfigMap', 'again'));
    const { health } = await stage.run();
    await health.awaitGone(address, 'an-earlier-uid');
    await health.awaitGone({ ...address, name: 'absent' }, 'any');
    expect(stage.requests()).toEqual(['get configmaps', 'get configmaps']);
  });

  test('does not take a refusal for absence', async () => {
    const { address, uid } = await stage.apply(core('ConfigMap', 'hidden'));
    const { health } = await stage.run({}, await stage.cluster.kubeconfigFor({}));
    await expect(health.awaitGone(address, uid)).rejects.toThrow('forbidden');
  });
});

import { describe, expect, test } from '@jest/globals';
import { eventually } from '../../support/eventually.ts';
import { INVALID_IMAGE, statefulSet } from './manifests.ts';
import { useStage } from './stage.ts';

const stage = useStage();

describe('a StatefulSet stuck on a broken pod', () => {
  const deletes = () => stage.proxy.requests.filter(({ method }) => method === 'DELETE');

  async function broken() {
    const run = await stage.run();
    await run.deploy(statefulSet('app:1', { spec: { replicas: 2 } }));
    expect((await run.deploy(statefulSet(INVALID_IMAGE, { spec: { replicas: 2 } }))).state).toBe('failed');
    expect(deletes()).toEqual([]);
    return run;
  }

  test.each([
    ['a fix', 'app:3'],
    ['a rollback', 'app:1'],
  ])('is freed for %s by deleting that pod alone, by uid', async (_, image) => {
    const run = await broken();
    const [, stuck] = await stage.pods();
    const verdict = await run.deploy(statefulSet(image, { spec: { replicas: 2 } }));
    expect(verdict).toMatchObject({ state: 'healthy', note: expect.stringContaining('deleted pod web-1') });
    expect(new Set(deletes().map(({ body }) => body.preconditions.uid))).toEqual(
      new Set([stuck.metadata.uid]),
    );
  });

  test('says what to do if the pod may not be deleted', async () => {
    const run = await broken();
    stage.proxy.intercept(({ method }) => method === 'DELETE' && { status: 403 });
    const verdict = run.deploy(statefulSet('app:3', { spec: { replicas: 2 } }));
    await eventually(() => deletes().length > 0);
    run.timeOut();
    expect((await verdict).problems).toMatchObject([
      {
        advice: expect.stringContaining('kubectl delete pod web-1'),
        evidence: expect.arrayContaining([expect.stringContaining('Deleting it failed')]),
      },
    ]);
  });

  test('keeps a pod of its current revision, and says that it is in the way', async () => {
    const run = await stage.run();
    await run.deploy(statefulSet(INVALID_IMAGE));
    const target = await run.write(statefulSet('app'));
    await eventually(async () => (await stage.read(target)).status.observedGeneration === 2);
    const { problems } = await (await stage.run()).timeOutAt('0/1 ready', target);
    expect(problems[0]?.message).toContain('Pod web-0, of an earlier revision, is not ready');
    expect(deletes()).toEqual([]);
  });
});

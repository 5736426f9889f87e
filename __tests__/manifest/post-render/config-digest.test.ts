import { describe, expect, test } from '@jest/globals';
import { base64, secret } from '../rendering.ts';
import { FLUX_BLOCK, patching, postRender } from './samples.ts';

describe("the post-renderers' digest", () => {
  const digestOf = async (renderers) => (await postRender(renderers)).postRenderersDigest;

  test('is null without any, and tells a changed post-renderer from a changed manifest', async () => {
    const [none, some] = [await postRender('[]'), await postRender(FLUX_BLOCK)];
    expect([none.postRenderersDigest, some.postRenderersDigest]).toEqual([
      null,
      expect.stringMatching(/^sha256:/),
    ]);
    expect(some.digest).not.toBe(none.digest);
    expect(some.sourceDigest).toBe(none.sourceDigest);
  });

  test('ignores spelling, but neither order nor content', async () => {
    const respelt = FLUX_BLOCK.replace('replicas: 3', 'replicas: 0x3 # three').replace('1.10', '"1.10"');
    const digest = await digestOf(FLUX_BLOCK);
    expect(await digestOf(respelt)).toBe(digest);
    expect(await digestOf(FLUX_BLOCK.replace('replicas: 3', 'replicas: 4'))).not.toBe(digest);
    expect(await digestOf(FLUX_BLOCK.replace('production', 'staging'))).not.toBe(digest);
    const [cat, sed] = [{ exec: ['cat'] }, { exec: ['sed', ''] }];
    expect(await digestOf([cat, sed])).not.toBe(await digestOf([sed, cat]));
  });

  test.each([
    ['a merge patch', (key, value) => patching(null, secret('db', { [key]: value }))],
    [
      'a merge patch aimed by name',
      (key, value) => patching({ name: 'db' }, { ...secret('x', { [key]: value }), kind: 'Any' }),
    ],
    [
      'a JSON patch',
      (key, value) => patching({ kind: 'Secret' }, [{ op: 'add', path: `/stringData/${key}`, value }]),
    ],
    [
      'a JSON patch of all data',
      (key, value) =>
        patching({ name: 'db' }, [{ op: 'add', path: '/data', value: { [key]: base64(value) } }]),
    ],
    ['an argument', (key, value) => ({ exec: ['sed', `s/password:.*/${key}: ${value}/`] })],
  ])("covers a Secret's keys in %s, but not its values", async (_title, rendererOf) => {
    const digest = await digestOf([rendererOf('token', 'first-value')]);
    expect(await digestOf([rendererOf('token', 'other-value')])).toBe(digest);
    expect(await digestOf([rendererOf('other', 'first-value')])).not.toBe(digest);
  });
});

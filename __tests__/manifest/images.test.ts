import { expect, test } from '@jest/globals';
import { configMap, deployment, failureOf, render } from './rendering.ts';

const DIGEST = `sha256:${'ab'.repeat(32)}`;
const NO_PROGRAMS = { env: { PATH: '' } };

test.each([
  ['app:1', 'app:2', 'app:2'],
  ['app', 'app:2', 'app:2'],
  ['registry:5000/team/app', 'registry:5000/team/app:2', 'registry:5000/team/app:2'],
  ['registry:5000/app:1', `registry:5000/app@${DIGEST}`, `registry:5000/app@${DIGEST}`],
  [`app:1@${DIGEST}`, 'app:2', 'app:2'],
  ['app:1', `app:2@${DIGEST}`, `app:2@${DIGEST}`],
  ['app:1', 'app=ghcr.io/team/app:2', 'ghcr.io/team/app:2'],
  ['app:1', 'app = mirror:5000/app', 'mirror:5000/app:1'],
  ['IMAGE', 'IMAGE=app:2', 'app:2'],
  ['docker.io/library/nginx:1', 'nginx:2', 'nginx:2'],
])('%s with `images: %s` becomes %s, with no program', async (before, images, after) => {
  const { objects } = await render({ 'a.json': deployment('web', before) }, { images }, NO_PROGRAMS);
  expect(objects).toEqual([deployment('web', after)]);
});

test('init containers and pod templates inside custom resources are set, and nothing else is', async () => {
  const custom = (image) => ({
    apiVersion: 'example.com/v1',
    kind: 'Pipeline',
    metadata: { name: 'a' },
    spec: {
      image: 'app:1',
      steps: [
        {
          pod: {
            initContainers: [{ image }],
            containers: [{ image }, { image: 'team/app:1' }, { image: 'app-db:1' }],
          },
        },
      ],
    },
  });
  const crd = { ...custom('app:1'), apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
  const { manifests } = await render(
    { 'a.yaml': [custom('app:1'), crd, configMap('a')] },
    { images: 'app:2' },
  );
  expect(manifests.map(({ object }) => object)).toEqual([custom('app:2'), crd, configMap('a')]);
  expect(manifests.map(({ beforeImages }) => beforeImages)).toEqual([custom('app:1'), undefined, undefined]);
});

test('images change the digest, but not that of the source', async () => {
  const files = { 'a.json': deployment('web', 'app:1') };
  const [plain, set] = [await render(files), await render(files, { images: 'app:2' })];
  expect(set.digest).not.toBe(plain.digest);
  expect(set.sourceDigest).toBe(plain.sourceDigest);
});

test.each([
  ['ap:2', /"ap:2" matches no container's image.*The manifests use: app\./],
  ['app:', /not a valid image.*no variable in it is empty/],
  ['app=', /not a valid image/],
  ['ghcr.io/Team/app:2', /lower case/],
  ['app:2, db:3', /one .* a line/],
  ['app', /no tag or digest/],
  ['app:2\napp:3', /sets the same image as "app:2"/],
])('`images: %j` is an error', async (images, cause) => {
  expect((await failureOf(render({ 'a.json': deployment('web', 'app:1') }, { images }))).message).toMatch(
    cause,
  );
});

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { toolPath } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';
import { configMap, configMapText, failureOf, namesIn, render } from './rendering.ts';

const FILES = {
  'k8s/plain.yaml': configMapText('plain'),
  'k8s/app/kustomization.yaml': 'namePrefix: prod-\nresources: [web.yaml]\npatches: [{path: patch.yaml}]',
  'k8s/app/web.yaml': configMapText('web'),
  'k8s/app/patch.yaml': configMapText('web', 'data: {a: "no", mode: "0644"}'),
};
const BUILT = configMap('prod-web', { a: 'no', mode: '0644' });

test.each(['k8s/app', 'k8s/app/kustomization.yaml', 'k8s/app/*.yaml'])(
  'a kustomization named as %s is built by kustomize, and its files are not read besides',
  async (manifests) => {
    expect((await render(FILES, { manifests })).manifests).toMatchObject([
      { object: BUILT, place: { file: 'k8s/app/kustomization.yaml' } },
    ]);
  },
);

test('a kustomization below a folder is built beside the plain files', async () => {
  expect(namesIn(await render(FILES, { manifests: 'k8s' }))).toEqual(['prod-web', 'plain']);
});

test('kubectl builds it where there is no kustomize', async () => {
  const bin = workspace();
  symlinkSync(toolPath('kubectl'), join(bin, 'kubectl'));
  const env = { PATH: bin, HOME: bin };
  expect((await render(FILES, { manifests: 'k8s/app' }, { env })).objects).toEqual([BUILT]);
});

test('with neither program, the error names them and how to get one', async () => {
  const { message } = await failureOf(
    render(FILES, { manifests: 'k8s/app' }, { env: { PATH: workspace() } }),
  );
  expect(message).toMatch(
    /^k8s\/app\/kustomization.yaml: This needs kustomize or kubectl.*Install kustomize: https/,
  );
});

test("a failed build gives kustomize's own words", async () => {
  const { problems } = await failureOf(render({ 'kustomization.yaml': 'resources: [gone.yaml]' }));
  expect(problems).toMatchObject([
    { message: 'kustomize exited with code 1.', log: expect.stringContaining('gone.yaml') },
  ]);
});

test.each([
  [
    'literals',
    { 'kustomization.yaml': 'secretGenerator: [{name: db, literals: [password=hunter2-xyz, oops]}]' },
  ],
  [
    'env files',
    {
      'kustomization.yaml': 'secretGenerator: [{name: db, envs: [db.env]}]',
      'db.env': Buffer.from('password=hunter2-xyz\u00e9', 'latin1'),
    },
  ],
  ...['*hunter2-xyz', '!!int hunter2-xyz', '{{hunter2-xyz}}'].map((value): [string, any] => [
    `invalid YAML, ${value}`,
    {
      'kustomization.yaml': 'resources: [db.yaml]',
      'db.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  password: ${value}`,
    },
  ]),
  [
    'files',
    {
      'kustomization.yaml':
        'resources: [db.yaml]\nreplacements: [{source: {kind: Secret, fieldPath: stringData.password.x}, targets: [{select: {kind: Secret}}]}]',
      'db.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: hunter2-xyz}',
    },
  ],
])('a failed build does not repeat the Secrets in its %s', async (_where, files) => {
  const { problems } = await failureOf(render(files));
  expect(problems[0]?.log).toMatch(/^Error: /);
  expect(JSON.stringify(problems)).not.toMatch(/hunter2|104 117 110/);
});

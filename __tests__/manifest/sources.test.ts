import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { workspace } from '../support/workspace.ts';
import { configMap, configMapText, failureOf, namesIn, render, renderText } from './rendering.ts';

const TREE = {
  'k8s/a.yaml': configMapText('a'),
  'k8s/b.yml': configMapText('b'),
  'k8s/deep/c.YAML': configMapText('c'),
  'k8s/deep/d.json': configMap('d'),
  'k8s/README.md': '# Not: a: manifest',
  'k8s/a.yaml.bak': 'broken: [',
  'k8s/.github/ci.yml': 'on: push',
  'k8s/._a.yaml': '\0\0',
  'other/my [app].txt': configMapText('e'),
};

describe('what `manifests` names', () => {
  test.each([
    ['a folder, recursively, with other and hidden files ignored', 'k8s', 'abcd'],
    ['a file, whatever it is called', 'other/my [app].txt', 'e'],
    ['several items, in their order', 'k8s/b.yml\nk8s/a.yaml', 'ba'],
    ['a glob', 'k8s/**/*.{yaml,json}', 'ad'],
    ['a glob that matches folders and other files too', 'k8s/*', 'abcd'],
    ['a glob whose braces list paths', 'k8s/{a.yaml,deep/*.json}', 'ad'],
    ['a glob whose braces list spellings, not all in use', 'k8s/*.{yml,jsn}', 'b'],
    ['a glob through a parent folder', 'other/../k8s/[!a].y?l', 'b'],
    ['a glob, less what "!" excludes', 'k8s/**\n!k8s/deep', 'ab'],
    ['overlapping items, each file once', 'k8s\nk8s/a.yaml\nk8s/*.yml', 'abcd'],
    ['all but what "!" excludes', 'k8s\n!k8s/deep\n!**/*.yml', 'a'],
    ['Windows paths and line ends', '.\\k8s\\deep\\\r\nk8s\\*.yml\r\n', 'cdb'],
    ['paths in quotes or among spaces', '  "k8s/a.yaml" \t\n\n\u00a0k8s/b.yml\u00a0', 'ab'],
  ])('%s', async (_title, manifests, names) => {
    expect(namesIn(await render(TREE, { manifests })).join('')).toBe(names);
  });

  test('standard input', async () => {
    const { manifests } = await renderText(configMapText('a'));
    expect(manifests).toMatchObject([{ object: configMap('a'), place: { file: 'stdin', line: 1 } }]);
  });

  describe.each(['k8s', 'k8s/*', 'k8s/**/*.yaml', 'k8s/{a.yaml,*/*.yaml}'])(
    '%s loses nothing',
    (manifests) => {
      const withLink = (target, name) => {
        const cwd = workspace({ 'k8s/a.yaml': configMapText('a'), 'shared/b.yaml': configMapText('b') });
        symlinkSync(target, join(cwd, 'k8s', name));
        return cwd;
      };

      test('behind a link to a folder, and follows no link in circles', async () => {
        const cwd = withLink('../shared', 'shared');
        symlinkSync('.', join(cwd, 'shared/loop'));
        expect(namesIn(await render({}, { manifests }, { cwd }))).toEqual(['a', 'b']);
      });

      test.each(['b.yaml', 'shared'])(
        'behind a broken link, %s, which is an error unless excluded',
        async (name) => {
          const cwd = withLink('../gone', name);
          const { message } = await failureOf(render({}, { manifests }, { cwd }));
          expect(message).toContain(`k8s/${name}: It cannot be read: ENOENT`);
          const rest = await render({}, { manifests: [manifests, `!k8s/${name}`] }, { cwd });
          expect(namesIn(rest)).toEqual(['a']);
        },
      );

      test('in a submodule that is not checked out, though other folders may be empty', async () => {
        const cwd = workspace({
          'k8s/a.yaml': configMapText('a'),
          '.gitmodules': '[submodule "base"]\n\tpath = k8s/vendor\n',
        });
        for (const folder of ['k8s/empty', 'k8s/vendor']) mkdirSync(join(cwd, folder));
        const { message } = await failureOf(render({}, { manifests }, { cwd }));
        expect(message).toMatch(/^k8s\/vendor: This is a Git submodule.*submodules: true/);
      });
    },
  );
});

describe('input that names nothing', () => {
  test.each([
    ['k8s/missing.yaml', /"k8s\/missing.yaml" matches no file. Paths start at the working directory/],
    ['k8s/*.jsn', /"k8s\/\*.jsn" matches no file/],
    ['k8s/{deep,gone}/*.json', /"k8s\/gone\/\*.json" matches no file/],
    ['k8s/{a,gone}.yaml', /"k8s\/gone.yaml" matches no file/],
    ['other', /"other" matches no manifest. Files that end in .yaml/],
    ['k8s/a.yaml, k8s/b.yml', /one path a line/],
    ['- k8s', /no "- " before it/],
    ['C:\\repo\\k8s', /Windows drive/],
    ['$HOME/k8s', /not expanded/],
    ['other/my\u00a0[app].txt', /non-breaking space/],
    ['https://example.com/app.yaml', /not fetched/],
    ['-', /standard input, and there is none/],
  ])('%s is an error that names the cause, even beside good input', async (item, cause) => {
    const { message } = await failureOf(render(TREE, { manifests: ['k8s/a.yaml', item] }));
    expect(message).toMatch(/^option manifests: /);
    expect(message).toMatch(cause);
  });

  test.each(['', '# nothing\n---\n---\n', 'apiVersion: v1\nkind: List\nitems: []'])(
    'empty input is an error: %j',
    async (text) => {
      expect((await failureOf(render({ 'a.yaml': text }))).message).toMatch(/^a\.yaml: The input is empty/);
    },
  );

  test('one empty file among others warns', async () => {
    const { warnings } = await render({ 'a.yaml': configMapText('a'), 'b.yaml': '' });
    expect(warnings).toEqual(['b.yaml: It holds no objects.']);
  });

  test('a pipe that brings nothing is an error even beside good input, as its writer may have failed', async () => {
    const stdin = ReadableStream.from([]);
    const { message } = await failureOf(render(TREE, { manifests: ['k8s', '-'] }, { stdin }));
    expect(message).toMatch(/^stdin: The input is empty/);
  });

  test('neither manifests nor a chart, and values with no chart, are errors', async () => {
    const { message } = await failureOf(render({}, { manifests: '', set: 'a=b' }));
    expect(message).toMatch(/option set: It needs a chart.*\n.*Give `manifests`, `chart` or both/);
  });

  test('a chart given as manifests is pointed to `chart`', async () => {
    const { message } = await failureOf(render({ 'app/Chart.yaml': 'name: app' }));
    expect(message).toMatch(/^app: This folder is a Helm chart.*as `chart`/);
  });
});

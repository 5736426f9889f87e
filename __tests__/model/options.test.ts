import { describe, expect, test } from '@jest/globals';
import { ignoredPointers, parseIgnoredField } from '../../src/model/ignored-field.ts';
import { parseOptions, type RawOptions } from '../../src/model/options.ts';

const parse = (raw: RawOptions) => parseOptions({ release: 'shop', namespace: 'shop', ...raw });

describe('options as people type them', () => {
  test.each<[RawOptions, object]>([
    [
      {},
      {
        prune: true,
        timeout: 300_000,
        recreate: ['Job', 'Pod'],
        maxDeletes: null,
        manifests: [],
        kubeconfig: 'auto',
      },
    ],
    [
      { deployment: 'True', 'require-plan': 'yes', 'allow-older': 'ON' },
      { deployment: true, requirePlan: true, allowOlder: true },
    ],
    [
      { prune: 'False', wait: 'no' },
      { prune: false, wait: false },
    ],
    [{ timeout: '90s' }, { timeout: 90_000 }],
    [{ timeout: '5m' }, { timeout: 300_000 }],
    [{ timeout: '300' }, { timeout: 300_000 }],
    [{ timeout: '1h 30M' }, { timeout: 5_400_000 }],
    [{ timeout: '1.5\u00a0m' }, { timeout: 90_000 }],
    [{ timeout: '500ms' }, { timeout: 500 }],
    [
      { release: '\u00a0web\t\r\n', prune: 'false\u00a0' },
      { release: 'web', prune: false },
    ],
    [
      { manifests: ' k8s\\a b.yaml \r\n\r\n\u00a0{x,y}.yaml\n' },
      { manifests: ['k8s\\a b.yaml', '{x,y}.yaml'] },
    ],
    [{ 'allow-delete': ['Namespace,\u00a0Job,', 'Pod'] }, { allowDelete: ['Namespace', 'Job', 'Pod'] }],
    [
      { conflicts: 'Force', restart: 'false', 'max-deletes': '0' },
      { conflicts: 'force', restart: 'off', maxDeletes: 0 },
    ],
    [
      { prune: '', timeout: ' ', chart: '' },
      { prune: true, timeout: 300_000, chart: null },
    ],
    [
      { kubeconfig: '', context: '', recreate: '' },
      { kubeconfig: '', context: '', recreate: [] },
    ],
  ])('%j mean %j', (raw, expected) => {
    expect(parse(raw)).toMatchObject(expected);
  });

  test.each<[RawOptions, string]>([
    [{ release: '' }, 'option release: It is required.'],
    [{ release: 'Shop' }, 'lower-case'],
    [{ release: 'a'.repeat(54) }, 'at most 53'],
    [{ namespace: 'shop-' }, 'no dash at either end'],
    [{ namespace: 'my\u00a0shop' }, '"my<U+00A0>shop" is not valid'],
    [{ prune: 'false\u200b' }, '"false<U+200B>" is not valid'],
    [{ prune: 'flase' }, 'Use true or false'],
    [{ conflicts: 'false' }, 'one of auto, force, fail'],
    [{ 'max-deletes': '-1' }, 'a whole number'],
    [{ 'max-deletes': '10%' }, 'a whole number'],
    ...['0', '-5m', '5 minutes', '5m30', '1 5', '1,5m', '25h', 'm'].map((timeout): [RawOptions, string] => [
      { timeout },
      'such as 90s, 5m',
    ]),
    [{ 'ignore-fields': 'Deployment:spec.replicas' }, 'option ignore-fields'],
  ])('%j are refused with "%s"', (raw, expected) => {
    expect(() => parse(raw)).toThrow(expected);
  });

  test('all that is wrong is reported at once', () => {
    expect(() => parseOptions({ wait: 'maybe' })).toThrow(
      /option release.*\n.*option namespace.*\n.*option wait/,
    );
  });

  test('rendering needs no release', () => {
    expect(parseOptions({}, { needsRelease: false })).toMatchObject({ release: '', namespace: '' });
  });
});

describe('an ignored field', () => {
  test.each([
    ['Deployment:/spec/replicas', 'Deployment', null, ['spec', 'replicas']],
    ['Deployment.apps/web :\u00a0/spec/replicas', 'Deployment.apps', 'web', ['spec', 'replicas']],
    ['ClusterRole/system:view:/rules/0', 'ClusterRole', 'system:view', ['rules', '0']],
    ['Service:/metadata/annotations/a.io~1b~01', 'Service', null, ['metadata', 'annotations', 'a.io/b~1']],
  ])('may be %s', (item, kind, name, pointer) => {
    expect(parseIgnoredField(item)).toEqual({ kind, name, pointer });
  });

  test.each([
    '/spec',
    'Deployment',
    'Deployment:/',
    'Deployment:/spec/replicas/',
    'Pod:/metadata',
    'Pod:/metadata/name',
    'Pod:/kind',
  ])('may not be %s', (item) => {
    expect(() => parseIgnoredField(item)).toThrow('Use Kind[/name]:/json/pointer');
  });

  test('applies by kind in any case, and by group and name where they are given', () => {
    const items = [
      'deployment:/a',
      'Deployment.apps/web:/b',
      'Deployment/api:/c',
      'Deployment.other.io:/d',
      'Service:/e',
    ];
    const web = { apiVersion: 'apps/v1', kind: 'Deployment', namespace: 'shop', name: 'web' };
    expect(ignoredPointers(items.map(parseIgnoredField), web)).toEqual([['a'], ['b']]);
  });
});

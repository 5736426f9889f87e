import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  formatPath,
  jsonEqual,
  listAt,
  mapAt,
  numberAt,
  parsePath,
  textAt,
  valueAt,
  withValue,
  type Json,
} from '../../src/model/json.ts';
import { canonicalJson, digestOf, parseJson, stringifyJson } from '../../src/model/json-text.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const key = fc.oneof(fc.string(), fc.constantFrom('a', 'b', '__proto__', 'constructor'));
const longInteger = fc.oneof(fc.bigInt(2n ** 53n, 2n ** 63n - 1n), fc.bigInt(-(2n ** 63n), -(2n ** 53n)));
const { json } = fc.letrec<{ json: Json }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false, 0.5, 1e300, ':9007199254740993,', '\\"'),
    fc.maxSafeInteger(),
    longInteger,
    fc.string({ unit: 'binary' }),
    fc.array(tie('json'), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie('json')), { maxLength: 4 }).map((entries) => Object.fromEntries(entries)),
  ),
}));

function reversed(value: any): Json {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([name, item]) => [name, reversed(item)]),
  );
}

describe('reading a field', () => {
  const pod = { spec: { containers: [{ name: 'web', port: 80 }] } };

  test('follows keys and indexes', () => {
    expect(textAt(pod, 'spec', 'containers', 0, 'name')).toBe('web');
    expect(numberAt(pod, 'spec', 'containers', 0, 'port')).toBe(80);
  });

  test('gives nothing for what is missing, inherited or of another type', () => {
    expect([
      valueAt(pod, 'status', 'phase'),
      valueAt(pod, 'constructor'),
      valueAt(pod, 'spec', 'containers', 'length'),
      textAt(pod, 'spec'),
    ]).toEqual(Array(4).fill(undefined));
    expect([mapAt(pod, 'spec', 'containers'), listAt(pod, 'spec')]).toEqual([{}, []]);
  });
});

describe('withValue', () => {
  test('sets any path on a copy', () => {
    fc.assert(
      fc.property(json, fc.array(key, { minLength: 1, maxLength: 3 }), json, (a, path, value) => {
        const [root, before] = [{ a }, canonicalJson({ a })];
        expect(valueAt(withValue(root, path, value), ...path)).toBe(value);
        expect(canonicalJson(root)).toBe(before);
      }),
      SEEDED,
    );
  });

  test('replaces or removes a key or an item, and makes nothing in order to remove it', () => {
    const root = { list: [1, 2], map: { a: 1 } };
    expect(withValue(root, ['list', 1], 3)).toStrictEqual({ ...root, list: [1, 3] });
    expect(withValue(root, ['list', 0], undefined)).toStrictEqual({ ...root, list: [2] });
    expect(withValue(root, ['map', 'a'], undefined)).toStrictEqual({ ...root, map: {} });
    expect(withValue(root, ['no', 'such'], undefined)).toBe(root);
  });
});

describe('equality and digests', () => {
  test('ignore the order of keys', () => {
    fc.assert(
      fc.property(
        json,
        (value) => jsonEqual(value, reversed(value)) && digestOf(value) === digestOf(reversed(value)),
      ),
      SEEDED,
    );
  });

  test.each<[Json, Json, boolean]>([
    [{ a: undefined }, {}, true],
    [{ a: null }, {}, false],
    [[], {}, false],
    [[1, 2], [2, 1], false],
    [[1], [1, 1], false],
    ['1', 1, false],
    [2n ** 53n, 2n ** 53n + 1n, false],
    [{ a: 'b","c":"d' }, { a: 'b', c: 'd' }, false],
  ])('agree on pair %#, both ways round', (a, b, same) => {
    expect([jsonEqual(a, b), jsonEqual(b, a), digestOf(a) === digestOf(b)]).toEqual([same, same, same]);
  });

  test('have a spelling that never changes, because records store it', () => {
    expect(canonicalJson({ b: [1n, null], 10: 'é', 9: true })).toBe('{"10":"é","9":true,"b":[1,null]}');
    expect(digestOf({})).toBe('sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a');
  });
});

describe('JSON text', () => {
  test('carries any value there and back, 64-bit integers included', () => {
    fc.assert(
      fc.property(json, fc.constantFrom(0, 2), (value, indent) =>
        jsonEqual(parseJson(stringifyJson(value, indent)), value),
      ),
      SEEDED,
    );
  });

  test.each<[string, Json]>([
    ['9007199254740991', 9007199254740991],
    ['[-9223372036854775808]', [-(2n ** 63n)]],
    ['9223372036854775808', 2 ** 63],
    ['[0.9007199254740993,9007199254740993]', [0.9007199254740993, 9007199254740993n]],
  ])('%s has a bigint only where Go has an int64 that a number would round', (text, value) => {
    expect(parseJson(text)).toStrictEqual(value);
  });
});

describe('a field path', () => {
  test.each<[string, (string | number)[]]>([
    ['spec.containers[0].image', ['spec', 'containers', 0, 'image']],
    ['metadata.labels[app.kubernetes.io/name]', ['metadata', 'labels', 'app.kubernetes.io/name']],
    ['data.8080', ['data', '8080']],
  ])('is spelt %s', (text, path) => {
    expect([formatPath(path), parsePath(text)]).toEqual([text, path]);
  });
});

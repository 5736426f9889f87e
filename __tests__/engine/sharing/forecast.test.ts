import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { contentOf } from '../../../src/engine/plan/content.ts';
import { ownershipOf } from '../../../src/engine/plan/ownership/adoption.ts';
import { forecast } from '../../../src/engine/plan/ownership/forecast.ts';
import { uniqueName } from '../../support/cluster.ts';
import { widget } from '../../support/objects.ts';
import { applyAs, defineWidgets, editAs, quickRelease } from './others.ts';

const text = { type: 'string' };
const map = { type: 'object', additionalProperties: text };
const SCHEMA = {
  size: text,
  map,
  whole: { ...map, 'x-kubernetes-map-type': 'atomic' },
  nested: { type: 'object', properties: { left: text, right: text, map } },
  args: { type: 'array', items: text },
  set: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
  items: {
    type: 'array',
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['name'],
    items: { type: 'object', required: ['name'], properties: { name: text, value: text, map } },
  },
};

const key = fc.constantFrom('a', 'b', 'c');
const value = fc.constantFrom('1', '2');
const entries = fc.dictionary(key, value, { minKeys: 1, noNullPrototype: true });
const some = (fields, requiredKeys: string[]) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const spec = some(
  {
    size: value,
    map: entries,
    whole: entries,
    nested: some({ left: value, right: value, map: entries }, ['left']),
    args: fc.array(value, { minLength: 1, maxLength: 2 }),
    set: fc.uniqueArray(key, { minLength: 1 }),
    items: fc.uniqueArray(some({ name: key, value, map: entries }, ['name']), {
      minLength: 1,
      selector: (item: any) => item.name,
    }),
  },
  ['size'],
);

/** Where another manager's items stand among ours is the one thing that a forecast does not promise. */
function comparable(object) {
  const {
    spec: { items, set, ...rest },
  }: any = contentOf(object);
  return { ...rest, set: set?.toSorted(), items: items?.toSorted((a, b) => a.name.localeCompare(b.name)) };
}

test("a forecast is what the server's apply gives, whoever wrote what before", async () => {
  const release = await quickRelease();
  const group = await defineWidgets(release, SCHEMA);
  await fc.assert(
    fc.asyncProperty(spec, spec, fc.boolean(), spec, async (ours, theirs, theyApply, next) => {
      const name = uniqueName('w');
      const [first, foreign, body] = [ours, theirs, next].map((one) => widget(group, name, one));
      await applyAs(release, 'us', first);
      const live = await (theyApply
        ? applyAs(release, 'them', foreign)
        : editAs(release, 'them', foreign, { spec: theirs }));
      const answer = await applyAs(release, 'us', body, '&dryRun=All');
      expect(comparable(forecast(live, body, ownershipOf(live, 'us')))).toEqual(comparable(answer));
    }),
    { seed: 20_251_225, numRuns: 80, endOnFailure: true },
  );
});

import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { newRelease } from '../../support/release.ts';
import { assertConverged, SHOP } from './shop.ts';
import { assertRecovers, crashesAt, describeCrash, killedAt, writesOfChange, type Crash } from './sweep.ts';

const SAMPLE = { seed: 18, numRuns: 4 };

test.concurrent(
  'the next run finishes one that was killed, at a seeded sample of all its writes',
  async () => {
    const writes = await writesOfChange();
    expect(writes.map(({ request }) => request)).toEqual(
      expect.arrayContaining([
        'POST leases',
        'PATCH secrets/landfall.shop',
        'PATCH configmaps/flags',
        'PATCH deployments/worker',
        'DELETE jobs/migrate',
        'DELETE deployments/legacy',
      ]),
    );
    const sample = fc.sample(fc.noBias(fc.constantFrom(...crashesAt(writes))), SAMPLE);
    const outcomeOf = (crash: Crash) =>
      assertRecovers(crash).then(
        () => [],
        (error: unknown) => [`${describeCrash(crash)}: ${String(error)}`],
      );
    expect((await Promise.all(sample.map(outcomeOf))).flat()).toEqual([]);
  },
);

test.concurrent.each<[string, Omit<Crash, 'occurrence'>]>([
  [
    'owes a restart to all who read it, even one that it meant to prune',
    { when: 'after', request: 'PATCH configmaps/settings', next: 'newer' },
  ],
  [
    'leaves no orphan, though it never learnt the uid',
    { when: 'after', request: 'PATCH deployments/mailer', next: 'older' },
  ],
])('a run killed just after a write %s', async (_, crash) => {
  await expect(assertRecovers({ ...crash, occurrence: 1 })).resolves.toBeUndefined();
});

test.concurrent('a first deploy that was killed leaves no orphan', async () => {
  const release = await newRelease();
  const crash = { when: 'after', request: 'PATCH deployments/mailer', occurrence: 1 } as const;
  await killedAt(release, crash, (signal) => release.apply(SHOP.same, {}, { signal }));
  expect((await release.deploy(SHOP.older)).causes).toContain('unfinished');
  await assertConverged(release, SHOP.older);
});

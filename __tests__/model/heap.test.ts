import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runProgram } from '../support/processes.ts';
import { PROJECT_ROOT, WITH_TYPESCRIPT } from '../support/tools.ts';

/** The young generation's size in MiB, after keeping many objects in a process that has Node 24's maximum. */
async function youngGenerationAfter(start: string): Promise<number> {
  const script = `
    import { setImmediate } from 'node:timers/promises';
    import { getHeapSpaceStatistics } from 'node:v8';
    import { boundYoungGeneration } from ${JSON.stringify(join(PROJECT_ROOT, 'src/model/heap.ts'))};
    ${start};
    const kept = [];
    for (let turn = 0; turn < 400; turn++) {
      kept.push(JSON.parse('[' + '{"a":[]},'.repeat(5000) + '0]'));
      await setImmediate();
    }
    console.log(getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_size / 2 ** 20);`;
  const args = ['--max-semi-space-size=64', ...WITH_TYPESCRIPT, '--input-type=module', '--eval', script];
  return Number.parseFloat((await runProgram(process.execPath, args)).stdout);
}

test('the young generation stops growing at a quarter of what Node 24 allows', async () => {
  expect(await youngGenerationAfter('')).toBeGreaterThan(100);
  expect(await youngGenerationAfter('boundYoungGeneration()')).toBeLessThan(40);
});

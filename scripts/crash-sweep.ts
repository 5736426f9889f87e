import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import {
  assertRecovers,
  crashesAt,
  describeCrash,
  writesOfChange,
} from '../__tests__/engine/recovery/sweep.ts';
import { sharedCluster, startCluster } from '../__tests__/support/cluster.ts';
import { messageOf } from '../src/model/problem.ts';

const AT_ONCE = 4;
/** An argument keeps only the crashes whose description holds it. */
const only = process.argv[2] ?? '';

const scratch = mkdtempSync(join(tmpdir(), 'landfall-sweep-'));
process.env.LANDFALL_TEST_FOLDER = scratch;
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

const started = performance.now();
const cluster = await (process.env.LANDFALL_TEST_CLUSTER ? sharedCluster() : startCluster());
const writes = await writesOfChange(cluster);
const crashes = crashesAt(writes).filter((crash) => describeCrash(crash).includes(only));
let recovered = 0;
await pLimit(AT_ONCE).map(crashes, async (crash) => {
  try {
    await assertRecovers(crash, cluster);
    recovered++;
    console.log(`ok      ${describeCrash(crash)}`);
  } catch (error) {
    console.log(`FAILED  ${describeCrash(crash)}\n${messageOf(error)}`);
  }
});
await cluster.stop();

const seconds = Math.round((performance.now() - started) / 1000);
console.log(
  `\n${recovered} of ${crashes.length} crashes at ${writes.length} writes recovered, in ${seconds} s.`,
);
process.exit(crashes.length > 0 && recovered === crashes.length ? 0 : 1);

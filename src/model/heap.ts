import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** It doubles, so it ends at 32 MiB, which is where Node 20 stops it. */
const ENOUGH_BYTES = 24 * 2 ** 20;

/**
 * Node 24 lets the young generation grow to 128 MiB, which makes a large release no faster. An action cannot pass
 * flags to Node, and the maximum is fixed once the heap exists, so this stops the growth instead.
 */
export function boundYoungGeneration(): void {
  const observer = new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    if (young === undefined || young.space_size < ENOUGH_BYTES) return;
    setFlagsFromString('--semi-space-growth-factor=1');
    observer.disconnect();
  });
  observer.observe({ entryTypes: ['gc'] });
}

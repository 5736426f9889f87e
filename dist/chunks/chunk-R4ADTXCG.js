import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);

// src/model/heap.ts
import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
var ENOUGH_BYTES = 24 * 2 ** 20;
function boundYoungGeneration() {
  const observer = new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
    if (young === void 0 || young.space_size < ENOUGH_BYTES) return;
    setFlagsFromString("--semi-space-growth-factor=1");
    observer.disconnect();
  });
  observer.observe({ entryTypes: ["gc"] });
}

export {
  boundYoungGeneration
};

import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);

// src/model/run.ts
function withoutInputs(env) {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !/^(INPUT|STATE)_/i.test(name)));
}

export {
  withoutInputs
};

import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);

// src/kube/system-error.ts
function codeOf(error) {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : "";
}

export {
  codeOf
};

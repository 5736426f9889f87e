import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  describeProblem
} from "./chunk-E3TUJZG6.js";

// src/model/report.ts
function newReport(fields) {
  const { result, mode, release, namespace, problems = [], ...rest } = fields;
  return {
    result,
    changed: false,
    mode,
    release,
    namespace,
    cluster: null,
    revision: null,
    digest: null,
    postRenderersDigest: null,
    causes: [],
    reason: null,
    warnings: [],
    error: problems.length === 0 ? null : problems.map(describeProblem).join("\n"),
    problems,
    objects: [],
    planCheck: null,
    rollback: null,
    lastGoodCommit: null,
    durationMs: 0,
    ...rest
  };
}
function succeeded(result) {
  return !["blocked", "failed", "rolled-back", "drifted"].includes(result);
}
function isChange({ action }) {
  return action !== "unchanged" && action !== "keep";
}
function withoutDiff(object) {
  const { diff, ...fields } = Object.getOwnPropertyDescriptors(object);
  return Object.defineProperties({}, fields);
}

export {
  newReport,
  succeeded,
  isChange,
  withoutDiff
};

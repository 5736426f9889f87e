import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);

// src/model/names.ts
var ANNOTATION = {
  config: "landfall.deploy/config",
  restart: "landfall.deploy/restart",
  restartOn: "landfall.deploy/restart-on",
  recreate: "landfall.deploy/recreate",
  prune: "landfall.deploy/prune",
  wait: "landfall.deploy/wait",
  wave: "landfall.deploy/wave",
  createdBy: "landfall.deploy/created-by"
};
var CHANGE_CAUSE = "kubernetes.io/change-cause";
var LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
function isChecksumKey(key) {
  return /checksum|secrets?[/._-]?(hash|sha(1|256)?(sum)?|md5)$|hash[/._-]secret/i.test(key);
}
function releaseLabel({ namespace, release }) {
  return `${namespace}.landfall.deploy/${release}`;
}
function releaseOfLabel(label) {
  const [, namespace, release] = /^([^./]+)\.landfall\.deploy\/(.+)$/.exec(label) ?? [];
  return namespace === void 0 || release === void 0 ? void 0 : { namespace, release };
}
function fieldManager({ namespace, release }) {
  return `landfall:${namespace}/${release}`;
}
var RESTART_MANAGER = "landfall-restart";
function recordName({ release }) {
  return `landfall.${release}`;
}

export {
  ANNOTATION,
  CHANGE_CAUSE,
  LAST_APPLIED,
  isChecksumKey,
  releaseLabel,
  releaseOfLabel,
  fieldManager,
  RESTART_MANAGER,
  recordName
};

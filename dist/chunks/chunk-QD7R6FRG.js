import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  textAt
} from "./chunk-WBQCDWDY.js";

// src/model/object.ts
function refOf({ apiVersion, kind, metadata }) {
  return { apiVersion, kind, namespace: metadata.namespace ?? null, name: metadata.name };
}
function groupOf(apiVersion) {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf("/"), 0));
}
function groupKindOf({ apiVersion, kind }) {
  const group = groupOf(apiVersion);
  return group === "" ? kind : `${kind}.${group}`;
}
function keyOf(ref) {
  return `${groupKindOf(ref)}/${ref.namespace ?? ""}/${ref.name}`;
}
function describeObject({ kind, namespace, name }) {
  return namespace === null ? `${kind} ${name}` : `${kind} ${namespace}/${name}`;
}
function isSecret(object) {
  return object.kind === "Secret" && groupOf(object.apiVersion) === "";
}
function annotationOf(object, key) {
  return textAt(object, "metadata", "annotations", key);
}
function labelOf(object, key) {
  return textAt(object, "metadata", "labels", key);
}

export {
  refOf,
  groupOf,
  groupKindOf,
  keyOf,
  describeObject,
  isSecret,
  annotationOf,
  labelOf
};

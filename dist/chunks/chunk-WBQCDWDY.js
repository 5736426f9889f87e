import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);

// src/model/json.ts
function isJsonObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function valueAt(root, ...path) {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value) && typeof step === "number") value = value[step];
    else if (isJsonObject(value) && Object.hasOwn(value, step)) value = value[step];
    else return void 0;
  }
  return value;
}
function textAt(root, ...path) {
  const value = valueAt(root, ...path);
  return typeof value === "string" ? value : void 0;
}
function numberAt(root, ...path) {
  const value = valueAt(root, ...path);
  return typeof value === "number" ? value : void 0;
}
function mapAt(root, ...path) {
  const value = valueAt(root, ...path);
  return isJsonObject(value) ? value : {};
}
function listAt(root, ...path) {
  const value = valueAt(root, ...path);
  return Array.isArray(value) ? value : [];
}
function withValue(root, path, value) {
  if (value === void 0 && valueAt(root, ...path) === void 0) return root;
  return replaced(root, path, value);
}
function replaced(node, path, value) {
  const [step, ...rest] = path;
  if (step === void 0) return value;
  const child = replaced(valueAt(node, step), rest, value);
  if (Array.isArray(node) && typeof step === "number") {
    return child === void 0 ? node.toSpliced(step, 1) : node.toSpliced(step, 1, child);
  }
  const map = isJsonObject(node) ? node : {};
  if (child !== void 0) return { ...map, [step]: child };
  return Object.fromEntries(Object.entries(map).filter(([key]) => key !== String(step)));
}
function jsonEqual(a, b) {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => jsonEqual(item, b[index]));
  }
  if (!isJsonObject(a) || !isJsonObject(b)) return false;
  return Object.keys(a).every((key) => jsonEqual(a[key], valueAt(b, key))) && Object.keys(b).every((key) => b[key] === void 0 || Object.hasOwn(a, key));
}
function formatPath(path) {
  return path.map((step, index) => {
    if (typeof step === "number" || !/^[\w-]+$/.test(step)) return `[${step}]`;
    return index === 0 ? step : `.${step}`;
  }).join("");
}

export {
  isJsonObject,
  valueAt,
  textAt,
  numberAt,
  mapAt,
  listAt,
  withValue,
  jsonEqual,
  formatPath
};

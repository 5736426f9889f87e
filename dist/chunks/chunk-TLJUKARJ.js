import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  stringifyJson
} from "./chunk-FMW3DC7V.js";
import {
  Positions,
  Syntax,
  ValueBuilder,
  decodeText,
  documentsOf,
  offsetOf
} from "./chunk-S4HT2UVW.js";
import {
  LIMITS,
  LimitFailure,
  Usage
} from "./chunk-IG3SIR2Q.js";
import {
  formatPath,
  isJsonObject,
  mapAt,
  textAt,
  valueAt
} from "./chunk-WBQCDWDY.js";

// src/manifest/reader.ts
import { setImmediate } from "node:timers/promises";

// src/manifest/shape.ts
var SOPS_ENCRYPTED = {
  message: "This is encrypted with SOPS, and would be deployed as ciphertext.",
  advice: "Decrypt it in an earlier step, with `sops --decrypt`."
};
function isSopsCiphertext(value) {
  return typeof value === "string" && value.startsWith("ENC[AES256_GCM,");
}
function itemsOf(value) {
  const { kind, apiVersion, items } = value;
  if (typeof kind !== "string" || !kind.endsWith("List")) return void 0;
  if (items !== null && !Array.isArray(items)) return void 0;
  if (kind === "List") return items ?? [];
  const holdsObjects = valueAt(items, 0, "metadata") !== void 0;
  if (!holdsObjects && textAt(value, "metadata", "name")) return void 0;
  for (const item of items ?? []) {
    if (!isJsonObject(item)) continue;
    item.apiVersion ??= apiVersion;
    item.kind ??= kind.slice(0, -"List".length);
  }
  return items ?? [];
}
function flawOf(value) {
  if (isSopsCiphertext(value.kind)) return { ...SOPS_ENCRYPTED, path: ["kind"] };
  if (value.apiVersion === void 0 && value.kind === void 0) {
    return {
      message: "This has no apiVersion and no kind, so it is not a Kubernetes object.",
      advice: 'Add them, or leave the file out of `manifests` with a pattern that starts with "!".',
      path: []
    };
  }
  if (textAt(value, "apiVersion")?.startsWith("kustomize.config.k8s.io/")) {
    return {
      message: "This is a kustomization, which is built and never applied.",
      advice: "Name the file kustomization.yaml, and give its folder in `manifests`.",
      path: ["kind"]
    };
  }
  const { name, generateName, namespace } = mapAt(value, "metadata");
  return textFlaw(value, ["apiVersion"], /^([a-z0-9.-]+\/)?[a-z0-9-]+$/) ?? // A `secret` must not pass for another kind, whose values are shown and digested.
  textFlaw(value, ["kind"], value.apiVersion === "v1" ? /^([A-Z][a-z]+)+$/ : /^[A-Za-z][A-Za-z0-9-]*$/) ?? nameFlaw(value, isUnset(name) && !isUnset(generateName) ? "generateName" : "name") ?? (isUnset(namespace) ? void 0 : textFlaw(value, ["metadata", "namespace"], /^[a-z0-9][a-z0-9-]*$/)) ?? mapFlaw(value, "labels") ?? mapFlaw(value, "annotations");
}
function isUnset(value) {
  return value === void 0 || value === null || value === "";
}
function nameFlaw(value, key) {
  return textFlaw(value, ["metadata", key], /^(?!\.\.?$|.*\{\{)[^/%]+$/);
}
function textFlaw(object, path, valid) {
  const value = valueAt(object, ...path);
  if (isUnset(value)) return { message: "It is missing.", advice: "Every object needs one.", path };
  if (typeof value !== "string")
    return { message: "It must be a string.", advice: "Put it in quotes.", path };
  if (value.length <= 1024 && valid.test(value)) return void 0;
  if (value.includes("{{") || value.includes("${")) {
    return { message: "It holds an unrendered template.", advice: "Render the file first.", path };
  }
  if (/[^ -~]/.test(value)) {
    return { message: "It holds a character that is not plain ASCII.", advice: "Type it again.", path };
  }
  const shown = JSON.stringify(value.slice(0, 80));
  return { message: `${shown} is not valid.`, advice: "Check its spelling, its case and any spaces.", path };
}
function mapFlaw(object, key) {
  const value = valueAt(object, "metadata", key) ?? {};
  if (isJsonObject(value)) return void 0;
  return { message: "It must be a map.", advice: "Write `key: value` lines.", path: ["metadata", key] };
}

// src/manifest/reader.ts
var LONGEST_TURN_MS = 8;
var ManifestReader = class {
  #usage = new Usage();
  #run;
  #findings;
  #turnStarted = performance.now();
  constructor(run, findings) {
    this.#run = run;
    this.#findings = findings;
  }
  async read(bytes, file, author = "person") {
    this.#usage.add("inputBytes", bytes.length, { file });
    const manifests = [];
    for (const { text, place } of documentsOf(decodeText(bytes, file), file)) {
      try {
        this.#usage.admit(text, place);
        const start = author === "person" ? place : { file };
        if (text.length > 1)
          this.#readDocument({ text, place: start, isGenerated: author === "program" }, manifests);
      } catch (error) {
        this.#findings.absorb(error);
      }
      if (performance.now() - this.#turnStarted > LONGEST_TURN_MS) {
        await setImmediate();
        this.#run.signal.throwIfAborted();
        this.#turnStarted = performance.now();
      }
    }
    return manifests;
  }
  #readDocument(document, manifests) {
    const syntax = new Syntax(document);
    const builder = new ValueBuilder(syntax, this.#findings, this.#usage);
    const positions = new Positions(document);
    const take = (value, listEvent) => {
      if (value === null) return;
      const event = (isJsonObject(value) ? builder.objectEvents.get(value) : void 0) ?? listEvent;
      const items = isJsonObject(value) ? itemsOf(value) : value;
      if (Array.isArray(items)) {
        for (const item of items) take(item, event);
        return;
      }
      const place = syntax.placeAt(offsetOf(syntax.events[event]) ?? 0);
      const found = { place, locate: positions.locate.bind(positions, event) };
      const object = this.#accept(value, found);
      if (object !== void 0) manifests.push({ object, ...found });
    };
    take(builder.build(), 1);
  }
  #accept(value, found) {
    const { place } = found;
    if (!isJsonObject(value)) {
      this.#findings.fail({
        message: "This is plain text, not a Kubernetes object.",
        advice: 'Start a comment with "#", and put a space after the colon of each key.',
        place
      });
      return void 0;
    }
    this.#usage.add("objects", 1, place);
    if (Buffer.byteLength(stringifyJson(value)) > LIMITS.objectBytes)
      throw new LimitFailure("objectBytes", place);
    const flaw = flawOf(value);
    if (flaw !== void 0) {
      const { path, ...explanation } = flaw;
      const field = path.length > 0 && { field: formatPath(path) };
      this.#findings.fail({ ...explanation, ...field, place: found.locate(path) });
      return void 0;
    }
    const object = withoutEmptyNames(value);
    this.#run.redactor.learn(object);
    return object;
  }
};
function withoutEmptyNames(object) {
  const isKept = ([key, value]) => !(isUnset(value) && ["name", "generateName", "namespace"].includes(key));
  const entries = Object.entries(object.metadata);
  if (entries.every(isKept)) return object;
  return { ...object, metadata: Object.fromEntries(entries.filter(isKept)) };
}

export {
  SOPS_ENCRYPTED,
  isSopsCiphertext,
  ManifestReader
};

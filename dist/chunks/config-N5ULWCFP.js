import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  stringifyYaml
} from "./chunk-6RBLELEA.js";
import {
  Syntax,
  UNHEARD,
  ValueBuilder,
  decodeText,
  documentsOf
} from "./chunk-S4HT2UVW.js";
import "./chunk-T55RVJA3.js";
import {
  Usage,
  displayPath,
  findPath,
  missingPath,
  readBytes
} from "./chunk-IG3SIR2Q.js";
import {
  Failure,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import "./chunk-QD7R6FRG.js";
import {
  formatPath,
  isJsonObject,
  valueAt
} from "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";

// src/manifest/post-render/config.ts
var OPTION = "post-renderers";
var PATCH_LISTS = ["patches", "patchesStrategicMerge", "patchesJson6902"];
var TARGET_KEYS = ["group", "version", "kind", "name", "namespace", "labelSelector", "annotationSelector"];
var IMAGE_KEYS = ["name", "newName", "newTag", "digest"];
async function loadPostRenderers(typed, cwd) {
  const isYaml = /^[-[{#]|\n|:(\s|$)/.test(typed);
  const found = isYaml ? void 0 : findPath(cwd, typed);
  if (!isYaml && found === void 0) throw missingPath(OPTION, typed);
  const file = found === void 0 ? `option ${OPTION}` : displayPath(cwd, found);
  const text = decodeText(found === void 0 ? Buffer.from(typed) : await readBytes(found, file), file);
  return new ConfigReader(text, file).read();
}
function parseYaml(text, file, asText = false) {
  const usage = new Usage();
  return [...documentsOf(text, file)].map((document) => {
    usage.admit(document.text, document.place);
    return new ValueBuilder(new Syntax(document), UNHEARD, usage).build({ asText });
  }).filter((value) => value !== null && value !== "");
}
var ConfigReader = class {
  #file;
  #typed;
  /** The same, with `1.10` and `no` as they are spelt, which is what a tag or an argument means. */
  #spelt;
  #problems = [];
  constructor(text, file) {
    const listOf = (documents) => {
      const lists = documents.map(
        (root) => valueAt(root, "postRenderers") ?? valueAt(root, "spec", "postRenderers") ?? root
      );
      return lists.flat();
    };
    this.#file = file;
    this.#typed = listOf(parseYaml(text, file));
    this.#spelt = listOf(parseYaml(text, file, true));
  }
  read() {
    const renderers = this.#items([]).flatMap((path) => this.#renderer(path) ?? []);
    if (this.#problems.length > 0) throw new Failure(this.#problems);
    return renderers;
  }
  #renderer(path) {
    const [type, ...others] = this.#keys(path, ["kustomize", "exec"]);
    if (type === void 0 || others.length > 0) {
      this.#fail(path, "It must have either `kustomize` or `exec`.", 'Start each post-renderer with "- ".');
      return void 0;
    }
    if (type === "kustomize") return { kustomize: this.#kustomize([...path, type]) };
    const command = valueAt(this.#spelt, ...path, type);
    const words = Array.isArray(command) && command.every((word) => typeof word === "string") ? command : [];
    const [program, ...args] = words;
    if (program && !words.join("").includes("\0")) return { exec: [program, ...args] };
    this.#fail(
      [...path, type],
      "It must be a list of strings.",
      "No shell runs: write `exec: [program, argument]`."
    );
    return void 0;
  }
  #kustomize(path) {
    this.#keys(path, [...PATCH_LISTS, "images"]);
    const patches = PATCH_LISTS.flatMap(
      (list) => this.#items([...path, list]).map(
        (at) => list === "patchesStrategicMerge" ? this.#body(at) : this.#patch(at)
      )
    );
    const images = this.#items([...path, "images"]).map((at) => {
      const image = this.#strings(at, IMAGE_KEYS);
      if (image.name === void 0) this.#fail(at, "It has no name.", "Name the image to change.");
      return image;
    });
    return { patches, images };
  }
  #patch(path) {
    this.#keys(path, ["patch", "target", "options"]);
    const hasTarget = (valueAt(this.#typed, ...path, "target") ?? null) !== null;
    const target = hasTarget ? this.#strings([...path, "target"], TARGET_KEYS) : null;
    const options = valueAt(this.#typed, ...path, "options");
    const body = this.#body([...path, "patch"]);
    if (!hasTarget && body.documents.some(Array.isArray)) {
      this.#fail(path, "A JSON 6902 patch has no target.", "Add a `target` with a kind or a name.");
    }
    return { ...body, target, options: isJsonObject(options) ? options : null };
  }
  #body(path) {
    const given = valueAt(this.#typed, ...path) ?? "";
    const text = typeof given === "string" ? given : stringifyYaml(given);
    const patch = { text, documents: [], target: null, options: null };
    try {
      patch.documents = parseYaml(text, this.#file);
    } catch (error) {
      for (const { message, advice = "", place } of problemsOf(error)) {
        this.#fail(path, `In line ${place?.line ?? 1} of the patch: ${message}`, advice);
      }
      return patch;
    }
    if (patch.documents.length === 0 || patch.documents.some((document) => typeof document !== "object")) {
      this.#fail(
        path,
        "It is not a patch.",
        "Give a strategic merge patch or a list of JSON 6902 operations."
      );
    }
    return patch;
  }
  #items(path) {
    const list = valueAt(this.#typed, ...path) ?? [];
    if (Array.isArray(list)) return list.map((_item, index) => [...path, index]);
    this.#fail(path, "It must be a list.", 'Start each item with "- ".');
    return [];
  }
  #keys(path, known) {
    const map = valueAt(this.#typed, ...path) ?? {};
    const advice = `Use ${known.join(", ")}.`;
    if (!isJsonObject(map)) this.#fail(path, "It must be a map.", advice);
    const keys = isJsonObject(map) ? Object.keys(map) : [];
    for (const key of keys.filter((given) => !known.includes(given)))
      this.#fail([...path, key], "It is not known.", advice);
    return keys.filter((key) => known.includes(key));
  }
  #strings(path, known) {
    const strings = {};
    for (const key of this.#keys(path, known)) {
      const value = valueAt(this.#spelt, ...path, key);
      if (typeof value !== "string") this.#fail([...path, key], "It must be a string.", "Put it in quotes.");
      else if (value !== "") strings[key] = value;
    }
    return strings;
  }
  #fail([index, ...rest], message, advice) {
    const field = [`post-renderer ${Number(index) + 1}`, formatPath(rest)].filter(Boolean).join(": ");
    this.#problems.push({ message, advice, field, place: { file: this.#file } });
  }
};
export {
  loadPostRenderers
};

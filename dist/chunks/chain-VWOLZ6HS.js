import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  printManifests
} from "./chunk-MJ2RSYDT.js";
import {
  matchesTarget,
  secretsInPatch
} from "./chunk-ZZ2DH52Z.js";
import {
  hasName
} from "./chunk-3I7OZE3H.js";
import "./chunk-CZCWF7L3.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-OZWUDFD5.js";
import "./chunk-BYC7AJJN.js";
import {
  runKustomize
} from "./chunk-YQA5MWWQ.js";
import "./chunk-M4WOC63O.js";
import {
  inScratchFolder,
  logOf,
  runProgram,
  withoutInputs
} from "./chunk-HG2BMOET.js";
import {
  ManifestReader
} from "./chunk-BPI6PKBH.js";
import "./chunk-FMW3DC7V.js";
import {
  stringifyYaml
} from "./chunk-6RBLELEA.js";
import {
  Findings,
  provisionalRef
} from "./chunk-UZMYDKLG.js";
import "./chunk-T55RVJA3.js";
import {
  Failure,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import {
  keyOf
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  withValue
} from "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";

// src/manifest/post-render/chain.ts
import { writeFileSync } from "node:fs";
import path from "node:path";

// src/manifest/post-render/fragile-values.ts
import { randomUUID } from "node:crypto";
var FRAGILE_TEXT = /^\s*\t|[\u007f-\u009f\u2028\u2029\ufffe\uffff]/;
var FragileValues = class {
  #held = /* @__PURE__ */ new Map();
  withhold(object) {
    return mapScalars(object, (value) => {
      const isFragile = typeof value === "bigint" || typeof value === "string" && FRAGILE_TEXT.test(value);
      if (!isFragile) return value;
      const token = `landfall-${randomUUID()}`;
      this.#held.set(token, value);
      return token;
    });
  }
  restore(object) {
    if (this.#held.size === 0) return object;
    return mapScalars(object, (value) => this.#held.get(value) ?? value);
  }
};
function mapScalars(value, map) {
  if (Array.isArray(value)) return value.map((item) => mapScalars(item, map));
  if (!isJsonObject(value)) return map(value);
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, child && mapScalars(child, map)])
  );
}

// src/manifest/post-render/chain.ts
var WITHHELD = /^(ACTIONS_.*|(GITHUB|GH)_(\w+_)?TOKEN|GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)|KUBECONFIG|HELM_KUBETOKEN)$/i;
var STAND_IN_NAME = "landfall-unnamed-";
async function postRender(run, renderers, input, findings) {
  let manifests = input;
  for (const [index, renderer] of renderers.entries()) {
    const place = { file: `post-renderer ${index + 1} (${"exec" in renderer ? "exec" : "kustomize"})` };
    const objects = manifests.map(({ object }) => object);
    const output = "exec" in renderer ? await execute(run, renderer.exec, objects, place) : await kustomize(run, renderer.kustomize, objects, place, findings);
    const sources = new Map(manifests.map((manifest) => [keyOf(provisionalRef(manifest.object)), manifest]));
    manifests = output.map((manifest) => ({
      ...sources.get(keyOf(provisionalRef(manifest.object))) ?? manifest,
      object: manifest.object
    }));
  }
  return manifests;
}
async function execute(run, [program, ...args], objects, place) {
  const exit = await runProgram(run, {
    program,
    args,
    env: execEnv(run),
    input: printManifests(objects),
    place
  });
  if (exit !== null) return readOutput(run, program, exit, place);
  throw new Failure({
    message: `${run.redactor.text(program)} was not found.`,
    advice: 'Install it in an earlier step, or give its path, such as ./render.sh. Arguments are further items of the list. A script needs a "#!" line with Unix line ends.',
    place
  });
}
function execEnv({ env, options }) {
  const credentials = [options.githubToken, options.kubeconfig, env.GITHUB_TOKEN, env["INPUT_GITHUB-TOKEN"]];
  const isCredential = (value = "") => value.length >= 20 && credentials.includes(value.trim());
  const entries = Object.entries(withoutInputs(env));
  return Object.fromEntries(entries.filter(([name, value]) => !WITHHELD.test(name) && !isCredential(value)));
}
async function kustomize(run, { patches, images }, objects, place, findings) {
  for (const secret of patches.flatMap(secretsInPatch)) run.redactor.learn(secret);
  const named = objects.map(
    (object, index) => hasName(object) ? object : withValue(object, ["metadata", "name"], `${STAND_IN_NAME}${index}`)
  );
  const kustomization = {
    resources: ["resources.yaml"],
    patches: patches.map(({ text, target, options }) => ({
      patch: text,
      ...target && { target },
      ...options && { options }
    })),
    images
  };
  const fragile = new FragileValues();
  const exit = await inScratchFolder((folder) => {
    writeFileSync(
      path.join(folder, "resources.yaml"),
      printManifests(named.map((object) => fragile.withhold(object)))
    );
    writeFileSync(path.join(folder, "kustomization.yaml"), stringifyYaml(kustomization));
    return runKustomize(run, folder, place);
  });
  const output = await readOutput(run, "kustomize", exit, place);
  const candidates = [...named, ...output.map(({ object }) => object)];
  for (const [index, { target }] of patches.entries()) {
    if (target === null || candidates.some((object) => matchesTarget(target, object))) continue;
    const message = `The target of patch ${index + 1}, ${JSON.stringify(target)}, matches nothing.`;
    findings.warn(() => ({ message, advice: "Correct the target, or remove the patch.", place }));
  }
  return output.map((manifest) => {
    const object = fragile.restore(manifest.object);
    const isUnnamed = provisionalRef(object).name.startsWith(STAND_IN_NAME);
    return { ...manifest, object: isUnnamed ? withValue(object, ["metadata", "name"], void 0) : object };
  });
}
async function readOutput(run, program, exit, place) {
  const findings = new Findings();
  let manifests = [];
  let invalid;
  try {
    manifests = await new ManifestReader(run, findings).read(exit.stdout, place.file, "program");
    findings.throwIfFailed();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    invalid = error;
  }
  if (exit.failure === null && invalid === void 0 && manifests.length > 0) return manifests;
  const outcome = exit.failure ?? (invalid === void 0 ? "printed no objects" : "printed invalid output");
  const problem = {
    message: `${run.redactor.text(program)} ${outcome}.`,
    advice: program === "kustomize" ? "Check that each patch fits the objects that it aims at." : "It must read the manifests on stdin, print all that should be deployed on stdout, and exit with 0.",
    place,
    ...logOf(run, exit.stderr)
  };
  throw new Failure([
    problem,
    ...exit.failure === null && invalid !== void 0 ? problemsOf(invalid) : []
  ]);
}
export {
  postRender
};

import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  printManifests
} from "./chunk-MJ2RSYDT.js";
import {
  matchesTarget,
  secretsInPatch
} from "./chunk-HBUBNZJI.js";
import {
  hasName
} from "./chunk-DPP3GPEV.js";
import "./chunk-5WIUAVMF.js";
import "./chunk-GBWZWUS3.js";
import "./chunk-OFI4UHKQ.js";
import "./chunk-6U2IMHVV.js";
import {
  runKustomize
} from "./chunk-I3Y3A3SS.js";
import "./chunk-NBXFCOAW.js";
import "./chunk-GFFVMIIR.js";
import {
  inScratchFolder,
  logOf,
  runProgram
} from "./chunk-DXVCGY2G.js";
import {
  withoutInputs
} from "./chunk-TV7BF6IB.js";
import {
  ManifestReader
} from "./chunk-TLJUKARJ.js";
import "./chunk-FMW3DC7V.js";
import {
  stringifyYaml
} from "./chunk-6RBLELEA.js";
import {
  Findings,
  provisionalRef
} from "./chunk-S4HT2UVW.js";
import "./chunk-T55RVJA3.js";
import "./chunk-IG3SIR2Q.js";
import {
  Failure,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import {
  describeObject,
  groupKindOf,
  keyOf
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  textAt,
  withValue
} from "./chunk-WBQCDWDY.js";
import "./chunk-5HJ3J6EK.js";

// src/manifest/post-render/chain.ts
import { writeFileSync } from "node:fs";
import path from "node:path";

// src/manifest/post-render/dropped.ts
var MOST_NAMED = 10;
function describeDropped(renderer, input, output) {
  const patches = "kustomize" in renderer ? renderer.kustomize.patches : [];
  if (patches.some(({ documents }) => documents.some((patch) => textAt(patch, "$patch") === "delete")))
    return void 0;
  const [before, after] = [countByKind(input), countByKind(output)];
  const hasFewer = (kind) => (after.get(kind) ?? 0) < (before.get(kind) ?? 0);
  const kept = new Set(output.map((object) => keyOf(provisionalRef(object))));
  const missing = input.filter((object) => hasFewer(groupKindOf(object))).map(provisionalRef).filter((ref) => !kept.has(keyOf(ref)));
  if (missing.length === 0) return void 0;
  const named = missing.slice(0, MOST_NAMED).map(describeObject).join(", ");
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
  return {
    message: `Its output lacks ${named}${more}.`,
    advice: "What a post-renderer leaves out is not deployed, and is pruned if it was."
  };
}
function countByKind(objects) {
  const counts = /* @__PURE__ */ new Map();
  for (const kind of objects.map(groupKindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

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
    const dropped = describeDropped(
      renderer,
      objects,
      output.map(({ object }) => object)
    );
    if (dropped) findings.warn(() => ({ ...dropped, place }));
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

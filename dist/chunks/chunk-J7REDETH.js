import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  withGeneratedName,
  withoutDuplicates
} from "./chunk-DPP3GPEV.js";
import {
  manifestsDigest
} from "./chunk-5WIUAVMF.js";
import {
  normalise
} from "./chunk-MWCLYF7P.js";
import {
  CRD,
  isBuiltIn
} from "./chunk-GBWZWUS3.js";
import {
  findSources
} from "./chunk-NBXFCOAW.js";
import {
  ManifestReader
} from "./chunk-TLJUKARJ.js";
import {
  stringifyJson
} from "./chunk-FMW3DC7V.js";
import {
  Findings,
  UNHEARD,
  UNRENDERED_TEMPLATE,
  fieldProblem
} from "./chunk-S4HT2UVW.js";
import {
  readBytes,
  readStream
} from "./chunk-IG3SIR2Q.js";
import {
  Failure
} from "./chunk-E3TUJZG6.js";
import {
  groupKindOf
} from "./chunk-QD7R6FRG.js";
import {
  isJsonObject,
  textAt,
  withValue
} from "./chunk-WBQCDWDY.js";

// src/manifest/images.ts
var CONTAINER_LISTS = /* @__PURE__ */ new Set(["containers", "initContainers", "ephemeralContainers"]);
var NAME = /^([\w.-]+(:\d+)?\/)?[a-z0-9][a-z0-9._/-]*$/;
var VERSION = /^(:\w[\w.-]{0,127})?(@[a-z0-9]+:[a-f0-9]{32,})?$/;
var MOST_LISTED = 20;
function splitImage(image) {
  const [tagged = ""] = image.split("@");
  const colon = tagged.indexOf(":", tagged.lastIndexOf("/") + 1);
  const name = colon < 0 ? tagged : tagged.slice(0, colon);
  return { name, version: image.slice(name.length) };
}
function canonicalName(image) {
  return splitImage(image).name.replace(/^((index\.)?docker\.io\/)?(library\/)?/, "");
}
function parseImages(items, findings) {
  const overrides = /* @__PURE__ */ new Map();
  for (const typed of items) {
    const [target = "", ref = target, ...extra] = typed.split("=").map((part) => part.trim());
    const override = { typed, matches: canonicalName(target), ...splitImage(ref) };
    const earlier = overrides.get(override.matches) ?? override;
    const fail = (cause, advice) => findings.fail({ message: `${JSON.stringify(typed)} ${cause}.`, advice, field: "option images" });
    if (target === "" || extra.length > 0 || !NAME.test(override.name) || !VERSION.test(override.version)) {
      fail(
        "is not a valid image",
        "Give one `name:tag`, `name@digest` or `old-name=name:tag` a line, with the name in lower case. Check that no variable in it is empty."
      );
    } else if (override.version === "" && !typed.includes("=")) {
      fail("has no tag or digest, so it would change nothing", "Add the tag or digest to deploy.");
    } else if (earlier.name + earlier.version !== ref) {
      fail(`sets the same image as ${JSON.stringify(earlier.typed)}`, "Remove one of the two.");
    } else {
      overrides.set(override.matches, override);
    }
  }
  return [...overrides.values()];
}
function setImages(manifests, overrides, findings) {
  if (overrides.length === 0) return manifests;
  const seen = /* @__PURE__ */ new Set();
  const result = manifests.map((manifest) => {
    let { object } = manifest;
    for (const { path, image } of imagesIn(object)) {
      const name = canonicalName(image);
      seen.add(name);
      const override = overrides.find(({ matches }) => matches === name);
      const wanted = override ? override.name + (override.version || splitImage(image).version) : image;
      if (wanted !== image) object = withValue(object, path, wanted);
    }
    return object === manifest.object ? manifest : { ...manifest, object, beforeImages: manifest.object };
  });
  const used = [...seen].sort().slice(0, MOST_LISTED).join(", ") || "none";
  for (const { typed } of overrides.filter(({ matches }) => !seen.has(matches))) {
    findings.fail({
      message: `${JSON.stringify(typed)} matches no container's image.`,
      advice: `Use \`name=ref\` to replace an image of another name. The manifests use: ${used}.`,
      field: "option images"
    });
  }
  return result;
}
function imagesIn(object) {
  const found = [];
  const search = (value, path) => {
    const image = CONTAINER_LISTS.has(String(path.at(-2))) ? textAt(value, "image") : void 0;
    if (image !== void 0) found.push({ path: [...path, "image"], image });
    else if (Array.isArray(value) || isJsonObject(value)) {
      for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        if (typeof child === "object") search(child, [...path, step]);
      }
    }
  };
  if (groupKindOf(object) !== CRD) search(object, []);
  return found;
}

// src/manifest/input.ts
async function readInput(run, findings, chartContext) {
  const { manifests, chart } = run.options;
  checkOptions(run, findings);
  const reader = new ManifestReader(run, findings);
  const parts = [];
  const take = async (file, read) => {
    try {
      parts.push({ file, manifests: await read() });
    } catch (error) {
      findings.absorb(error);
    }
  };
  for (const source of await findSources(manifests, run.cwd, findings)) {
    await take(source.label, () => readSource(run, source, reader));
  }
  if (chart !== null) {
    const { renderChart } = await import("./chart-LMXVLJ7S.js");
    await take("option chart", () => renderChart(chart, { run, reader, findings, chartContext }));
  }
  const empty = parts.filter((part) => part.manifests.length === 0);
  if (empty.length === parts.length) {
    findings.throwIfFailed();
    throw new Failure({
      message: "The input is empty: it holds no objects.",
      advice: "Check `manifests` and `chart`, and any step that makes them. To remove a release, use `destroy`.",
      ...empty[0] && { place: { file: empty[0].file } }
    });
  }
  for (const { file } of empty) findings.warn(() => ({ message: "It holds no objects.", place: { file } }));
  return parts.flatMap((part) => part.manifests);
}
function checkOptions({ options }, findings) {
  if (options.chart !== null) return;
  const given = {
    values: options.values.length > 0,
    set: options.set.length > 0,
    "chart-version": options.chartVersion !== null
  };
  for (const [name] of Object.entries(given).filter(([, isGiven]) => isGiven)) {
    findings.fail({
      message: "It needs a chart.",
      advice: "Give `chart`, or remove it.",
      field: `option ${name}`
    });
  }
  if (options.manifests.length === 0) {
    findings.fail({
      message: "There are no manifests to read.",
      advice: "Give `manifests`, `chart` or both."
    });
  }
}
async function readSource(run, source, reader) {
  switch (source.type) {
    case "file":
      return reader.read(await readBytes(source.path, source.label), source.label);
    case "kustomization":
      return (await import("./kustomize-MJOHQKGD.js")).buildKustomization(run, source, reader);
    case "stdin":
      if (run.stdin !== void 0)
        return reader.read(await readStream(run.stdin, source.label), source.label);
      throw new Failure({
        message: '"-" is standard input, and there is none here.',
        advice: "Write the manifests to a file, and give its path.",
        field: "option manifests"
      });
  }
}

// src/manifest/templates.ts
var HELM_EXPRESSION = /\{\{-?\s*\.(Values|Release|Chart)\./;
function checkRendered(manifest, findings) {
  const { object } = manifest;
  if (!isBuiltIn(object) || groupKindOf(object) === CRD || !stringifyJson(object).includes("{{")) return;
  for (const { path: path2 } of imagesIn(object).filter(({ image }) => image.includes("{{"))) {
    findings.fail(fieldProblem(manifest, path2, UNRENDERED_TEMPLATE.message, "Render the file first."));
  }
  const path = findExpression(object, []);
  if (path === void 0) return;
  const message = "This looks like an unrendered Helm template, and is deployed as it is.";
  findings.warn(() => fieldProblem(manifest, path, message, "If it is one, give its chart as `chart`."));
}
function findExpression(value, path) {
  if (typeof value === "string") return HELM_EXPRESSION.test(value) ? path : void 0;
  if (typeof value !== "object" || value === null) return void 0;
  for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const found = findExpression(child, [...path, step]);
    if (found !== void 0) return found;
  }
  return void 0;
}

// src/manifest/render.ts
async function renderManifests(run, chartContext) {
  const findings = new Findings();
  const images = parseImages(run.options.images, findings);
  const renderers = await postRenderersOf(run, findings);
  const input = await readInput(run, findings, chartContext);
  const prepared = renderers.length === 0 ? asWritten(input, findings) : await postRendered(run, renderers, input, findings);
  findings.throwIfFailed();
  const manifests = setImages(prepared.manifests, images, findings).map(withGeneratedName);
  for (const manifest of manifests) checkRendered(manifest, findings);
  findings.throwIfFailed();
  return { ...prepared, manifests, digest: digestOf(manifests), warnings: findings.warnings };
}
async function postRenderersOf({ options, cwd }, findings) {
  if (options.postRenderers === null) return [];
  const { loadPostRenderers } = await import("./config-N5ULWCFP.js");
  try {
    return await loadPostRenderers(options.postRenderers, cwd);
  } catch (error) {
    findings.absorb(error);
    return [];
  }
}
function asWritten(input, findings) {
  const manifests = withoutDuplicates(normalise(input, findings), findings);
  return { manifests, sourceDigest: digestOf(manifests), postRenderersDigest: null };
}
async function postRendered(run, renderers, input, findings) {
  const source = withoutDuplicates(input, findings);
  findings.throwIfFailed();
  const { postRender } = await import("./chain-UOQD5OLJ.js");
  const { postRenderersDigest } = await import("./config-digest-CXBYR6L5.js");
  const output = await postRender(run, renderers, source, findings);
  const objects = [...source, ...output].map(({ object }) => object);
  return {
    manifests: withoutDuplicates(normalise(output, findings), findings),
    sourceDigest: digestOf(normalise(source, UNHEARD)),
    postRenderersDigest: postRenderersDigest(renderers, objects, run.options.redact)
  };
}
function digestOf(manifests) {
  return manifestsDigest(manifests.map(({ object }) => object));
}

export {
  renderManifests
};

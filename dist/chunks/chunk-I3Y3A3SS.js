import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  MANIFEST_FILE
} from "./chunk-NBXFCOAW.js";
import {
  logOf,
  runProgram
} from "./chunk-DXVCGY2G.js";
import {
  withoutInputs
} from "./chunk-TV7BF6IB.js";
import {
  ManifestReader
} from "./chunk-TLJUKARJ.js";
import {
  Findings
} from "./chunk-S4HT2UVW.js";
import {
  readBytes
} from "./chunk-IG3SIR2Q.js";
import {
  Failure
} from "./chunk-E3TUJZG6.js";

// src/manifest/kustomize.ts
import { readdirSync } from "node:fs";
import path from "node:path";
async function runKustomize(run, folder, place) {
  const common = { env: withoutInputs(run.env), place };
  const exit = await runProgram(run, { ...common, program: "kustomize", args: ["build", folder] }) ?? await runProgram(run, { ...common, program: "kubectl", args: ["kustomize", folder] });
  if (exit !== null) return exit;
  throw new Failure({
    message: "This needs kustomize or kubectl, and neither is on the PATH.",
    advice: "Install kustomize: https://kubectl.docs.kubernetes.io/installation/kustomize/",
    place
  });
}
async function buildKustomization(run, source, reader) {
  const place = { file: source.label };
  const { failure, stdout, stderr } = await runKustomize(run, source.path, place);
  if (failure === null) return reader.read(stdout, source.label, "program");
  await learnSecretsUnder(run, source.path);
  throw new Failure({
    message: `kustomize ${failure}.`,
    advice: "Run `kustomize build` on the folder to see the same error.",
    place,
    ...logOf(run, stderr)
  });
}
async function learnSecretsUnder(run, folder) {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!MANIFEST_FILE.test(name)) continue;
    await readBytes(path.join(folder, name), name).then((bytes) => new ManifestReader(run, new Findings()).read(bytes, name)).catch(() => void 0);
  }
}

export {
  runKustomize,
  buildKustomization
};

import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Manifest } from '../model/manifest.ts';
import { Failure, type Place } from '../model/problem.ts';
import { withoutInputs, type Run } from '../model/run.ts';
import { Findings } from './findings.ts';
import { readBytes } from './paths.ts';
import { logOf, runProgram, type Exit } from './program.ts';
import { ManifestReader } from './reader.ts';
import { MANIFEST_FILE, type Source } from './sources.ts';

/** Runs `kustomize build`, or else the copy of it in kubectl. */
export async function runKustomize(run: Run, folder: string, place: Place): Promise<Exit> {
  const common = { env: withoutInputs(run.env), place };
  const exit =
    (await runProgram(run, { ...common, program: 'kustomize', args: ['build', folder] })) ??
    (await runProgram(run, { ...common, program: 'kubectl', args: ['kustomize', folder] }));
  if (exit !== null) return exit;
  throw new Failure({
    message: 'This needs kustomize or kubectl, and neither is on the PATH.',
    advice: 'Install kustomize: https://kubectl.docs.kubernetes.io/installation/kustomize/',
    place,
  });
}

export async function buildKustomization(
  run: Run,
  source: Source,
  reader: ManifestReader,
): Promise<Manifest[]> {
  const place = { file: source.label };
  const { failure, stdout, stderr } = await runKustomize(run, source.path, place);
  if (failure === null) return reader.read(stdout, source.label, 'program');
  await learnSecretsUnder(run, source.path);
  throw new Failure({
    message: `kustomize ${failure}.`,
    advice: 'Run `kustomize build` on the folder to see the same error.',
    place,
    ...logOf(run, stderr),
  });
}

/** kustomize quotes the files that it stumbles on, and a failed build tells nothing of their Secrets. */
async function learnSecretsUnder(run: Run, folder: string): Promise<void> {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!MANIFEST_FILE.test(name)) continue;
    await readBytes(path.join(folder, name), name)
      .then((bytes) => new ManifestReader(run, new Findings()).read(bytes, name))
      .catch(() => undefined);
  }
}

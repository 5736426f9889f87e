import type { ChartContext, Manifest, Rendered } from '../model/manifest.ts';
import { Failure } from '../model/problem.ts';
import type { Run } from '../model/run.ts';
import { manifestsDigest } from './digest.ts';
import { Findings } from './findings.ts';
import { withGeneratedName, withoutDuplicates } from './identity.ts';
import { parseImages, setImages } from './images.ts';
import { normalise } from './normalise.ts';
import { readBytes } from './paths.ts';
import { ManifestReader } from './reader.ts';
import { findSources } from './sources.ts';

export async function renderManifests(
  run: Run,
  _chartContext?: () => Promise<ChartContext>,
): Promise<Rendered> {
  const findings = new Findings();
  const images = parseImages(run.options.images, findings);
  const reader = new ManifestReader(run, findings);
  const read: Manifest[] = [];
  for (const { path, label } of await findSources(run.options.manifests, run.cwd, findings)) {
    read.push(...(await reader.read(await readBytes(path, label), label)));
  }
  const normal = withoutDuplicates(normalise(read, findings), findings);
  const manifests = setImages(normal, images, findings).map(withGeneratedName);
  findings.throwIfFailed();
  if (manifests.length === 0) throw new Failure({ message: 'The input holds no objects.' });
  const digest = manifestsDigest(manifests.map(({ object }) => object));
  return { manifests, digest, sourceDigest: digest, postRenderersDigest: null, warnings: findings.warnings };
}

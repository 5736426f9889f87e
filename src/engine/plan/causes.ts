import { isChange, type Cause } from '../../model/report.ts';
import { runsOnce } from '../kinds.ts';
import type { Observed } from '../release/record.ts';
import { hasSucceeded } from './jobs.ts';
import { decisionsOf, type Plan, type Planning, type Step } from './plan.ts';

const IN_ORDER: Cause[] = ['manifests', 'post-renderers', 'drift', 'dependencies', 'unfinished'];

/** Why there is something to deploy. */
export function causesOf(plan: Plan): Cause[] {
  const { planning, digests, steps } = plan;
  const { observed, intent } = planning.record;
  if (intent === null && !decisionsOf(plan).some(isChange)) return [];
  if (observed === null) return intent === null ? ['first-deploy'] : ['first-deploy', 'unfinished'];
  const found = new Set([
    ...changesOfInput(observed, digests),
    ...steps.map((step) => causeInCluster(planning, step)),
  ]);
  if (hasDependencyChanged(plan)) found.add('dependencies');
  if (intent !== null) found.add('unfinished');
  const causes = IN_ORDER.filter((cause) => found.has(cause));
  // What is left is a change of the manifests that an option held back until now, such as a prune.
  return causes.length > 0 ? causes : ['manifests'];
}

/** `images` and Secret values are in no digest of the source, so they show only while the post-renderers stay. */
function changesOfInput(observed: Observed, now: Plan['digests']): Cause[] {
  const isContentSame = observed.contentDigest === now.contentDigest;
  if (observed.postRenderersDigest === now.postRenderersDigest) return isContentSame ? [] : ['manifests'];
  const isSourceSame = observed.sourceDigest === now.sourceDigest;
  return isContentSame || isSourceSame ? ['post-renderers'] : ['manifests', 'post-renderers'];
}

/** Why an object changes although its manifest does not. */
function causeInCluster(planning: Planning, step: Step): Cause | undefined {
  const { wanted, restart } = step.premises;
  const isSameManifest = planning.entries.get(step.key)?.manifestDigest === wanted.manifestDigest;
  if (!isChange(step) || !isSameManifest || restart !== null || wanted.hook !== null) return undefined;
  return runsOnce(wanted.object) && !hasSucceeded(planning, wanted) ? 'unfinished' : 'drift';
}

function hasDependencyChanged({ watched, planning: { record } }: Plan): boolean {
  return Object.entries(watched).some(([workload, now]) =>
    Object.entries(now).some(([name, digest]) => (record.watched[workload]?.[name] ?? digest) !== digest),
  );
}

import { isChange, type Cause } from '../../model/report.ts';
import { runsOnce } from '../kinds.ts';
import { decisionsOf, type Plan, type Planning, type Step } from './plan.ts';

/** Why there is something to deploy. */
export function causesOf(plan: Plan): Cause[] {
  const { planning, digests } = plan;
  const { observed, intent, watched } = planning.record;
  if (intent === null && !decisionsOf(plan).some(isChange)) return [];
  if (observed === null) return intent === null ? ['first-deploy'] : ['first-deploy', 'unfinished'];
  const postRenderersChanged = observed.postRenderersDigest !== digests.postRenderersDigest;
  const contentChanged = observed.contentDigest !== digests.contentDigest;
  const dependencyChanged = Object.entries(plan.watched).some(([workload, now]) =>
    Object.entries(now).some(([name, digest]) => (watched[workload]?.[name] ?? digest) !== digest),
  );
  const causes: [Cause, boolean][] = [
    [
      'manifests',
      contentChanged && (observed.sourceDigest !== digests.sourceDigest || !postRenderersChanged),
    ],
    ['post-renderers', postRenderersChanged],
    ['drift', plan.steps.some((step) => hasDrifted(planning, step))],
    ['dependencies', dependencyChanged],
    ['unfinished', intent !== null],
  ];
  return causes.filter(([, holds]) => holds).map(([cause]) => cause);
}

function hasDrifted({ entries }: Planning, step: Step): boolean {
  const { wanted, restart } = step.premises;
  if (!isChange(step) || restart !== null || wanted.hook !== null || runsOnce(wanted.object)) return false;
  return entries.get(step.key)?.manifestDigest === wanted.manifestDigest;
}

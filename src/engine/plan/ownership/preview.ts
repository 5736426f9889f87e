import { ApiError } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import { jsonEqual, mapAt, valueAt, type FieldPath, type Json } from '../../../model/json.ts';
import { LAST_APPLIED } from '../../../model/names.ts';
import { annotationOf, describeObject, type KubeObject } from '../../../model/object.ts';
import type { Hazard } from '../../../model/report.ts';
import { isRolling, POD_TEMPLATE } from '../../kinds.ts';
import { changedPaths, contentOf, sameContent, startsWith } from '../content.ts';
import type { Planning, Step } from '../plan.ts';
import { formatPointer } from '../pointers.ts';
import type { Ownership } from './adoption.ts';
import { nameFields } from './conflicts.ts';
import { forecast } from './forecast.ts';
import { toManagedFields, withoutManagedFields } from './managed-fields.ts';

/** What deployers put on an object for their own use. Its going is no news. */
const DEPLOYERS_MARKS = new RegExp(
  `^(${LAST_APPLIED}|meta\\.helm\\.sh/.*|app\\.kubernetes\\.io/managed-by|(kustomize|helm)\\.toolkit\\.fluxcd\\.io/name(space)?|argocd\\.argoproj\\.io/tracking-id)$`,
);

/** The step with the change of ownership that has to precede its write, if there is one. */
export function withRewrite(step: Step, { ours, others, inheritsFrom }: Ownership, repairs = false): Step {
  if (inheritsFrom.length === 0 && !repairs) return step;
  const from = inheritsFrom.filter((manager) => manager !== ours.manager);
  const notes = from.length > 0 ? [`adopted from ${from.join(', ')}`, ...step.notes] : step.notes;
  return { ...step, rewrite: toManagedFields([ours, ...others]), notes };
}

/** Adds to a dry run's answer what the adoption will remove, which that dry run could not know. */
export async function previewAdoption(
  planning: Planning,
  client: KubeClient,
  step: Step,
  ownership: Ownership,
): Promise<Step> {
  const { before: live, after: answer } = step;
  if (step.rewrite === null || live === null || answer === null) return step;
  warnOfHelm(planning, live);
  const expected = forecast(answer, step.body, ownership);
  const after = sameContent(expected, answer)
    ? answer
    : await previewRewrite(client, step, live, expected, ownership);
  if (after === undefined) {
    planning.session.warn(
      `${describeObject(step.ref)}: the fields that ${ownership.inheritsFrom.join(', ')} set cannot be removed from it, so they stay.`,
    );
    return { ...step, rewrite: null, notes: [] };
  }
  // A field that the answer changed too is the manifest's doing, or that of a webhook which stamps every write.
  const removed = changedPaths(answer, after).filter(
    (path) =>
      !isDeployersMark(path) && (valueAt(after, ...path) === undefined || isAsLive(live, answer, path)),
  );
  const hazards: Hazard[] = [];
  if (removed.length > 0)
    hazards.push({ kind: 'removal', message: `adoption removes ${nameFields(removed)}` });
  if (isRolling(live) && removed.some((path) => startsWith(path, POD_TEMPLATE))) {
    hazards.push({ kind: 'restart', message: 'restarts: adoption changes the pod template' });
  }
  return { ...step, after, hazards: [...step.hazards, ...hazards] };
}

/** Has the server default, admit and validate a forecast, by a dry-run patch. Undefined if it is invalid. */
export async function previewRewrite(
  client: KubeClient,
  { premises }: Step,
  live: KubeObject,
  expected: KubeObject,
  { ours }: Ownership,
): Promise<KubeObject | undefined> {
  const fields = Object.keys({ ...contentOf(live), ...contentOf(expected) }).filter(
    (key) => key !== 'metadata',
  );
  const paths = [...fields.map((key) => [key]), ['metadata', 'labels'], ['metadata', 'annotations']];
  const patch = paths.flatMap((path): Json[] => {
    const value = valueAt(expected, ...path);
    if (jsonEqual(value, valueAt(live, ...path))) return [];
    const pointer = formatPointer(path);
    return [value === undefined ? { op: 'remove', path: pointer } : { op: 'add', path: pointer, value }];
  });
  try {
    const options = { manager: ours.manager, dryRun: true };
    return withoutManagedFields(await client.patch(premises.wanted.address, patch, options));
  } catch (error) {
    if (error instanceof ApiError && error.status === 422) return undefined;
    throw error;
  }
}

function isAsLive(live: KubeObject, answer: KubeObject, path: FieldPath): boolean {
  const isList = Array.isArray(valueAt(answer, ...path));
  return isList || jsonEqual(valueAt(live, ...path), valueAt(answer, ...path));
}

function isDeployersMark(path: FieldPath): boolean {
  return path[0] === 'metadata' && DEPLOYERS_MARKS.test(String(path[2]));
}

function warnOfHelm({ session }: Planning, live: KubeObject): void {
  const release = annotationOf(live, 'meta.helm.sh/release-name');
  if (release === undefined) return;
  const namespace = mapAt(live, 'metadata', 'annotations')['meta.helm.sh/release-namespace'];
  const where = typeof namespace === 'string' ? `-n ${namespace} ` : '';
  session.warn(
    `Objects of the Helm release ${release} are adopted, but \`helm uninstall\` would still delete them. ` +
      `Make Helm forget it instead: \`kubectl delete secret ${where}-l owner=helm,name=${release}\`.`,
  );
}

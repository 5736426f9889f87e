import { ApiError } from '../../../kube/api-error.ts';
import type { KubeClient } from '../../../kube/client.ts';
import { jsonEqual, valueAt, type FieldPath, type Json } from '../../../model/json.ts';
import { LAST_APPLIED } from '../../../model/names.ts';
import { annotationOf, describeObject, type KubeObject } from '../../../model/object.ts';
import type { Hazard } from '../../../model/report.ts';
import { isRolling, POD_TEMPLATE } from '../../kinds.ts';
import { changedPaths, contentOf, sameContent, startsWith } from '../content.ts';
import type { Planning, Step } from '../plan.ts';
import { formatPointer } from '../pointers.ts';
import { ownershipOf, type Ownership } from './adoption.ts';
import { nameFields } from './conflicts.ts';
import { isLeaf } from './field-set.ts';
import { forecast } from './forecast.ts';
import { toManagedFields, withoutManagedFields } from './managed-fields.ts';

/** The judging of one manifest against its live object. */
export interface Hearing {
  planning: Planning;
  client: KubeClient;
  live: KubeObject;
  /** As it will be once the object is adopted. */
  ownership: Ownership;
}

/** What deployers put on an object for their own use. Its going is no news. */
const DEPLOYERS_MARKS = [
  LAST_APPLIED,
  'meta.helm.sh/release-name',
  'meta.helm.sh/release-namespace',
  'app.kubernetes.io/managed-by',
  'kustomize.toolkit.fluxcd.io/name',
  'kustomize.toolkit.fluxcd.io/namespace',
  'helm.toolkit.fluxcd.io/name',
  'helm.toolkit.fluxcd.io/namespace',
  'argocd.argoproj.io/tracking-id',
];

/** The step with a change of ownership that has to precede its write. */
export function withRewrite(step: Step, { ours, others, predecessors }: Ownership): Step {
  const adopted = predecessors.length > 0 ? [`adopted from ${predecessors.join(', ')}`] : [];
  return { ...step, rewrite: toManagedFields([ours, ...others]), notes: [...adopted, ...step.notes] };
}

/** Adds to a dry run's answer what the change of ownership will remove, which that dry run could not know. */
export async function previewAdoption(hearing: Hearing, step: Step, answer: KubeObject): Promise<Step> {
  const { planning, ownership } = hearing;
  if (step.rewrite === null) return { ...step, after: answer };
  const expected = forecast(answer, step.body, ownership);
  const after = sameContent(expected, answer) ? answer : await previewContent(hearing, step, expected);
  if (after !== undefined) return { ...step, after, hazards: removalHazards(hearing, answer, after) };
  planning.session.warn(
    `${describeObject(step.ref)}: the fields that ${ownership.inheritsFrom.join(', ')} set cannot be removed from it, so they stay.`,
  );
  return { ...step, after: answer, rewrite: null, notes: [] };
}

/** What goes only because ownership changes. `otherwise` is what the object would become if it did not. */
export function removalHazards(
  { live, ownership }: Hearing,
  otherwise: KubeObject,
  after: KubeObject,
): Hazard[] {
  const isRemoval = (path: FieldPath) => {
    const [was, willBe] = [valueAt(otherwise, ...path), valueAt(after, ...path)];
    if (Array.isArray(was) && Array.isArray(willBe)) return willBe.length < was.length;
    // A value that differs from the live one too is the manifest's doing, or that of a webhook's stamp.
    return willBe === undefined || (was !== undefined && jsonEqual(was, valueAt(live, ...path)));
  };
  const removed = changedPaths(otherwise, after).filter((path) => !isDeployersMark(path) && isRemoval(path));
  if (removed.length === 0) return [];
  if (ownership.predecessors.length === 0) {
    const editors = ownership.inheritsFrom.filter((manager) => manager !== ownership.ours.manager);
    const message = `removes ${nameFields(removed)}${editors.length > 0 ? `, also set by ${editors.join(', ')}` : ''}`;
    return [{ kind: 'removal', message }];
  }
  const removal: Hazard = { kind: 'removal', message: `adoption removes ${nameFields(removed)}` };
  const rolls = isRolling(live) && removed.some((path) => startsWith(path, POD_TEMPLATE));
  return rolls
    ? [removal, { kind: 'restart', message: 'restarts: adoption changes the pod template' }]
    : [removal];
}

/** Has the server default, admit and validate `expected` as an update, by a dry-run patch. Undefined if invalid. */
export async function previewContent(
  { client, live, ownership }: Hearing,
  { premises }: Step,
  expected: KubeObject,
): Promise<KubeObject | undefined> {
  const { metadata, ...fields } = { ...contentOf(live), ...contentOf(expected) };
  const paths = [
    ...Object.keys(fields).map((key) => [key]),
    ['metadata', 'labels'],
    ['metadata', 'annotations'],
  ];
  const patch = paths.flatMap((path): Json[] => {
    const value = valueAt(expected, ...path);
    if (jsonEqual(value, valueAt(live, ...path))) return [];
    const pointer = formatPointer(path);
    return [value === undefined ? { op: 'remove', path: pointer } : { op: 'add', path: pointer, value }];
  });
  try {
    const options = { manager: ownership.ours.manager, dryRun: true };
    return withoutManagedFields(await client.patch(premises.wanted.address, patch, options));
  } catch (error) {
    if (error instanceof ApiError && error.status === 422) return undefined;
    throw error;
  }
}

function isDeployersMark(path: FieldPath): boolean {
  return path[0] === 'metadata' && DEPLOYERS_MARKS.includes(String(path[2]));
}

export function warnOfHelm({ planning, live, ownership }: Hearing): void {
  const release = annotationOf(live, 'meta.helm.sh/release-name');
  const isNewToUs = isLeaf(ownershipOf(live, ownership.ours.manager).ours.fields);
  if (release === undefined || !(isNewToUs || ownership.predecessors.length > 0)) return;
  const namespace = annotationOf(live, 'meta.helm.sh/release-namespace');
  const where = namespace === undefined ? '' : `-n ${namespace} `;
  planning.session.warn(
    `Objects of the Helm release ${release} are adopted, but \`helm uninstall\` would still delete them. ` +
      `Make Helm forget it instead: \`kubectl delete secret ${where}-l owner=helm,name=${release}\`.`,
  );
}

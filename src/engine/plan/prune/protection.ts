import { namesKind } from '../../../model/ignored-field.ts';
import { listAt, mapAt, valueAt } from '../../../model/json.ts';
import {
  ANNOTATION,
  fieldManager,
  releaseLabel,
  releaseOfLabel,
  type ReleaseName,
} from '../../../model/names.ts';
import { annotationOf, labelOf, refOf, type KubeObject, type ObjectRef } from '../../../model/object.ts';
import { CLAIM, CRD, isKind, NAMESPACE } from '../../kinds.ts';
import type { Entry } from '../../release/record.ts';
import { holding } from '../ownership/field-set.ts';
import { fieldsOf, isApplyOf, managedEntries } from '../ownership/managed-fields.ts';

type Typed = Pick<ObjectRef, 'apiVersion' | 'kind'>;

/** Nothing checks a mark that is put on the live object by hand, so ours keeps unless it plainly says `true`. */
const KEEP_MARKS: [key: string, keeps: RegExp][] = [
  [ANNOTATION.prune, /^(?!true$)/i],
  ['helm.sh/resource-policy', /^keep$/i],
  ['kustomize.toolkit.fluxcd.io/prune', /^disabled$/i],
  ['argocd.argoproj.io/sync-options', /(^|,)\s*(prune|delete)=(false|confirm)\s*(,|$)/i],
];

/** Deleting one deletes all that it holds. */
export function isContainer(object: Typed): boolean {
  return isKind(object, NAMESPACE, CRD);
}

export function isProtectedKind(object: Typed): boolean {
  return isContainer(object) || isKind(object, 'PersistentVolume', CLAIM);
}

export function isAllowed(allowDelete: readonly string[], object: Typed): boolean {
  return allowDelete.some((kind) => namesKind(kind, object));
}

export function mayDeleteClaims(allowDelete: readonly string[]): boolean {
  return isAllowed(allowDelete, { apiVersion: 'v1', kind: CLAIM });
}

export function isMarkedToKeep(object: KubeObject): boolean {
  return KEEP_MARKS.some(([key, keeps]) =>
    [annotationOf(object, key), labelOf(object, key)].some(
      (value) => value !== undefined && keeps.test(value.trim()),
    ),
  );
}

/** A phrase such as `is marked to be kept`, for what no `allow-delete` lets another object's deletion take along. */
export function whyUntouchable(object: KubeObject, name: ReleaseName): string | undefined {
  const [other] = otherReleasesOf(object, name);
  if (other !== undefined) return `belongs to the release ${other}`;
  return isMarkedToKeep(object) ? 'is marked to be kept' : undefined;
}

export function isHome(ref: Typed & Pick<ObjectRef, 'name'>, { namespace }: ReleaseName): boolean {
  return isKind(ref, NAMESPACE) && ref.name === namespace;
}

/** Whether this is the release's namespace, and the release created it. */
export function isOwnHome(live: KubeObject, name: ReleaseName): boolean {
  return isHome(refOf(live), name) && annotationOf(live, ANNOTATION.createdBy) === fieldManager(name);
}

/** Whether a live object is the very one that the record means. A label alone is copied too easily. */
export function isRecordedObject(live: KubeObject, entry: Pick<Entry, 'uid'>, name: ReleaseName): boolean {
  if (labelOf(live, releaseLabel(name)) === undefined) return false;
  if (entry.uid !== null) return live.metadata.uid === entry.uid;
  return managedEntries(live).some((managed) => isApplyOf(fieldManager(name), managed));
}

/** As `namespace/release`. */
export function otherReleasesOf(live: KubeObject, name: ReleaseName): string[] {
  return Object.keys(mapAt(live, 'metadata', 'labels'))
    .filter((label) => label !== releaseLabel(name))
    .flatMap((label) => releaseOfLabel(label) ?? [])
    .map(({ namespace, release }) => `${namespace}/${release}`);
}

/** The owner that controls it, unless our own manifest named that one. */
export function gainedController(live: KubeObject, name: ReleaseName): string | undefined {
  const owners = listAt(live, 'metadata', 'ownerReferences');
  const index = owners.findIndex((owner) => valueAt(owner, 'controller') === true);
  const ours = fieldsOf(managedEntries(live).filter((entry) => isApplyOf(fieldManager(name), entry)));
  if (index < 0 || holding(ours, live, ['metadata', 'ownerReferences', index]) !== undefined)
    return undefined;
  const { kind, name: owner } = mapAt(owners[index]);
  return typeof kind === 'string' && typeof owner === 'string' ? `${kind} ${owner}` : 'another object';
}

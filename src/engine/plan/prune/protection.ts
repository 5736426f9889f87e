import { namesKind } from '../../../model/ignored-field.ts';
import { listAt, mapAt, valueAt } from '../../../model/json.ts';
import {
  ANNOTATION,
  fieldManager,
  releaseLabel,
  releaseOfLabel,
  type ReleaseName,
} from '../../../model/names.ts';
import { annotationOf, labelOf, type KubeObject, type ObjectRef } from '../../../model/object.ts';
import { CLAIM, CRD, isKind, NAMESPACE } from '../../kinds.ts';
import type { Entry } from '../../release/record.ts';
import { flagOf } from '../annotations.ts';
import { holding } from '../ownership/field-set.ts';
import { fieldsOf, isApplyOf, managedEntries } from '../ownership/managed-fields.ts';

type Typed = Pick<ObjectRef, 'apiVersion' | 'kind'>;

const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

export function isProtectedKind(object: Typed): boolean {
  return isKind(object, NAMESPACE, CRD, 'PersistentVolume', CLAIM);
}

export function isAllowed(allowDelete: readonly string[], object: Typed): boolean {
  return allowDelete.some((kind) => namesKind(kind, object));
}

export function isMarkedToKeep(object: KubeObject): boolean {
  const lowered = (value: string | undefined) => value?.trim().toLowerCase();
  return (
    flagOf(object, ANNOTATION.prune) === false ||
    lowered(annotationOf(object, 'helm.sh/resource-policy')) === 'keep' ||
    [annotationOf(object, FLUX_PRUNE), labelOf(object, FLUX_PRUNE)].some(
      (value) => lowered(value) === 'disabled',
    ) ||
    /(^|,)\s*(prune|delete)=false\s*(,|$)/i.test(
      annotationOf(object, 'argocd.argoproj.io/sync-options') ?? '',
    )
  );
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

import type { Resource } from '../kube/resource.ts';
import { listAt, mapAt, textAt, type FieldPath, type JsonObject } from '../model/json.ts';
import { groupKindOf, type KubeObject, type ObjectRef } from '../model/object.ts';

type Typed = Pick<ObjectRef, 'apiVersion' | 'kind'>;

export const NAMESPACE = 'Namespace';
export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';
export const CLAIM = 'PersistentVolumeClaim';
export const DEPLOYMENT = 'Deployment.apps';
export const DAEMON_SET = 'DaemonSet.apps';
export const STATEFUL_SET = 'StatefulSet.apps';
export const ROLLOUT = 'Rollout.argoproj.io';
export const JOB = 'Job.batch';
export const WEBHOOK_CONFIGURATIONS = [
  'MutatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
];

export const POD_TEMPLATE: FieldPath = ['spec', 'template'];
export const TEMPLATE_ANNOTATIONS: FieldPath = [...POD_TEMPLATE, 'metadata', 'annotations'];

export function isKind(object: Typed, ...groupKinds: string[]): boolean {
  return groupKinds.includes(groupKindOf(object));
}

/** Its pods are replaced when its template changes. */
export function isRolling(object: Typed): boolean {
  return isKind(object, DEPLOYMENT, DAEMON_SET, STATEFUL_SET, ROLLOUT);
}

export function isConfiguration(object: Typed): boolean {
  return isKind(object, 'ConfigMap', 'Secret');
}

/** A Job, or a Pod that is meant to end. */
export function runsOnce(object: KubeObject): boolean {
  if (isKind(object, JOB)) return true;
  return isKind(object, 'Pod') && (textAt(object, 'spec', 'restartPolicy') ?? 'Always') !== 'Always';
}

/** How a Job or a Pod ended, if it has. */
export function endOf(object: KubeObject): 'succeeded' | 'failed' | undefined {
  const states = isKind(object, JOB)
    ? listAt(object, 'status', 'conditions')
        .filter((condition) => textAt(condition, 'status') === 'True')
        .map((condition) => textAt(condition, 'type'))
    : [textAt(object, 'status', 'phase')];
  if (states.includes('Failed')) return 'failed';
  return states.includes('Complete') || states.includes('Succeeded') ? 'succeeded' : undefined;
}

export function podSpecOf(object: KubeObject): JsonObject {
  return isKind(object, 'Pod') ? mapAt(object, 'spec') : mapAt(object, ...POD_TEMPLATE, 'spec');
}

/** The `Kind.group` that a CRD defines. */
export function kindDefinedBy(crd: KubeObject): string {
  return `${textAt(crd, 'spec', 'names', 'kind') ?? ''}.${textAt(crd, 'spec', 'group') ?? ''}`;
}

/** The `group/version`s that a CRD serves. */
export function versionsServedBy(crd: KubeObject): string[] {
  return listAt(crd, 'spec', 'versions')
    .filter((version) => mapAt(version).served === true)
    .map((version) => `${textAt(crd, 'spec', 'group') ?? ''}/${textAt(version, 'name') ?? ''}`);
}

/** Where a CRD's objects are at one of those versions, whatever discovery says. */
export function resourceDefinedBy(crd: KubeObject, apiVersion: string): Resource {
  const nameOf = (form: string) => textAt(crd, 'spec', 'names', form) ?? '';
  const namespaced = textAt(crd, 'spec', 'scope') === 'Namespaced';
  return { apiVersion, kind: nameOf('kind'), plural: nameOf('plural'), namespaced };
}

export function namespaceRef(name: string): ObjectRef {
  return { apiVersion: 'v1', kind: NAMESPACE, namespace: null, name };
}

import { textAt, type JsonObject } from './json.ts';

export interface ObjectMetadata extends JsonObject {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  deletionTimestamp?: string;
}

/** Any Kubernetes object, as raw JSON. Treated as immutable: change one with `withValue`. */
export interface KubeObject extends JsonObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMetadata;
}

export interface ObjectRef {
  apiVersion: string;
  kind: string;
  /** Null for a cluster-scoped object, or for a manifest that has yet to be given the default. */
  namespace: string | null;
  name: string;
}

type Typed = Pick<ObjectRef, 'apiVersion' | 'kind'>;

export function refOf({ apiVersion, kind, metadata }: KubeObject): ObjectRef {
  return { apiVersion, kind, namespace: metadata.namespace ?? null, name: metadata.name };
}

/** The API group, which is empty for the core kinds. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
}

/** `Deployment.apps`, or `Secret` for a core kind. Tells Knative's Service from the core one. */
export function groupKindOf({ apiVersion, kind }: Typed): string {
  const group = groupOf(apiVersion);
  return group === '' ? kind : `${kind}.${group}`;
}

/** An object's identity. The version is left out, because every version of a kind shows the same object. */
export function keyOf(ref: ObjectRef): string {
  return `${groupKindOf(ref)}/${ref.namespace ?? ''}/${ref.name}`;
}

/** `Deployment shop/web`, for people. */
export function describeObject({ kind, namespace, name }: ObjectRef): string {
  return namespace === null ? `${kind} ${name}` : `${kind} ${namespace}/${name}`;
}

export function isSecret(object: Typed): boolean {
  return object.kind === 'Secret' && groupOf(object.apiVersion) === '';
}

export function annotationOf(object: JsonObject, key: string): string | undefined {
  return textAt(object, 'metadata', 'annotations', key);
}

export function labelOf(object: JsonObject, key: string): string | undefined {
  return textAt(object, 'metadata', 'labels', key);
}

/** Small valid manifests. `with…` values are merged in deeply, except that a list replaces a list. */

export function merge(base: any, extra: any): any {
  const isMap = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isMap(base) || !isMap(extra)) return extra;
  const keys = new Set([...Object.keys(base), ...Object.keys(extra)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, key in extra ? merge(base[key], extra[key]) : base[key]]),
  );
}

export function object(apiVersion: string, kind: string, name: string, fields = {}): any {
  return merge({ apiVersion, kind, metadata: { name } }, fields);
}

export function annotated(manifest: object, annotations: Record<string, string>) {
  return merge(manifest, { metadata: { annotations } });
}

export function configMap(name: string, data: object = { key: 'value' }, fields = {}) {
  return object('v1', 'ConfigMap', name, merge({ data }, fields));
}

export function secret(name: string, stringData: object = { password: 'correct-horse' }, fields = {}) {
  return object('v1', 'Secret', name, merge({ stringData }, fields));
}

export function service(name: string, spec = {}) {
  return object('v1', 'Service', name, {
    spec: merge({ selector: { app: name }, ports: [{ name: 'http', port: 80 }] }, spec),
  });
}

export function claim(name: string, spec = {}) {
  const requested = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  return object('v1', 'PersistentVolumeClaim', name, { spec: merge(requested, spec) });
}

/** `container` goes into the one container, `pod` into the pod's spec, and `spec` into the workload's. */
export interface Shape {
  image?: string;
  container?: object;
  pod?: object;
  spec?: object;
}

function podSpec({ image = 'app:1', container = {}, pod = {} }: Shape) {
  return merge({ terminationGracePeriodSeconds: 0, containers: [{ name: 'app', image, ...container }] }, pod);
}

function workload(kind: string, name: string, shape: Shape, own = {}) {
  const labels = { app: name };
  const spec = {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: podSpec(shape) },
    ...own,
  };
  return object('apps/v1', kind, name, { spec: merge(spec, shape.spec ?? {}) });
}

export const deployment = (name: string, shape: Shape = {}) => workload('Deployment', name, shape);
export const daemonSet = (name: string, shape: Shape = {}) => workload('DaemonSet', name, shape);
export const statefulSet = (name: string, shape: Shape = {}) =>
  workload('StatefulSet', name, shape, { serviceName: name });

export function pod(name: string, shape: Shape = {}) {
  return object('v1', 'Pod', name, { spec: podSpec(shape) });
}

export function job(name: string, shape: Shape = {}) {
  const spec = { backoffLimit: 0, template: { spec: { ...podSpec(shape), restartPolicy: 'Never' } } };
  return object('batch/v1', 'Job', name, { spec: merge(spec, shape.spec ?? {}) });
}

/** Defines the namespaced kind `Widget` in `group`, at `v1`, with these properties in its `spec`. */
export function widgetDefinition(
  group: string,
  properties: object = { size: { type: 'integer' } },
  fields = {},
) {
  const openAPIV3Schema = { type: 'object', properties: { spec: { type: 'object', properties } } };
  const spec = {
    group,
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
  };
  return object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    `widgets.${group}`,
    merge({ spec }, fields),
  );
}

export function widget(group: string, name: string, spec: object = { size: 1 }) {
  return object(`${group}/v1`, 'Widget', name, { spec });
}

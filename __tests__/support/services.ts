import { configMap, deployment, object, secret, service } from './objects.ts';

export interface Variation {
  /** The first so many ConfigMaps get another value. */
  changed?: number;
  replicas?: number;
  podAnnotations?: Record<string, string>;
  /** Spreads the services over this many namespaces, named `<prefix>-<n>`, which are among the objects. */
  spread?: { prefix: string; namespaces: number };
}

/** `count` services of five objects each: a ServiceAccount, a ConfigMap of 12 keys, a Secret, a Service and a Deployment. */
export function services(
  count: number,
  { changed = 0, replicas = 0, podAnnotations, spread }: Variation = {},
): any[] {
  const namespaces = Array.from(
    { length: spread?.namespaces ?? 0 },
    (_, index) => `${spread?.prefix}-${index}`,
  );
  const objects = Array.from({ length: count }, (_, index) => {
    const name = `service-${index}`;
    const settings = Array.from({ length: 12 }, (_unused, key) => [
      `SETTING_${key}`,
      `value ${key} of ${name}`,
    ]);
    const container = {
      ports: [{ name: 'http', containerPort: 8080 }],
      envFrom: [{ configMapRef: { name } }, { secretRef: { name } }],
      resources: { requests: { cpu: '100m', memory: '64Mi' }, limits: { memory: '128Mi' } },
      readinessProbe: { httpGet: { path: '/healthz', port: 'http' } },
    };
    return [
      object('v1', 'ServiceAccount', name),
      configMap(name, { ...Object.fromEntries(settings), ...(index < changed && { SETTING_0: 'changed' }) }),
      secret(name, { PASSWORD: `password-${index}-correct-horse` }),
      service(name),
      deployment(name, {
        container,
        pod: { serviceAccountName: name },
        spec: { replicas, template: { metadata: { annotations: podAnnotations } } },
      }),
    ].map((one) =>
      spread ? { ...one, metadata: { name, namespace: namespaces[index % namespaces.length] } } : one,
    );
  });
  return [...namespaces.map((name) => object('v1', 'Namespace', name)), ...objects.flat()];
}

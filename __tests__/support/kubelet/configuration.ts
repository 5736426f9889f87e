import type { AdminApi } from '../admin-api.ts';
import { containersOf, type Pod } from './pod.ts';

export const STARTED_WITH = 'test/started-with';

/** Annotations may hold 256 KiB in all. */
const LONGEST_NOTE = 200_000;

type Content = Record<string, Record<string, string>>;

interface Reference {
  kind: 'ConfigMap' | 'Secret';
  name?: string;
  key?: string;
  optional?: boolean;
  volume?: string;
}

export interface Missing {
  message: string;
  /** Set if a volume needs it, and not a variable. */
  volume?: string;
}

/** What a pod read when it started, decoded, as `{ 'ConfigMap/web': { KEY: 'value' }, 'Secret/api': … }`. */
export function startedWith(pod: Pod): Content {
  return JSON.parse(pod.metadata.annotations?.[STARTED_WITH] ?? '{}');
}

/** The annotation's text, or the first thing that the pod needs and cannot have. */
export async function readConfiguration(admin: AdminApi, pod: Pod): Promise<string | Missing> {
  const namespace = pod.metadata.namespace;
  const content: Content = {};
  for (const { kind, name, key, optional, volume } of referencesOf(pod)) {
    const id = `${kind}/${name}`;
    if (!(id in content)) {
      const object = await admin.get(`/api/v1/namespaces/${namespace}/${kind.toLowerCase()}s/${name}`);
      if (object !== null) content[id] = kind === 'Secret' ? decoded(object.data) : (object.data ?? {});
    }
    const data = content[id];
    if (optional) continue;
    if (data === undefined) return { volume, message: `${kind.toLowerCase()} "${name}" not found` };
    if (key !== undefined && !(key in data)) {
      return { message: `couldn't find key ${key} in ${kind} ${namespace}/${name}` };
    }
  }
  const note = JSON.stringify(content);
  return Buffer.byteLength(note) > LONGEST_NOTE ? '{}' : note;
}

function referencesOf(pod: Pod): Reference[] {
  const references: Reference[] = [];
  const add = (configMap: object | undefined, secret: object | undefined, volume?: string) => {
    if (configMap) references.push({ ...configMap, kind: 'ConfigMap', volume });
    if (secret) references.push({ ...secret, kind: 'Secret', volume });
  };
  for (const { name, configMap, secret, projected } of pod.spec.volumes ?? []) {
    // Admission gives every pod this one.
    if (name.startsWith('kube-api-access-')) continue;
    add(configMap, secret && { name: secret.secretName, optional: secret.optional }, name);
    for (const source of projected?.sources ?? []) add(source.configMap, source.secret, name);
  }
  for (const { env = [], envFrom = [] } of containersOf(pod)) {
    for (const { configMapRef, secretRef } of envFrom) add(configMapRef, secretRef);
    for (const { valueFrom } of env) add(valueFrom?.configMapKeyRef, valueFrom?.secretKeyRef);
  }
  return references;
}

function decoded(data: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]),
  );
}

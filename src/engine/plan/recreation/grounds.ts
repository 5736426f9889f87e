import type { ApiError } from '../../../kube/api-error.ts';
import { isJsonObject, listAt, mapAt, valueAt, type FieldPath, type Json } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import { isKind, STATEFUL_SET } from '../../kinds.ts';
import { resolveServerPath } from '../server-path.ts';

/** Why an object would be re-created: a refused update, a Job to run again, or a Service to get an address. */
export type Grounds = ApiError | 'rerun' | 'headless';

const MUTABLE_IN_STATEFUL_SET = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'revisionHistoryLimit',
  'minReadySeconds',
  'persistentVolumeClaimRetentionPolicy',
];

export function immutableFields(grounds: Grounds, body: KubeObject, live: KubeObject): FieldPath[] {
  if (grounds === 'rerun') return [];
  if (grounds === 'headless') return [['spec', 'clusterIP']];
  return grounds.causes.flatMap(({ field }): FieldPath[] => {
    if (field.startsWith('spec.clusterIPs')) return [['spec', 'clusterIP']];
    if (['spec', '<nil>', ''].includes(field)) return differingInSpec(body, live);
    // A field that the manifest has dropped is found only in the live object.
    const [inBody, inLive] = [resolveServerPath(body, field), resolveServerPath(live, field)];
    const path = inLive.length > inBody.length ? inLive : inBody;
    return [path.length > 0 ? path : [field]];
  });
}

/** For when the server says only that something in the spec cannot change. */
function differingInSpec(body: KubeObject, live: KubeObject): FieldPath[] {
  const [wanted, actual] = [mapAt(body, 'spec'), mapAt(live, 'spec')];
  const isStatefulSet = isKind(live, STATEFUL_SET);
  const differing = Object.keys(wanted).filter(
    (key) =>
      !(isStatefulSet && MUTABLE_IN_STATEFUL_SET.includes(key)) && !isContainedIn(wanted[key], actual[key]),
  );
  const templates = 'volumeClaimTemplates';
  if (listAt(wanted, templates).length < listAt(actual, templates).length) differing.push(templates);
  return differing.length > 0 ? differing.map((key) => ['spec', key]) : [['spec']];
}

export function isContainedIn(part: Json | undefined, whole: Json | undefined): boolean {
  if (Array.isArray(part)) return part.every((item, index) => isContainedIn(item, valueAt(whole, index)));
  if (!isJsonObject(part)) return part === whole;
  return Object.entries(part).every(([key, item]) => isContainedIn(item, valueAt(whole, key)));
}

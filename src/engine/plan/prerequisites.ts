import { ApiError } from '../../kube/api-error.ts';
import { listAt, textAt } from '../../model/json.ts';
import { describeObject, keyOf, type ObjectRef } from '../../model/object.ts';
import { isKind, namespaceRef, WEBHOOK_CONFIGURATIONS } from '../kinds.ts';
import type { Planning } from './plan.ts';
import type { Wanted } from './wanted.ts';

/** Why the server cannot check an object yet. */
export interface Deferral {
  /** The keys of what has to be written first. None: it is checked just before its own write. */
  awaits: string[];
  note: string;
}

/** Whether this run is about to write the object with this key, or has only just done so. */
export type Arrivals = (key: string) => Promise<boolean>;

const NAMED_IN_REFUSALS = [
  'PriorityClass.scheduling.k8s.io',
  'RuntimeClass.node.k8s.io',
  'StorageClass.storage.k8s.io',
  'IngressClass.networking.k8s.io',
  'Role.rbac.authorization.k8s.io',
  'ClusterRole.rbac.authorization.k8s.io',
  'ServiceAccount',
];

export function waitingFor(refs: readonly ObjectRef[]): Deferral {
  return { awaits: refs.map(keyOf), note: `unverified: waits for ${refs.map(describeObject).join(', ')}` };
}

/** Whether a refused dry run is explained by something that this run is yet to write, and not by the manifest. */
export async function deferralFor(
  planning: Planning,
  wanted: Wanted,
  error: unknown,
  arrivals: Arrivals,
): Promise<Deferral | undefined> {
  if (!(error instanceof ApiError)) return undefined;
  if (isDownInRelease(planning, error)) {
    return { awaits: [], note: 'unverified: a webhook of this release is not up yet' };
  }
  if (planning.purpose === 'plan' && lacksRightToGrant(wanted, error)) {
    return { awaits: [], note: 'unverified: this identity may not grant these rights' };
  }
  const suspects = suspectsOf(planning, wanted, error).filter((ref) => keyOf(ref) !== wanted.key);
  const arriving = await Promise.all(suspects.map((ref) => arrivals(keyOf(ref))));
  const awaited = suspects.filter((_ref, index) => arriving[index]);
  return awaited.length > 0 ? waitingFor(awaited) : undefined;
}

export const REFUSES_DRY_RUNS: Deferral = { awaits: [], note: 'unverified: a webhook refuses dry runs' };

export function refusesDryRuns(error: unknown): boolean {
  if (!(error instanceof ApiError)) return false;
  // The webhook's name is left out, or one that merely has the words in its name would excuse every denial.
  const [, reason = ''] = /admission webhook "[^"]*" (.*)/s.exec(error.serverMessage) ?? [];
  return /\bdry[- ]?run/i.test(reason);
}

export function isDownInRelease({ wanted }: Planning, error: ApiError): boolean {
  if (!error.isWebhookDown) return false;
  return [...wanted.values()]
    .filter(({ ref }) => isKind(ref, ...WEBHOOK_CONFIGURATIONS))
    .flatMap(({ object }) => listAt(object, 'webhooks'))
    .some((webhook) => error.serverMessage.includes(`webhook "${textAt(webhook, 'name') ?? ''}"`));
}

export function isNamespaceMissing(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404 && error.subject.kind === 'namespaces';
}

function lacksRightToGrant({ ref }: Wanted, error: ApiError): boolean {
  const isRbac = ref.apiVersion.startsWith('rbac.authorization.k8s.io/');
  return (
    isRbac && error.isForbidden && /attempting to grant|cluster-admin privileges/.test(error.serverMessage)
  );
}

/** Only kinds of an earlier stage are suspected, so that no two decisions ever wait for each other. */
function suspectsOf(planning: Planning, { ref, definition }: Wanted, error: ApiError): ObjectRef[] {
  const namespace = ref.namespace === null ? [] : [namespaceRef(ref.namespace)];
  if (isNamespaceMissing(error) || error.serverMessage.includes('because it is being terminated'))
    return namespace;
  const crd = planning.wanted.get(definition ?? '');
  if (crd && (error.isManifestMistake || [400, 404, 422].includes(error.status))) return [crd.ref];
  if (![403, 404].includes(error.status) || /cannot \w+ resource/.test(error.serverMessage)) return [];
  const words = new Set(error.serverMessage.split(/[\s"/,]+/));
  const nearby = [...planning.wanted.values()]
    .map((other) => other.ref)
    .filter((other) => other.namespace === null || other.namespace === ref.namespace);
  const named = isKind(ref, ...NAMED_IN_REFUSALS)
    ? []
    : nearby.filter((other) => isKind(other, ...NAMED_IN_REFUSALS) && words.has(other.name));
  if (named.length > 0 || !isKind(ref, 'Pod', 'PersistentVolumeClaim', 'Service', 'ConfigMap', 'Secret')) {
    return [...named, ...quotasIn(error, ref, nearby)];
  }
  return [...namespace, ...nearby.filter((other) => isKind(other, 'ResourceQuota', 'LimitRange'))];
}

function quotasIn(error: ApiError, ref: ObjectRef, nearby: ObjectRef[]): ObjectRef[] {
  const isRule = isKind(ref, 'ResourceQuota', 'LimitRange', ...NAMED_IN_REFUSALS);
  return !isRule && error.serverMessage.includes('quota')
    ? nearby.filter((other) => isKind(other, 'ResourceQuota'))
    : [];
}

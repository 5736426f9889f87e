import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { namesKind } from '../../model/ignored-field.ts';
import { isJsonObject, listAt, mapAt, numberAt, textAt, valueAt } from '../../model/json.ts';
import type { FieldPath, Json } from '../../model/json.ts';
import { ANNOTATION, fieldManager } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';
import { isConfiguration, isKind, STATEFUL_SET } from '../kinds.ts';
import { flagOf } from './annotations.ts';
import { bodyToCreate, valuesToCarry } from './body.ts';
import { nameFields } from './ownership/conflicts.ts';
import { holding } from './ownership/field-set.ts';
import { fieldsOf, managedEntries } from './ownership/managed-fields.ts';
import type { Planning, Step } from './plan.ts';
import { Claims } from './prune/claims.ts';
import { isMarkedToKeep, isProtectedKind, otherReleasesOf } from './prune/protection.ts';
import { resolveServerPath } from './server-path.ts';

/** The grounds for a re-creation other than a refused update. */
export const RECREATION = { rerun: 'rerun', headless: 'headless' } as const;

type Grounds = ApiError | keyof typeof RECREATION;

const MUTABLE_IN_STATEFUL_SET = [
  'replicas',
  'ordinals',
  'template',
  'updateStrategy',
  'revisionHistoryLimit',
  'minReadySeconds',
  'persistentVolumeClaimRetentionPolicy',
];

/** The server accepts a Service's update that drops `clusterIP: None`, and keeps it headless all the same. */
export function dropsHeadlessness(
  { purpose, session }: Planning,
  { body, after }: Step,
  live: KubeObject,
): boolean {
  if (purpose === 'drift' || !isKind(live, 'Service') || textAt(live, 'spec', 'clusterIP') !== 'None')
    return false;
  const isDeclared =
    valueAt(body, 'spec', 'clusterIP') !== undefined || valueAt(body, 'spec', 'clusterIPs') !== undefined;
  if (isDeclared || textAt(body, 'spec', 'type') === 'ExternalName') return false;
  const ours = managedEntries(live).filter(({ manager }) => manager === fieldManager(session.name));
  const wasOurs = holding(fieldsOf(ours), live, ['spec', 'clusterIP']) !== undefined;
  return wasOurs || valueAt(after, 'spec', 'clusterIP') === undefined;
}

export function mayRecreate({ session }: Planning, { hook, object }: Step['premises']['wanted']): boolean {
  const byKind = session.run.options.recreate.some((kind) => namesKind(kind, object));
  return flagOf(object, ANNOTATION.recreate) ?? (byKind || hook !== null);
}

/** Rejects with the server's refusal if the manifest would not be valid as a new object either. */
export async function judgeRecreation(
  planning: Planning,
  client: KubeClient,
  draft: Step,
  live: KubeObject,
  grounds: Grounds,
): Promise<Step> {
  const { wanted } = draft.premises;
  const carried = valuesToCarry(draft.premises, live);
  const body = bodyToCreate(planning, draft.premises, carried);
  // A policy's denial is a 422 too, but names no field. It is no evidence that any is immutable.
  if (grounds instanceof ApiError && grounds.causes.every(({ field }) => field === '')) throw grounds;
  await checkValidAsNew(planning, client, draft, body, live);
  const fields = immutableFields(grounds, body, live);
  const cause = fields.length === 0 ? 'It has to be re-created to run again' : 'This cannot change in place';
  const obstacle = await obstacleTo(planning, client, draft, live, grounds);
  if (obstacle !== undefined) {
    const where = { place: wanted.manifest.locate(fields[0] ?? []), object: wanted.ref };
    const problem = { ...where, ...obstacle, message: `${cause}, and ${obstacle.message}` };
    return {
      ...draft,
      problems: [fields.length === 0 ? problem : { ...problem, field: nameFields(fields) }],
    };
  }
  const notes = [fields.length === 0 ? 'runs again' : `cannot change in place: ${nameFields(fields)}`];
  if (isKind(live, STATEFUL_SET)) notes.push('its pods and claims are kept');
  return { ...draft, action: 'recreate', body, carried, force: false, rewrite: null, notes, hazards: [] };
}

/** The server validates a new object before it finds the name taken, so "already exists" means "valid". */
async function checkValidAsNew(
  { session }: Planning,
  client: KubeClient,
  draft: Step,
  body: KubeObject,
  live: KubeObject,
): Promise<void> {
  try {
    await client.create(draft.premises.wanted.address, body, {
      manager: fieldManager(session.name),
      dryRun: true,
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const isQuotaFull = error.isForbidden && error.serverMessage.includes('exceeded quota');
    const ownPorts = [
      ...listAt(live, 'spec', 'ports').map((port) => numberAt(port, 'nodePort')),
      numberAt(live, 'spec', 'healthCheckNodePort'),
    ];
    const isOwnPort = ({ message }: { message: string }) =>
      message.includes('already allocated') &&
      ownPorts.some((port) => message.includes(`: ${port ?? 'none'}:`));
    const clashesWithItself =
      error.status === 422 && error.causes.length > 0 && error.causes.every(isOwnPort);
    if (error.reason !== 'AlreadyExists' && !isQuotaFull && !clashesWithItself) throw error;
  }
}

function immutableFields(grounds: Grounds, body: KubeObject, live: KubeObject): FieldPath[] {
  if (grounds === 'rerun') return [];
  if (grounds === 'headless') return [['spec', 'clusterIP']];
  return grounds.causes.flatMap(({ field }): FieldPath[] => {
    if (field.startsWith('spec.clusterIPs')) return [['spec', 'clusterIP']];
    if (field !== 'spec')
      return [resolveServerPath(body, field).length > 0 ? resolveServerPath(body, field) : [field]];
    // The server says only that something in the spec cannot change.
    const differing = Object.entries(mapAt(body, 'spec'))
      .filter(([key]) => !(isKind(live, STATEFUL_SET) && MUTABLE_IN_STATEFUL_SET.includes(key)))
      .filter(([key, value]) => !isContainedIn(value, valueAt(live, 'spec', key)));
    return differing.length > 0 ? differing.map(([key]) => ['spec', key]) : [['spec']];
  });
}

function isContainedIn(part: Json | undefined, whole: Json | undefined): boolean {
  if (Array.isArray(part)) return part.every((item, index) => isContainedIn(item, valueAt(whole, index)));
  if (isJsonObject(part))
    return Object.entries(part).every(([key, item]) => isContainedIn(item, valueAt(whole, key)));
  return part === whole;
}

async function obstacleTo(
  planning: Planning,
  client: KubeClient,
  { premises, body, after }: Step,
  live: KubeObject,
  grounds: Grounds,
): Promise<Problem | undefined> {
  const { wanted } = premises;
  const byHand = 'Undo the change, give the object a new name, or delete it yourself first.';
  if (isProtectedKind(live)) return { message: `a ${live.kind} is never re-created.`, advice: byHand };
  if (isMarkedToKeep(live) || isMarkedToKeep(wanted.object))
    return { message: 'it is marked to be kept.', advice: byHand };
  const [holder] = otherReleasesOf(live, planning.session.name);
  if (holder !== undefined) return { message: `the release ${holder} holds it too.`, advice: byHand };
  if (
    grounds instanceof ApiError &&
    planning.entries.get(wanted.key)?.manifestDigest === wanted.manifestDigest
  ) {
    return {
      message: 'it is the live object that changed, not the manifest.',
      advice: 'Bring the manifest in line with it, or delete it yourself first.',
    };
  }
  if (!mayRecreate(planning, wanted)) {
    return {
      message: 'the object may not be re-created.',
      advice: `To have it deleted and created again, add ${live.kind} to \`recreate\`, or annotate it \`${ANNOTATION.recreate}: "true"\`.`,
    };
  }
  if (isKind(live, STATEFUL_SET)) {
    if (!numberAt(live, 'status', 'replicas') || selects(body, live)) return undefined;
    return {
      message: 'its new selector would miss its running pods.',
      advice: 'First add the new labels to the pod template, and change the selector in a later deploy.',
    };
  }
  const foreignKeys = ['data', 'binaryData']
    .filter(() => isConfiguration(live))
    .flatMap((field) =>
      Object.keys(mapAt(after, field)).filter(
        (key) =>
          valueAt(wanted.object, field, key) === undefined &&
          !wanted.ignored.some(([top, named = key]) => top === field && named === key),
      ),
    );
  if (foreignKeys.length > 0) {
    return {
      message: `re-creating it would lose keys that the manifests never declared: ${nameFields(foreignKeys)}.`,
      advice: byHand,
    };
  }
  const risk = await new Claims(client, planning.discovery).riskOfDeleting(live);
  return risk === undefined ? undefined : { message: `it ${risk}.`, advice: byHand };
}

/** Whether the selector of `next` matches the pods of `current`. */
function selects(next: KubeObject, current: KubeObject): boolean {
  const labels = mapAt(current, 'spec', 'template', 'metadata', 'labels');
  const meets = (expression: Json) => {
    const value = textAt(labels, textAt(expression, 'key') ?? '');
    const operator = textAt(expression, 'operator') ?? '';
    const holds =
      value !== undefined &&
      (operator.endsWith('Exists') ||
        operator === 'DoesNotExist' ||
        listAt(expression, 'values').includes(value));
    return operator.includes('Not') ? !holds : holds;
  };
  const selector = mapAt(next, 'spec', 'selector');
  return (
    isContainedIn(mapAt(selector, 'matchLabels'), labels) && listAt(selector, 'matchExpressions').every(meets)
  );
}

import { ApiError } from '../../../kube/api-error.ts';
import { namesKind } from '../../../model/ignored-field.ts';
import { jsonEqual, listAt, mapAt, numberAt, textAt, valueAt } from '../../../model/json.ts';
import type { Json, JsonObject } from '../../../model/json.ts';
import { ANNOTATION } from '../../../model/names.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Problem } from '../../../model/problem.ts';
import { isConfiguration, isKind, STATEFUL_SET } from '../../kinds.ts';
import { flagOf } from '../annotations.ts';
import { nameFields } from '../ownership/conflicts.ts';
import type { Hearing } from '../ownership/preview.ts';
import type { Planning, Step } from '../plan.ts';
import { Claims } from '../prune/claims.ts';
import { gainedController, isMarkedToKeep, isProtectedKind, otherReleasesOf } from '../prune/protection.ts';
import type { Wanted } from '../wanted.ts';
import { isContainedIn, type Grounds } from './grounds.ts';
import { doubtAboutService } from './probe.ts';

const BY_HAND = 'Undo the change, give the object a new name, or delete it yourself first.';

export function mayRecreate({ session }: Planning, { hook, object }: Wanted): boolean {
  const byKind = session.run.options.recreate.some((kind) => namesKind(kind, object));
  return flagOf(object, ANNOTATION.recreate) ?? (byKind || hook !== null);
}

/** What forbids a re-creation, as the end of a sentence. The opt-in is named only where it would be enough. */
export async function obstacleTo(
  hearing: Hearing,
  step: Step,
  grounds: Grounds,
): Promise<Problem | undefined> {
  const { planning, live } = hearing;
  const { wanted } = step.premises;
  const protection = await protectionOf(hearing, step);
  if (protection !== undefined) return { message: `${protection}.`, advice: BY_HAND };
  if (
    grounds instanceof ApiError &&
    planning.entries.get(wanted.key)?.manifestDigest === wanted.manifestDigest
  ) {
    return {
      message: 'it is the live object that changed, not the manifest.',
      advice: 'Bring the manifest in line with it, or delete it yourself first.',
    };
  }
  if (isKind(live, STATEFUL_SET) && !keepsItsPods(live, step.body)) {
    return {
      message: 'its new selector would miss its running pods.',
      advice: 'First roll the new labels out to every pod, and change the selector in a later deploy.',
    };
  }
  if (mayRecreate(planning, wanted)) return doubtAboutService(hearing, step);
  const annotation = `\`${ANNOTATION.recreate}: "true"\``;
  const optIn =
    flagOf(wanted.object, ANNOTATION.recreate) === false
      ? `change its annotation to ${annotation}`
      : `add ${live.kind} to \`recreate\`, or annotate it ${annotation}`;
  return {
    message: 'the object may not be re-created.',
    advice: `To have it deleted and created again, ${optIn}.`,
  };
}

async function protectionOf({ planning, client, live }: Hearing, step: Step): Promise<string | undefined> {
  const { name } = planning.session;
  if (isProtectedKind(live)) return `a ${live.kind} is never re-created`;
  if (isMarkedToKeep(live) || isMarkedToKeep(step.premises.wanted.object)) return 'it is marked to be kept';
  const [holder] = otherReleasesOf(live, name);
  if (holder !== undefined) return `the release ${holder} holds it too`;
  const controller = gainedController(live, name);
  if (controller !== undefined) return `${controller} controls it`;
  if (isConfiguration(live)) {
    const lost = undeclaredKeys(step);
    if (lost.length > 0)
      return `re-creating it would lose keys that the manifests never declared: ${nameFields(lost)}`;
  }
  // A StatefulSet's claims are orphaned with its pods.
  if (isKind(live, STATEFUL_SET)) return undefined;
  const risk = await new Claims(client, planning.discovery).riskOfDeleting(live);
  return risk === undefined ? undefined : `it ${risk}`;
}

/** The keys that an update would have kept, and that the new object lacks. */
function undeclaredKeys({ after, body }: Step): string[] {
  return ['data', 'binaryData'].flatMap((field) =>
    Object.keys(mapAt(after, field)).filter((key) => valueAt(body, field, key) === undefined),
  );
}

/** Whether the StatefulSet `next` would adopt the pods that `current` leaves behind. */
export function keepsItsPods(current: KubeObject, next: KubeObject): boolean {
  const selector = mapAt(next, 'spec', 'selector');
  const status = (field: string) => numberAt(current, 'status', field) ?? 0;
  if (jsonEqual(selector, mapAt(current, 'spec', 'selector'))) return true;
  if (status('replicas') === 0 && numberAt(current, 'spec', 'replicas') === 0) return true;
  // The template's labels are the pods' only once it has rolled out.
  const isRolledOut =
    status('observedGeneration') === numberAt(current, 'metadata', 'generation') &&
    status('updatedReplicas') === status('replicas');
  const labels = mapAt(current, 'spec', 'template', 'metadata', 'labels');
  return (
    isRolledOut &&
    isContainedIn(mapAt(selector, 'matchLabels'), labels) &&
    listAt(selector, 'matchExpressions').every((expression) => meets(labels, expression))
  );
}

function meets(labels: JsonObject, expression: Json): boolean {
  const value = textAt(labels, textAt(expression, 'key') ?? '');
  const isListed = value !== undefined && listAt(expression, 'values').includes(value);
  switch (textAt(expression, 'operator')) {
    case 'In':
      return isListed;
    case 'NotIn':
      return !isListed;
    case 'Exists':
      return value !== undefined;
    default:
      return value === undefined;
  }
}

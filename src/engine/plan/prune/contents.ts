import { ApiError } from '../../../kube/api-error.ts';
import type { ServedResource } from '../../../kube/discovery.ts';
import { recordName } from '../../../model/names.ts';
import {
  describeObject,
  groupKindOf,
  keyOf,
  refOf,
  type KubeObject,
  type ObjectRef,
} from '../../../model/object.ts';
import { CLAIM, isKind, kindDefinedBy, NAMESPACE } from '../../kinds.ts';
import type { Planning } from '../plan.ts';
import type { Claims } from './claims.ts';
import { isAllowed, isMarkedToKeep, otherReleasesOf } from './protection.ts';

/** Views of other objects, or the noise that they make. */
const NEVER_PRECIOUS = [
  'Event',
  'Event.events.k8s.io',
  'PodMetrics.metrics.k8s.io',
  'Endpoints',
  'EndpointSlice.discovery.k8s.io',
];

/**
 * Why a Namespace or a CRD has to stay, given that deleting it deletes all that it holds. `staying` is what
 * this release wants or keeps. What cannot be listed counts as a reason.
 */
export async function reasonToKeepContainer(
  planning: Planning,
  container: KubeObject,
  staying: readonly ObjectRef[],
  claims: Claims,
): Promise<string | undefined> {
  const { client, discovery } = planning;
  const namespace = isKind(container, NAMESPACE) ? container.metadata.name : null;
  const holds = (ref: ObjectRef) =>
    namespace === null ? groupKindOf(ref) === kindDefinedBy(container) : ref.namespace === namespace;
  const ours = staying.find(holds);
  if (ours) return `it holds ${describeObject(ours)}, which stays`;
  const [unanswered] = discovery.staleGroups();
  if (namespace !== null && unanswered !== undefined)
    return `the API group ${unanswered} does not answer, so what it holds is unknown`;
  const isHeld = (kind: ServedResource) =>
    namespace === null ? groupKindOf(kind) === kindDefinedBy(container) : kind.namespaced;
  const kinds = discovery
    .kinds()
    .filter((kind) => isHeld(kind) && kind.verbs.includes('list') && !isKind(kind, ...NEVER_PRECIOUS));
  const reasons = await Promise.all(
    kinds.map(async (kind) => {
      try {
        const { items } = await client.list(kind, { namespace, metadataOnly: true });
        return await Promise.all(
          items.map((item) => reasonToKeepFor(planning, item, namespace === null ? claims : null)),
        );
      } catch (error) {
        if (!(error instanceof ApiError && error.isForbidden)) throw error;
        return [`this identity has no right to list the ${kind.plural} that it holds`];
      }
    }),
  );
  return reasons.flat().find((reason) => reason !== undefined);
}

async function reasonToKeepFor(
  { session }: Planning,
  item: KubeObject,
  claims: Claims | null,
): Promise<string | undefined> {
  const { name, run } = session;
  const held = `it holds ${describeObject(refOf(item))}`;
  const [other] = otherReleasesOf(item, name);
  if (other !== undefined) return `${held} of the release ${other}`;
  if (isMarkedToKeep(item)) return `${held}, which is marked to be kept`;
  const ownRecord = keyOf({
    apiVersion: 'v1',
    kind: 'Secret',
    namespace: name.namespace,
    name: recordName(name),
  });
  const isRecord = isKind(item, 'Secret') && /^landfall\.[^.]+$/.test(item.metadata.name);
  if (isRecord && keyOf(refOf(item)) !== ownRecord) return `${held}, the record of another release`;
  if (isAllowed(run.options.allowDelete, { apiVersion: 'v1', kind: CLAIM })) return undefined;
  if (isKind(item, CLAIM)) return `${held}, and ${CLAIM} is not in \`allow-delete\``;
  const risk = await claims?.riskOfDeleting(item);
  return risk === undefined ? undefined : `${held}, which ${risk}`;
}

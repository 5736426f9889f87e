import { ApiError } from '../../../kube/api-error.ts';
import { backoffMs } from '../../../kube/backoff.ts';
import { discover, type Discovery } from '../../../kube/discovery.ts';
import type { Resource } from '../../../kube/resource.ts';
import { pause } from '../../../model/abort.ts';
import { releaseLabel, type ReleaseName } from '../../../model/names.ts';
import { describeObject, groupKindOf, labelOf, refOf } from '../../../model/object.ts';
import type { KubeObject, ObjectRef } from '../../../model/object.ts';
import { conditionIf } from '../../health/judgement.ts';
import {
  CLAIM,
  CRD,
  isKind,
  kindDefinedBy,
  NAMESPACE,
  resourceDefinedBy,
  versionsServedBy,
} from '../../kinds.ts';
import { RECORD_LABEL } from '../../release/own-objects.ts';
import { nameFields } from '../ownership/conflicts.ts';
import type { Planning } from '../plan.ts';
import { nameOwned, type Claims } from './claims.ts';
import { ownersOf } from './owners.ts';
import { mayDeleteClaims, whyUntouchable } from './protection.ts';
import { goes, stays, type Limits, type Verdict } from './verdict.ts';

/** Views of other objects, or the noise that they make. */
const NEVER_PRECIOUS = [
  'Event',
  'Event.events.k8s.io',
  'PodMetrics.metrics.k8s.io',
  'Endpoints',
  'EndpointSlice.discovery.k8s.io',
];
const IN_EVERY_NAMESPACE = ['ServiceAccount/default', 'ConfigMap/kube-root-ca.crt'];
/** Discovery trails the deletion of a CRD. These retries span about five seconds. */
const RETRIES_WHILE_DISCOVERY_LAGS = 7;

/** A Namespace or a CRD goes only if all that it holds may. What cannot be seen into stays. */
export async function judgeContainer(
  planning: Planning,
  container: KubeObject,
  { staying, claims }: Limits,
): Promise<Verdict> {
  const namespace = isKind(container, NAMESPACE) ? container.metadata.name : null;
  const isDefined = (typed: Pick<ObjectRef, 'apiVersion' | 'kind'>) =>
    groupKindOf(typed) === kindDefinedBy(container);
  const ours = staying.find((ref) => (namespace === null ? isDefined(ref) : ref.namespace === namespace));
  if (ours) return stays(`it holds ${describeObject(ours)}, which stays`);
  const obscurity = whyOpaque(planning, container);
  if (obscurity !== undefined) return stays(`${obscurity}, so what it holds is unknown`);

  const kinds = kindsHeldBy(planning, container);
  const lists = await Promise.all(kinds.map((kind) => listHeld(planning, kind, namespace)));
  const forbidden = kinds.find((_kind, index) => lists[index] === 'forbidden');
  if (forbidden) return stays(`this identity has no right to list the ${forbidden.plural} that it holds`);
  if (lists.includes('unserved') && shouldBeServed(container))
    return stays('the server does not serve its kind, so what it holds is unknown');
  const items = lists.flatMap((list) => (typeof list === 'string' ? [] : list));
  for (const item of items) {
    // The claims of a Namespace are among its items, so only a CRD's have to be looked for.
    const reason =
      whyPrecious(planning, item) ?? (namespace === null && (await ownedAtRisk(planning, item, claims)));
    if (reason) return stays(`it holds ${describeObject(refOf(item))}, which ${reason}`);
  }
  const strays = items.filter((item) => isStray(item, planning.session.name));
  const names = strays.map((item) => describeObject(refOf(item)));
  return goes(names.length > 0 ? `what no release holds: ${nameFields(names)}` : undefined);
}

function whyOpaque({ discovery }: Planning, container: KubeObject): string | undefined {
  if (isKind(container, CRD))
    return versionsServedBy(container).length === 0 ? 'it serves no version' : undefined;
  const [unanswered] = discovery.staleGroups();
  return unanswered === undefined ? undefined : `the API group ${unanswered} does not answer`;
}

/** Discovery may lack a CRD's kind, as on a server that has just started, so the CRD itself says where to look. */
function kindsHeldBy({ discovery }: Planning, container: KubeObject): Resource[] {
  if (isKind(container, CRD)) {
    const versions = versionsServedBy(container).map((version) => resourceDefinedBy(container, version));
    return versions.slice(0, 1).map((defined) => servedVersionOf(discovery, defined) ?? defined);
  }
  return discovery
    .kinds()
    .filter((kind) => kind.namespaced && kind.verbs.includes('list') && !isKind(kind, ...NEVER_PRECIOUS));
}

/** Two CRDs may claim one kind, but never one plural. */
function servedVersionOf(discovery: Discovery, kind: Resource): Resource | undefined {
  return discovery.versionsOf(kind).find(({ plural }) => plural === kind.plural);
}

/** A CRD that was never established holds nothing, and one that is terminating may have gone just now. */
function shouldBeServed(container: KubeObject): boolean {
  const isEstablished = conditionIf(container, 'Established', 'True') !== undefined;
  return isEstablished && container.metadata.deletionTimestamp === undefined;
}

/** A 404 means "unserved" only once discovery agrees that the kind is gone. */
async function listHeld(
  { client }: Planning,
  kind: Resource,
  namespace: string | null,
): Promise<KubeObject[] | 'forbidden' | 'unserved'> {
  for (let retry = 1, served: Resource | undefined = kind; served; retry++) {
    try {
      // That a kind is deprecated is no news about this release.
      const quiet = client.with({ onWarning: () => undefined });
      return (await quiet.list(served, { namespace, metadataOnly: true })).items;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.isForbidden) return 'forbidden';
      if (error.status !== 404 || retry > RETRIES_WHILE_DISCOVERY_LAGS) throw error;
      await pause(backoffMs(retry), client.scope.signal);
      served = servedVersionOf(await discover(client), kind);
    }
  }
  return 'unserved';
}

function whyPrecious({ session: { name, run } }: Planning, item: KubeObject): string | undefined {
  const recordOf = labelOf(item, RECORD_LABEL);
  const isOurRecord = recordOf === name.release && item.metadata.namespace === name.namespace;
  if (recordOf !== undefined && !isOurRecord)
    return `belongs to the release ${item.metadata.namespace ?? ''}/${recordOf}`;
  const isGuardedClaim = isKind(item, CLAIM) && !mayDeleteClaims(run.options.allowDelete);
  return whyUntouchable(item, name) ?? (isGuardedClaim ? `needs ${CLAIM} in \`allow-delete\`` : undefined);
}

async function ownedAtRisk(
  { session }: Planning,
  item: KubeObject,
  claims: Claims,
): Promise<string | undefined> {
  const untouchable = (await claims.ownedBy(item)).filter((one) => whyUntouchable(one, session.name));
  if (untouchable.length > 0) return `owns ${nameOwned(untouchable)}`;
  return claims.riskOfDeleting(item, session.run.options.allowDelete);
}

/** Made by a person or another tool. What has an owner is named by that owner, and a claim holds data whoever made it. */
function isStray(item: KubeObject, name: ReleaseName): boolean {
  if ([releaseLabel(name), RECORD_LABEL].some((label) => labelOf(item, label) !== undefined)) return false;
  if (IN_EVERY_NAMESPACE.includes(`${groupKindOf(item)}/${item.metadata.name}`)) return false;
  return isKind(item, CLAIM) || ownersOf(item).length === 0;
}

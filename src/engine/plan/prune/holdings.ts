import { ApiError } from '../../../kube/api-error.ts';
import { backoffMs } from '../../../kube/backoff.ts';
import { discover, type Discovery } from '../../../kube/discovery.ts';
import { qualifiedPlural, type Resource } from '../../../kube/resource.ts';
import { pause } from '../../../model/abort.ts';
import type { KubeObject } from '../../../model/object.ts';
import { isKind, NAMESPACE } from '../../kinds.ts';
import { managedEntries } from '../ownership/managed-fields.ts';
import type { Planning } from '../plan.ts';
import { isMarkedToKeep } from './protection.ts';
import { firstResourceOf, readDefinition, shouldBeServed, Undiscovered } from './undiscovered.ts';

/** Views of other objects, or the noise that they make. */
const NEVER_PRECIOUS = ['Event', 'Event.events.k8s.io', 'PodMetrics.metrics.k8s.io'];
/** A controller makes these for a Service, and copies its labels to them. A release can deploy them too. */
const ENDPOINTS = ['Endpoints', 'EndpointSlice.discovery.k8s.io'];
/** Discovery trails the deletion of a CRD. These retries span about five seconds. */
const RETRIES_WHILE_DISCOVERY_LAGS = 7;

/** The metadata of the objects inside, or the reason why they cannot be seen. */
export type Holdings = KubeObject[] | string;

/** Discovery may lack a custom kind, as on a server that has just started, so the CRDs have their say too. */
export function holdingsOf(planning: Planning, container: KubeObject): Promise<Holdings> {
  return isKind(container, NAMESPACE)
    ? inNamespace(planning, container.metadata.name)
    : ofDefinition(planning, container);
}

async function inNamespace(planning: Planning, namespace: string): Promise<Holdings> {
  const { client, discovery } = planning;
  const [unanswered] = discovery.staleGroups();
  if (unanswered !== undefined) return unknownSince(`the API group ${unanswered} does not answer`);
  const listable = discovery.kinds().filter(({ verbs }) => verbs.includes('list'));
  const crds = await new Undiscovered(client, discovery).definitions();
  const kinds = [...listable, ...crds.flatMap((crd) => firstResourceOf(crd) ?? [])].filter(
    (kind) => kind.namespaced && !isKind(kind, ...NEVER_PRECIOUS),
  );
  const lists = await Promise.all(kinds.map((kind) => ofKind(planning, kind, namespace)));
  return (
    lists.find((list) => typeof list === 'string') ??
    lists.flatMap((list) => (Array.isArray(list) ? list : [])).filter((item) => !mirrorsAService(item))
  );
}

/** A kind that is not served holds nothing, unless its CRD says, before and after a list, that it should be. */
async function ofKind(
  planning: Planning,
  kind: Resource,
  namespace: string,
  isDefined = false,
): Promise<Holdings> {
  const list = await listHeld(planning, kind, namespace);
  if (list !== null) return list;
  const crd = await readDefinition(planning.client, qualifiedPlural(kind));
  const defined = crd && shouldBeServed(crd) ? firstResourceOf(crd) : undefined;
  if (defined === undefined) return [];
  return isDefined
    ? unknownSince(`the server does not serve ${qualifiedPlural(kind)}`)
    : ofKind(planning, defined, namespace, true);
}

function mirrorsAService(item: KubeObject): boolean {
  if (!isKind(item, ...ENDPOINTS) || isMarkedToKeep(item)) return false;
  return !managedEntries(item).some(({ manager }) => manager.startsWith('landfall:'));
}

async function ofDefinition(planning: Planning, crd: KubeObject): Promise<Holdings> {
  const kind = firstResourceOf(crd);
  if (kind === undefined) return unknownSince('it serves no version');
  const list = await listHeld(planning, servedVersionOf(planning.discovery, kind) ?? kind, null);
  return list ?? (shouldBeServed(crd) ? unknownSince('the server does not serve its kind') : []);
}

/** Null if the kind is not served. A 404 means that only once discovery agrees. */
async function listHeld(
  { client }: Planning,
  kind: Resource,
  namespace: string | null,
): Promise<Holdings | null> {
  for (let retry = 1, served: Resource | undefined = kind; served; retry++) {
    try {
      // That a kind is deprecated is no news about this release.
      const quiet = client.with({ onWarning: () => undefined });
      return (await quiet.list(served, { namespace, metadataOnly: true })).items;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.isForbidden) return `this identity has no right to list the ${kind.plural} that it holds`;
      if (error.status !== 404 || retry > RETRIES_WHILE_DISCOVERY_LAGS) throw error;
      await pause(backoffMs(retry), client.scope.signal);
      served = servedVersionOf(await discover(client), kind);
    }
  }
  return null;
}

/** Two CRDs may claim one kind, but never one plural. */
function servedVersionOf(discovery: Discovery, kind: Resource): Resource | undefined {
  return discovery.versionsOf(kind).find(({ plural }) => plural === kind.plural);
}

function unknownSince(cause: string): string {
  return `${cause}, so what it holds is unknown`;
}

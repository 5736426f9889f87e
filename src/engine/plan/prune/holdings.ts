import { ApiError } from '../../../kube/api-error.ts';
import { backoffMs } from '../../../kube/backoff.ts';
import { discover, type Discovery } from '../../../kube/discovery.ts';
import { DEFINITIONS, type Resource } from '../../../kube/resource.ts';
import { pause } from '../../../model/abort.ts';
import { groupOf, type KubeObject } from '../../../model/object.ts';
import { conditionIf } from '../../health/judgement.ts';
import { isKind, NAMESPACE, resourceDefinedBy, versionsServedBy } from '../../kinds.ts';
import type { Planning } from '../plan.ts';

/** Views of other objects, or the noise that they make. */
const NEVER_PRECIOUS = [
  'Event',
  'Event.events.k8s.io',
  'PodMetrics.metrics.k8s.io',
  'Endpoints',
  'EndpointSlice.discovery.k8s.io',
];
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
  const { discovery } = planning;
  const [unanswered] = discovery.staleGroups();
  if (unanswered !== undefined) return unknownSince(`the API group ${unanswered} does not answer`);
  const listable = discovery.kinds().filter(({ verbs }) => verbs.includes('list'));
  const kinds = [...listable, ...(await undiscoveredKinds(planning))].filter(
    (kind) => kind.namespaced && !isKind(kind, ...NEVER_PRECIOUS),
  );
  const lists = await Promise.all(kinds.map((kind) => listHeld(planning, kind, namespace)));
  return (
    lists.find((list) => typeof list === 'string') ??
    lists.flatMap((list) => (Array.isArray(list) ? list : []))
  );
}

async function ofDefinition(planning: Planning, crd: KubeObject): Promise<Holdings> {
  const kind = firstResourceOf(crd);
  if (kind === undefined) return unknownSince('it serves no version');
  const list = await listHeld(planning, servedVersionOf(planning.discovery, kind) ?? kind, null);
  if (list !== null) return list;
  // A CRD that was never established holds nothing, and one that is terminating may have gone just now.
  const isEstablished = conditionIf(crd, 'Established', 'True') !== undefined;
  const shouldBeServed = isEstablished && crd.metadata.deletionTimestamp === undefined;
  return shouldBeServed ? unknownSince('the server does not serve its kind') : [];
}

/** An identity that may not read CRDs has to take discovery at its word. */
async function undiscoveredKinds({ client, discovery }: Planning): Promise<Resource[]> {
  const known = new Set(
    discovery.kinds().map(({ plural, apiVersion }) => `${plural}.${groupOf(apiVersion)}`),
  );
  try {
    const { items } = await client.list(DEFINITIONS, { namespace: null, metadataOnly: true });
    const names = items.map(({ metadata }) => metadata.name).filter((name) => !known.has(name));
    const crds = await Promise.all(
      names.map((name) => client.get({ resource: DEFINITIONS, namespace: null, name })),
    );
    return crds.flatMap((crd) => (crd && firstResourceOf(crd)) ?? []);
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return [];
    throw error;
  }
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

function firstResourceOf(crd: KubeObject): Resource | undefined {
  const [apiVersion] = versionsServedBy(crd);
  return apiVersion === undefined ? undefined : resourceDefinedBy(crd, apiVersion);
}

/** Two CRDs may claim one kind, but never one plural. */
function servedVersionOf(discovery: Discovery, kind: Resource): Resource | undefined {
  return discovery.versionsOf(kind).find(({ plural }) => plural === kind.plural);
}

function unknownSince(cause: string): string {
  return `${cause}, so what it holds is unknown`;
}

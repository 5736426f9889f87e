import { ApiError } from '../../../kube/api-error.ts';
import type { Resource } from '../../../kube/resource.ts';
import { withValue, type Json } from '../../../model/json.ts';
import { CHANGE_CAUSE, releaseLabel, RESTART_MANAGER, type ReleaseName } from '../../../model/names.ts';
import { describeObject, keyOf, refOf, type KubeObject } from '../../../model/object.ts';
import { isRolling, TEMPLATE_ANNOTATIONS } from '../../kinds.ts';
import type { OwedRestart } from '../../release/record.ts';
import { changeCause } from '../body.ts';
import { listAcross } from '../inventory.ts';
import { newDecision, type Nudge, type Planning, type Step } from '../plan.ts';
import { refusesDryRuns } from '../prerequisites.ts';
import { otherReleasesOf } from '../prune/protection.ts';
import { consumedSources, declaredSources } from './dependencies.ts';
import { describeRollout } from './rollout.ts';
import { dueRestart, isChanging, type Source } from './stamp.ts';

interface Outsider {
  resource: Resource;
  live: KubeObject;
}

/** The restarts of workloads that are not ours, but have opted in. `sources` are the release's. */
export async function planNudges(planning: Planning, sources: readonly Step[]): Promise<Nudge[]> {
  if (sources.length === 0) return [];
  const steps = new Map(sources.map((step) => [step.key, step]));
  const objects = new Map(sources.map(({ key, premises }) => [key, premises.wanted.object]));
  const stampKey = releaseLabel(planning.session.name);
  const outsiders = await findOutsiders(planning, namespacesToSearch(planning, sources));
  const nudges = outsiders.map(async (outsider) => {
    const { live } = outsider;
    const consumed = consumedSources(live, objects, false).flatMap((one) => {
      const step = steps.get(one.key);
      return step ? [{ ...one, step }] : [];
    });
    const ours = withoutWatchedByHolder(planning, live, consumed);
    if (ours.length === 0) return [];
    const ref = refOf(live);
    const restart = dueRestart(planning, { key: keyOf(ref), ref, live, stampKey }, ours, []);
    return restart ? checkedNudge(planning, outsider, restart) : [];
  });
  return (await Promise.all(nudges)).flat();
}

/** Those where configuration is rewritten, or a restart is still owed. Any other run lists nothing. */
function namespacesToSearch({ record, wanted }: Planning, sources: readonly Step[]): Set<string | null> {
  const rewritten = sources.filter((step) => step.before && isChanging({ key: step.key, keys: null, step }));
  const owed = Object.entries(record.intent?.restarts ?? {}).filter(([key]) => !wanted.has(key));
  return new Set([
    ...rewritten.map(({ ref }) => ref.namespace),
    ...owed.map(([, { workload }]) => workload.namespace),
  ]);
}

async function findOutsiders(planning: Planning, namespaces: Set<string | null>): Promise<Outsider[]> {
  const { client, discovery, session, wanted, entries } = planning;
  const listings = await Promise.all(
    discovery
      .kinds()
      .filter(isRolling)
      .map(async (resource) => ({ resource, lists: await listAcross(client, resource, namespaces, {}) })),
  );
  for (const namespace of namespaces) {
    const hidden = listings.filter(({ lists }) => lists.get(namespace) === null);
    if (hidden.length === 0) continue;
    const plurals = hidden.map(({ resource }) => resource.plural).join(', ');
    session.warn(
      `No right to list ${plurals} in ${namespace ?? ''}, so none outside the release is restarted.`,
    );
  }
  const isOurs = (key: string) => wanted.has(key) || (entries.has(key) && !entries.get(key)?.kept);
  return listings
    .flatMap(({ resource, lists }) =>
      [...lists.values()].flatMap((items) => items ?? []).map((live) => ({ resource, live })),
    )
    .filter(({ live }) => live.metadata.deletionTimestamp === undefined && !isOurs(keyOf(refOf(live))));
}

/** Another release restarts its own workloads for what their `restart-on` names. With ours they would roll twice. */
function withoutWatchedByHolder({ session }: Planning, live: KubeObject, sources: Source[]): Source[] {
  const [holder] = otherReleasesOf(live, session.name);
  if (holder === undefined) return sources;
  const watched = declaredSources(live);
  if (sources.some((source) => watched.includes(source.key) && isChanging(source))) {
    session.warn(
      `${describeObject(refOf(live))} restarts with the next deploy of its own release, ${holder}.`,
    );
  }
  return sources.filter(({ key }) => !watched.includes(key));
}

export function restartPatch(name: ReleaseName, live: KubeObject, { stamp, reasons }: OwedRestart): Json {
  const metadata = {
    uid: live.metadata.uid,
    annotations: { [CHANGE_CAUSE]: changeCause(reasons) },
  };
  return withValue({ metadata }, [...TEMPLATE_ANNOTATIONS, releaseLabel(name)], stamp);
}

export function notRestarted(live: KubeObject, error: ApiError): string {
  return `${describeObject(refOf(live))} is outside the release and was not restarted: ${error.message}`;
}

async function checkedNudge(
  planning: Planning,
  { resource, live }: Outsider,
  restart: OwedRestart,
): Promise<Nudge[]> {
  const { client, session } = planning;
  const ref = refOf(live);
  const address = { resource, namespace: ref.namespace, name: ref.name };
  let unverified = false;
  try {
    const patch = restartPatch(session.name, live, restart);
    await session.clientFor(client, ref).patch(address, patch, { manager: RESTART_MANAGER, dryRun: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isAbsent) return [];
    unverified = refusesDryRuns(error) || error.isStale;
    if (!unverified) {
      session.warn(notRestarted(live, error));
      return [];
    }
  }
  const after = withValue(live, [...TEMPLATE_ANNOTATIONS, releaseLabel(session.name)], restart.stamp);
  const nudge = {
    ...newDecision(keyOf(ref), ref, 'update'),
    address,
    before: live,
    after,
    restart,
    unverified,
  };
  return [describeRollout(planning, { ...nudge, notes: ['outside the release'] }, live, restart)];
}

import { ApiError } from '../../../kube/api-error.ts';
import type { Resource } from '../../../kube/resource.ts';
import { withValue, type Json } from '../../../model/json.ts';
import { releaseLabel, type ReleaseName } from '../../../model/names.ts';
import { describeObject, keyOf, refOf, type KubeObject } from '../../../model/object.ts';
import { isRolling, TEMPLATE_ANNOTATIONS } from '../../kinds.ts';
import type { OwedRestart } from '../../release/record.ts';
import { changeCause } from '../body.ts';
import { listAcross } from '../inventory.ts';
import { newDecision, type Nudge, type Planning, type Step } from '../plan.ts';
import { refusesDryRuns } from '../prerequisites.ts';
import { consumedSources } from './dependencies.ts';
import { describeRollout } from './rollout.ts';
import { dueRestart, isChanging } from './stamp.ts';

export const RESTART_MANAGER = 'landfall-restart';

/** The restarts of workloads that are not ours, but have opted in. `sources` are the release's, by key. */
export async function planNudges(planning: Planning, sources: ReadonlyMap<string, Step>): Promise<Nudge[]> {
  const { client, discovery, record, session, wanted, entries } = planning;
  const rewritten = [...sources.values()].filter(
    (step) => step.before && isChanging({ key: step.key, keys: null, step }),
  );
  const owedTo = Object.entries(record.intent?.restarts ?? {}).filter(([key]) => !wanted.has(key));
  const namespaces = new Set([
    ...rewritten.map(({ ref }) => ref.namespace),
    ...owedTo.map(([, owed]) => owed.workload.namespace),
  ]);
  const objects = new Map([...sources].map(([key, step]) => [key, step.premises.wanted.object]));
  const planned = discovery
    .kinds()
    .filter(isRolling)
    .map(async (resource) => {
      const lists = await listAcross(client, resource, namespaces, {});
      for (const [namespace, items] of lists) {
        if (items !== null) continue;
        session.warn(
          `No right to list ${resource.plural} in ${namespace ?? ''}, so none outside the release is restarted.`,
        );
      }
      const outsiders = [...lists.values()]
        .flatMap((items) => items ?? [])
        .filter((live) => !wanted.has(keyOf(refOf(live))) && !entries.has(keyOf(refOf(live))));
      const nudges = outsiders.map((live) => {
        const consumed = consumedSources(live, objects, false).flatMap((one) => {
          const step = sources.get(one.key);
          return step ? [{ ...one, step }] : [];
        });
        const workload = {
          key: keyOf(refOf(live)),
          ref: refOf(live),
          live,
          stampKey: releaseLabel(session.name),
        };
        const restart =
          consumed.length > 0 && !live.metadata.deletionTimestamp
            ? dueRestart(planning, workload, consumed, [])
            : null;
        return restart ? checkedNudge(planning, resource, live, restart) : Promise.resolve([]);
      });
      return (await Promise.all(nudges)).flat();
    });
  return (await Promise.all(planned)).flat();
}

export function restartPatch(name: ReleaseName, live: KubeObject, { stamp, reasons }: OwedRestart): Json {
  const metadata = {
    uid: live.metadata.uid,
    annotations: { 'kubernetes.io/change-cause': changeCause(reasons) },
  };
  return withValue({ metadata }, [...TEMPLATE_ANNOTATIONS, releaseLabel(name)], stamp);
}

export function notRestarted(live: KubeObject, error: ApiError): string {
  return `${describeObject(refOf(live))} is outside the release and was not restarted: ${error.message}`;
}

async function checkedNudge(
  planning: Planning,
  resource: Resource,
  live: KubeObject,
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

import type { KubeClient } from '../../kube/client.ts';
import type { Discovery } from '../../kube/discovery.ts';
import type { Address } from '../../kube/resource.ts';
import type { Rendered } from '../../model/manifest.ts';
import { releaseLabel } from '../../model/names.ts';
import { keyOf, type KubeObject } from '../../model/object.ts';
import type { ReleaseRecord } from '../release/record.ts';
import type { Session } from '../session.ts';
import { Autoscalers } from './autoscalers.ts';
import { causesOf } from './causes.ts';
import { installByRecord, isInstall } from './first-install.ts';
import { dueHooks, type DueHooks } from './hook-schedule.ts';
import { hookWarnings } from './hooks.ts';
import { Inventory, type Recorded } from './inventory.ts';
import { decisionsOf, type Plan, type Planning, type Purpose, type Step } from './plan.ts';
import { Planner } from './planner.ts';
import { ownersOf } from './prune/owners.ts';
import { planPrune } from './prune/prune.ts';
import { addressOfEntry } from './prune/removal.ts';
import { planNudges } from './restart/outsiders.ts';
import { contentDigestOf, resolveWanted } from './wanted.ts';

export interface PlanRequest {
  session: Session;
  client: KubeClient;
  discovery: Discovery;
  record: ReleaseRecord;
  purpose: Purpose;
  rendered: Omit<Rendered, 'warnings'>;
  ignoreFields: readonly string[];
  /** The release's namespace does not exist yet, or has only just been created. */
  homeIsNew?: boolean;
  /** The keys of the only objects that may be pruned. */
  prunable?: ReadonlySet<string>;
}

/** Observes the cluster and decides on every object. It writes nothing. */
export async function makePlan(request: PlanRequest): Promise<Plan> {
  const { session, client, discovery, record, purpose, rendered, ignoreFields } = request;
  const setting = { name: session.name, discovery, recordKey: record.key, ignoreFields };
  const { wanted, dormant, problems } = resolveWanted(rendered.manifests, setting);
  for (const warning of rendered.manifests.flatMap(hookWarnings)) session.warn(warning);
  const entries = new Map(record.entries.map((entry) => [keyOf(entry), entry]));
  const planning: Planning = { session, client, discovery, purpose, record, entries, wanted, dormant };
  const { digest, sourceDigest, postRenderersDigest } = rendered;
  const digests = {
    digest,
    sourceDigest,
    postRenderersDigest,
    contentDigest: contentDigestOf(wanted, record.key),
  };

  const [inventory, autoscalers] = await Promise.all([takeInventory(planning), Autoscalers.find(planning)]);
  const expectedHooks = dueHooks(planning, digests.contentDigest, installByRecord(record) ?? false);
  const homeIsNew = request.homeIsNew ?? false;
  const planner = new Planner(planning, { inventory, autoscalers, homeIsNew, expectedHooks });
  const { steps, install, hooks } = await planSteps(planning, planner, digests.contentDigest);

  const wantedUids = new Set(steps.flatMap(({ judged }) => judged?.uid ?? []));
  const sources = steps.filter(({ key }) => planner.restarts.sources.has(key));
  // A manifest that could not be placed is not wanted, and must not be shown as pruned for that.
  const prunes = purpose !== 'drift' && problems.length === 0;
  const [{ removals, refusal }, nudges] = await Promise.all([
    prunes ? planPrune(planning, inventory, wantedUids, request.prunable) : { removals: [], refusal: [] },
    planNudges(planning, sources),
  ]);
  const survivors = [
    ...steps.map(({ key, before, premises }) => ({
      address: premises.wanted.address,
      live: before ?? inventory.listed(key),
    })),
    ...removals
      .filter(({ fate }) => fate !== 'delete')
      .map(({ address, before }) => ({ address, live: before })),
  ];
  const plan: Plan = {
    planning,
    digests,
    steps,
    removals,
    nudges,
    problems,
    causes: [],
    watched: planner.restarts.watched,
    install,
    hooks,
    dependents: byOwner(survivors),
  };
  return {
    ...plan,
    problems: [...problems, ...decisionsOf(plan).flatMap((decision) => decision.problems), ...refusal],
    causes: purpose === 'plan' || purpose === 'apply' ? causesOf(plan) : [],
  };
}

function takeInventory(planning: Planning): Promise<Inventory> {
  const { client, entries, wanted, session, purpose } = planning;
  const recorded = [...entries].flatMap(([key, entry]): Recorded[] => {
    const still = wanted.get(key);
    const address = still ? still.readable : addressOfEntry(planning, entry);
    const isStale = ({ metadata }: KubeObject) =>
      still === undefined
        ? !entry.kept
        : purpose === 'drift' ||
          entry.resourceVersion !== metadata.resourceVersion ||
          entry.manifestDigest !== still.manifestDigest;
    return address === null ? [] : [{ key, address, isStale }];
  });
  return Inventory.take(client, releaseLabel(session.name), recorded);
}

/** Hooks come second, since the other objects tell whether this is an install or an upgrade. */
async function planSteps(
  planning: Planning,
  planner: Planner,
  contentDigest: string,
): Promise<{ steps: Step[]; install: boolean; hooks: DueHooks }> {
  const all = [...planning.wanted.values()];
  const ordinary = await Promise.all(all.filter(({ hook }) => !hook).map((one) => planner.step(one, null)));
  const install = await isInstall(planning, ordinary);
  const hooks = dueHooks(planning, contentDigest, install);
  const hookSteps = await Promise.all(all.filter(({ hook }) => hook).map((one) => planner.step(one, hooks)));
  return { steps: [...ordinary, ...hookSteps], install, hooks };
}

function byOwner(
  objects: { address: Address | null; live: KubeObject | null | undefined }[],
): Map<string, Address[]> {
  const dependents = new Map<string, Address[]>();
  for (const { address, live } of objects) {
    if (!address || !live) continue;
    for (const { uid } of ownersOf(live)) dependents.set(uid, [...(dependents.get(uid) ?? []), address]);
  }
  return dependents;
}

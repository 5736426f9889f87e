import type { KubeClient } from '../../kube/client.ts';
import type { Discovery } from '../../kube/discovery.ts';
import { SECRETS, type Address } from '../../kube/resource.ts';
import type { Rendered } from '../../model/manifest.ts';
import { releaseLabel } from '../../model/names.ts';
import { keyOf, type KubeObject } from '../../model/object.ts';
import { runsOnce } from '../kinds.ts';
import type { ReleaseRecord } from '../release/record.ts';
import type { Session } from '../session.ts';
import { Autoscalers } from './autoscalers.ts';
import { causesOf } from './causes.ts';
import { hookRun, phasesOf } from './hooks.ts';
import { Inventory, listAcross, type Recorded } from './inventory.ts';
import { STAGE, stageOf } from './order.ts';
import { decisionsOf, type Plan, type Planning, type Purpose, type Step } from './plan.ts';
import { Planner } from './planner.ts';
import { ownersOf } from './prune/claims.ts';
import { planPrune } from './prune/prune.ts';
import { addressOfEntry } from './prune/removal.ts';
import { planNudges } from './restart/outsiders.ts';
import { contentDigestOf, resolveWanted, type Wanted } from './wanted.ts';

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
  const { wanted, problems } = resolveWanted(rendered.manifests, setting);
  const entries = new Map(record.entries.map((entry) => [keyOf(entry), entry]));
  const planning: Planning = { session, client, discovery, purpose, record, entries, wanted };
  const { digest, sourceDigest, postRenderersDigest } = rendered;
  const digests = {
    digest,
    sourceDigest,
    postRenderersDigest,
    contentDigest: contentDigestOf(wanted, record.key),
  };

  const [inventory, autoscalers] = await Promise.all([takeInventory(planning), Autoscalers.find(planning)]);
  const planner = new Planner(planning, inventory, autoscalers, request.homeIsNew ?? false);
  const all = [...wanted.values()];
  const ordinary = await Promise.all(
    all.filter(({ hook }) => hook === null).map((one) => stepOf(planning, planner, one)),
  );
  const install = await isInstall(planning, ordinary);
  const hooks = dueHooks(planning, digests.contentDigest, install);
  const hookSteps = await Promise.all(
    all
      .filter(({ hook }) => hook !== null)
      .map(async (one) =>
        hooks?.has(hookRun('pre', one.key)) || hooks?.has(hookRun('post', one.key))
          ? asHook(await planner.step(one))
          : planner.resting(one, 'not-due', 'hook: not due'),
      ),
  );
  const steps = [...ordinary, ...hookSteps];

  const wantedUids = new Set(steps.flatMap(({ judged }) => judged?.uid ?? []));
  const sources = new Map(
    ordinary.filter(({ key }) => planner.sources.has(key)).map((step) => [step.key, step]),
  );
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
    watched: planner.watched,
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

/** A rollback runs no Jobs, and so a drift check expects none that a rollback left as it was. */
async function stepOf({ purpose, entries }: Planning, planner: Planner, wanted: Wanted): Promise<Step> {
  if (!runsOnce(wanted.object)) return planner.step(wanted);
  if (purpose === 'rollback') return planner.resting(wanted, 'not-due', 'not run by a rollback');
  if (purpose === 'drift' && entries.get(wanted.key)?.succeeded !== wanted.manifestDigest) {
    return planner.resting(wanted, 'not-due', 'was not seen to succeed, so it is not checked');
  }
  return planner.step(wanted);
}

/** A true first install: no run has succeeded, none of the objects existed, and Helm has no such release. */
async function isInstall({ record, wanted, client, session }: Planning, steps: Step[]): Promise<boolean> {
  if (record.observed !== null) return false;
  if (record.intent !== null) return record.intent.install;
  if (steps.some(({ ref, judged }) => judged !== null && stageOf(ref) !== STAGE.foundation)) return false;
  return [...wanted.values()].every(({ hook }) => hook === null) || !(await helmHasRelease(client, session));
}

export async function helmHasRelease(client: KubeClient, { name }: Session): Promise<boolean> {
  const selection = { labelSelector: `owner=helm,name=${name.release}`, metadataOnly: true };
  const lists = await listAcross(client, SECRETS, new Set([name.namespace]), selection);
  return (lists.get(name.namespace) ?? []).length > 0;
}

function dueHooks(
  { purpose, record, wanted }: Planning,
  contentDigest: string,
  install: boolean,
): Set<string> | null {
  const unfinished = record.intent?.hooks ?? null;
  const isChanging = record.observed?.contentDigest !== contentDigest || unfinished !== null;
  if (!isChanging || (purpose !== 'plan' && purpose !== 'apply')) return null;
  const done = unfinished?.for === contentDigest ? unfinished.done : [];
  const runs = [...wanted.values()].flatMap(({ key, hook }) =>
    (hook ? phasesOf(hook, install) : []).map((phase) => hookRun(phase, key)),
  );
  return new Set(runs.filter((run) => !done.includes(run)));
}

function asHook(step: Step): Step {
  return { ...step, notes: ['hook', ...step.notes] };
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

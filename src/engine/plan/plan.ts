import type { KubeClient } from '../../kube/client.ts';
import type { Discovery } from '../../kube/discovery.ts';
import type { Address } from '../../kube/resource.ts';
import type { Json, JsonObject } from '../../model/json.ts';
import type { KubeObject, ObjectRef } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';
import type { Action, Cause, Hazard } from '../../model/report.ts';
import type { Entry, Observed, OwedRestart, ReleaseRecord } from '../release/record.ts';
import type { Session } from '../session.ts';
import type { Autoscalers } from './autoscalers.ts';
import type { Wanted } from './wanted.ts';

/** What a plan is made for. `plan` and `apply` decide alike, but only `apply` needs every right. */
export type Purpose = 'plan' | 'apply' | 'drift' | 'rollback' | 'destroy';

/** What every decision of one plan may consult. */
export interface Planning {
  session: Session;
  client: KubeClient;
  discovery: Discovery;
  purpose: Purpose;
  record: ReleaseRecord;
  /** By key, as is `wanted`. */
  entries: ReadonlyMap<string, Entry>;
  wanted: ReadonlyMap<string, Wanted>;
  /** The keys of hooks that never run. They are not wanted, but have not left the manifests. */
  dormant: ReadonlySet<string>;
}

/** What is to happen to one object, and why. */
export interface Decision {
  key: string;
  ref: ObjectRef;
  action: Action;
  /** The live object. Null if it is absent, or did not have to be read. */
  before: KubeObject | null;
  /** What the server says it will be, or failing that a local forecast. Null if it is to be absent. */
  after: KubeObject | null;
  notes: string[];
  hazards: Hazard[];
  unverified: boolean;
  /** Any one of them fails the plan. */
  problems: Problem[];
}

/** What a decision takes as given. It stays the same when the object is decided again during the deploy. */
export interface Premises {
  wanted: Wanted;
  autoscalers: Autoscalers;
  restart: OwedRestart | null;
  /** The uid of a Job or Pod that has to run again, and so is replaced though its manifest is the same. */
  rerun: string | null;
}

/** The decision for an object of the manifests. */
export interface Step extends Decision {
  premises: Premises;
  /** The live object as it was judged. Null if it is absent. */
  judged: { uid: string; resourceVersion: string } | null;
  /** What a change sends, less its preconditions. */
  body: KubeObject;
  force: boolean;
  /** The managedFields to put in place before the body is sent, for an adoption or a repair. */
  rewrite: JsonObject[] | null;
  /** Values of the old object that a re-creation keeps, by JSON pointer. */
  carried: Record<string, Json>;
  /** While unverified: the keys of the objects that must be written before the server can check it. */
  awaits: string[];
  /** A Job or hook that this run neither writes nor waits for: it has succeeded, or is not due. */
  rests: 'succeeded' | 'not-due' | null;
}

/** The decision for an object that left the manifests. */
export interface Removal extends Decision {
  entry: Entry;
  /** Null where the API does not serve the kind. */
  address: Address | null;
  /** `let-go` takes our label off, `forget` only drops the entry, and `stay` keeps that too. */
  fate: 'delete' | 'let-go' | 'forget' | 'stay';
}

/** The restart of a workload outside the release. */
export interface Nudge extends Decision {
  address: Address;
  before: KubeObject;
  restart: OwedRestart;
}

export interface Plan {
  planning: Planning;
  digests: Omit<Observed, 'commit'>;
  steps: Step[];
  removals: Removal[];
  nudges: Nudge[];
  /** Of the plan as a whole, and of all its decisions. */
  problems: Problem[];
  causes: Cause[];
  /** What `record.watched` becomes on success. */
  watched: ReleaseRecord['watched'];
  /** Nothing of the release was in the cluster before. */
  install: boolean;
  /** The hooks that are due, as `phase:key`. Null if the release is not changing. */
  hooks: ReadonlySet<string> | null;
  /** What is to survive the run, by the uid of each owner whose deletion would take it along. */
  dependents: ReadonlyMap<string, Address[]>;
}

export function newDecision(key: string, ref: ObjectRef, action: Action): Decision {
  const { apiVersion, kind, namespace, name } = ref;
  return {
    key,
    ref: { apiVersion, kind, namespace, name },
    action,
    before: null,
    after: null,
    notes: [],
    hazards: [],
    unverified: false,
    problems: [],
  };
}

export function newStep(premises: Premises, action: Action, live: KubeObject | null): Step {
  const { key, ref, object } = premises.wanted;
  return {
    ...newDecision(key, ref, action),
    before: live,
    premises,
    judged: live && versionOf(live),
    body: object,
    force: false,
    rewrite: null,
    carried: {},
    awaits: [],
    rests: null,
  };
}

export function versionOf({ metadata }: KubeObject): { uid: string; resourceVersion: string } {
  return { uid: metadata.uid ?? '', resourceVersion: metadata.resourceVersion ?? '' };
}

export function decisionsOf({ steps, nudges, removals }: Plan): Decision[] {
  return [...steps, ...nudges, ...removals];
}

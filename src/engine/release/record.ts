import { randomBytes } from 'node:crypto';
import type { Json } from '../../model/json.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { HistoryEntry } from '../../model/report.ts';

/** One object that the release holds, or that a run was about to create. */
export interface Entry extends ObjectRef {
  /** Null until a run has seen the object under the release's label. */
  uid: string | null;
  /** The version at which the object was known to match `digest`. Intent clears it. */
  resourceVersion: string | null;
  /** Keyed digest of that version, status aside. Only where a status can move the version on. */
  content?: string;
  /** Keyed digest of the manifest, Secret values included, and of all else that shapes the request. */
  digest: string | null;
  /** Keyed digest of the manifest alone, as last written or found to match. Intent clears it. */
  manifestDigest: string | null;
  /** Objects are pruned from the highest wave down. Absent means 0. */
  wave?: number;
  /** For a Job or a Pod that runs to its end: the `manifestDigest` that was seen to succeed. */
  succeeded?: string;
  /** Live values of ignored fields and replicas, by JSON pointer, saved while the object is re-created. */
  carried?: Record<string, Json>;
  /** Left the manifests, but was not deleted. */
  kept?: true;
}

/** A restart that a run was about to cause, and that stays owed until the pod template carries `stamp`. */
export interface OwedRestart {
  workload: ObjectRef;
  stamp: string;
  reasons: string[];
  /** Each changing source's resourceVersion before the run, by key. If none has moved, nothing was written. */
  sources: Record<string, string | null>;
}

/** Open from before a run's first write until some run succeeds. */
export interface Intent {
  /** ISO 8601. */
  since: string;
  /** By the workload's key. */
  restarts: Record<string, OwedRestart>;
  /** Set where the release was new to the cluster, so that a retry still runs the install hooks. */
  install: boolean;
  /** The `contentDigest` that the release was about to change to, and the hooks that have since run for it. */
  hooks: { for: string; done: string[] } | null;
  /** The revision that the latest run set out to restore, if it was a rollback. */
  restores?: number;
}

/** The digests of the last run that succeeded. */
export interface Observed {
  digest: string;
  sourceDigest: string;
  postRenderersDigest: string | null;
  /** Keyed digest of all the manifests, Secret values included. */
  contentDigest: string;
  commit: string | null;
}

export interface Revision extends HistoryEntry, Omit<Observed, 'digest' | 'commit'> {
  /** The Secrets that hold its manifests, in order. A failed revision has none. */
  chunks: string[];
  /** The `ignore-fields` that it was deployed with. A rollback and a drift check keep to them. */
  ignoreFields?: string[];
}

/** All that Landfall remembers of a release. `docs/record.md` describes how it is stored. */
export interface ReleaseRecord {
  /** Random, in base64. Keys every digest that covers a Secret's values. */
  key: string;
  /** The newest commit that any apply got past the gate with, whatever came of it. */
  commit: string | null;
  entries: Entry[];
  /** Keyed digests of what `restart-on` names outside the release: by workload key, then by dependency. */
  watched: Record<string, Record<string, string>>;
  intent: Intent | null;
  observed: Observed | null;
  /** Oldest first. */
  revisions: Revision[];
}

export function newRecord(): ReleaseRecord {
  return {
    key: randomBytes(32).toString('base64'),
    commit: null,
    entries: [],
    watched: {},
    intent: null,
    observed: null,
    revisions: [],
  };
}

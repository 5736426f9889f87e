import { objectDigest } from '../../manifest/digest.ts';
import { formatPath } from '../../model/json.ts';
import { digestOf } from '../../model/json-text.ts';
import { LAST_APPLIED } from '../../model/names.ts';
import { isChange, type ObjectReport } from '../../model/report.ts';
import type { Tally, Track } from '../apply/tally.ts';
import { runsOnce } from '../kinds.ts';
import { changedPaths } from '../plan/content.ts';
import type { Decision, Step } from '../plan/plan.ts';
import type { Session } from '../session.ts';
import { maskedSides } from './mask.ts';
import { withLazyDiff } from './redact.ts';

/** One record for each object. An entry whose object was gone already is no news, and is left out. */
export function objectReports(session: Session, tally: Tally): ObjectReport[] {
  const removals = tally.removals.filter(({ shown }) => shown.fate !== 'forget' || shown.before !== null);
  return [...tally.steps, ...tally.nudges, ...removals].map((track) => objectReport(session, track));
}

export function objectReport(
  session: Session,
  track: Pick<Track, 'shown' | 'outcome' | 'written' | 'notes'>,
): ObjectReport {
  const { shown: decision, outcome, written } = track;
  const { ref, action, before, after, hazards, unverified } = decision;
  const changes = isChange(decision);
  const isEdit = changes && action !== 'create' && before !== null && after !== null;
  const report: ObjectReport = {
    ...ref,
    action,
    outcome,
    written,
    retries: session.retriesOf(ref),
    notes: [...hazards.map(({ message }) => message), ...decision.notes, ...track.notes],
    hazards,
    source: isStep(decision) ? decision.premises.wanted.manifest.place : null,
    changedPaths: isEdit
      ? changedPaths(before, after)
          .filter((path) => path.at(-1) !== LAST_APPLIED)
          .map(formatPath)
      : [],
    digest: changes ? reviewDigest(decision) : null,
    unverified,
  };
  if (!changes || (before === null && after === null)) return report;
  // What is created is shown as its author wrote it, without the server's defaults.
  const isNew = action === 'create' && isStep(decision);
  return withLazyDiff(report, () =>
    isNew ? maskedSides(null, decision.premises.wanted.object) : maskedSides(before, after),
  );
}

function isStep(decision: Decision): decision is Step {
  return 'premises' in decision;
}

/** What a review vouches for. It is the same in the plan and in the deploy, though the cluster may move between. */
function reviewDigest(decision: Decision): string {
  if (!isStep(decision)) return digestOf([decision.action, decision.key]);
  const { manifest, ref } = decision.premises.wanted;
  // A Job is created or re-created as its TTL has it. For anything else, a re-creation is another change.
  const destroys = decision.action === 'recreate' && !runsOnce(manifest.object);
  return digestOf([objectDigest(manifest.beforeImages ?? manifest.object), ref.namespace, destroys]);
}

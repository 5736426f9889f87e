import { jsonEqual, mapAt, textAt, type JsonObject } from '../../../model/json.ts';
import type { KubeObject, ObjectRef } from '../../../model/object.ts';
import { isChange } from '../../../model/report.ts';
import { TEMPLATE_ANNOTATIONS } from '../../kinds.ts';
import { keyedDigest } from '../../release/key.ts';
import type { OwedRestart } from '../../release/record.ts';
import type { Planning, Step } from '../plan.ts';
import { withoutPointers } from '../pointers.ts';
import type { Consumption } from './dependencies.ts';

/** A consumed source, with the decision for it. */
export interface Source extends Consumption {
  step: Step;
}

/** Something outside the release that a workload depends on. */
export interface Watched {
  name: string;
  digest: string;
  changed: boolean;
}

/** Tells a stamp from an equal one before it. */
const AGAIN = '.2';

export function dataOf(source: KubeObject | null, keys: string[] | null): JsonObject {
  const data = { ...mapAt(source, 'data'), ...mapAt(source, 'binaryData') };
  return keys === null
    ? data
    : Object.fromEntries(Object.entries(data).filter(([key]) => keys.includes(key)));
}

export function isChanging({ step, keys }: Source): boolean {
  return isChange(step) && !jsonEqual(dataOf(step.before, keys), dataOf(step.after, keys));
}

/**
 * The restart that a live workload is due, if any. Its stamp follows from the content that it consumes. Only
 * where pods may run on other content under that very stamp, as after a hand edit, does it get a suffix.
 */
export function dueRestart(
  { record }: Planning,
  workload: { key: string; ref: ObjectRef; live: KubeObject; stampKey: string },
  sources: Source[],
  watched: Watched[],
): OwedRestart | null {
  const liveStamp = textAt(workload.live, ...TEMPLATE_ANNOTATIONS, workload.stampKey);
  const content = keyedDigest(record.key, {
    ...Object.fromEntries(sources.map(({ key, keys, step }) => [key, declaredData(step, keys)])),
    ...Object.fromEntries(watched.map(({ name, digest }) => [name, digest])),
  });
  const isCurrent = liveStamp === content || liveStamp === content + AGAIN;
  const changing = sources.filter(isChanging);
  const owed = record.intent?.restarts[workload.key];
  const isPaid = owed !== undefined && owed.stamp === liveStamp;
  const isUnpaid = owed !== undefined && !isPaid && wasAnyWritten(owed, sources);
  // An unfinished run restarted it for content that is no longer wanted.
  const isOutdated = isPaid && !isCurrent;
  const reasons = [
    ...changing.map(({ step }) => `${step.ref.kind} ${step.ref.name} changed`),
    ...watched.filter(({ changed }) => changed).map(({ name }) => `${name} changed`),
    ...(isUnpaid || isOutdated ? owed.reasons : []),
  ];
  const mayRunOnOtherContent = !isCurrent || isUnpaid || changing.some(({ step }) => step.before !== null);
  if (reasons.length === 0 || !mayRunOnOtherContent) return null;
  const versions = changing.map(({ key, step }) => [key, step.judged?.resourceVersion ?? null] as const);
  return {
    workload: workload.ref,
    stamp: liveStamp === content ? content + AGAIN : content,
    reasons: [...new Set(reasons)],
    sources: { ...Object.fromEntries(versions), ...(isUnpaid ? owed.sources : {}) },
  };
}

function declaredData({ premises: { wanted } }: Step, keys: string[] | null): JsonObject {
  return dataOf(withoutPointers(wanted.object, wanted.ignored), keys);
}

/** A run that died before it wrote any source owes nothing. One that this run does not look at is taken as written. */
function wasAnyWritten(owed: OwedRestart, sources: Source[]): boolean {
  return Object.entries(owed.sources).some(([key, version]) => {
    const step = sources.find((source) => source.key === key)?.step;
    return step?.rests !== null || (step.judged?.resourceVersion ?? null) !== version;
  });
}

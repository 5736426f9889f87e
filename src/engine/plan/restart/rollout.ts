import { jsonEqual, mapAt, numberAt, textAt, valueAt } from '../../../model/json.ts';
import { describeObject, type KubeObject } from '../../../model/object.ts';
import type { Hazard } from '../../../model/report.ts';
import {
  DAEMON_SET,
  isKind,
  isRolling,
  POD_TEMPLATE,
  STATEFUL_SET,
  TEMPLATE_ANNOTATIONS,
} from '../../kinds.ts';
import type { OwedRestart } from '../../release/record.ts';
import { managedEntries } from '../ownership/managed-fields.ts';
import type { Decision, Planning, Step } from '../plan.ts';

/** Says of a workload's step whether its pods will roll, why, and at what risk. */
export function withRolloutNotes(planning: Planning, step: Step): Step {
  const { before, after, premises } = step;
  if (before === null || after === null || !isRolling(before) || step.action === 'unchanged') return step;
  const scaler = premises.autoscalers.of(premises.wanted, before);
  const isOverruled =
    scaler !== undefined &&
    !jsonEqual(
      valueAt(premises.wanted.object, 'spec', 'replicas') ?? valueAt(after, 'spec', 'replicas'),
      valueAt(after, 'spec', 'replicas'),
    );
  const noted = isOverruled ? { ...step, notes: [...step.notes, `replicas are left to ${scaler}`] } : step;
  const rolls =
    step.action === 'update' && !jsonEqual(valueAt(before, ...POD_TEMPLATE), valueAt(after, ...POD_TEMPLATE));
  return rolls ? describeRollout(planning, noted, after, premises.restart) : noted;
}

export function describeRollout<Kind extends Decision>(
  { session }: Planning,
  decision: Kind,
  workload: KubeObject,
  restart: OwedRestart | null,
): Kind {
  const reasons = restart?.reasons.join(', ');
  const halt = whatHalts(workload);
  if (halt !== undefined) {
    const note =
      reasons === undefined ? `does not roll: ${halt}` : `not restarted, though ${reasons}: ${halt}`;
    return { ...decision, notes: [...decision.notes, note] };
  }
  const hazards: Hazard[] =
    reasons === undefined ? [] : [{ kind: 'restart', message: `restarts: ${reasons}` }];
  const outage = outageCause(workload);
  if (outage !== undefined) {
    hazards.push({ kind: 'outage', message: `takes every replica down at once: ${outage}` });
    if (restart)
      session.warn(`${describeObject(decision.ref)} restarts with every replica down at once: ${outage}.`);
  }
  if (restart && decision.before && isManagedByReloader(decision.before)) {
    session.warn(
      `${describeObject(decision.ref)} is also managed by Reloader, so it may roll twice. ` +
        'Annotate it `landfall.deploy/restart: "false"`, or take it away from Reloader.',
    );
  }
  return { ...decision, hazards: [...decision.hazards, ...hazards] };
}

function whatHalts(workload: KubeObject): string | undefined {
  if (valueAt(workload, 'spec', 'paused') === true) return 'it is paused';
  return textAt(workload, 'spec', 'updateStrategy', 'type') === 'OnDelete'
    ? 'its update strategy is OnDelete'
    : undefined;
}

function outageCause(workload: KubeObject): string | undefined {
  const replicas = isKind(workload, DAEMON_SET) ? Infinity : (numberAt(workload, 'spec', 'replicas') ?? 1);
  const strategy = { ...mapAt(workload, 'spec', 'strategy'), ...mapAt(workload, 'spec', 'updateStrategy') };
  const unavailable = valueAt(strategy, 'rollingUpdate', 'maxUnavailable');
  if (replicas === 0) return undefined;
  if (strategy.type === 'Recreate') return 'its strategy is Recreate';
  if (unavailable === '100%' || (typeof unavailable === 'number' && unavailable >= replicas)) {
    return 'maxUnavailable covers them all';
  }
  return isKind(workload, STATEFUL_SET) && replicas === 1
    ? 'a StatefulSet stops its only pod before it starts the next'
    : undefined;
}

function isManagedByReloader(live: KubeObject): boolean {
  return (
    managedEntries(live).some(({ manager }) => manager.toLowerCase() === 'reloader') ||
    valueAt(live, ...TEMPLATE_ANNOTATIONS, 'reloader.stakater.com/last-reloaded-from') !== undefined
  );
}

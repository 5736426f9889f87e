import { listAt, numberAt, textAt } from '../../../model/json.ts';
import type { KubeObject } from '../../../model/object.ts';
import type { Hazard } from '../../../model/report.ts';
import { DAEMON_SET, DEPLOYMENT, endOf, isKind, JOB, runsOnce, STATEFUL_SET } from '../../kinds.ts';
import { SERVER_ANNOTATIONS } from '../content.ts';
import { declares, filterSet, isLeaf, nodeAt, type SetPath } from '../ownership/field-set.ts';
import type { Hearing } from '../ownership/preview.ts';
import type { Step } from '../plan.ts';

/** What the deploy will wait for, and what outlasts the old object. */
export function notesOnRecreation(live: KubeObject): string[] {
  const notes: string[] = [];
  if (isKind(live, STATEFUL_SET)) notes.push('its pods and claims are kept');
  if (isKind(live, JOB) && endOf(live) === undefined) notes.push('waits for the running Job to end');
  const finalizers = listAt(live, 'metadata', 'finalizers').filter((name) => typeof name === 'string');
  if (finalizers.length > 0) notes.push(`waits for its finalizers: ${finalizers.join(', ')}`);
  return notes;
}

/** What goes with the old object. A diff against the forecast of an update shows none of it. */
export function hazardsOfRecreation({ live, ownership }: Hearing, { body }: Step): Hazard[] {
  const hazards: Hazard[] = [];
  if (isKind(live, DEPLOYMENT, DAEMON_SET) && numberAt(live, 'spec', 'replicas') !== 0) {
    hazards.push({ kind: 'outage', message: 'takes every replica down at once: it is re-created' });
  }
  if (isKind(live, 'Service') && textAt(live, 'spec', 'type') !== 'ExternalName') {
    hazards.push({ kind: 'outage', message: 'drops its traffic and its addresses: it is re-created' });
  }
  const isLost = (path: SetPath) =>
    !isBookkeeping(path) && !declares(body, path) && nodeAt(ownership.ours.fields, path) === undefined;
  const losers = ownership.others
    .filter(({ subresource, fields }) => subresource === undefined && !isLeaf(filterSet(fields, isLost)))
    .map(({ manager }) => manager);
  if (losers.length > 0 && !runsOnce(live)) {
    hazards.push({
      kind: 'removal',
      message: `loses the fields that ${[...new Set(losers)].join(', ')} set`,
    });
  }
  return hazards;
}

function isBookkeeping(path: SetPath): boolean {
  return (
    path[0] === 'f:status' ||
    path[1] === 'f:finalizers' ||
    SERVER_ANNOTATIONS.some((key) => path[2] === `f:${key}`)
  );
}

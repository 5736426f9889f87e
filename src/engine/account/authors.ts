import { valueAt, type FieldPath } from '../../model/json.ts';
import { fieldManager, LAST_APPLIED, type ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { changedPaths } from '../plan/content.ts';
import { nameFields } from '../plan/ownership/conflicts.ts';
import { holding } from '../plan/ownership/field-set.ts';
import { managedEntries, type ManagedEntry } from '../plan/ownership/managed-fields.ts';
import type { Decision } from '../plan/plan.ts';

/** Who changed which fields, and when that manager last wrote. The server keeps no author for a removal. */
export function authorsOfDrift(
  { before: live, after }: Pick<Decision, 'before' | 'after'>,
  name: ReleaseName,
): string[] {
  if (live === null || after === null) return ['was deleted'];
  if (live.metadata.deletionTimestamp !== undefined)
    return [`is being deleted, since ${live.metadata.deletionTimestamp}`];
  const latestFirst = managedEntries(live)
    .filter(({ manager, subresource }) => manager !== fieldManager(name) && subresource !== 'status')
    .sort((a, b) => (b.time ?? '').localeCompare(a.time ?? ''));
  const byDeed = new Map<string, FieldPath[]>();
  for (const path of changedPaths(live, after).filter((one) => one.at(-1) !== LAST_APPLIED)) {
    const deed = deedAt(live, path, latestFirst);
    byDeed.set(deed, [...(byDeed.get(deed) ?? []), path]);
  }
  return [...byDeed].map(([deed, paths]) => `${nameFields(paths)} ${deed}`);
}

function deedAt(live: KubeObject, path: FieldPath, managers: readonly ManagedEntry[]): string {
  if (valueAt(live, ...path) === undefined) return 'removed';
  const author = managers.find(({ fields }) => holding(fields, live, path) !== undefined);
  if (author === undefined) return 'changed';
  return `changed by ${author.manager}${author.time === undefined ? '' : ` at ${author.time}`}`;
}

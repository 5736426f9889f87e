import { valueAt, type FieldPath } from '../../model/json.ts';
import { changedPaths } from '../plan/content.ts';
import { nameFields } from '../plan/ownership/conflicts.ts';
import { holding } from '../plan/ownership/field-set.ts';
import { managedEntries } from '../plan/ownership/managed-fields.ts';
import type { Step } from '../plan/plan.ts';

/** Who changed which fields, and when that manager last wrote. The server keeps no author for a removal. */
export function authorsOfDrift({ action, before: live, after }: Step): string[] {
  if (action === 'create' || live === null || after === null)
    return [live ? 'is being deleted' : 'was deleted'];
  const foreign = managedEntries(live)
    .filter(({ manager, subresource }) => !manager.startsWith('landfall:') && subresource !== 'status')
    .sort((a, b) => (b.time ?? '').localeCompare(a.time ?? ''));
  const byAuthor = new Map<string, FieldPath[]>();
  for (const path of changedPaths(live, after)) {
    const author = foreign.find(({ fields }) => holding(fields, live, path) !== undefined);
    const unknown = valueAt(live, ...path) === undefined ? 'removed' : 'changed';
    const deed = author ? `changed by ${author.manager}${author.time ? ` at ${author.time}` : ''}` : unknown;
    byAuthor.set(deed, [...(byAuthor.get(deed) ?? []), path]);
  }
  return [...byAuthor].map(([deed, paths]) => `${nameFields(paths)} ${deed}`);
}

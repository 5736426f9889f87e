import type { ObjectRef } from '../../../model/object.ts';
import type { Removal } from '../plan.ts';
import type { Claims } from './claims.ts';

/** The fate of an object that is no longer wanted, with the reason for it. */
export type Verdict = Pick<Removal, 'fate' | 'notes'>;

/** What a removal has to respect beyond the object itself. */
export interface Limits {
  claims: Claims;
  /** What this release wants or keeps, as far as that is decided. */
  staying: readonly ObjectRef[];
  /** Why this run may not delete the object with this key, if so. */
  veto(key: string): string | undefined;
}

export function stays(reason: string): Verdict {
  return { fate: 'stay', notes: [`kept: ${reason}`] };
}

/** `alongside` is what goes with it, though the release does not hold it. */
export function goes(alongside?: string): Verdict {
  return { fate: 'delete', notes: alongside === undefined ? [] : [`also deletes ${alongside}`] };
}

/** Not deleted, and not known to be gone. */
export function isStaying({ fate, before }: Removal): boolean {
  return fate === 'forget' ? before !== null : fate !== 'delete';
}

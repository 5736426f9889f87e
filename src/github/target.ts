import type { Options } from '../model/options.ts';

/** What comments and statuses are kept apart by. It is stored in both: never change its form. */
export function targetOf({ environment, release }: Options, namespace: string): string {
  return [...(environment === null ? [] : [environment]), namespace, release].join('/');
}

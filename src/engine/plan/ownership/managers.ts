import { RESTART_MANAGER } from '../../../model/names.ts';
import type { Options } from '../../../model/options.ts';

/** Tools that write once and go away, so that nothing will fight for a field that is taken from them. */
export function isOneOffTool(manager: string): boolean {
  return /^(kubectl(-.+)?|helm|k9s|before-first-apply)(\.exe)?$/i.test(manager);
}

/** Whether the `conflicts` policy lets the manager `ours` take a field from `manager`. */
export function mayTakeFrom(
  manager: string,
  ours: string,
  { conflicts, takeOver }: Pick<Options, 'conflicts' | 'takeOver'>,
): boolean {
  if (manager === ours || manager === RESTART_MANAGER || conflicts === 'force') return true;
  return conflicts === 'auto' && (isOneOffTool(manager) || takeOver.includes(manager));
}

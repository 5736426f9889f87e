import { pause } from '../../model/abort.ts';
import { jsonEqual, textAt, valueAt, type FieldPath } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { changedPaths, startsWith } from './content.ts';
import { counterpartPath } from './pointers.ts';

const LOOKS_LIKE_TIME = /\d\d:\d\d:\d\d|^\d{10}$|^\d{8}T?\d{6}Z?$/;
const JUST_OVER_A_SECOND_MS = 1050;

/**
 * The fields that a dry run changed, less those that another identical dry run changes again, such as a
 * webhook's timestamp. The second is sent only if it could turn the verdict into "unchanged".
 */
export async function steadyChanges(
  live: KubeObject,
  answer: KubeObject,
  body: KubeObject,
  dryRunAgain: () => Promise<KubeObject>,
  signal: AbortSignal,
): Promise<FieldPath[]> {
  const changed = changedPaths(live, answer);
  if (changed.length === 0 || changed.some((path) => isAskedFor(answer, body, path))) return changed;
  const withoutVolatile = async (paths: FieldPath[]) => {
    const volatile = changedPaths(answer, await dryRunAgain());
    return paths.filter((path) => !volatile.some((other) => startsWith(path, other)));
  };
  const steady = await withoutVolatile(changed);
  const isTime = (path: FieldPath) => LOOKS_LIKE_TIME.test(textAt(answer, ...path) ?? '');
  if (steady.length === 0 || !steady.every(isTime)) return steady;
  // A clock that counts whole seconds gives two quick dry runs the same stamp.
  await pause(JUST_OVER_A_SECOND_MS, signal);
  return withoutVolatile(steady);
}

function isAskedFor(answer: KubeObject, body: KubeObject, path: FieldPath): boolean {
  const value = valueAt(answer, ...path);
  const inBody = counterpartPath(answer, path, body);
  return value === undefined || (inBody !== undefined && jsonEqual(value, valueAt(body, ...inBody)));
}

import { existsSync, lstatSync, readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import { Failure } from '../model/problem.ts';
import { displayPath, unreadable } from './paths.ts';

/*
 * What a search passes over is pruned from the cluster, so here nothing that might hold manifests is passed
 * over because it cannot be seen.
 */

export interface Search {
  cwd: string;
  isExcluded: (absolute: string) => boolean;
}

/** Left out of a search, unless it is asked for by name. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/** What is at a path, through links. Undefined if nothing is, but a failure for a link that leads nowhere. */
export function statsOf(absolute: string, { cwd }: Search): Stats | undefined {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false }) && statSync(absolute);
  } catch (error) {
    throw unreadable(displayPath(cwd, absolute), error);
  }
}

export function namesIn(folder: string, { cwd }: Search): string[] {
  const file = displayPath(cwd, folder);
  try {
    const names = readdirSync(folder).sort();
    if (names.length > 0 || !isSubmodule(folder)) return names;
  } catch (error) {
    throw unreadable(file, error);
  }
  throw new Failure({
    message: 'This is a Git submodule that is not checked out.',
    advice: 'Give actions/checkout `submodules: true`, or leave it out with a pattern that starts with "!".',
    place: { file },
  });
}

function isSubmodule(folder: string, root = path.dirname(folder)): boolean {
  const list = path.join(root, '.gitmodules');
  if (!existsSync(list)) return root !== path.dirname(root) && isSubmodule(folder, path.dirname(root));
  const paths = [...readFileSync(list, 'utf8').matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm)];
  return paths.some(([, relative = '']) => path.resolve(root, relative) === folder);
}

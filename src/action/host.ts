import { resolve } from 'node:path';
import { watchForCancellation } from './cancellation.ts';
import type { Host } from './session.ts';

export function hostOf(host: NodeJS.Process): Host {
  return {
    env: host.env,
    workspace: resolve(host.env.GITHUB_WORKSPACE || host.cwd()),
    cancellation: watchForCancellation(host),
  };
}

/** Waits for the log to drain, but not for a request or a back-off that has been given up on. */
export function leave(host: NodeJS.Process, code: number): void {
  host.stdout.write('', () => host.exit(code));
}

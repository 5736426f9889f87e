import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workspace } from './workspace.ts';

/**
 * The environment for a Node process whose timers last `factor` times as long, once it has had SIGINT or SIGTERM.
 * A cancelled run gives each of its last steps only a few seconds, and a busy machine can stall for longer.
 */
export function timersAfterSignal(factor: number) {
  const preload = `
    const { setTimeout } = globalThis;
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    const scaled = (milliseconds = 0) => Math.ceil(milliseconds * ${factor});
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.once(signal, () => {
        globalThis.setTimeout = (act, milliseconds, ...rest) => setTimeout(act, scaled(milliseconds), ...rest);
        AbortSignal.timeout = (milliseconds) => timeout(scaled(milliseconds));
      });
    }`;
  const file = join(workspace({ 'clock.mjs': preload }), 'clock.mjs');
  return { NODE_OPTIONS: `--import=${pathToFileURL(file).href}` };
}

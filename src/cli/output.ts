import { fstatSync } from 'node:fs';
import type { WriteStream } from 'node:tty';
import type { Environment } from '../model/run.ts';

/** Standard output or standard error. */
export interface Output {
  color: boolean;
  /** A terminal on which lines may be redrawn. */
  live: boolean;
  /** Equal for two outputs that lead to the same terminal, pipe or file. */
  destination: string;
  columns(): number;
  write(text: string): void;
  /** Resolves once all is written, with the error if some of it was lost. A reader that left is no error. */
  flush(): Promise<Error | null>;
}

export function outputOf(stream: WriteStream & { fd: number }, env: Environment): Output {
  const live = stream.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  const forced = env.FORCE_COLOR ? !['0', 'false'].includes(env.FORCE_COLOR) : undefined;
  const { dev, ino } = fstatSync(stream.fd);
  let failure: NodeJS.ErrnoException | null = null;
  let written = Promise.resolve();
  stream.on('error', (error: Error) => (failure ??= error));
  return {
    color: !env.NO_COLOR && (forced ?? live),
    live,
    destination: `${dev}:${ino}`,
    columns: () => stream.columns || 80,
    write(text) {
      written = new Promise((resolve) => {
        stream.write(text, (error) => {
          failure ??= error ?? null;
          resolve();
        });
      });
    },
    async flush() {
      await written;
      return failure?.code === 'EPIPE' ? null : failure;
    },
  };
}

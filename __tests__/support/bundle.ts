import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram, type Finished, type ProgramOptions } from './processes.ts';
import { fromSuite } from './suite.ts';
import { PROJECT_ROOT, WITH_TYPESCRIPT } from './tools.ts';
import { workspace } from './workspace.ts';

/** A folder with `package.json`, `action.yml` and a fresh `dist/`, and no `node_modules`. Built once a suite. */
export function builtBundle(): Promise<string> {
  return fromSuite('bundle');
}

/** Runs the bundled CLI, by default in an empty folder. */
export async function runCli(args: readonly string[], options: ProgramOptions = {}): Promise<Finished> {
  const cli = join(await builtBundle(), 'dist/cli.js');
  return runProgram(process.execPath, [cli, ...args], { ...options, cwd: options.cwd ?? workspace() });
}

/** The same as `builtBundle`, in a new folder each time. */
export async function buildPackage(): Promise<string> {
  const folder = workspace();
  const script = join(PROJECT_ROOT, 'scripts/bundle.ts');
  const { code, stderr } = await runProgram(process.execPath, [...WITH_TYPESCRIPT, script, folder]);
  if (code !== 0) throw new Error(`The bundle could not be built:\n${stderr}`);
  for (const file of ['package.json', 'action.yml', 'LICENSE']) {
    copyFileSync(join(PROJECT_ROOT, file), join(folder, file));
  }
  return folder;
}

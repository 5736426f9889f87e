import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { builtBundle, runCli } from '../support/bundle.ts';
import { runProgram } from '../support/processes.ts';
import { toolsEnv } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';

const configMap = (name: string, value = 'value') => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data: { key: value },
});
const LARGER_THAN_A_PIPE = {
  'big.yaml': ['a', 'b', 'c'].map((name) => configMap(name, 'x '.repeat(200_000))),
};

/** Runs `landfall render big.yaml <rest>` in a shell, and appends its exit code to stderr. */
async function renderInShell(rest: string) {
  const script = `{ node "$0" render big.yaml; echo "exit $?" >&2; } ${rest}`;
  const cli = join(await builtBundle(), 'dist/cli.js');
  return runProgram('/bin/sh', ['-c', script, cli], { cwd: workspace(LARGER_THAN_A_PIPE) });
}

test("--version prints the package's version", async () => {
  const { version } = JSON.parse(readFileSync(join(await builtBundle(), 'package.json'), 'utf8'));
  expect(await runCli(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test('help is a result when asked for, and an error when no command is given', async () => {
  const [asked, bare] = await Promise.all([runCli(['--help']), runCli([])]);
  expect(asked).toEqual({ code: 0, stdout: expect.stringContaining('Examples:'), stderr: '' });
  expect(bare).toEqual({ code: 1, stdout: '', stderr: asked.stdout });
});

test('render prints YAML from files and stdin, with no cluster, release or namespace', async () => {
  const cwd = workspace({ 'a.json': configMap('a') });
  const { code, stdout } = await runCli(['render', 'a.json', '-'], {
    cwd,
    input: JSON.stringify(configMap('b')),
  });
  expect(code).toBe(0);
  expect(parseAllDocuments(stdout).map((document) => document.toJS())).toEqual([
    configMap('a'),
    configMap('b'),
  ]);
});

test('render --output json prints the digests and the objects', async () => {
  const { stdout } = await runCli(['render', '-', '-o', 'json'], { input: JSON.stringify(configMap('a')) });
  expect(JSON.parse(stdout)).toEqual({
    digest: expect.stringMatching(/^sha256:[0-9a-f]{64}$/),
    postRenderersDigest: null,
    manifests: [configMap('a')],
  });
});

test('a failed render prints nothing that a pipe could take for manifests, and no stack trace', async () => {
  const { code, stdout, stderr } = await runCli(['render', '.'], { cwd: workspace({ 'a.yaml': 'a: [' }) });
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^error: a\.yaml:\d/);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  ['a mistyped flag', ['plan', '--relase', 'shop', '--output', 'json'], 'Did you mean --release?'],
  ['a missing option', ['apply', '--release', 'shop', '--output=json'], 'option namespace: It is required.'],
  ['a missing file', ['render', 'nowhere.yaml', '-ojson'], 'nowhere.yaml'],
])('%s still gives the JSON report, and the cause on stderr', async (_name, args, cause) => {
  const { code, stdout, stderr } = await runCli(args);
  expect(code).toBe(1);
  const error = expect.stringContaining(cause);
  expect(JSON.parse(stdout)).toMatchObject({
    result: 'failed',
    mode: args[0],
    changed: false,
    objects: [],
    error,
  });
  expect(stderr).toContain(cause);
});

test('a value given to --redact is hidden even in an error about another option', async () => {
  const { stdout, stderr } = await runCli([
    'plan',
    '--release',
    'Hunter_2',
    '--redact',
    'Hunter_2',
    '-o',
    'json',
  ]);
  expect(stderr).toContain('"***" is not valid');
  expect(stdout + stderr).not.toContain('Hunter_2');
});

test('a result larger than a pipe arrives whole', async () => {
  const { stdout, stderr } = await renderInShell('| cat');
  expect(stderr).toBe('exit 0\n');
  expect(stdout.match(/x/g)).toHaveLength(600_000);
});

test('a reader that leaves early causes no error', async () => {
  expect((await renderInShell('| head -c 1')).stderr).toBe('exit 0\n');
});

(existsSync('/dev/full') ? test : test.skip)('a result that cannot be written is a failure', async () => {
  expect((await renderInShell('> /dev/full')).stderr).toMatch(/could not be written.*ENOSPC.*\nexit 1\n$/);
});

test.each(['SIGINT', 'SIGHUP'] as const)('%s ends a wait for stdin, and says so', async (signal) => {
  const child = spawn(process.execPath, [join(await builtBundle(), 'dist/cli.js'), 'render', '-'], {
    env: toolsEnv(),
  });
  const ended = Promise.all([text(child.stderr), once(child, 'close')]);
  // More than a pipe holds, so the write ends only once the CLI is reading.
  await new Promise((written) => child.stdin.write('\n'.repeat(2_000_000), written));
  child.kill(signal);
  expect(await ended).toEqual([expect.stringContaining(`error: Interrupted by ${signal}.`), [1, null]]);
});

test('start-up loads neither the engine nor a Kubernetes client', async () => {
  const loaded = new Set([join(await builtBundle(), 'dist/cli.js')]);
  const sources: string[] = [];
  for (const file of loaded) {
    const code = readFileSync(file, 'utf8');
    sources.push(...(code.match(/^\/\/ (src|node_modules)\/.*/gm) ?? []));
    for (const [, path] of code.matchAll(/^(?:import|\} from|import .* from) "(\..*)";$/gm)) {
      loaded.add(join(dirname(file), path!));
    }
  }
  expect(sources).toEqual(expect.arrayContaining(['// src/cli/main.ts', '// src/model/options.ts']));
  expect(sources.filter((source) => /src\/(engine|kube)\/|undici|kubernetes/.test(source))).toEqual([]);
});

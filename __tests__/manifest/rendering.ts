import { renderManifests } from '../../src/manifest/render.ts';
import type { RawOptions } from '../../src/model/options.ts';
import { Failure } from '../../src/model/problem.ts';
import type { Run } from '../../src/model/run.ts';
import { testRun } from '../support/run.ts';
import { workspace, type Files } from '../support/workspace.ts';

/** Renders a folder that holds `files`, all of it unless `manifests` or `chart` says otherwise. */
export async function render(files: Files, options: RawOptions = {}, overrides: Partial<Run> = {}) {
  const manifests = options.chart === undefined ? '.' : '';
  const cwd = overrides.cwd ?? workspace(files);
  const rendered = await renderManifests(testRun({ manifests, ...options }, { cwd, ...overrides }));
  return { ...rendered, objects: rendered.manifests.map(({ object }): any => object) };
}

const EMPTY_FOLDER = workspace();

/** Renders a text from standard input, which spares property tests a folder for each case. */
export function renderText(text: string | Uint8Array, options: RawOptions = {}) {
  const stdin = ReadableStream.from([Buffer.from(text)]);
  return render({}, { manifests: '-', ...options }, { cwd: EMPTY_FOLDER, stdin });
}

export async function failureOf(rendering: Promise<unknown>): Promise<Failure> {
  const outcome = await rendering.then(
    () => new Error('The input was accepted.'),
    (error: unknown) => error,
  );
  if (outcome instanceof Failure) return outcome;
  throw outcome;
}

export function namesIn({ objects }): string[] {
  return objects.map(({ metadata }) => metadata.name);
}

export function configMap(name, data: object = { a: 'b' }) {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data };
}

export function secret(name, stringData) {
  return { apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData };
}

export function deployment(name, image = 'nginx:1') {
  const template = { metadata: { labels: { app: name } }, spec: { containers: [{ name: 'app', image }] } };
  const spec = { selector: { matchLabels: { app: name } }, template };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, labels: { app: name } }, spec };
}

/** Four lines of YAML, so that `rest` starts on line 5. */
export function configMapText(name, rest = 'data:\n  a: b\n') {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
}

/** A custom resource whose free-form `values` start on line 5, and stay just as they are parsed. */
export function valuesText(body, name = 'sample') {
  return `apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: ${name}}\nvalues:\n${body}\n`;
}

export function base64(text) {
  return Buffer.from(text).toString('base64');
}

/** Strings that some YAML parser takes for something else, or that are awkward to write. */
// prettier-ignore
export const TRICKY_STRINGS = [
  'no', 'yes', 'on', 'Off', 'y', 'N', 'true', 'null', '~', '', '0644', '0o644', '08', '0x1F', '0X1F', '0b11', '1_000',
  '1e3', '1E3', '1.0', '1.10', '.5', '+1', '12:30:45', '2024-01-01', '2024-1-1', '=', '<<', '.inf', '123e456',
  '9007199254740993', ' padded ', 'a: b', '# c', '- d', '*e', '{f}', 'one\ntwo\n', 'one\n---\ntwo', '\tindented\nblock',
  ' lead\nblock\n\n', 'crlf\r\nend', 'no\u00a0break\u00a0', 'line\u2028separator\nend', '“curly”', 'émoji 🚀',
  'next\u0085line', 'delete\u007f', '\u001b[0m',
];

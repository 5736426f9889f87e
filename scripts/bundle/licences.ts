import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licence and notices of every package that has code in the bundle. */
export function bundledLicences(root: string, { outputs }: Metafile): string {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 && PACKAGE_FOLDER.exec(path)?.[0]) || []);
  const sections = [...new Set(folders)].map((folder) => licenceOf(join(root, folder)));
  return `${[...new Set(sections)].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function licenceOf(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as {
    name: string;
    version: string;
    license?: string;
  };
  const texts = readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .sort()
    .map(read);
  if (license === undefined && texts.length === 0) {
    throw new Error(`${name} states no licence, so it cannot be bundled.`);
  }
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

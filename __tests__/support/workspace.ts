import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** By relative path. Text and bytes are written as they are, an object as JSON, a list as YAML documents. */
export type Files = Record<string, string | Uint8Array | object>;

/** A new folder outside the checkout that holds `files`. The suite removes it when it ends. */
export function workspace(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(process.env.LANDFALL_TEST_FOLDER ?? tmpdir(), 'landfall-')));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytesOf(content));
  }
}

function bytesOf(content: Files[string]): string | Uint8Array {
  if (typeof content === 'string' || ArrayBuffer.isView(content)) return content as string | Uint8Array;
  return [content]
    .flat()
    .map((document) => `${JSON.stringify(document, null, 2)}\n`)
    .map((document) => (Array.isArray(content) ? `---\n${document}` : document))
    .join('');
}

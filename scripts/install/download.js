import { Buffer } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Puts a program from its maker's release into `target`. Nothing is written unless its checksum holds. */
export async function downloadRelease({ name, version, release }, target) {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new Error(`Only x86-64 Linux builds are downloaded. Put ${name} ${version} or micromamba on PATH.`);
  }
  const { folder, file, checksums, member } = release(version);
  const mirror = process.env.LANDFALL_DOWNLOAD_MIRROR;
  const base = mirror ? `${mirror.replace(/\/$/, '')}/${folder}` : `https://${folder}`;

  const published = checksumOf(file, (await download(`${base}/${checksums}`)).toString());
  if (published === undefined) throw new Error(`${base}/${checksums} holds no checksum for ${file}.`);
  const content = await download(`${base}/${file}`);
  const actual = createHash('sha256').update(content).digest('hex');
  if (actual !== published) {
    throw new Error(`${base}/${file} has the checksum ${actual}, but its maker published ${published}.`);
  }

  mkdirSync(target, { recursive: true });
  const staging = mkdtempSync(join(target, 'unpacking-'));
  try {
    writeFileSync(join(staging, file), content);
    if (member !== undefined)
      execFileSync('tar', ['-xzf', file, '--no-same-owner', member], { cwd: staging });
    chmodSync(join(staging, member ?? file), 0o755);
    renameSync(join(staging, member ?? file), join(target, name));
  } finally {
    rmSync(staging, { recursive: true });
  }
}

/** From `sha256sum`'s format, or from a file that holds one checksum and no name. */
function checksumOf(file, text) {
  const lines = text.split('\n').map((line) => /^([0-9a-f]{64})(?:\s+\*?(\S+))?\s*$/.exec(line));
  return lines.find((line) => line !== null && (line[2] ?? file) === file)?.[1];
}

async function download(url) {
  try {
    const response = await globalThis.fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    const advice = 'Install micromamba, put the program on PATH, or set LANDFALL_DOWNLOAD_MIRROR.';
    throw new Error(`Cannot download ${url}: ${(error.cause ?? error).message}. ${advice}`, { cause: error });
  }
}

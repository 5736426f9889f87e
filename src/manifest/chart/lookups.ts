import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { LIMITS } from '../limits.ts';

const SECRET_LOOKUP = /\blookup\s+(["`]v1["`]\s+["`]Secret["`]|[$.(])/;
const GZIP_START = Buffer.from([0x1f, 0x8b, 0x08]);
const TAR_BLOCK = 512;

/** Whether any template of a chart or of its dependencies reads a Secret from the cluster. */
export function usesLookup(chart: string): boolean {
  if (!statSync(chart).isDirectory()) return holdsLookup(readFileSync(chart));
  return readdirSync(chart)
    .filter((name) => !name.startsWith('.') && !name.endsWith('.md'))
    .some((name) => usesLookup(path.join(chart, name)));
}

/** A tar file holds its members as they are, each from the start of a block, so it can be searched unopened. */
function holdsLookup(bytes: Buffer): boolean {
  const tar = gunzipped(bytes);
  if (SECRET_LOOKUP.test((tar ?? bytes).toString('latin1'))) return true;
  for (let at = TAR_BLOCK; tar !== undefined && at < tar.length; at += TAR_BLOCK) {
    if (isGzip(tar.subarray(at)) && holdsLookup(tar.subarray(at))) return true;
  }
  return false;
}

function isGzip(bytes: Buffer): boolean {
  return bytes.subarray(0, GZIP_START.length).equals(GZIP_START);
}

function gunzipped(bytes: Buffer): Buffer | undefined {
  try {
    return isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: LIMITS.inputBytes }) : undefined;
  } catch {
    return undefined;
  }
}

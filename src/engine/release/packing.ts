import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { textAt, type Json } from '../../model/json.ts';
import { parseJson } from '../../model/json-text.ts';
import type { KubeObject } from '../../model/object.ts';

/** In base64 this stays under 1 MiB, which is as large a request as many gateways let through. */
export const MOST_BYTES_IN_A_SECRET = 750 * 1024;

/** What is stored is not what was written. The message says how, and never quotes the content. */
export class Damage extends Error {}

export function pack(json: string): Promise<Buffer> {
  return promisify(gzip)(json, { level: constants.Z_BEST_SPEED, chunkSize: MOST_BYTES_IN_A_SECRET });
}

/** The checksum in gzip's trailer vouches for the whole. */
export async function unpack(packed: Buffer): Promise<string> {
  try {
    return (await promisify(gunzip)(packed, { chunkSize: MOST_BYTES_IN_A_SECRET })).toString();
  } catch {
    throw new Damage('its content does not decompress');
  }
}

export function parseStored(json: string): Json {
  try {
    return parseJson(json);
  } catch {
    throw new Damage('its content is not JSON');
  }
}

/** Empty where the Secret has no such key. */
export function bytesAt(secret: KubeObject, key: string): Buffer {
  return Buffer.from(textAt(secret, 'data', key) ?? '', 'base64');
}

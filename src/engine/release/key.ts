import { createHmac } from 'node:crypto';
import type { Json } from '../../model/json.ts';
import { canonicalJson } from '../../model/json-text.ts';

const DIGEST_LENGTH = 16;

/** A digest that may cover a Secret's values: without the release's key, no guess can be checked against it. */
export function keyedDigest(key: string, value: Json): string {
  return keyedHash(key).update(canonicalJson(value)).digest('base64url').slice(0, DIGEST_LENGTH);
}

export function keyedHash(key: string): ReturnType<typeof createHmac> {
  return createHmac('sha256', Buffer.from(key, 'base64'));
}

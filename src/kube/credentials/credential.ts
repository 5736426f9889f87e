import { numberAt, type Json } from '../../model/json.ts';
import type { ClientCertificate } from '../transport/dialer.ts';

export interface Credential {
  token?: string;
  login?: { username: string; password: string };
  certificate?: ClientCertificate;
  /** In milliseconds since the epoch. */
  expiresAt?: number;
}

/** A credential, or the means to get a fresh one. The signal aborts when the connection closes. */
export type CredentialSource = Credential | ((signal: AbortSignal) => Promise<Credential>);

export function authorizationOf({ token, login }: Credential): string | undefined {
  if (token !== undefined) return `Bearer ${token}`;
  return login && `Basic ${Buffer.from(`${login.username}:${login.password}`).toString('base64')}`;
}

/** The `exp` claim of a JWT, unverified: it only says when to ask for the next one. */
export function expiryOfToken(token: string): number | undefined {
  try {
    const claims = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()) as Json;
    const seconds = numberAt(claims, 'exp');
    return seconds === undefined ? undefined : seconds * 1000;
  } catch {
    return undefined;
  }
}

import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { generate } from 'selfsigned';

/** Its own authority, and good for a client called `name` or a server on loopback. */
export async function selfSigned(name: string) {
  const { cert, private: key } = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
    ],
  });
  return { cert: `${cert}\n`, key };
}

/** An OIDC issuer on loopback, whose tokens have the claims of a job's. */
export async function startIssuer(usualClaims: object) {
  const certificate = await selfSigned('issuer');
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const grants: { authorization?: string; form: Record<string, string> }[] = [];
  const server = createServer(certificate, (request, response) => {
    void text(request).then((body) => {
      const form = Object.fromEntries(new URLSearchParams(body));
      if (request.method === 'POST') grants.push({ authorization: request.headers.authorization, form });
      response.setHeader('content-type', 'application/json').end(JSON.stringify(answerTo(request.url)));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function answerTo(path: string | undefined) {
    if (path === '/keys') return { keys: [{ ...publicKey.export({ format: 'jwk' }), alg: 'RS256' }] };
    if (path === '/token') return { id_token: token(), refresh_token: 'the-next-refresh-token' };
    return { issuer: url, jwks_uri: `${url}/keys`, token_endpoint: `${url}/token` };
  }

  function token(claims: object = {}, lifetimeSeconds = 300): string {
    const exp = Math.ceil(Date.now() / 1000) + lifetimeSeconds;
    const signed = [{ alg: 'RS256' }, { iss: url, jti: randomUUID(), exp, ...usualClaims, ...claims }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
  }

  return { url, ca: certificate.cert, token, grants, stop: () => server.close().closeAllConnections() };
}

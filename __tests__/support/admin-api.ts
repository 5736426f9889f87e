import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

/** All that another process needs to use a running cluster. */
export interface ClusterState {
  server: string;
  /** The API server's certificate, which is valid for 127.0.0.1, followed by its CA. */
  caFile: string;
  /** That certificate's key, so that other servers on loopback can be trusted by the same CA. */
  keyFile: string;
  /** A member of `system:masters`. */
  token: string;
  kubeconfig: string;
}

export interface Answer {
  status: number;
  /** Parsed, if it is JSON. */
  body: any;
}

export interface AdminApi {
  /** A PATCH is a merge patch, or a JSON patch if `body` is a list, unless `contentType` says otherwise. */
  api: (method: string, path: string, body?: unknown, options?: { contentType?: string }) => Promise<Answer>;
  /** Null if it is absent. Any other failure throws. */
  get: (path: string) => Promise<any>;
  /** The body of a call that has to succeed. */
  must: (method: string, path: string, body?: unknown) => Promise<any>;
  stream: (path: string) => Promise<IncomingMessage>;
}

/** Plain HTTPS, sharing no code with the client under test. */
export function adminApi({ server, caFile, token }: ClusterState): AdminApi {
  const agent = new Agent({ ca: readFileSync(caFile), keepAlive: true, maxSockets: 16, timeout: 30_000 });

  function send(method: string, path: string, payload?: string, type = 'application/json') {
    const headers = {
      authorization: `Bearer ${token}`,
      'user-agent': 'landfall-tests',
      'content-type': type,
      'content-length': Buffer.byteLength(payload ?? ''),
    };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(server + path, { method, agent, headers }, resolve);
      outgoing.on('error', (error) => {
        // A pooled socket may have been closed by a restart of the server.
        if (outgoing.reusedSocket) resolve(send(method, path, payload, type));
        else reject(error);
      });
      outgoing.end(payload);
    });
  }

  const api: AdminApi['api'] = async (method, path, body, { contentType } = {}) => {
    const patchType = `application/${Array.isArray(body) ? 'json' : 'merge'}-patch+json`;
    const payload = body === undefined || typeof body === 'string' ? body : JSON.stringify(body);
    const answer = await send(
      method,
      path,
      payload,
      contentType ?? (method === 'PATCH' ? patchType : undefined),
    );
    const content = await text(answer);
    const isJson = answer.headers['content-type']?.includes('json');
    return { status: answer.statusCode ?? 0, body: isJson ? JSON.parse(content) : content };
  };

  function bodyOf({ status, body }: Answer, call: string) {
    if (status >= 300) throw new Error(`${call} answered ${status}: ${body.message ?? body}`);
    return body;
  }

  return {
    api,
    async get(path) {
      const answer = await api('GET', path);
      return answer.status === 404 ? null : bodyOf(answer, `GET ${path}`);
    },
    must: async (method, path, body) => bodyOf(await api(method, path, body), `${method} ${path}`),
    stream: (path) => send('GET', path),
  };
}

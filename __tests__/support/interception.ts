import { STATUS_CODES, type IncomingHttpHeaders } from 'node:http';
import type { Http2ServerRequest } from 'node:http2';

export interface ProxiedRequest {
  method: string;
  /** Without the query. */
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  httpVersion: string;
  dryRun: boolean;
  watch: boolean;
  /** Neither a read nor a dry run. */
  writes: boolean;
  /** Parsed if it is JSON, and undefined if there is none. */
  readonly body: any;
  /** Null until there is an answer, and after a `reset`. With `loseReply`, what the server said. */
  status: number | null;
}

/** What the proxy does with one request. */
export interface Interception {
  /** Awaited before the server sees the request. */
  before?: (request: ProxiedRequest) => unknown;
  delayMs?: number;
  /** Answers in the server's place, with `body`, or else a Status that holds `message` and `reason`. */
  status?: number;
  body?: string | object;
  message?: string;
  reason?: string;
  /** Added to the answer, such as `retry-after` or `warning`. */
  headers?: Record<string, string | string[]>;
  /** Breaks the request off before the server sees it. */
  reset?: boolean;
  /** Breaks it off after the server has acted. */
  loseReply?: boolean;
  /** Awaited after the server has acted, and before the client hears of it. */
  after?: (request: ProxiedRequest) => unknown;
  /** For a watch: how late each event is. */
  watchDelayMs?: number;
  /** For a watch: no event passes until this resolves. */
  holdEvents?: Promise<unknown>;
}

export function recordRequest(incoming: Http2ServerRequest, body: Buffer): ProxiedRequest {
  const { method, headers, httpVersion } = incoming;
  const { pathname, searchParams } = new URL(incoming.url, 'https://127.0.0.1');
  const dryRun = searchParams.has('dryRun') || (method === 'DELETE' && body.includes('"dryRun"'));
  return {
    method,
    path: pathname,
    query: Object.fromEntries(searchParams),
    headers,
    httpVersion,
    dryRun,
    watch: ['true', '1'].includes(searchParams.get('watch') ?? ''),
    writes: method !== 'GET' && !dryRun,
    // Parsed on demand, so that a benchmark does not measure the proxy.
    get body() {
      try {
        return body.length === 0 ? undefined : JSON.parse(body.toString());
      } catch {
        return body.toString();
      }
    },
    status: null,
  };
}

export function failureBody({ status = 500, body, message, reason }: Interception): string {
  if (body !== undefined) return typeof body === 'string' ? body : JSON.stringify(body);
  const phrase = STATUS_CODES[status] ?? 'Unknown';
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Status',
    metadata: {},
    status: 'Failure',
    code: status,
    reason: reason ?? (status === 500 ? 'InternalError' : phrase.replaceAll(' ', '')),
    message: message ?? phrase,
  });
}

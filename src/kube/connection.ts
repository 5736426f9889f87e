export interface HttpRequest {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** From the API's root, escaped, with its query. */
  path: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

export interface HttpResponse<Body> {
  status: number;
  /** By lower-case name. The values of a repeated header, such as Warning, may be joined by commas. */
  headers: Record<string, string | string[] | undefined>;
  body: Body;
}

/**
 * Pooled, authenticated HTTP to one API server. Every status is an answer, except that a 401 is first tried
 * once more with a fresh credential. A request rejects with `ConnectionLost` where another try can pass, with
 * a `Failure` where it cannot (a bad certificate, a broken plugin), and with the signal's reason on abort.
 */
export interface Connection {
  /** The address, without credentials, for people to read. */
  readonly server: string;
  readonly context: string | null;
  /** The body comes whole and decompressed. */
  send(request: HttpRequest): Promise<HttpResponse<string>>;
  /** For watches. The body comes line by line, and a stream that breaks throws `ConnectionLost`. */
  stream(request: HttpRequest): Promise<HttpResponse<AsyncIterable<string>>>;
  /** A self-contained kubeconfig for the same server and identity, for Helm. */
  exportKubeconfig(): Promise<string>;
  /** Drops every socket at once. */
  close(): Promise<void>;
}

/** No answer came. The server may or may not have acted. */
export class ConnectionLost extends Error {
  /** No request on this connection has been answered yet, so the address itself may be wrong. */
  readonly neverAnswered: boolean;

  constructor(message: string, neverAnswered: boolean) {
    super(message);
    this.name = 'ConnectionLost';
    this.neverAnswered = neverAnswered;
  }
}

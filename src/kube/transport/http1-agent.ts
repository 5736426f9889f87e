import { Agent, request, type ClientRequestArgs } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Dialer } from './dialer.ts';
import { silence, type Incoming, type Outgoing, type Patience } from './exchange.ts';

/** Keep-alive HTTP/1.1, for a server or gateway that offers nothing newer. */
export class Http1Agent extends Agent {
  readonly #host: string;
  readonly #dialer: Dialer;
  readonly #patience: Patience;
  #spare: Socket | undefined;

  /** `first` is the socket on which the protocol was agreed. */
  constructor(host: string, dialer: Dialer, first: Socket, patience: Patience) {
    super({ keepAlive: true, keepAliveMsecs: 5000, timeout: patience.answer });
    this.#host = host;
    this.#dialer = dialer;
    this.#patience = patience;
    this.#spare = first.unref();
  }

  override createConnection(
    _options: ClientRequestArgs,
    done: (error: Error | null, socket: Duplex) => void,
  ): Duplex | undefined {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare?.writable) return spare.ref();
    this.#dialer.dial(['http/1.1']).then((socket) => done(null, socket), done as (error: unknown) => void);
    return undefined;
  }

  exchange({ method, path, headers, body, signal }: Outgoing): Promise<Incoming> {
    return new Promise((resolve, reject) => {
      const sent = request({ agent: this, method, path, headers: { ...headers, host: this.#host } });
      const cancel = () => {
        const error = new Error('The request was cancelled');
        // A request that still waits for its socket reports nothing until it has one.
        reject(error);
        sent.destroy(error);
      };
      const { answer } = this.#patience;
      signal.addEventListener('abort', cancel);
      // There is no ping in this protocol, so even a watch is given up when it falls silent.
      sent.setTimeout(answer, () => sent.destroy(silence(answer)));
      sent.on('response', (received) => {
        const isWhole = () => received.complete;
        resolve({ status: received.statusCode ?? 0, headers: received.headers, body: received, isWhole });
      });
      sent.on('error', reject);
      sent.on('close', () => signal.removeEventListener('abort', cancel));
      sent.end(body);
    });
  }

  override destroy(): void {
    this.#spare?.destroy();
    super.destroy();
  }
}

import { connect, constants, type ClientHttp2Session, type Settings } from 'node:http2';
import type { Socket } from 'node:net';
import { silence, TurnedAway, type Incoming, type Outgoing, type Patience } from './exchange.ts';

/** With the protocol's 64 KiB, every further 64 KiB of an answer would cost a round trip. */
const STREAM_WINDOW = 16 * 2 ** 20;
const SESSION_WINDOW = 2 ** 30;
/** Node counts queued bodies against this, and past it resets streams. Its default is 10. */
const SESSION_MEGABYTES = 2048;
/** The least that a server should allow, assumed until it has spoken. */
const USUAL_STREAM_LIMIT = 100;
const SILENT_BEATS_BEFORE_PING = 2;
const SILENT_BEATS_BEFORE_DEATH = 8;

/** One HTTP/2 connection. It keeps the process alive only while a request is open. */
export class Http2Session {
  readonly #session: ClientHttp2Session;
  readonly #socket: Socket;
  readonly #patience: Patience;
  #streamLimit = USUAL_STREAM_LIMIT;
  #openStreams = 0;

  constructor(origin: string, socket: Socket, patience: Patience) {
    this.#socket = socket;
    this.#patience = patience;
    this.#session = connect(origin, {
      createConnection: () => socket,
      maxSessionMemory: SESSION_MEGABYTES,
      settings: { enablePush: false, initialWindowSize: STREAM_WINDOW },
    });
    this.#session.setLocalWindowSize(SESSION_WINDOW);
    this.#session.on('remoteSettings', ({ maxConcurrentStreams = USUAL_STREAM_LIMIT }: Settings) => {
      this.#streamLimit = maxConcurrentStreams;
    });
    // Each open stream is given the same error, and reports it.
    this.#session.on('error', () => undefined);
    this.#session.unref();
    this.#watchForSilence();
  }

  /** False after a GOAWAY, while the requests that the server had accepted still finish. */
  get hasRoom(): boolean {
    return !this.#session.closed && !this.isGone && this.#openStreams < this.#streamLimit;
  }

  get isGone(): boolean {
    return this.#session.destroyed || this.#socket.destroyed;
  }

  exchange({ method, path, headers, body, signal, isLongLived }: Outgoing): Promise<Incoming> {
    return new Promise((resolve, reject) => {
      const stream = this.#session.request(
        { ':method': method, ':path': path, ...headers },
        { endStream: body === undefined },
      );
      const cancel = () => stream.close(constants.NGHTTP2_CANCEL);
      const { answer } = this.#patience;
      let answered = false;
      if (this.#openStreams++ === 0) this.#session.ref();
      signal.addEventListener('abort', cancel);
      if (!isLongLived) stream.setTimeout(answer, () => stream.destroy(silence(answer)));
      stream.on('response', (received) => {
        answered = true;
        const isWhole = () => !stream.rstCode;
        resolve({ status: received[':status'] ?? 0, headers: received, body: stream, isWhole });
      });
      stream.on('error', (error: Error) => {
        reject(stream.rstCode === constants.NGHTTP2_REFUSED_STREAM ? new TurnedAway() : error);
      });
      stream.on('close', () => {
        signal.removeEventListener('abort', cancel);
        if (--this.#openStreams === 0) this.#session.unref();
        if (!answered) reject(new Error('The connection closed before an answer came'));
      });
      if (body !== undefined) stream.end(body);
    });
  }

  destroy(cause = new Error('The connection was closed')): void {
    this.#session.destroy(cause);
    this.#socket.destroy();
  }

  /** Counts beats, not time, so that a pause of this process is never taken for silence of the server. */
  #watchForSilence(): void {
    const { heartbeat } = this.#patience;
    let bytesRead = 0;
    let silentBeats = 0;
    const timer = setInterval(() => {
      silentBeats = this.#socket.bytesRead === bytesRead ? silentBeats + 1 : 0;
      bytesRead = this.#socket.bytesRead;
      if (this.isGone) clearInterval(timer);
      else if (silentBeats === SILENT_BEATS_BEFORE_PING) this.#session.ping(() => undefined);
      else if (silentBeats >= SILENT_BEATS_BEFORE_DEATH) this.destroy(silence(silentBeats * heartbeat));
    }, heartbeat).unref();
  }
}

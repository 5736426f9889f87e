import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  silence
} from "./chunk-753AUOXZ.js";
import "./chunk-5HJ3J6EK.js";

// src/kube/transport/http1-agent.ts
import { Agent, request } from "node:http";
var Http1Agent = class extends Agent {
  #host;
  #dialer;
  #patience;
  #spare;
  /** `first` is the socket on which the protocol was agreed. */
  constructor(host, dialer, first, patience) {
    super({ keepAlive: true, keepAliveMsecs: 5e3, timeout: patience.answer });
    this.#host = host;
    this.#dialer = dialer;
    this.#patience = patience;
    this.#spare = first.unref();
  }
  createConnection(_options, done) {
    const spare = this.#spare;
    this.#spare = void 0;
    if (spare?.writable) return spare.ref();
    this.#dialer.dial(["http/1.1"]).then((socket) => done(null, socket), done);
    return void 0;
  }
  exchange({ method, path, headers, body, signal }) {
    return new Promise((resolve, reject) => {
      const sent = request({ agent: this, method, path, headers: { ...headers, host: this.#host } });
      const cancel = () => {
        const error = new Error("The request was cancelled");
        reject(error);
        sent.destroy(error);
      };
      const { answer } = this.#patience;
      signal.addEventListener("abort", cancel);
      sent.setTimeout(answer, () => sent.destroy(silence(answer)));
      sent.on("response", (received) => {
        const isWhole = () => received.complete;
        resolve({ status: received.statusCode ?? 0, headers: received.headers, body: received, isWhole });
      });
      sent.on("error", reject);
      sent.on("close", () => signal.removeEventListener("abort", cancel));
      sent.end(body);
    });
  }
  destroy() {
    this.#spare?.destroy();
    super.destroy();
  }
};
export {
  Http1Agent
};

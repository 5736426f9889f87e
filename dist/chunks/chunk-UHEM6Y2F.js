import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  TurnedAway,
  USUAL_PATIENCE,
  silence
} from "./chunk-753AUOXZ.js";
import {
  codeOf
} from "./chunk-VKBPQBP7.js";
import {
  addressOf,
  asKubeconfigCluster,
  hostOf,
  isLoopback,
  pathPrefixOf,
  portOf
} from "./chunk-FPGHSQXH.js";
import {
  Failure,
  messageOf
} from "./chunk-E3TUJZG6.js";
import {
  mapAt,
  numberAt
} from "./chunk-WBQCDWDY.js";

// src/kube/transport/proxy-choice.ts
import { BlockList, isIP } from "node:net";
function proxyFromEnvironment(server, env) {
  const variable = server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const read = (name) => (env[name] || env[name.toLowerCase()] || "").trim();
  if (read(variable) === "" || isLoopback(server)) return void 0;
  const exceptions = read("NO_PROXY").toLowerCase().split(",");
  if (exceptions.some((exception) => covers(exception.trim(), server))) return void 0;
  return parseProxy(read(variable), variable);
}
function parseProxy(text, setting) {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (url?.hostname && ["http:", "https:", "socks5:", "socks5h:"].includes(url.protocol)) return url;
  throw new Failure({
    message: `${setting} is not the address of a proxy.`,
    advice: "Use http://, https:// or socks5://, then the host and port."
  });
}
function covers(exception, server) {
  if (exception === "*") return true;
  const host = hostOf(server);
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (network !== void 0) return isInNetwork(host, network, Number(bits));
  const [, named = exception, port] = /^(\[.+\]|[^:]+):(\d+)$/.exec(exception) ?? [];
  if (port !== void 0 && Number(port) !== portOf(server)) return false;
  const name = named.replace(/^\[|\]$/g, "").replace(/^\*\./, ".");
  if (isIP(host)) return isInNetwork(host, name, isIP(host) === 4 ? 32 : 128);
  if (name.startsWith(".")) return host.endsWith(name);
  return name !== "" && (host === name || host.endsWith(`.${name}`));
}
function isInNetwork(host, network, bits) {
  const version = isIP(host);
  if (version === 0 || version !== isIP(network) || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, bits, family);
  return list.check(host, family);
}

// src/kube/credentials/credential.ts
function authorizationOf({ token, login }) {
  if (token !== void 0) return `Bearer ${token}`;
  return login && `Basic ${Buffer.from(`${login.username}:${login.password}`).toString("base64")}`;
}
function expiryOfToken(token) {
  try {
    const claims = JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
    const seconds = numberAt(claims, "exp");
    return seconds === void 0 ? void 0 : seconds * 1e3;
  } catch {
    return void 0;
  }
}

// src/model/abort.ts
import { setTimeout as delay } from "node:timers/promises";
async function unlessAborted(work, signal) {
  let stop = () => {
  };
  const aborted = new Promise((_resolve, reject) => {
    stop = () => reject(signal.reason);
  });
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  try {
    return await Promise.race([work, aborted]);
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
async function pause(milliseconds, signal) {
  try {
    await delay(milliseconds, void 0, { signal });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  }
}

// src/kube/credentials/impersonation.ts
function impersonationOf(user) {
  const [as, uid, groups] = [user.text("as"), user.text("as-uid"), user.texts("as-groups")];
  const keys = Object.keys(mapAt(user.fields, "as-user-extra"));
  const extra = Object.fromEntries(keys.map((key) => [key, user.texts("as-user-extra", key)]));
  if (as !== void 0) return { as, "as-uid": uid, "as-groups": groups, "as-user-extra": extra };
  if (uid === void 0 && groups.length === 0 && keys.length === 0) return void 0;
  throw user.failure("It impersonates groups, a uid or extras, but no user.", "Name the user with `as`.");
}
function impersonationHeaders(wanted) {
  const headers = [
    ["impersonate-user", [wanted.as]],
    ["impersonate-uid", [wanted["as-uid"] ?? []].flat()],
    ["impersonate-group", wanted["as-groups"]],
    ...Object.entries(wanted["as-user-extra"]).map(([key, values]) => [
      `impersonate-extra-${encodeURIComponent(key)}`,
      values
    ])
  ];
  const asBytes = (value) => Buffer.from(value).toString("latin1");
  return Object.fromEntries(
    headers.filter(([, values]) => values.length > 0).map(([name, values]) => [name, values.map(asBytes)])
  );
}

// src/kube/credentials/keeper.ts
var RENEWAL_MARGIN_MS = 6e4;
var SHORTEST_HOLD_MS = 1e3;
var CredentialKeeper = class {
  #source;
  #hide;
  #closing = new AbortController();
  #held;
  #failure;
  #renewAt = 0;
  #renewal;
  constructor(source, hide) {
    this.#source = source;
    this.#hide = hide;
    if (typeof source !== "function") this.#hold(source);
  }
  get isRenewable() {
    return typeof this.#source === "function";
  }
  /** Not a promise while the one that is held will do, which spares nearly every request a wait. */
  current() {
    if (Date.now() < this.#renewAt) {
      if (this.#held !== void 0) return this.#held;
      if (this.#failure !== void 0) return Promise.reject(this.#failure);
    }
    return this.#renewal ??= this.#renew().finally(() => this.#renewal = void 0);
  }
  /** The server refused this one. A refusal that arrives after it was replaced changes nothing. */
  discard(refused) {
    if (this.#held !== refused) return;
    this.#held = void 0;
    this.#renewAt = 0;
  }
  close() {
    this.#closing.abort();
  }
  async #renew() {
    const source = this.#source;
    try {
      return this.#hold(typeof source === "function" ? await source(this.#closing.signal) : source);
    } catch (error) {
      this.#renewAt = Date.now() + SHORTEST_HOLD_MS;
      if (this.#held !== void 0 && Date.now() < (this.#held.expiresAt ?? 0)) return this.#held;
      this.#held = void 0;
      this.#failure = error;
      throw error;
    }
  }
  #hold(credential) {
    const { token, login, certificate, expiresAt = Infinity } = credential;
    for (const secret of [token, login?.password, certificate?.key]) if (secret) this.#hide(secret);
    if (token !== void 0 && !/^[ -~]+$/.test(token)) {
      throw new Failure({
        message: "The token is empty, or holds a line break or another character that HTTP cannot carry.",
        advice: "Check that it was copied whole, on one line, and decoded if it came from a Secret."
      });
    }
    const lifetime = expiresAt - Date.now();
    const useFor = lifetime - Math.min(RENEWAL_MARGIN_MS, lifetime / 2);
    this.#renewAt = Date.now() + Math.max(useFor, SHORTEST_HOLD_MS);
    this.#held = credential;
    return credential;
  }
};

// src/kube/kubeconfig/export.ts
function selfContainedKubeconfig({ endpoint, impersonation }, credential) {
  const { token, login, certificate } = credential;
  const name = "landfall";
  const user = {
    token,
    ...login,
    "client-certificate-data": certificate && Buffer.from(certificate.cert).toString("base64"),
    "client-key-data": certificate && Buffer.from(certificate.key).toString("base64"),
    ...impersonation
  };
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster: asKubeconfigCluster(endpoint) }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name
  });
}

// src/kube/transport/body.ts
import { gunzipSync } from "node:zlib";
var cutOff = () => new Error("The connection broke in the middle of an answer");
async function wholeBody({ headers, body, isWhole }) {
  const bytes = await new Promise((resolve, reject) => {
    const chunks = [];
    if (body.destroyed) reject(body.errored ?? cutOff());
    body.on("data", (chunk) => chunks.push(chunk));
    body.on("end", () => isWhole() ? resolve(Buffer.concat(chunks)) : reject(cutOff()));
    body.on("error", reject);
    body.on("close", () => {
      if (!body.readableEnded) reject(cutOff());
    });
  });
  return (headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes).toString();
}
async function* bodyLines({ body, isWhole }) {
  let unfinished = "";
  for await (const chunk of body.setEncoding("utf8")) {
    const [first = "", ...others] = chunk.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    yield* lines.filter((line) => line !== "");
  }
  if (!isWhole()) throw cutOff();
  if (unfinished !== "") yield unfinished;
}

// src/kube/connection.ts
var ConnectionLost = class extends Error {
  /** No request on this connection has been answered yet, so the address itself may be wrong. */
  neverAnswered;
  constructor(message, neverAnswered) {
    super(message);
    this.name = "ConnectionLost";
    this.neverAnswered = neverAnswered;
  }
};

// src/kube/transport/network-error.ts
var LASTING = [
  [/ALTNAME_INVALID/, "Use an address that the certificate names, or set tls-server-name in the kubeconfig."],
  [/^ERR_SSL_.*ALERT_.*(CERTIFICATE|UNKNOWN_CA)/, "The server wants a client certificate that it trusts."],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "Renew the server's certificate, or check this machine's clock."],
  [
    /SELF_SIGNED|^UNABLE_TO_|^CERT_|^INVALID_(CA|PURPOSE)/,
    "Check that the certificate authority, in the kubeconfig or the certificate-authority option, is this server's."
  ],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "It does not speak TLS. Check the scheme and the port."],
  [/^HPE_INVALID_CONSTANT/, "It does not speak HTTP. Check the scheme and the port."],
  [/^ERR_(INVALID_CHAR|STRING_TOO_LONG|BUFFER_TOO_LARGE)/, "Check that it is a Kubernetes API server."]
];
function explainNetworkError(error, { url, proxy }, neverAnswered) {
  if (error instanceof Failure) return error;
  const code = codeOf(error);
  const reason = code.startsWith("ERR_SSL_") ? code : messageOf(error) || code;
  const cause = proxy === void 0 ? reason : `${reason} (through the proxy at ${proxy.host})`;
  const [, advice] = LASTING.find(([pattern]) => pattern.test(code)) ?? [];
  if (advice === void 0) return new ConnectionLost(cause, neverAnswered);
  return new Failure({ message: `Cannot connect to ${addressOf(url)}: ${cause}`, advice });
}

// src/kube/transport/dialer.ts
import { once } from "node:events";
import { connect as connectTcp, isIP as isIP2 } from "node:net";
import {
  checkServerIdentity,
  connect as connectTls,
  createSecureContext
} from "node:tls";
var Dialer = class {
  #endpoint;
  #context;
  #patienceMs;
  #unfinished = /* @__PURE__ */ new Set();
  constructor(endpoint, certificate, patienceMs) {
    this.#endpoint = endpoint;
    this.#context = endpoint.url.protocol === "https:" ? secureContext(endpoint, certificate) : void 0;
    this.#patienceMs = patienceMs;
  }
  /** Resolves once the server is verified and has chosen among `protocols`. */
  async dial(protocols) {
    const attempt = new AbortController();
    const { signal } = attempt;
    const giveUp = () => attempt.abort(new Error(`No connection within ${this.#patienceMs / 1e3} s`));
    const timer = setTimeout(giveUp, this.#patienceMs);
    this.#unfinished.add(attempt);
    let socket;
    try {
      socket = await this.#reach(signal);
      socket.setNoDelay(true).on("error", leaveToItsUser);
      if (this.#context !== void 0) {
        socket = this.#secure(socket, protocols).on("error", leaveToItsUser);
        await once(socket, "secureConnect", { signal });
      }
      return socket;
    } catch (error) {
      socket?.destroy();
      signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      this.#unfinished.delete(attempt);
    }
  }
  cancel() {
    for (const attempt of this.#unfinished) attempt.abort(new Error("The connection was closed"));
  }
  async #reach(signal) {
    const { url, proxy } = this.#endpoint;
    if (proxy !== void 0) {
      const { tunnel } = await import("./tunnel-63VDIK5R.js");
      return tunnel(proxy, url, signal);
    }
    const socket = connectTcp({ host: hostOf(url), port: portOf(url), signal });
    await once(socket, "connect");
    return socket;
  }
  #secure(socket, protocols) {
    const { url, tlsServerName, skipTLSVerify } = this.#endpoint;
    const name = tlsServerName ?? hostOf(url);
    return connectTls({
      socket,
      secureContext: this.#context,
      ALPNProtocols: protocols,
      servername: isIP2(name) ? void 0 : name,
      checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
      rejectUnauthorized: !skipTLSVerify
    });
  }
};
var leaveToItsUser = () => void 0;
function secureContext({ ca }, certificate) {
  try {
    return createSecureContext({ ca, ...certificate, allowPartialTrustChain: ca !== void 0 });
  } catch (error) {
    throw new Failure({
      message: `The client certificate and its key cannot be used: ${messageOf(error)}`,
      advice: "Check that both are whole, that they belong together, and that the key has no passphrase."
    });
  }
}

// src/kube/transport/http2-session.ts
import { connect, constants } from "node:http2";
var STREAM_WINDOW = 16 * 2 ** 20;
var SESSION_WINDOW = 2 ** 30;
var SESSION_MEGABYTES = 2048;
var USUAL_STREAM_LIMIT = 100;
var SILENT_BEATS_BEFORE_PING = 2;
var SILENT_BEATS_BEFORE_DEATH = 8;
var Http2Session = class {
  #session;
  #socket;
  #patience;
  #streamLimit = USUAL_STREAM_LIMIT;
  #openStreams = 0;
  constructor(origin, socket, patience) {
    this.#socket = socket;
    this.#patience = patience;
    this.#session = connect(origin, {
      createConnection: () => socket,
      maxSessionMemory: SESSION_MEGABYTES,
      settings: { enablePush: false, initialWindowSize: STREAM_WINDOW }
    });
    this.#session.setLocalWindowSize(SESSION_WINDOW);
    this.#session.on("remoteSettings", ({ maxConcurrentStreams = USUAL_STREAM_LIMIT }) => {
      this.#streamLimit = maxConcurrentStreams;
    });
    this.#session.on("error", () => void 0);
    this.#session.unref();
    this.#watchForSilence();
  }
  /** False after a GOAWAY, while the requests that the server had accepted still finish. */
  get hasRoom() {
    return !this.#session.closed && !this.isGone && this.#openStreams < this.#streamLimit;
  }
  get isGone() {
    return this.#session.destroyed || this.#socket.destroyed;
  }
  exchange({ method, path, headers, body, signal, isLongLived }) {
    return new Promise((resolve, reject) => {
      const stream = this.#session.request(
        { ":method": method, ":path": path, ...headers },
        { endStream: body === void 0 }
      );
      const cancel = () => stream.close(constants.NGHTTP2_CANCEL);
      const { answer } = this.#patience;
      let answered = false;
      if (this.#openStreams++ === 0) this.#session.ref();
      signal.addEventListener("abort", cancel);
      if (!isLongLived) stream.setTimeout(answer, () => stream.destroy(silence(answer)));
      stream.on("response", (received) => {
        answered = true;
        const isWhole = () => !stream.rstCode;
        resolve({ status: received[":status"] ?? 0, headers: received, body: stream, isWhole });
      });
      stream.on("error", (error) => {
        reject(stream.rstCode === constants.NGHTTP2_REFUSED_STREAM ? new TurnedAway() : error);
      });
      stream.on("close", () => {
        signal.removeEventListener("abort", cancel);
        if (--this.#openStreams === 0) this.#session.unref();
        if (!answered) reject(new Error("The connection closed before an answer came"));
      });
      if (body !== void 0) stream.end(body);
    });
  }
  destroy(cause = new Error("The connection was closed")) {
    this.#session.destroy(cause);
    this.#socket.destroy();
  }
  /** Counts beats, not time, so that a pause of this process is never taken for silence of the server. */
  #watchForSilence() {
    const { heartbeat } = this.#patience;
    let bytesRead = 0;
    let silentBeats = 0;
    const timer = setInterval(() => {
      silentBeats = this.#socket.bytesRead === bytesRead ? silentBeats + 1 : 0;
      bytesRead = this.#socket.bytesRead;
      if (this.isGone) clearInterval(timer);
      else if (silentBeats === SILENT_BEATS_BEFORE_PING) this.#session.ping(() => void 0);
      else if (silentBeats >= SILENT_BEATS_BEFORE_DEATH) this.destroy(silence(silentBeats * heartbeat));
    }, heartbeat).unref();
  }
};

// src/kube/transport/pool.ts
var Pool = class {
  #url;
  #dialer;
  #patience;
  #sessions = [];
  #http1;
  #growing;
  #destroyed = false;
  constructor(endpoint, certificate, patience) {
    this.#url = endpoint.url;
    this.#dialer = new Dialer(endpoint, certificate, patience.dial);
    this.#patience = patience;
  }
  /** The API server hangs up after a 401, and at random to spread its load. A request may cross that word. */
  exchange(outgoing) {
    return this.#send(outgoing).catch((error) => {
      if (error instanceof TurnedAway) return this.#send(outgoing);
      throw error;
    });
  }
  /** Opens one more connection, however many ask at once. */
  grow() {
    return this.#growing ??= this.#connect().finally(() => this.#growing = void 0);
  }
  destroy() {
    this.#destroyed = true;
    this.#dialer.cancel();
    this.#http1?.destroy();
    for (const session of this.#sessions) session.destroy();
  }
  /** Watches hold their streams for long, so a full connection gets a sibling and not a queue. */
  async #send(outgoing) {
    for (; ; ) {
      outgoing.signal.throwIfAborted();
      if (this.#destroyed) throw new Error("The connection was closed");
      const carrier = this.#http1 ?? this.#sessions.find((session) => session.hasRoom);
      if (carrier !== void 0) return carrier.exchange(outgoing);
      await unlessAborted(this.grow(), outgoing.signal);
    }
  }
  async #connect() {
    const socket = await this.#dialer.dial(["h2", "http/1.1"]);
    if ("alpnProtocol" in socket && socket.alpnProtocol === "h2") {
      const alive = this.#sessions.filter((session) => !session.isGone);
      this.#sessions = [...alive, new Http2Session(this.#url.origin, socket, this.#patience)];
    } else {
      const { Http1Agent } = await import("./http1-agent-3I7SACWZ.js");
      this.#http1 = new Http1Agent(this.#url.host, this.#dialer, socket, this.#patience);
    }
    if (this.#destroyed) this.destroy();
  }
};

// src/kube/pooled-connection.ts
var PooledConnection = class {
  server;
  context;
  #access;
  #patience;
  #credentials;
  #pathPrefix;
  #commonHeaders;
  /** By client certificate. One that was replaced keeps its pool, so that open requests can finish. */
  #pools = /* @__PURE__ */ new Map();
  #answered = false;
  #closed = false;
  /** `hide` is given every secret before it is first sent. */
  constructor(access, hide, patience = USUAL_PATIENCE) {
    this.server = addressOf(access.endpoint.url);
    this.context = access.context;
    this.#access = access;
    this.#patience = patience;
    this.#credentials = new CredentialKeeper(access.credential, hide);
    this.#pathPrefix = pathPrefixOf(access.endpoint.url);
    this.#commonHeaders = {
      "user-agent": "landfall",
      ...access.impersonation && impersonationHeaders(access.impersonation)
    };
  }
  async send(request) {
    try {
      const incoming = await this.#authenticated(request, false);
      return { status: incoming.status, headers: incoming.headers, body: await wholeBody(incoming) };
    } catch (error) {
      throw this.#explain(error, request.signal);
    }
  }
  async stream(request) {
    try {
      const incoming = await this.#authenticated(request, true);
      return {
        status: incoming.status,
        headers: incoming.headers,
        body: this.#lines(incoming, request.signal)
      };
    } catch (error) {
      throw this.#explain(error, request.signal);
    }
  }
  async exportKubeconfig() {
    return selfContainedKubeconfig(this.#access, await this.#credentials.current());
  }
  close() {
    this.#closed = true;
    this.#credentials.close();
    for (const pool of this.#pools.values()) pool.destroy();
    return Promise.resolve();
  }
  async #authenticated(request, isLongLived) {
    for (let isLastTry = !this.#credentials.isRenewable; ; isLastTry = true) {
      request.signal.throwIfAborted();
      if (this.#closed) throw closed();
      const held = this.#credentials.current();
      const credential = held instanceof Promise ? await this.#connectWhile(held, request.signal) : held;
      const incoming = await this.#poolFor(credential).exchange(
        this.#outgoing(request, credential, isLongLived)
      );
      this.#answered = true;
      if (incoming.status !== 401 || isLastTry) return incoming;
      incoming.body.resume();
      this.#credentials.discard(credential);
    }
  }
  /** Most plugins give a token, so the handshake need not wait for them. A request reports its own failure. */
  #connectWhile(issuing, signal) {
    if (this.#pools.size === 0)
      this.#poolFor({}).grow().catch(() => void 0);
    return unlessAborted(issuing, signal);
  }
  #poolFor({ certificate }) {
    if (this.#closed) throw closed();
    let pool = this.#pools.get(certificate?.cert);
    if (pool === void 0) {
      pool = new Pool(this.#access.endpoint, certificate, this.#patience);
      this.#pools.set(certificate?.cert, pool);
    }
    return pool;
  }
  #outgoing(request, credential, isLongLived) {
    const { method, path, body, signal } = request;
    const headers = { ...this.#commonHeaders, ...request.headers };
    const authorization = authorizationOf(credential);
    if (authorization !== void 0) headers.authorization = authorization;
    if (body !== void 0) headers["content-length"] = String(Buffer.byteLength(body));
    if (this.#access.endpoint.compress && !isLongLived) headers["accept-encoding"] = "gzip";
    return { method, path: this.#pathPrefix + path, headers, body, signal, isLongLived };
  }
  async *#lines(incoming, signal) {
    try {
      yield* bodyLines(incoming);
    } catch (error) {
      throw this.#explain(error, signal);
    }
  }
  #explain(error, signal) {
    if (signal.aborted) return signal.reason;
    return this.#closed ? closed() : explainNetworkError(error, this.#access.endpoint, !this.#answered);
  }
};
function closed() {
  return new Failure({ message: "The connection to the API server was closed." });
}

export {
  unlessAborted,
  pause,
  ConnectionLost,
  proxyFromEnvironment,
  parseProxy,
  expiryOfToken,
  impersonationOf,
  PooledConnection
};

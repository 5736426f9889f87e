import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  ConnectionLost,
  PooledConnection,
  expiryOfToken,
  impersonationOf,
  parseProxy,
  pause,
  proxyFromEnvironment,
  unlessAborted
} from "./chunk-UHEM6Y2F.js";
import {
  renderManifests
} from "./chunk-J7REDETH.js";
import {
  objectDigest,
  revealsSecrets
} from "./chunk-5WIUAVMF.js";
import {
  redactProgress,
  withLazyDiff
} from "./chunk-KKF3O7DJ.js";
import {
  Entry,
  scalarText
} from "./chunk-IYLG5PFP.js";
import {
  codeOf
} from "./chunk-VKBPQBP7.js";
import {
  parseServer
} from "./chunk-FPGHSQXH.js";
import {
  isChange
} from "./chunk-GEZYEH4L.js";
import {
  isBuiltIn
} from "./chunk-GBWZWUS3.js";
import {
  ignoredPointers,
  namesKind,
  parseIgnoredField
} from "./chunk-WWRTYD5Y.js";
import {
  MASK
} from "./chunk-OFI4UHKQ.js";
import {
  ANNOTATION,
  CHANGE_CAUSE,
  LAST_APPLIED,
  RESTART_MANAGER,
  fieldManager,
  recordName,
  releaseLabel,
  releaseOfLabel
} from "./chunk-6U2IMHVV.js";
import {
  canonicalJson,
  digestOf,
  parseJson,
  stringifyJson
} from "./chunk-FMW3DC7V.js";
import {
  YAMLException,
  load
} from "./chunk-T55RVJA3.js";
import {
  Failure,
  describePlace,
  describeProblem,
  messageOf,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import {
  annotationOf,
  describeObject,
  groupKindOf,
  groupOf,
  isSecret,
  keyOf,
  labelOf,
  refOf
} from "./chunk-QD7R6FRG.js";
import {
  formatPath,
  isJsonObject,
  jsonEqual,
  listAt,
  mapAt,
  numberAt,
  textAt,
  valueAt,
  withValue
} from "./chunk-WBQCDWDY.js";

// node_modules/yocto-queue/index.js
var Node = class {
  value;
  next;
  constructor(value) {
    this.value = value;
  }
};
var Queue = class {
  #head;
  #tail;
  #size;
  constructor() {
    this.clear();
  }
  enqueue(value) {
    const node = new Node(value);
    if (this.#head) {
      this.#tail.next = node;
      this.#tail = node;
    } else {
      this.#head = node;
      this.#tail = node;
    }
    this.#size++;
  }
  dequeue() {
    const current = this.#head;
    if (!current) {
      return;
    }
    this.#head = this.#head.next;
    this.#size--;
    if (!this.#head) {
      this.#tail = void 0;
    }
    return current.value;
  }
  peek() {
    if (!this.#head) {
      return;
    }
    return this.#head.value;
  }
  clear() {
    this.#head = void 0;
    this.#tail = void 0;
    this.#size = 0;
  }
  get size() {
    return this.#size;
  }
  *[Symbol.iterator]() {
    let current = this.#head;
    while (current) {
      yield current.value;
      current = current.next;
    }
  }
  *drain() {
    while (this.#head) {
      yield this.dequeue();
    }
  }
};

// node_modules/p-limit/index.js
function pLimit(concurrency) {
  let rejectOnClear = false;
  if (typeof concurrency === "object") {
    ({ concurrency, rejectOnClear = false } = concurrency);
  }
  validateConcurrency(concurrency);
  if (typeof rejectOnClear !== "boolean") {
    throw new TypeError("Expected `rejectOnClear` to be a boolean");
  }
  const queue = new Queue();
  let activeCount = 0;
  const resumeNext = () => {
    if (activeCount < concurrency && queue.size > 0) {
      activeCount++;
      queue.dequeue().run();
    }
  };
  const next = () => {
    activeCount--;
    resumeNext();
  };
  const run = async (function_, resolve3, arguments_) => {
    const result = (async () => function_(...arguments_))();
    resolve3(result);
    try {
      await result;
    } catch {
    }
    next();
  };
  const enqueue = (function_, resolve3, reject, arguments_) => {
    const queueItem = { reject };
    new Promise((internalResolve) => {
      queueItem.run = internalResolve;
      queue.enqueue(queueItem);
    }).then(run.bind(void 0, function_, resolve3, arguments_));
    if (activeCount < concurrency) {
      resumeNext();
    }
  };
  const generator = (function_, ...arguments_) => new Promise((resolve3, reject) => {
    enqueue(function_, resolve3, reject, arguments_);
  });
  Object.defineProperties(generator, {
    activeCount: {
      get: () => activeCount
    },
    pendingCount: {
      get: () => queue.size
    },
    clearQueue: {
      value() {
        if (!rejectOnClear) {
          queue.clear();
          return;
        }
        const abortError = AbortSignal.abort().reason;
        while (queue.size > 0) {
          queue.dequeue().reject(abortError);
        }
      }
    },
    concurrency: {
      get: () => concurrency,
      set(newConcurrency) {
        validateConcurrency(newConcurrency);
        concurrency = newConcurrency;
        queueMicrotask(() => {
          while (activeCount < concurrency && queue.size > 0) {
            resumeNext();
          }
        });
      }
    },
    map: {
      async value(iterable, function_) {
        const promises = [];
        try {
          Array.from(iterable, (value, index) => {
            const promise = generator(function_, value, index);
            promises.push(promise);
            return promise;
          });
        } catch (error) {
          for (const promise of promises) {
            promise.catch(() => {
            });
          }
          throw error;
        }
        return Promise.all(promises);
      }
    }
  });
  return generator;
}
function validateConcurrency(concurrency) {
  if (!((Number.isInteger(concurrency) || concurrency === Number.POSITIVE_INFINITY) && concurrency > 0)) {
    throw new TypeError("Expected `concurrency` to be a number from 1 and up");
  }
}

// src/kube/api-error.ts
var READS = ["get", "list", "watch"];
var LONGEST_PLAIN_BODY = 300;
var LONGEST_RETRY_AFTER_MS = 7 * 24 * 36e5;
var WEBHOOK_DOWN = /failed calling webhook|conversion webhook for .* failed: (Post|service|no endpoints)/;
var WEBHOOK_DENIAL = /^admission webhook "[^"]*" denied the request/;
var RBAC_DENIAL = /cannot (\w+) resource "([^"]+)" in API group "([^"]*)"(?: in the namespace "([^"]+)")?/;
var MANIFEST_MISTAKE = /failed to create typed (patch|live) object|failed to convert|failed to (prune|merge)|request is too large|larger than max/;
var ApiError = class extends Failure {
  status;
  /** Empty where the server gives none, as for a mistyped field or a body that is not a Status. */
  reason;
  serverMessage;
  causes;
  /** What the server says the refusal is about, which for a missing namespace is not what was asked for. */
  subject;
  retryAfterMs;
  #attempt;
  constructor(response, attempt) {
    const status = statusIn(response.body);
    const message = textAt(status, "message") ?? plainMessage(response);
    super(explain(response.status, message, attempt));
    this.name = "ApiError";
    this.status = response.status;
    this.#attempt = attempt;
    this.reason = textAt(status, "reason") ?? "";
    this.serverMessage = message;
    this.causes = listAt(status, "details", "causes").map((cause) => ({
      reason: textAt(cause, "reason") ?? "",
      field: textAt(cause, "field") ?? "",
      message: textAt(cause, "message") ?? ""
    }));
    this.subject = {
      kind: textAt(status, "details", "kind") ?? "",
      name: textAt(status, "details", "name") ?? ""
    };
    this.retryAfterMs = retryAfterMs(response, status);
  }
  /** The API server itself says that there is no such object. A gateway's 404 page does not count. */
  get isAbsent() {
    return this.status === 404 && this.reason === "NotFound" && this.subject.name !== "";
  }
  get isForbidden() {
    return this.status === 403;
  }
  get isOwnershipConflict() {
    return this.status === 409 && this.causes.some(({ reason }) => reason === "FieldManagerConflict");
  }
  /** The object is not the one, or not at the version, that the request was conditional on. */
  get isStale() {
    if (this.isWebhookDenial) return false;
    if (this.status === 422) return this.causes.some(({ field }) => field === "metadata.uid");
    return this.status === 409 && !this.isOwnershipConflict && !this.#isQuotaRace;
  }
  get isWebhookDenial() {
    return WEBHOOK_DENIAL.test(this.serverMessage);
  }
  get isWebhookDown() {
    return this.status === 500 && WEBHOOK_DOWN.test(this.serverMessage);
  }
  /** A mistake in the object's shape, which the server reports as its own internal error. */
  get isManifestMistake() {
    return this.status === 500 && !this.isWebhookDown && MANIFEST_MISTAKE.test(this.serverMessage);
  }
  /** The same request, sent again, can pass. */
  get isTransient() {
    if (this.status === 500) return !this.isManifestMistake && !this.isWebhookDenial;
    if (this.status === 409) return this.#isQuotaRace || READS.includes(this.#attempt.verb);
    return [429, 502, 503, 504].includes(this.status);
  }
  /** Admission lost a race to update a quota's usage. The object that was sent is not at fault. */
  get #isQuotaRace() {
    return this.status === 409 && this.subject.kind === "resourcequotas" && this.#attempt.resource !== "resourcequotas";
  }
};
function statusIn(body) {
  try {
    const parsed = JSON.parse(body);
    return isJsonObject(parsed) && parsed.kind === "Status" ? parsed : void 0;
  } catch {
    return void 0;
  }
}
function retryAfterMs({ headers }, status) {
  const asked = String(headers["retry-after"] ?? numberAt(status, "details", "retryAfterSeconds"));
  const milliseconds = /^[\d.]+$/.test(asked) ? Number(asked) * 1e3 : Date.parse(asked) - Date.now();
  return milliseconds > 0 ? Math.min(milliseconds, LONGEST_RETRY_AFTER_MS) : 0;
}
function plainMessage({ status, body }) {
  const text2 = body.trim();
  return text2 === "" || text2.length > LONGEST_PLAIN_BODY ? `HTTP ${status}` : `HTTP ${status}: ${text2}`;
}
function explain(status, message, attempt) {
  if (status === 401) {
    return {
      message: `The API server did not accept the credentials (${message}).`,
      advice: "Check that they have not expired, and that they are for this cluster."
    };
  }
  const denied = status === 403 ? deniedAttempt(message, attempt) : void 0;
  if (denied === void 0) return { message };
  const where = denied.namespace === null ? "at cluster scope" : `in namespace ${denied.namespace}`;
  return {
    message,
    advice: `Grant this identity the verb "${denied.verb}" on "${denied.resource}" ${where}.`
  };
}
function deniedAttempt(message, sent) {
  const [, verb, resource, group, namespace] = RBAC_DENIAL.exec(message) ?? [];
  if (verb !== void 0 && resource !== void 0) {
    return { verb, resource: group ? `${resource}.${group}` : resource, namespace: namespace ?? null };
  }
  if (message.includes("attempting to grant RBAC permissions not currently held")) {
    return {
      ...sent,
      verb: sent.resource.includes("bindings") ? "bind" : "escalate",
      resource: sent.resource.replace("bindings", "s")
    };
  }
  return /^(HTTP 403|forbidden\W*$)/i.test(message) ? sent : void 0;
}

// src/kube/backoff.ts
var FIRST_PAUSE_MS = 50;
var LONGEST_PAUSE_MS = 5e3;
function backoffMs(retry, retryAfterMs2 = 0, random = Math.random) {
  const ceiling = Math.min(FIRST_PAUSE_MS * 2 ** (retry - 1), LONGEST_PAUSE_MS);
  return retryAfterMs2 + ceiling * (0.5 + random() / 2);
}

// src/kube/resource.ts
var namespaced = (apiVersion, kind, plural) => ({
  apiVersion,
  kind,
  plural,
  namespaced: true
});
var NAMESPACES = {
  apiVersion: "v1",
  kind: "Namespace",
  plural: "namespaces",
  namespaced: false
};
var DEFINITIONS = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  plural: "customresourcedefinitions",
  namespaced: false
};
var SECRETS = namespaced("v1", "Secret", "secrets");
var CONFIG_MAPS = namespaced("v1", "ConfigMap", "configmaps");
var PODS = namespaced("v1", "Pod", "pods");
var EVENTS = namespaced("v1", "Event", "events");
var CLAIMS = namespaced("v1", "PersistentVolumeClaim", "persistentvolumeclaims");
var LEASES = namespaced("coordination.k8s.io/v1", "Lease", "leases");
function collectionPath({ apiVersion, plural, namespaced: namespaced2 }, namespace) {
  const root = groupOf(apiVersion) === "" ? "/api" : "/apis";
  const scope = namespaced2 && namespace !== null ? `/namespaces/${pathSegment(namespace)}` : "";
  return `${root}/${apiVersion}${scope}/${plural}`;
}
function objectPath({ resource, namespace, name }) {
  return `${collectionPath(resource, namespace)}/${pathSegment(name)}`;
}
function pathSegment(name) {
  if (!/^\.{0,2}$|\//.test(name)) return encodeURIComponent(name);
  throw new Failure({
    message: `${JSON.stringify(name)} cannot be the name of an object or a namespace.`,
    advice: 'Use a name with no "/" that is not empty, "." or "..".'
  });
}
function qualifiedPlural({ apiVersion, plural }) {
  const group = groupOf(apiVersion);
  return group === "" ? plural : `${plural}.${group}`;
}
function refAt({ resource: { apiVersion, kind }, namespace, name }) {
  return { apiVersion, kind, namespace, name };
}

// src/engine/release/packing.ts
import { promisify } from "node:util";
import { constants, gunzip, gzip } from "node:zlib";
var MOST_BYTES_IN_A_SECRET = 750 * 1024;
var Damage = class extends Error {
};
function pack(json) {
  return promisify(gzip)(json, { level: constants.Z_BEST_SPEED, chunkSize: MOST_BYTES_IN_A_SECRET });
}
async function unpack(packed) {
  try {
    return (await promisify(gunzip)(packed, { chunkSize: MOST_BYTES_IN_A_SECRET })).toString();
  } catch {
    throw new Damage("its content does not decompress");
  }
}
function parseStored(json) {
  try {
    return parseJson(json);
  } catch {
    throw new Damage("its content is not JSON");
  }
}
function bytesAt(secret, key) {
  return Buffer.from(textAt(secret, "data", key) ?? "", "base64");
}

// src/engine/release/revisions.ts
var REVISIONS_KEPT = 10;
var RETIRED_CHUNKS_REMEMBERED = 10;
function withRevision(record, revision) {
  const all = [...record.revisions, { ...revision, revision: (record.revisions.at(-1)?.revision ?? 0) + 1 }];
  const pinned = [all.findLast(isGood), all.findLast(isRestorable), unfinishedRestore(record)];
  const kept = all.filter((each, index) => index >= all.length - REVISIONS_KEPT || pinned.includes(each));
  return withOnlyRevisions(record, kept);
}
function withOnlyRevisions(record, revisions) {
  const wanted = chunksOf(revisions);
  const candidates = [
    ...retiredChunks(record).slice(-RETIRED_CHUNKS_REMEMBERED),
    ...chunksOf(record.revisions)
  ];
  const retired = [...new Set(candidates)].filter((chunk) => !wanted.includes(chunk));
  return { ...record, revisions, retired };
}
function withRetired(record, chunks) {
  return { ...record, retired: [...retiredChunks(record), ...chunks] };
}
function chunksOf(revisions) {
  return revisions.flatMap(({ chunks }) => chunks);
}
function retiredChunks({ retired = [] }) {
  return retired;
}
function currentRevision({ revisions }) {
  return revisions.findLast(({ result }) => result !== "failed");
}
function lastGoodRevision({ revisions }) {
  return revisions.findLast(isGood);
}
function chooseRevision(record, requested) {
  const unfinished = unfinishedRestore(record);
  if (requested === null && unfinished !== void 0) return unfinished;
  const restorable = record.revisions.filter(isRestorable);
  const running = record.intent === null ? currentRevision(record)?.contentDigest : void 0;
  const chosen = restorable.findLast(
    (each) => requested === null ? isGood(each) && each.contentDigest !== running : each.revision === requested
  );
  if (chosen !== void 0) return chosen;
  const choices = restorable.map(({ revision, result }) => `${revision} (${result})`).join(", ");
  throw new Failure({
    message: whyNot(record, requested),
    advice: choices === "" ? "No revision can be restored. Check `release` and `namespace`, or deploy from the manifests." : `Set \`revision\` to one that can be restored: ${choices}.`
  });
}
function unfinishedRestore({ intent, revisions }) {
  return revisions.find(({ revision }) => revision === intent?.restores);
}
function whyNot(record, requested) {
  if (record.revisions.length === 0) return "The release has no revisions.";
  if (requested === null) {
    return lastGoodRevision(record) === void 0 ? "The release has no good revision." : "No good revision differs from what runs now.";
  }
  if (record.revisions.some(({ revision }) => revision === requested)) {
    return `Revision ${requested} failed, so its manifests were not kept.`;
  }
  return requested >= 1 && record.revisions.some(({ revision }) => revision > requested) ? `Revision ${requested} is no longer kept.` : `The release has no revision ${requested}.`;
}
function isGood({ result }) {
  return result === "good";
}
function isRestorable({ chunks }) {
  return chunks.length > 0;
}

// src/engine/release/key.ts
import { createHmac } from "node:crypto";
var DIGEST_LENGTH = 16;
function keyedDigest(key, value) {
  return keyedHash(key).update(canonicalJson(value)).digest("base64url").slice(0, DIGEST_LENGTH);
}
function keyedHash(key) {
  return createHmac("sha256", Buffer.from(key, "base64"));
}

// src/engine/release/own-objects.ts
var SECRET_TYPE_PREFIX = "landfall.deploy/";
var SECRET_TYPE = {
  head: `${SECRET_TYPE_PREFIX}record`,
  overflow: `${SECRET_TYPE_PREFIX}overflow`,
  revision: `${SECRET_TYPE_PREFIX}revision`
};
var RECORD_LABEL = "landfall.deploy/record-of";
function ownObject({ resource, name }, { namespace, release }) {
  return {
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    metadata: { name, namespace, labels: { [RECORD_LABEL]: release } }
  };
}
async function unlessStale(write) {
  try {
    return await write;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isStale || error.isAbsent && error.subject.kind !== "namespaces") return null;
    throw error;
  }
}
async function deleteExactly(client, address, { uid = "", resourceVersion }) {
  for (let retry = 1; ; retry++) {
    const deletion = client.delete(address, { uid, resourceVersion, propagation: "Background" });
    if (await unlessStale(deletion) !== null) return true;
    const live = (await client.get(address))?.metadata;
    if (live?.uid !== uid) return true;
    if (resourceVersion !== void 0 && live.resourceVersion !== resourceVersion) return false;
    await pause(backoffMs(retry), client.scope.signal);
  }
}

// src/engine/release/shelf.ts
var HASH_LENGTH = 32;
var CHUNK_NAME = new RegExp(`^(.+)\\.[0-9a-f]{${HASH_LENGTH}}$`);
var Shelf = class {
  #client;
  #name;
  #type;
  constructor(client, name, holding3) {
    this.#client = client;
    this.#name = name;
    this.#type = SECRET_TYPE[holding3];
  }
  /** Resolves to the chunks' names, in order. */
  write(key, bytes) {
    const pieces = Array.from(
      { length: Math.ceil(bytes.length / MOST_BYTES_IN_A_SECRET) },
      (_, index) => bytes.subarray(index * MOST_BYTES_IN_A_SECRET, (index + 1) * MOST_BYTES_IN_A_SECRET)
    );
    return Promise.all(pieces.map((piece) => this.#put(this.#nameOf(key, piece), piece)));
  }
  /** Rejects with `Damage` where a chunk is missing, or does not hold what its name says. */
  async read(key, chunks) {
    const pieces = chunks.map(async (chunk) => {
      const secret = await this.#client.get(this.#addressOf(chunk));
      if (secret === null) throw new Damage(`its Secret ${chunk} is missing`);
      const piece = bytesAt(secret, "chunk");
      if (this.#nameOf(key, piece) !== chunk) throw new Damage(`its Secret ${chunk} was altered`);
      return piece;
    });
    return Buffer.concat(await Promise.all(pieces));
  }
  /** Deletes every chunk but the `wanted`. An identity that may not list Secrets finds only the `known`. */
  async sweep(wanted, known) {
    const isGarbage = (chunk) => CHUNK_NAME.exec(chunk)?.[1] === recordName(this.#name) && !wanted.includes(chunk);
    const found = await this.#list() ?? await this.#find(known.filter(isGarbage));
    await Promise.all(
      found.filter(({ metadata }) => isGarbage(metadata.name)).map(({ metadata: { name, uid } }) => deleteExactly(this.#client, this.#addressOf(name), { uid }))
    );
  }
  async #put(chunk, piece) {
    const address = this.#addressOf(chunk);
    const secret = {
      ...ownObject(address, this.#name),
      type: this.#type,
      immutable: true,
      data: { chunk: piece.toString("base64") }
    };
    for (let retry = 1; ; retry++) {
      const creation = this.#client.create(address, secret, { manager: fieldManager(this.#name) });
      const live = await unlessStale(creation) ?? await this.#client.get(address);
      if (live !== null) {
        if (bytesAt(live, "chunk").equals(piece) && !live.metadata.deletionTimestamp) return chunk;
        await deleteExactly(this.#client, address, { uid: live.metadata.uid });
      }
      await pause(backoffMs(retry), this.#client.scope.signal);
    }
  }
  /** Null where listing is forbidden. */
  async #list() {
    try {
      const { items } = await this.#client.list(SECRETS, {
        namespace: this.#name.namespace,
        labelSelector: `${RECORD_LABEL}=${this.#name.release}`,
        fieldSelector: `type=${this.#type}`,
        metadataOnly: true
      });
      return items;
    } catch (error) {
      if (error instanceof ApiError && error.isForbidden) return null;
      throw error;
    }
  }
  async #find(chunks) {
    const secrets = await Promise.all(chunks.map((chunk) => this.#client.get(this.#addressOf(chunk))));
    return secrets.filter((secret) => secret?.type === this.#type);
  }
  /** A release's name has no dot, so this is never the name of another release's head or chunk. */
  #nameOf(key, piece) {
    const hash = keyedHash(key).update(this.#type).update(piece).digest("hex");
    return `${recordName(this.#name)}.${hash.slice(0, HASH_LENGTH)}`;
  }
  #addressOf(chunk) {
    return { resource: SECRETS, namespace: this.#name.namespace, name: chunk };
  }
};

// src/engine/release/chunks.ts
async function writeChunks(client, name, key, manifests) {
  const json = stringifyJson(manifests.map(({ object, place }) => ({ object, place })));
  return new Shelf(client, name, "revision").write(key, await pack(json));
}
async function readChunks(client, name, key, { revision, chunks }) {
  try {
    if (chunks.length === 0) throw new Damage("its manifests were not kept");
    const packed = await new Shelf(client, name, "revision").read(key, chunks);
    return parseStored(await unpack(packed));
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    throw new Failure({
      message: `Revision ${revision} of release ${name.namespace}/${name.release} cannot be read: ${error.message}.`,
      advice: "Deploy a change to store a new revision, or roll back to another with `revision`."
    });
  }
}
function collectGarbage(client, name, record) {
  return new Shelf(client, name, "revision").sweep(chunksOf(record.revisions), retiredChunks(record));
}

// src/engine/release/head.ts
import { randomUUID } from "node:crypto";

// src/engine/release/record-shape.ts
var text = (value) => typeof value === "string";
var flag = (value) => typeof value === "boolean";
var integer = (value) => Number.isInteger(value);
function orNull(check) {
  return (value) => value === null || check(value);
}
function optional(check) {
  return (value) => value === void 0 || check(value);
}
function listOf(check) {
  return (value) => Array.isArray(value) && value.every(check);
}
function mapOf(check) {
  return (value) => isJsonObject(value) && Object.values(value).every(check);
}
function having(fields) {
  const checks = Object.entries(fields);
  return (value) => isJsonObject(value) && checks.every(([field, check]) => check(value[field]));
}
var REF = { apiVersion: text, kind: text, namespace: orNull(text), name: text };
var ENTRY = {
  ...REF,
  uid: orNull(text),
  resourceVersion: orNull(text),
  digest: orNull(text),
  manifestDigest: orNull(text)
};
var INTENT = {
  since: text,
  restarts: mapOf(
    having({
      workload: having(REF),
      stamp: text,
      reasons: listOf(text),
      sources: mapOf(orNull(text))
    })
  ),
  install: flag,
  hooks: orNull(having({ for: text, done: listOf(text) })),
  restores: optional(integer)
};
var OBSERVED = {
  digest: text,
  sourceDigest: text,
  postRenderersDigest: orNull(text),
  contentDigest: text,
  commit: orNull(text)
};
var REVISION = {
  ...OBSERVED,
  revision: integer,
  time: text,
  pullRequest: orNull(integer),
  result: (value) => value === "good" || value === "unverified" || value === "failed",
  restores: orNull(integer),
  chunks: listOf(text)
};
var RECORD = {
  key: text,
  commit: orNull(text),
  entries: listOf(having(ENTRY)),
  watched: mapOf(mapOf(text)),
  intent: orNull(having(INTENT)),
  observed: orNull(having(OBSERVED)),
  revisions: listOf(having(REVISION)),
  retired: optional(listOf(text))
};
function asRecord(value) {
  return checked(value, RECORD);
}
function asOverflow(value) {
  return checked(value, { key: text, chunks: listOf(text) });
}
function checked(value, fields) {
  if (!isJsonObject(value)) throw new Damage("its content is not a map");
  for (const [field, check] of Object.entries(fields)) {
    if (!check(value[field])) throw new Damage(`its field "${field}" is missing or malformed`);
  }
  return value;
}

// src/engine/release/head.ts
var FORMAT = 1;
function headAddress(name) {
  return { resource: SECRETS, namespace: name.namespace, name: recordName(name) };
}
async function encodeHead(client, name, key, json) {
  const packed = await pack(json);
  const fits = packed.length <= MOST_BYTES_IN_A_SECRET;
  const overflow = fits ? [] : await new Shelf(client, name, "overflow").write(key, packed);
  const fields = {
    format: String(FORMAT),
    release: ownerOf(name),
    save: randomUUID(),
    ...fits ? { record: packed } : { overflow: JSON.stringify({ key, chunks: overflow }) }
  };
  const encoded = Object.entries(fields).map(([field, value]) => [
    field,
    Buffer.from(value).toString("base64")
  ]);
  return { data: Object.fromEntries(encoded), overflow };
}
async function decodeHead(client, name, head) {
  checkEnvelope(name, head);
  const index = bytesAt(head, "overflow").toString();
  const overflow = index === "" ? null : asOverflow(parseStored(index));
  const packed = overflow === null ? bytesAt(head, "record") : await new Shelf(client, name, "overflow").read(overflow.key, overflow.chunks);
  const json = await unpack(packed);
  return { record: asRecord(parseStored(json)), json, overflow: overflow?.chunks ?? [] };
}
function damagedRecord(name, { message }) {
  return refusal(
    name,
    `The release's record is damaged: ${message}.`,
    `Restore it from a backup, or ${startAfresh(name)}`
  );
}
function checkEnvelope(name, head) {
  if (head.type !== SECRET_TYPE.head) {
    throw refusal(
      name,
      `The release's record needs this name, but the Secret is not Landfall's: its type is ${textAt(head, "type") ?? "unset"}.`,
      "Choose another `release`, or move that Secret to another name."
    );
  }
  const format = bytesAt(head, "format").toString();
  if (!/^[1-9]\d{0,5}$/.test(format)) throw new Damage("it has no format number");
  if (Number(format) > FORMAT) {
    throw refusal(
      name,
      `The release's record has format ${format}, and this version of Landfall reads up to format ${FORMAT}.`,
      "Upgrade Landfall to the version that last deployed this release, or a later one."
    );
  }
  const owner = bytesAt(head, "release").toString();
  if (!/^[a-z0-9-]+\/[a-z0-9-]+$/.test(owner)) throw new Damage("it does not name its release");
  if (owner !== ownerOf(name)) {
    throw refusal(
      name,
      `This is a copy of the record of release ${owner}, and lists that release's objects.`,
      `To deploy here, ${startAfresh(name)}`
    );
  }
}
function startAfresh(name) {
  return `run \`kubectl delete secret ${recordName(name)} --namespace ${name.namespace}\` and deploy again. The objects keep running, but the revisions are lost, and what has already left the manifests is not pruned.`;
}
function refusal(name, message, advice) {
  return new Failure({ object: refAt(headAddress(name)), message, advice });
}
function ownerOf({ namespace, release }) {
  return `${namespace}/${release}`;
}

// src/engine/release/record.ts
import { randomBytes } from "node:crypto";
function newRecord() {
  return {
    key: randomBytes(32).toString("base64"),
    commit: null,
    entries: [],
    watched: {},
    intent: null,
    observed: null,
    revisions: []
  };
}

// src/engine/release/store.ts
function isRecordSecret(object) {
  return isSecret(object) && (textAt(object, "type") ?? "").startsWith(SECRET_TYPE_PREFIX);
}
var RecordStore = class _RecordStore {
  #name;
  #inTurn = pLimit(1);
  #head;
  #content;
  /** The `data` of saves that were cut short, any of which may have landed. */
  #inDoubt = [];
  constructor(name, head, content) {
    this.#name = name;
    this.#head = head;
    this.#content = content;
  }
  /** Needs no lock. Where there is no record, or no namespace, the store holds a new one. */
  static async open(client, name) {
    let head = await client.get(headAddress(name));
    while (head !== null) {
      try {
        return new _RecordStore(name, head, await decodeHead(client, name, head));
      } catch (error) {
        if (!(error instanceof Damage)) throw error;
        const { resourceVersion } = head.metadata;
        head = await client.get(headAddress(name));
        if (head?.metadata.resourceVersion === resourceVersion) throw damagedRecord(name, error);
      }
    }
    return new _RecordStore(name, null, unsaved());
  }
  get exists() {
    return this.#head !== null;
  }
  /** As last read or saved. */
  get record() {
    return this.#content.record;
  }
  /** Saves land in the order of the calls. One that fails does not stop the next. */
  save(client, record) {
    return this.#inTurn(() => this.#save(client, record));
  }
  /** Empties the record first and deletes its head last, so a run that dies leaves one that the next can open. */
  remove(client) {
    return this.#inTurn(async () => {
      const { key, commit } = this.record;
      const emptied = {
        ...withOnlyRevisions(this.record, []),
        ...newRecord(),
        key,
        commit
      };
      await this.#catchUp(client);
      if (this.#head !== null) await this.#save(client, emptied);
      await Promise.all([
        collectGarbage(client, this.#name, emptied),
        new Shelf(client, this.#name, "overflow").sweep([], [])
      ]);
      while (this.#head !== null && !await deleteExactly(client, headAddress(this.#name), this.#head.metadata)) {
        await this.#catchUp(client);
      }
      this.#head = null;
      this.#content = unsaved();
    });
  }
  async #save(client, record) {
    const json = canonicalJson(record);
    const before = this.#content;
    if (this.#head !== null && this.#inDoubt.length === 0 && json === before.json) return;
    const { data, overflow } = await encodeHead(client, this.#name, record.key, json);
    this.#inDoubt.push(data);
    await this.#switchHead(client, data);
    this.#inDoubt = [];
    this.#content = { record, json, overflow };
    if (overflow.length > 0 || before.overflow.length > 0)
      await this.#collectOverflow(client, before.overflow);
  }
  async #switchHead(client, data) {
    for (let retry = 1; ; retry++) {
      const written = await unlessStale(this.#writeHead(client, data));
      if (written !== null) {
        this.#head = written;
        return;
      }
      await this.#catchUp(client);
      if (jsonEqual(this.#head?.data, data)) return;
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
  /** A patch, so that the record needs no verb that server-side apply does not. */
  #writeHead(client, data) {
    const address = headAddress(this.#name);
    const options = { manager: fieldManager(this.#name) };
    if (this.#head === null) {
      return client.create(
        address,
        { ...ownObject(address, this.#name), type: SECRET_TYPE.head, data },
        options
      );
    }
    const { uid, resourceVersion } = this.#head.metadata;
    const cleared = Object.fromEntries(Object.keys(this.#head.data ?? {}).map((field) => [field, null]));
    return client.patch(
      address,
      { metadata: { uid, resourceVersion }, data: { ...cleared, ...data } },
      options
    );
  }
  /** Accepts a head that holds one of this store's own saves, or whose metadata alone was touched. */
  async #catchUp(client) {
    const live = await client.get(headAddress(this.#name));
    if (![this.#head?.data, ...this.#inDoubt].some((known) => jsonEqual(known, live?.data))) {
      throw new Failure({
        object: refAt(headAddress(this.#name)),
        message: `Someone else ${live === null ? "deleted" : "wrote"} the release's record during this run.`,
        advice: "Run again, to plan from what is there now."
      });
    }
    this.#head = live;
  }
  async #collectOverflow(client, former) {
    try {
      await new Shelf(client, this.#name, "overflow").sweep(this.#content.overflow, former);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }
};
function unsaved() {
  return { record: newRecord(), json: "", overflow: [] };
}

// src/kube/requester.ts
var BEFORE_FIRST_ANSWER = { retries: 7, milliseconds: 2e4 };
var WARNING = /299 \S+ "((?:[^"\\]|\\.)*)"/g;
async function request(connection, scope, sent) {
  let lastError;
  const startedAt = Date.now();
  try {
    for (let retry = 1; ; retry++) {
      const answer = await sendOnce(connection, scope, sent);
      if (typeof answer === "string") return answer;
      if (answer instanceof ApiError && (!answer.isTransient || scope.giveUpOn?.(answer))) throw answer;
      const triedLongEnough = retry > BEFORE_FIRST_ANSWER.retries || Date.now() - startedAt > BEFORE_FIRST_ANSWER.milliseconds;
      if (answer instanceof ConnectionLost && answer.neverAnswered && triedLongEnough) {
        throw new Failure({
          message: `Cannot reach the API server at ${connection.server}: ${answer.message}`,
          advice: "Check the address, and that this machine has a route to it."
        });
      }
      lastError = answer;
      scope.onRetry?.();
      await pause(backoffMs(retry, answer instanceof ApiError ? answer.retryAfterMs : 0), scope.signal);
    }
  } catch (error) {
    if (lastError === void 0 || error !== scope.signal.reason) throw error;
    const last = lastError instanceof ApiError ? lastError.serverMessage : lastError.message;
    throw new Failure(
      problemsOf(error).map((problem) => ({
        ...problem,
        message: `${problem.message} The last try got: ${last}`
      }))
    );
  }
}
function parseAnswer(body, server) {
  try {
    return parseJson(body);
  } catch {
    throw notKubernetes(server, "JSON");
  }
}
function notKubernetes(server, expected) {
  return new Failure({
    message: `${server} answered with something other than ${expected}.`,
    advice: "Check that it is a Kubernetes API server, and not a login page or another proxy."
  });
}
async function sendOnce(connection, scope, { attempt, writes, ...http }) {
  const send = async () => {
    scope.signal.throwIfAborted();
    if (writes) await scope.beforeWrite?.(scope.signal);
    return connection.send({ ...http, signal: scope.signal });
  };
  try {
    const response = await (scope.throttle?.run(send) ?? send());
    for (const warning of warningsIn(response)) scope.onWarning?.(warning);
    return response.status >= 200 && response.status < 300 ? response.body : new ApiError(response, attempt);
  } catch (error) {
    scope.signal.throwIfAborted();
    if (error instanceof ConnectionLost) return error;
    throw error;
  }
}
function warningsIn({ headers }) {
  return [headers.warning ?? []].flat().flatMap((header) => [...Buffer.from(header, "latin1").toString().matchAll(WARNING)]).map(([, quoted = ""]) => quoted.replace(/\\(.)/g, "$1"));
}

// src/kube/discovery.ts
var AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";
var PLAIN_INDEXES = ["APIVersions", "APIGroupList"];
var Discovery = class {
  /** Within a group, the preferred version comes first. */
  #versions;
  #byGroupKind = /* @__PURE__ */ new Map();
  constructor(versions) {
    this.#versions = new Map(versions.map((version) => [version.apiVersion, version]));
    for (const resource of versions.flatMap((version) => version.resources)) {
      this.#byGroupKind.set(groupKindOf(resource), [...this.versionsOf(resource), resource]);
    }
  }
  find(type) {
    return this.versionsOf(type).find(({ apiVersion }) => apiVersion === type.apiVersion);
  }
  /** The kind at every served version, the preferred one first. Only the group of `apiVersion` counts. */
  versionsOf(type) {
    return this.#byGroupKind.get(groupKindOf(type)) ?? [];
  }
  /** Every kind, once, at its preferred version. */
  kinds() {
    return [...this.#byGroupKind.values()].flatMap((versions) => versions.slice(0, 1));
  }
  /** The served `group/version`s of one group. */
  apiVersionsOf(group) {
    return [...this.#versions.keys()].filter((apiVersion) => groupOf(apiVersion) === group);
  }
  /** The groups whose kinds are unknown, because their backend does not answer. */
  staleGroups() {
    const stale = [...this.#versions.values()].filter((version) => version.stale);
    return [...new Set(stale.map(({ apiVersion }) => groupOf(apiVersion)))];
  }
};
async function discover(client) {
  const roots = await Promise.all(
    ["/api", "/apis"].map(async (root) => {
      const index = parseAnswer(await client.read(root, {}, AGGREGATED), client.connection.server);
      if (textAt(index, "kind") === "APIGroupDiscoveryList")
        return listAt(index, "items").flatMap(aggregatedGroup);
      if (!PLAIN_INDEXES.includes(textAt(index, "kind") ?? ""))
        throw notKubernetes(client.connection.server, "a list of APIs");
      return Promise.all(listedVersions(index).map((apiVersion) => readVersion(client, root, apiVersion)));
    })
  );
  return new Discovery(roots.flat());
}
function aggregatedGroup(group) {
  const name = textAt(group, "metadata", "name");
  return listAt(group, "versions").map((version) => {
    const apiVersion = [name, textAt(version, "version")].filter(Boolean).join("/");
    const resources = listAt(version, "resources").map((resource) => ({
      apiVersion,
      kind: textAt(resource, "responseKind", "kind") ?? "",
      plural: textAt(resource, "resource") ?? "",
      namespaced: textAt(resource, "scope") === "Namespaced",
      verbs: verbsOf(resource),
      scalable: listAt(resource, "subresources").some((sub) => textAt(sub, "subresource") === "scale")
    }));
    return {
      apiVersion,
      stale: textAt(version, "freshness") === "Stale",
      resources: resources.filter(({ kind }) => kind !== "")
    };
  });
}
function listedVersions(index) {
  const core = listAt(index, "versions");
  const grouped = listAt(index, "groups").flatMap((group) => [valueAt(group, "preferredVersion"), ...listAt(group, "versions")]).map((version) => textAt(version, "groupVersion"));
  return [.../* @__PURE__ */ new Set([...core, ...grouped])].filter((version) => typeof version === "string");
}
async function readVersion(client, root, apiVersion) {
  const backendIsDown = (error) => error instanceof ApiError && [404, 503].includes(error.status);
  let body;
  try {
    body = await client.with({ giveUpOn: backendIsDown }).read(`${root}/${apiVersion}`);
  } catch (error) {
    if (backendIsDown(error)) return { apiVersion, stale: true, resources: [] };
    throw error;
  }
  const listed = listAt(parseAnswer(body, client.connection.server), "resources");
  const names = listed.map((resource) => textAt(resource, "name"));
  const resources = listed.map((resource) => {
    const plural = textAt(resource, "name") ?? "";
    return {
      apiVersion,
      kind: textAt(resource, "kind") ?? "",
      plural,
      namespaced: valueAt(resource, "namespaced") === true,
      verbs: verbsOf(resource),
      scalable: names.includes(`${plural}/scale`)
    };
  });
  return { apiVersion, stale: false, resources: resources.filter(({ plural }) => !plural.includes("/")) };
}
function verbsOf(resource) {
  return listAt(resource, "verbs").filter((verb) => typeof verb === "string");
}

// src/engine/kinds.ts
var NAMESPACE = "Namespace";
var CRD = "CustomResourceDefinition.apiextensions.k8s.io";
var CLAIM = "PersistentVolumeClaim";
var DEPLOYMENT = "Deployment.apps";
var DAEMON_SET = "DaemonSet.apps";
var STATEFUL_SET = "StatefulSet.apps";
var ROLLOUT = "Rollout.argoproj.io";
var JOB = "Job.batch";
var WEBHOOK_CONFIGURATIONS = [
  "MutatingWebhookConfiguration.admissionregistration.k8s.io",
  "ValidatingWebhookConfiguration.admissionregistration.k8s.io"
];
var POD_TEMPLATE = ["spec", "template"];
var TEMPLATE_ANNOTATIONS = [...POD_TEMPLATE, "metadata", "annotations"];
function isKind(object, ...groupKinds) {
  return groupKinds.includes(groupKindOf(object));
}
function isRolling(object) {
  return isKind(object, DEPLOYMENT, DAEMON_SET, STATEFUL_SET, ROLLOUT);
}
function isConfiguration(object) {
  return isKind(object, "ConfigMap", "Secret");
}
function runsOnce(object) {
  if (isKind(object, JOB)) return true;
  return isKind(object, "Pod") && (textAt(object, "spec", "restartPolicy") ?? "Always") !== "Always";
}
function endOf(object) {
  const states = isKind(object, JOB) ? listAt(object, "status", "conditions").filter((condition) => textAt(condition, "status") === "True").map((condition) => textAt(condition, "type")) : [textAt(object, "status", "phase")];
  if (states.includes("Failed")) return "failed";
  return states.includes("Complete") || states.includes("Succeeded") ? "succeeded" : void 0;
}
function podSpecOf(object) {
  return isKind(object, "Pod") ? mapAt(object, "spec") : mapAt(object, ...POD_TEMPLATE, "spec");
}
function kindDefinedBy(crd) {
  return `${textAt(crd, "spec", "names", "kind") ?? ""}.${textAt(crd, "spec", "group") ?? ""}`;
}
function versionsServedBy(crd) {
  return listAt(crd, "spec", "versions").filter((version) => mapAt(version).served === true).map((version) => `${textAt(crd, "spec", "group") ?? ""}/${textAt(version, "name") ?? ""}`);
}
function resourceDefinedBy(crd, apiVersion) {
  const nameOf3 = (form) => textAt(crd, "spec", "names", form) ?? "";
  const namespaced2 = textAt(crd, "spec", "scope") === "Namespaced";
  return { apiVersion, kind: nameOf3("kind"), plural: nameOf3("plural"), namespaced: namespaced2 };
}
function namespaceRef(name) {
  return { apiVersion: "v1", kind: NAMESPACE, namespace: null, name };
}

// src/engine/plan/content.ts
var SERVER_ANNOTATIONS = [
  "deployment.kubernetes.io/revision",
  "deprecated.daemonset.template.generation"
];
function contentOf(object) {
  const { status, metadata, ...rest } = object;
  const { managedFields, resourceVersion, generation, uid, creationTimestamp, annotations, ...named } = metadata;
  const given = Object.entries(mapAt(annotations)).filter(([key]) => !SERVER_ANNOTATIONS.includes(key));
  const { apiVersion, kind, ...fields } = rest;
  return {
    apiVersion,
    kind,
    metadata: given.length === 0 ? named : { ...named, annotations: Object.fromEntries(given) },
    ...fields
  };
}
function sameContent(a, b) {
  return jsonEqual(contentOf(a), contentOf(b));
}
function changedPaths(before, after) {
  return differences(contentOf(before), contentOf(after), []);
}
function differences(before, after, path) {
  if (jsonEqual(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return before.flatMap((item, index) => differences(item, after[index], [...path, index]));
  }
  const [left, right] = [before ?? {}, after ?? {}];
  if (!isJsonObject(left) || !isJsonObject(right)) return [path];
  const keys = [.../* @__PURE__ */ new Set([...Object.keys(left), ...Object.keys(right)])];
  const deeper = keys.flatMap((key) => differences(valueAt(left, key), valueAt(right, key), [...path, key]));
  return deeper.length > 0 ? deeper : [path];
}
function startsWith(path, prefix) {
  return prefix.every((step, index) => path[index] === step);
}

// src/engine/plan/pointers.ts
function formatPointer(pointer) {
  return pointer.map((step) => `/${step.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}
function pathIn(root, pointer) {
  const path = [];
  let node = root;
  for (const step of pointer) {
    const next = Array.isArray(node) && /^\d+$/.test(step) ? Number(step) : step;
    path.push(next);
    node = valueAt(node, next);
  }
  return path;
}
function counterpartPath(from, path, to) {
  const found = [];
  let [source, target] = [from, to];
  for (const step of path) {
    source = valueAt(source, step);
    const name = typeof step === "number" ? textAt(source, "name") : void 0;
    const next = name !== void 0 && Array.isArray(target) ? target.findIndex((item) => textAt(item, "name") === name) : step;
    target = valueAt(target, next);
    if (typeof step === "number" && target === void 0) return void 0;
    found.push(next);
  }
  return found;
}
function withoutPointers(object, pointers) {
  return pointers.reduce((rest, pointer) => {
    const path = pathIn(rest, pointer);
    const isItem = !isJsonObject(valueAt(rest, ...path.slice(0, -1))) && valueAt(rest, ...path) !== void 0;
    return withValue(rest, path, isItem ? null : void 0);
  }, object);
}

// src/engine/account/mask.ts
var SECRET_FIELDS = ["data", "stringData"];
function maskedSides(before, after) {
  const [old, next] = [before && shownContent(before), after && shownContent(after)];
  return { before: old && masked(old, next, "before"), after: next && masked(next, old, "after") };
}
function shownContent(object) {
  return contentOf(withValue(object, ["metadata", "annotations", LAST_APPLIED], void 0));
}
function masked(side, other, label) {
  const walk = (value, path, inSecret) => {
    if (isHidden(value, path, inSecret)) {
      const counterpart = other && counterpartPath(side, path, other);
      const otherValue = counterpart ? valueAt(other, ...counterpart) : void 0;
      return otherValue === void 0 || jsonEqual(otherValue, value) ? MASK : `${MASK} (${label})`;
    }
    if (Array.isArray(value)) return value.map((item, index) => walk(item, [...path, index], inSecret));
    if (!isJsonObject(value)) return value;
    const isSecretItself = typeof value.apiVersion === "string" && typeof value.kind === "string" && isSecret(value);
    return Object.fromEntries(
      Object.entries(value).flatMap(
        ([key, item]) => item === void 0 ? [] : [[key, walk(item, [...path, key], inSecret || isSecretItself)]]
      )
    );
  };
  return walk(side, [], false);
}
function isHidden(value, path, inSecret) {
  const [parent, key] = [String(path.at(-2)), String(path.at(-1))];
  const isMetadata = parent === "annotations" || parent === "labels";
  if (isMetadata && revealsSecrets(key)) return true;
  if (!inSecret) return false;
  if (isMetadata) return typeof value === "string" && /"(data|stringData)"\s*:/.test(value);
  return SECRET_FIELDS.includes(parent) || SECRET_FIELDS.includes(key) && !isJsonObject(value);
}

// src/engine/account/object-report.ts
function objectReports(session, tally) {
  const removals = tally.removals.filter(({ shown: shown2 }) => shown2.fate !== "forget" || shown2.before !== null);
  return [...tally.steps, ...tally.nudges, ...removals].map((track) => objectReport(session, track));
}
function objectReport(session, track) {
  const { shown: decision, outcome, written } = track;
  const { ref, action, before, after, hazards, unverified } = decision;
  const changes = isChange(decision);
  const isEdit = changes && action !== "create" && before !== null && after !== null;
  const report = {
    ...ref,
    action,
    outcome,
    written,
    retries: session.retriesOf(ref),
    notes: [...hazards.map(({ message }) => message), ...decision.notes, ...track.notes],
    hazards,
    source: isStep(decision) ? decision.premises.wanted.manifest.place : null,
    changedPaths: isEdit ? changedPaths(before, after).filter((path) => path.at(-1) !== LAST_APPLIED).map(formatPath) : [],
    digest: changes ? reviewDigest(decision) : null,
    unverified
  };
  if (!changes || before === null && after === null) return report;
  const isNew = action === "create" && isStep(decision);
  return withLazyDiff(
    report,
    () => isNew ? maskedSides(null, decision.premises.wanted.object) : maskedSides(before, after)
  );
}
function isStep(decision) {
  return "premises" in decision;
}
function reviewDigest(decision) {
  if (!isStep(decision)) return digestOf([decision.action, decision.key]);
  const { manifest, ref } = decision.premises.wanted;
  const destroys = decision.action === "recreate" && !runsOnce(manifest.object);
  return digestOf([objectDigest(manifest.beforeImages ?? manifest.object), ref.namespace, destroys]);
}

// src/kube/watch/persist.ts
function isDisallowed(error) {
  return error instanceof ApiError && (error.isForbidden || error.status === 405);
}
function pauseAfter(error, failures, signal) {
  return pause(backoffMs(failures, error instanceof ApiError ? error.retryAfterMs : 0), signal);
}
async function persist(client, read, onTrouble) {
  const { signal } = client.scope;
  const impatient = client.with({ giveUpOn: () => true });
  for (let failures = 1; ; failures++) {
    try {
      return await read(impatient);
    } catch (error) {
      signal.throwIfAborted();
      onTrouble(error);
      if (!canPass(error)) throw error;
      await pauseAfter(error, failures, signal);
    }
  }
}
function canPass(error) {
  return error instanceof ApiError && (error.isTransient || [404, 410].includes(error.status));
}

// src/kube/client.ts
import { setMaxListeners } from "node:events";
var JSON_TYPE = "application/json";
var METADATA_LIST = `${JSON_TYPE};as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,${JSON_TYPE}`;
var PAGE_SIZE = "2000";
var KubeClient = class _KubeClient {
  connection;
  scope;
  #onObject;
  /** `onObject` sees every whole object that the server returns, which is how live Secrets get redacted. */
  constructor(connection, scope, onObject) {
    this.connection = connection;
    this.scope = scope;
    this.#onObject = onObject;
    setMaxListeners(0, scope.signal);
  }
  /** The same connection under another signal, or with other listeners. */
  with(changes) {
    return new _KubeClient(this.connection, { ...this.scope, ...changes }, this.#onObject);
  }
  /** Null only where the API server says that the object does not exist. */
  async get(address) {
    try {
      return this.#object(await this.#send("GET", "get", address));
    } catch (error) {
      if (error instanceof ApiError && error.isAbsent) return null;
      throw error;
    }
  }
  async list(resource, selection) {
    const { namespace, labelSelector, fieldSelector, metadataOnly } = selection;
    const items = [];
    let page = null;
    do {
      const query = {
        labelSelector,
        fieldSelector,
        limit: PAGE_SIZE,
        continue: textAt(page, "metadata", "continue")
      };
      const body = await request(this.connection, this.scope, {
        method: "GET",
        path: withQuery(collectionPath(resource, namespace), query),
        headers: { accept: metadataOnly ? METADATA_LIST : JSON_TYPE },
        attempt: { verb: "list", resource: qualifiedPlural(resource), namespace },
        writes: false
      });
      page = parseAnswer(body, this.connection.server);
      if (!isList(page)) throw this.#unexpectedAnswer();
      for (const item of listAt(page, "items")) items.push(this.#listed(resource, item, metadataOnly));
    } while (textAt(page, "metadata", "continue"));
    return { items, resourceVersion: textAt(page, "metadata", "resourceVersion") ?? "" };
  }
  /** Server-side apply. A `uid` or `resourceVersion` in the body is a precondition. */
  async apply(address, body, options) {
    const query = {
      ...writeQuery(options),
      fieldValidation: "Strict",
      force: options.force ? "true" : void 0
    };
    return this.#object(
      await this.#send("PATCH", "patch", address, query, body, "application/apply-patch+yaml")
    );
  }
  async create(address, body, options) {
    const query = { ...writeQuery(options), fieldValidation: "Strict" };
    return this.#object(await this.#send("POST", "create", address, query, body));
  }
  /** A list of operations is a JSON patch, and a map is a merge patch. */
  async patch(address, patch, options) {
    const type = Array.isArray(patch) ? "application/json-patch+json" : "application/merge-patch+json";
    return this.#object(await this.#send("PATCH", "patch", address, writeQuery(options), patch, type));
  }
  /** Resolves once the server has accepted it, or if the object is absent. Finalizers may hold it longer. */
  async delete(address, { uid, resourceVersion, propagation, dryRun: dryRun2 }) {
    const body = {
      apiVersion: "v1",
      kind: "DeleteOptions",
      preconditions: { uid, resourceVersion },
      propagationPolicy: propagation,
      dryRun: dryRun2 ? ["All"] : void 0
    };
    try {
      await this.#send("DELETE", "delete", address, { dryRun: dryRun2 ? "All" : void 0 }, body);
    } catch (error) {
      if (!(error instanceof ApiError && error.isAbsent)) throw error;
    }
  }
  /** The body of any other path, such as discovery or a pod's log. */
  read(path, query = {}, accept = `${JSON_TYPE},*/*`) {
    return request(this.connection, this.scope, {
      method: "GET",
      path: withQuery(path, query),
      headers: { accept },
      attempt: { verb: "get", resource: path, namespace: null },
      writes: false
    });
  }
  #send(method, verb, address, query = {}, body, contentType = JSON_TYPE) {
    const { resource, namespace } = address;
    return request(this.connection, this.scope, {
      method,
      path: withQuery(method === "POST" ? collectionPath(resource, namespace) : objectPath(address), query),
      headers: body === void 0 ? { accept: JSON_TYPE } : { accept: JSON_TYPE, "content-type": contentType },
      body: body === void 0 ? void 0 : yamlSafe(stringifyJson(body)),
      attempt: { verb, resource: qualifiedPlural(resource), namespace },
      writes: method !== "GET" && query.dryRun === void 0
    });
  }
  #object(body) {
    const answer = parseAnswer(body, this.connection.server);
    if (textAt(answer, "metadata", "name") === void 0) throw this.#unexpectedAnswer();
    const object = answer;
    this.#onObject(object);
    return object;
  }
  /** Items of built-in kinds come without `apiVersion` and `kind`, and metadata items with the wrong ones. */
  #listed({ apiVersion, kind }, item, metadataOnly = false) {
    if (!isJsonObject(item) || textAt(item, "metadata", "name") === void 0) throw this.#unexpectedAnswer();
    if (metadataOnly) {
      const metadata = withValue(mapAt(item, "metadata"), ["annotations", LAST_APPLIED], void 0);
      return { apiVersion, kind, metadata };
    }
    const object = { ...item, apiVersion, kind };
    this.#onObject(object);
    return object;
  }
  #unexpectedAnswer() {
    return notKubernetes(this.connection.server, "a Kubernetes object");
  }
};
function withQuery(path, query) {
  const given = Object.entries(query).filter((entry) => entry[1] !== void 0);
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given).toString()}`;
}
function isList(page) {
  const kind = textAt(page, "kind");
  return kind !== void 0 && (kind.endsWith("List") || Array.isArray(valueAt(page, "items")));
}
function writeQuery({ manager, dryRun: dryRun2 }) {
  return { fieldManager: manager, dryRun: dryRun2 ? "All" : void 0 };
}
function yamlSafe(json) {
  return json.replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
  );
}

// src/kube/watch/watch-stream.ts
var WatchWentSilent = class extends Failure {
  constructor() {
    super({ message: "The watch went silent." });
  }
};
async function* watchEvents({ connection, scope }, resource, { namespace, labelSelector, fieldSelector }, { from, silenceMs }) {
  scope.signal.throwIfAborted();
  const attempt = { verb: "watch", resource: qualifiedPlural(resource), namespace };
  const request2 = new AbortController();
  const silence = setTimeout(() => request2.abort(new WatchWentSilent()), silenceMs);
  const stop = () => request2.abort(scope.signal.reason);
  scope.signal.addEventListener("abort", stop);
  try {
    const { status, headers, body } = await connection.stream({
      method: "GET",
      path: withQuery(collectionPath(resource, namespace), {
        watch: "true",
        labelSelector,
        fieldSelector,
        resourceVersion: from,
        allowWatchBookmarks: "true",
        timeoutSeconds: String(Math.ceil(silenceMs * 2 / 3e3))
      }),
      headers: { accept: "application/json" },
      signal: request2.signal
    });
    if (status !== 200) {
      let refusal2 = "";
      for await (const line of body) refusal2 += `${line}
`;
      throw new ApiError({ status, headers, body: refusal2 }, attempt);
    }
    for await (const line of body) {
      silence.refresh();
      if (line.trim() === "") continue;
      const event = parseAnswer(line, connection.server);
      const object = mapAt(event, "object");
      if (textAt(event, "type") === "ERROR" || object.metadata === void 0) {
        const code = numberAt(object, "code") ?? 500;
        throw new ApiError({ status: code, headers: {}, body: stringifyJson(object) }, attempt);
      }
      yield { type: textAt(event, "type"), object };
    }
  } catch (error) {
    request2.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(silence);
    scope.signal.removeEventListener("abort", stop);
    request2.abort();
  }
}

// src/kube/watch/feed.ts
var FAILURES_BEFORE_LIST = 4;
var SILENCES_BEFORE_LIST = 2;
var SHORTEST_QUIET_STREAM_MS = 500;
var Feed = class {
  /** What last kept it from the server, until it gets through again. */
  trouble;
  #client;
  #resource;
  #selection;
  #cache;
  #version;
  #listing;
  #watch;
  #mayList = true;
  #mayWatch = true;
  constructor(client, resource, selection, cache) {
    this.#client = client;
    this.#resource = resource;
    this.#selection = selection;
    this.#cache = cache;
  }
  get #isWatching() {
    return this.#watch !== void 0 && this.#mayList && this.#mayWatch;
  }
  /** Brings the cache up to date, which costs nothing while the watch runs. False if listing is forbidden. */
  async read() {
    if (!this.#mayList) return false;
    return this.#isWatching && this.#version !== void 0 || this.#list();
  }
  /** Keeps the cache up to date until the signal aborts. Resolves only if watching is not possible. */
  watch(silenceMs) {
    return this.#watch ??= this.#keepWatching(silenceMs);
  }
  #list() {
    return this.#listing ??= this.#listOnce().finally(() => this.#listing = void 0);
  }
  async #listOnce() {
    try {
      const listing = await persist(
        this.#client,
        (client) => client.list(this.#resource, this.#selection),
        (error) => this.trouble = error
      );
      this.#cache.offerList(this.#selection.namespace, listing);
      this.#version = listing.resourceVersion;
    } catch (error) {
      if (!isDisallowed(error)) throw error;
      this.#mayList = false;
    }
    this.trouble = void 0;
    return this.#mayList;
  }
  async #keepWatching(silenceMs) {
    const { signal } = this.#client.scope;
    let failures = 0;
    while (this.#mayList) {
      const from = this.#version;
      if (from === void 0) {
        if (await this.#list().catch(() => false)) continue;
        signal.throwIfAborted();
        break;
      }
      const started = performance.now();
      let error;
      try {
        await this.#pour(from, silenceMs);
      } catch (caught) {
        signal.throwIfAborted();
        error = caught;
      }
      if (isDisallowed(error)) break;
      this.trouble = error;
      const lasted = error === void 0 && performance.now() - started >= SHORTEST_QUIET_STREAM_MS;
      if (lasted || this.#version !== from) failures = 0;
      if (lasted) continue;
      failures++;
      const tolerated = error instanceof WatchWentSilent ? SILENCES_BEFORE_LIST : FAILURES_BEFORE_LIST;
      const expired = error instanceof ApiError && error.status === 410;
      if (expired || failures >= tolerated) this.#version = void 0;
      await pauseAfter(error, failures, signal);
    }
    this.#mayWatch = false;
  }
  async #pour(from, silenceMs) {
    const events = watchEvents(this.#client, this.#resource, this.#selection, { from, silenceMs });
    for await (const { type, object } of events) {
      this.trouble = void 0;
      this.#version = object.metadata.resourceVersion;
      if (type !== "BOOKMARK") this.#cache.offer(object, type === "DELETED");
    }
  }
};

// src/kube/watch/resource-version.ts
var DECIMAL = /^[1-9]\d*$/;
function compareVersions(a = "", b = "") {
  if (a === b && a !== "") return 0;
  if (!DECIMAL.test(a) || !DECIMAL.test(b)) return NaN;
  return a.length - b.length || (a < b ? -1 : 1);
}

// src/kube/watch/object-cache.ts
var ObjectCache = class {
  #sightings = /* @__PURE__ */ new Map();
  /** By namespace, with null for all. Whatever is no newer than a list, and was not in it, is gone. */
  #listedAt = /* @__PURE__ */ new Map();
  #listeners = /* @__PURE__ */ new Set();
  at({ namespace, name }) {
    return this.#sightings.get(namespace)?.get(name);
  }
  /** Returns the function that ends the subscription. */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
  /** A watch event, or the answer to a real write. */
  offer(object, gone = false) {
    const slot = slotOf(object);
    const known = this.at(slot);
    const version = object.metadata.resourceVersion;
    if (known !== void 0) {
      const order = compareVersions(version, known.object.metadata.resourceVersion);
      if (Number.isNaN(order)) this.#store({ ...known, inDoubt: true });
      if (!(order > 0 || order === 0 && gone && !known.gone)) return;
    }
    const missedByList = [slot.namespace, null].some(
      (scope) => compareVersions(version, this.#listedAt.get(scope)) <= 0
    );
    this.#store({ object, gone: gone || missedByList, inDoubt: false });
  }
  /** A complete list of one namespace, or of all. */
  offerList(namespace, { items, resourceVersion }) {
    for (const item of items) this.offer(item);
    const listed = new Set(items.map(({ metadata }) => metadata.uid));
    const covered = namespace === null ? [...this.#sightings.values()] : [this.#sightings.get(namespace)];
    for (const known of covered.flatMap((names) => [...names?.values() ?? []])) {
      if (known.gone || listed.has(known.object.metadata.uid)) continue;
      const order = compareVersions(known.object.metadata.resourceVersion, resourceVersion);
      if (Number.isNaN(order)) this.#store({ ...known, inDoubt: true });
      else if (order <= 0) this.#store({ ...known, gone: true });
    }
    if (!(compareVersions(resourceVersion, this.#listedAt.get(namespace)) < 0)) {
      this.#listedAt.set(namespace, resourceVersion);
    }
  }
  /**
   * The answer to a read by name that left while `before` was known. An absence has no version, so the
   * answer is taken on trust only if nothing arrived in the meantime.
   */
  offerRead(slot, before, answer) {
    const undisturbed = before !== void 0 && this.at(slot) === before;
    if (undisturbed && (before.inDoubt || answer === null && !before.gone)) {
      this.#store({ object: answer ?? before.object, gone: answer === null, inDoubt: false });
    } else if (answer !== null) {
      this.offer(answer);
    }
  }
  #store(sighting) {
    const { namespace, name } = slotOf(sighting.object);
    const names = this.#sightings.get(namespace) ?? /* @__PURE__ */ new Map();
    this.#sightings.set(namespace, names.set(name, sighting));
    for (const listener of this.#listeners) listener(sighting);
  }
};
function slotOf({ metadata }) {
  return { namespace: metadata.namespace ?? null, name: metadata.name };
}

// src/kube/watch/mirror.ts
var MANY_NAMESPACES = 4;
var Mirror = class {
  cache;
  #client;
  #resource;
  #options;
  #namespaces = /* @__PURE__ */ new Set();
  #feeds = /* @__PURE__ */ new Map();
  #reads = /* @__PURE__ */ new Map();
  #readTrouble = /* @__PURE__ */ new Map();
  #polled = [];
  #reach = "undecided";
  constructor(client, resource, options) {
    this.cache = options.cache ?? new ObjectCache();
    this.#client = client;
    this.#resource = resource;
    this.#options = options;
  }
  /** Brings the cache up to date. Calls made together share a list. Rejects if every means is forbidden. */
  async read(interest) {
    await this.#gather(interest);
    if (this.#reach === "cluster") {
      if (await this.#feed(null).read()) return;
      this.#reach = "namespaces";
    }
    const { namespace, name } = interest;
    if (!await this.#feed(namespace).read() && name !== void 0)
      await this.readByName({ namespace, name });
  }
  /** Keeps the cache up to date. Where that takes polling, it is done only while `isWanted`. */
  follow(interest, isWanted) {
    const { silenceMs } = this.#options;
    const following = async () => {
      await this.#gather(interest);
      if (this.#reach === "cluster") await this.#feed(null).watch(silenceMs);
      this.#reach = "namespaces";
      await this.#feed(interest.namespace).watch(silenceMs);
      if (this.#polled.push({ interest, isWanted }) === 1) await this.#poll();
    };
    following().catch(() => void 0);
  }
  /** Also settles a sighting that is in doubt. */
  readByName(slot) {
    const key = keyOf2(slot);
    const reading = this.#reads.get(key) ?? this.#readUntilSure(slot).finally(() => this.#reads.delete(key));
    this.#reads.set(key, reading);
    return reading;
  }
  /** What is keeping the cache from being up to date, if anything. */
  troubleAt(slot) {
    const feed = this.#feeds.get(this.#reach === "cluster" ? null : slot.namespace);
    return this.#readTrouble.get(keyOf2(slot)) ?? feed?.trouble;
  }
  async #gather({ namespace }) {
    this.#namespaces.add(namespace);
    await Promise.resolve();
    const { manyNamespaces = MANY_NAMESPACES } = this.#options;
    if (this.#reach === "undecided" && this.#namespaces.size >= manyNamespaces) this.#reach = "cluster";
  }
  #feed(namespace) {
    const { labelSelector, fieldSelector } = this.#options;
    const feed = this.#feeds.get(namespace) ?? new Feed(this.#client, this.#resource, { namespace, labelSelector, fieldSelector }, this.cache);
    this.#feeds.set(namespace, feed);
    return feed;
  }
  async #readUntilSure(slot) {
    const noteTrouble = (error) => this.#readTrouble.set(keyOf2(slot), error);
    const { namespace, name } = slot;
    try {
      do {
        const before = this.cache.at(slot);
        const get = (client) => client.get({ resource: this.#resource, namespace, name });
        this.cache.offerRead(slot, before, await persist(this.#client, get, noteTrouble));
      } while (this.cache.at(slot)?.inDoubt);
      this.#readTrouble.delete(keyOf2(slot));
    } catch (error) {
      if (!this.#client.scope.signal.aborted) noteTrouble(error);
      throw error;
    }
  }
  async #poll() {
    for (; ; ) {
      const wanted = this.#polled.filter(({ isWanted }) => isWanted());
      await Promise.allSettled(wanted.map(({ interest }) => this.read(interest)));
      await pause(this.#options.pollMs, this.#client.scope.signal);
    }
  }
};
function keyOf2({ namespace, name }) {
  return `${namespace ?? ""}/${name}`;
}

// src/engine/health/judgement.ts
var HEALTHY = { state: "healthy" };
function passes(note) {
  return { state: "healthy", note };
}
function pending(status, condition) {
  return { state: "pending", status, detail: wordsOf(condition) };
}
function failed(what, condition, advice) {
  const words = wordsOf(condition);
  return { state: "failed", message: words ? `${what}: ${words}` : `${what}.`, advice, condition };
}
var UNOBSERVED = pending("waiting for its controller");
function conditionOf(object, type) {
  return listAt(object, "status", "conditions").find((condition) => textAt(condition, "type") === type);
}
function conditionIf(object, type, status) {
  const condition = conditionOf(object, type);
  return textAt(condition, "status") === status ? condition : void 0;
}
function observedBy(report) {
  const observed = valueAt(report, "observedGeneration");
  if (typeof observed === "string" && /^\d+$/.test(observed)) return Number(observed);
  return typeof observed === "number" ? observed : void 0;
}
function generationOf(object) {
  return numberAt(object, "metadata", "generation") ?? 0;
}
function isObserved(object) {
  return (observedBy(object.status) ?? -1) >= generationOf(object);
}
function countOf(object, field) {
  return numberAt(object, "status", field) ?? 0;
}
function wantedReplicas(object) {
  return numberAt(object, "spec", "replicas") ?? 1;
}
function shortfall(wanted, counts, condition) {
  const short = Object.entries(counts).find(([, count]) => count < wanted);
  return short && pending(`${short[1]}/${wanted} ${short[0]}`, condition);
}
function surplus(object) {
  const extra = countOf(object, "replicas") - wantedReplicas(object);
  return extra > 0 ? pending(`${extra} old ${extra === 1 ? "pod" : "pods"} left`) : void 0;
}
function wordsOf(condition) {
  const [reason, message] = [textAt(condition, "reason"), textAt(condition, "message")];
  return (reason && message ? `${message} (${reason})` : message ?? reason) || void 0;
}

// src/engine/health/rules/api-extension.ts
function judgeDefinition(definition) {
  const clash = conditionIf(definition, "NamesAccepted", "False");
  if (clash) {
    return failed("Its names were refused", clash, "Choose names that no other CRD of its group uses.");
  }
  if (conditionIf(definition, "Established", "True")) return HEALTHY;
  const refusal2 = conditionIf(definition, "Established", "False");
  return refusal2 && textAt(refusal2, "reason") !== "Installing" ? failed("It cannot be established", refusal2, "Correct the definition.") : pending("not established");
}
function judgeApiService(service) {
  if (conditionIf(service, "Available", "True")) {
    return valueAt(service, "spec", "service") ? { state: "healthy", weak: "undated" } : HEALTHY;
  }
  return {
    ...pending("not available", conditionOf(service, "Available")),
    advice: "Check that the Service in its spec has ready pods, and that the API server can reach them."
  };
}

// src/engine/health/rules/claim.ts
function judgeClaim(claim2) {
  const phase = textAt(claim2, "status", "phase");
  if (phase === "Bound") return HEALTHY;
  if (phase === "Lost") {
    return failed("It has lost its volume", void 0, "Restore the PersistentVolume that it was bound to.");
  }
  return {
    ...pending("not bound"),
    advice: "Check that its StorageClass exists and can provide such a volume."
  };
}
function classOfUnusedClaim(object) {
  const unused = groupKindOf(object) === "PersistentVolumeClaim" && object.metadata.deletionTimestamp === void 0 && !textAt(object, "spec", "volumeName") && annotationOf(object, "volume.kubernetes.io/selected-node") === void 0;
  return unused && textAt(object, "spec", "storageClassName") || void 0;
}

// src/engine/health/rules/custom-resource.ts
var ADVICE = 'Look at its controller, or annotate it with landfall.deploy/wait: "false".';
function judgeCustomResource(object) {
  const ready = conditionOf(object, "Ready");
  const stalled = conditionIf(object, "Stalled", "True");
  const reconciling = conditionIf(object, "Reconciling", "True");
  const deciding = reconciling ?? stalled ?? ready;
  if ((observedBy(deciding) ?? Infinity) < generationOf(object)) return UNOBSERVED;
  const conditions = listAt(object, "status", "conditions");
  if (stalled && !(reconciling && conditions.indexOf(reconciling) < conditions.indexOf(stalled))) {
    return (observedBy(stalled) ?? Infinity) < generationOf(object) ? UNOBSERVED : failed("It has stalled", stalled, ADVICE);
  }
  if (reconciling) return { ...pending("reconciling", reconciling), advice: ADVICE };
  if (ready && !conditionIf(object, "Ready", "True"))
    return { ...pending("not ready", ready), advice: ADVICE };
  if ((observedBy(object.status) ?? observedBy(ready)) !== void 0) return HEALTHY;
  if (ready) return { state: "healthy", weak: "undated" };
  return conditions.length === 0 ? { state: "healthy", weak: "silent" } : HEALTHY;
}

// src/engine/health/rules/on-delete.ts
function updatesOnDelete(workload) {
  return textAt(workload, "spec", "updateStrategy", "type") === "OnDelete";
}
function waitsForDeletes(outdated) {
  const pods = outdated === 1 ? "1 pod keeps" : `${outdated} pods keep`;
  return passes(`OnDelete: ${pods} the old revision until deleted`);
}

// src/engine/health/rules/daemon-set.ts
function judgeDaemonSet(set) {
  if (!isObserved(set)) return UNOBSERVED;
  const wanted = countOf(set, "desiredNumberScheduled");
  const scheduled = countOf(set, "currentNumberScheduled");
  const updated = countOf(set, "updatedNumberScheduled");
  const serving = { ready: countOf(set, "numberReady"), available: countOf(set, "numberAvailable") };
  if (updatesOnDelete(set) && updated < scheduled) {
    return shortfall(wanted, { scheduled, ...serving }) ?? waitsForDeletes(scheduled - updated);
  }
  return shortfall(wanted, { scheduled, updated, ...serving }) ?? (wanted === 0 ? passes("no node matches it, so it runs no pods") : HEALTHY);
}

// src/engine/health/rules/deployment.ts
var NO_DEADLINE = 2 ** 31 - 1;
function judgeDeployment(deployment) {
  if (!isObserved(deployment)) return UNOBSERVED;
  if (valueAt(deployment, "spec", "paused") === true) {
    return passes("paused: changes do not roll out until it is resumed");
  }
  const progressing = conditionOf(deployment, "Progressing");
  const reason = textAt(progressing, "reason");
  if (reason === "ProgressDeadlineExceeded") {
    const advice = "Fix what holds its pods back, or raise spec.progressDeadlineSeconds if they are only slow.";
    return failed("It passed its progress deadline", progressing, advice);
  }
  const counts = {
    updated: countOf(deployment, "updatedReplicas"),
    ready: Math.max(countOf(deployment, "readyReplicas") - oldPods(deployment), 0),
    available: countOf(deployment, "availableReplicas")
  };
  const refusal2 = conditionIf(deployment, "ReplicaFailure", "True");
  const unfinished = shortfall(wantedReplicas(deployment), counts, refusal2) ?? surplus(deployment);
  if (unfinished) return unfinished;
  if (!conditionIf(deployment, "Available", "True")) {
    return pending("not available", conditionOf(deployment, "Available"));
  }
  const deadline = numberAt(deployment, "spec", "progressDeadlineSeconds") ?? NO_DEADLINE;
  return deadline === NO_DEADLINE || reason === "NewReplicaSetAvailable" ? HEALTHY : pending("finishing its rollout", progressing);
}
function judgeReplicaSet(set) {
  if (!isObserved(set)) return UNOBSERVED;
  const counts = {
    ready: countOf(set, "readyReplicas"),
    available: countOf(set, "availableReplicas"),
    labelled: countOf(set, "fullyLabeledReplicas")
  };
  const refusal2 = conditionIf(set, "ReplicaFailure", "True");
  return shortfall(wantedReplicas(set), counts, refusal2) ?? surplus(set) ?? (refusal2 ? pending("cannot manage its pods", refusal2) : HEALTHY);
}
function oldPods(deployment) {
  return Math.max(countOf(deployment, "replicas") - countOf(deployment, "updatedReplicas"), 0);
}

// src/engine/plan/hooks.ts
var HELM = "helm.sh/hook";
var ARGO = "argocd.argoproj.io/hook";
var MOMENTS = /* @__PURE__ */ new Map([
  ["pre-install", { phase: "pre", on: "install" }],
  ["pre-upgrade", { phase: "pre", on: "upgrade" }],
  ["post-install", { phase: "post", on: "install" }],
  ["post-upgrade", { phase: "post", on: "upgrade" }],
  ["presync", { phase: "pre", on: "both" }],
  ["postsync", { phase: "post", on: "both" }]
]);
var ORDINARY = ["sync", "crd-install"];
var NEVER_RUN = /^(test(-success|-failure)?|(pre|post)-?(delete|rollback)|syncfail|skip)$/;
function hookOf(object, wave) {
  const annotation = hookAnnotationOf(object);
  const types = wordsOf2(object, annotation);
  if (types.length === 0 || types.some((type) => ORDINARY.includes(type))) return null;
  const policies = [HELM, ARGO].flatMap((tool) => wordsOf2(object, `${tool}-delete-policy`)).map((policy) => policy.replaceAll("-", ""));
  const weight = Number.parseInt(annotationOf(object, `${HELM}-weight`) ?? "", 10);
  const goesByWave = Number.isNaN(weight) || annotation === ARGO && wave !== 0;
  return {
    moments: types.flatMap((type) => MOMENTS.get(type) ?? []),
    weight: goesByWave ? wave : weight,
    takesTurns: annotation === HELM,
    deleteOnSuccess: policies.includes("hooksucceeded"),
    deleteOnFailure: policies.includes("hookfailed")
  };
}
function hookWarnings({ object, place }) {
  const annotation = hookAnnotationOf(object);
  return wordsOf2(object, annotation).filter((type) => !MOMENTS.has(type) && !ORDINARY.includes(type) && !NEVER_RUN.test(type)).map(
    (type) => describeProblem({
      place,
      object: refOf(object),
      message: `${JSON.stringify(type)} in ${annotation} is no known hook, so it never runs.`,
      advice: "Check its spelling."
    })
  );
}
function phasesOf({ moments }, install) {
  const due = moments.filter(({ on }) => on === "both" || on === "install" === install);
  return [...new Set(due.map(({ phase }) => phase))];
}
function hookRun(phase, key) {
  return `${phase}:${key}`;
}
function hookAnnotationOf(object) {
  return wordsOf2(object, ARGO).length > 0 ? ARGO : HELM;
}
function wordsOf2(object, annotation) {
  return (annotationOf(object, annotation) ?? "").toLowerCase().split(/[\s,]+/).filter((word) => word !== "");
}

// src/engine/health/rules/job.ts
function judgeJob(job) {
  if (conditionIf(job, "Complete", "True")) return { state: "healthy", completed: true };
  const failure = conditionIf(job, "Failed", "True") ?? conditionIf(job, "FailureTarget", "True");
  if (failure)
    return failed("It failed", failure, "Fix the cause and deploy again: a failed Job runs again.");
  if (isSuspended(job)) {
    return hookOf(job, 0) === null ? passes("suspended: it does not run until it is resumed") : { ...pending("suspended"), advice: 'Resume it, or annotate it with landfall.deploy/wait: "false".' };
  }
  return pending(`${countOf(job, "succeeded")}/${numberAt(job, "spec", "completions") ?? 1} complete`);
}
function isJobRunning(job) {
  return !conditionIf(job, "Complete", "True") && !conditionIf(job, "Failed", "True") && !isSuspended(job);
}
function isSuspended(job) {
  return valueAt(job, "spec", "suspend") === true && conditionIf(job, "Suspended", "True") !== void 0;
}

// src/engine/health/rules/pod.ts
var HOOK_ANNOTATIONS = ["helm.sh/hook", "argocd.argoproj.io/hook"];
function judgePod(pod) {
  const phase = textAt(pod, "status", "phase");
  if (phase === "Succeeded" && textAt(pod, "spec", "restartPolicy") === "Always") {
    const advice = "Find out what stopped it, delete it if it is still there, and deploy again.";
    return failed("It was stopped, though it is meant to keep running", void 0, advice);
  }
  if (phase === "Succeeded") return { state: "healthy", completed: true };
  if (phase === "Failed") return failed("It failed", pod.status, "Fix the cause and deploy again.");
  if (phase !== "Running") return pending("starting");
  if (isHook(pod)) return pending("running");
  return isPodReady(pod) ? HEALTHY : pending("not ready");
}
function isPodReady(pod) {
  return conditionIf(pod, "Ready", "True") !== void 0;
}
function isHook(pod) {
  const canEnd = (textAt(pod, "spec", "restartPolicy") ?? "Always") !== "Always";
  return canEnd && HOOK_ANNOTATIONS.some((key) => annotationOf(pod, key) !== void 0);
}

// src/engine/health/rules/rollout.ts
function judgeRollout(rollout) {
  if (observedBy(rollout.status) !== generationOf(rollout) || lagsBehindWorkload(rollout)) return UNOBSERVED;
  const message = textAt(rollout, "status", "message");
  switch (textAt(rollout, "status", "phase")) {
    case "Healthy":
      return HEALTHY;
    case "Paused":
      return passes(`paused${message ? ` (${message})` : ""}: the rollout is not finished`);
    case "Degraded":
      return failed("It is degraded", { message }, "Deploy a fix, or retry the rollout with Argo Rollouts.");
    default: {
      const counts = {
        updated: countOf(rollout, "updatedReplicas"),
        available: countOf(rollout, "availableReplicas")
      };
      return shortfall(wantedReplicas(rollout), counts, { message }) ?? pending("progressing", { message });
    }
  }
}
function lagsBehindWorkload(rollout) {
  const generation = annotationOf(rollout, "rollout.argoproj.io/workload-generation");
  return generation !== void 0 && generation !== textAt(rollout, "status", "workloadObservedGeneration");
}

// src/engine/health/rules/service.ts
function judgeService(service) {
  if (isPlainService(service) || listAt(service, "status", "loadBalancer", "ingress").length > 0)
    return HEALTHY;
  return {
    ...pending("no address yet"),
    advice: 'Check that the cluster provides load balancers, or annotate it with landfall.deploy/wait: "false".'
  };
}
function isPlainService(object) {
  return groupKindOf(object) === "Service" && textAt(object, "spec", "type") !== "LoadBalancer";
}

// src/engine/health/rules/stateful-set.ts
function judgeStatefulSet(set) {
  if (!isObserved(set)) return UNOBSERVED;
  const wanted = wantedReplicas(set);
  const updated = countOf(set, "updatedReplicas");
  const outdated = countOf(set, "replicas") - updated;
  const ready = countOf(set, "readyReplicas");
  const available = numberAt(set, "spec", "minReadySeconds") ? countOf(set, "availableReplicas") : ready;
  const unready = shortfall(wanted, { ready, available });
  if (updatesOnDelete(set) && outdated > 0) return unready ?? surplus(set) ?? waitsForDeletes(outdated);
  const partition = partitionOf(set);
  const unfinished = unready ?? shortfall(wanted - partition, { updated }) ?? surplus(set);
  if (unfinished) return unfinished;
  return updated < wanted ? passes(`partition ${partition}: ${updated} of ${wanted} pods run the new revision`) : HEALTHY;
}
function partitionOf(set) {
  return numberAt(set, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
}

// src/engine/health/judge.ts
var RULES = /* @__PURE__ */ new Map([
  ["APIService.apiregistration.k8s.io", judgeApiService],
  ["CustomResourceDefinition.apiextensions.k8s.io", judgeDefinition],
  ["DaemonSet.apps", judgeDaemonSet],
  ["Deployment.apps", judgeDeployment],
  ["Job.batch", judgeJob],
  ["PersistentVolumeClaim", judgeClaim],
  ["Pod", judgePod],
  ["ReplicaSet.apps", judgeReplicaSet],
  ["ReplicationController", judgeReplicaSet],
  ["Rollout.argoproj.io", judgeRollout],
  ["Service", judgeService],
  ["StatefulSet.apps", judgeStatefulSet]
]);
var BUILT_IN_GROUP = /^(|apps|autoscaling|batch|policy|(admissionregistration|certificates|coordination|discovery|events|flowcontrol\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage)\.k8s\.io)$/;
function needsWaiting(type) {
  return RULES.has(groupKindOf(type)) || !BUILT_IN_GROUP.test(groupOf(type.apiVersion));
}
function runsToAnEnd(type) {
  return ["Job.batch", "Pod"].includes(groupKindOf(type));
}
function hasEnded(object, judgement) {
  if (!runsToAnEnd(object)) return false;
  return judgement.state === "failed" || judgement.state === "healthy" && judgement.completed === true;
}
function judge(object) {
  if (!needsWaiting(object)) return HEALTHY;
  const judgement = (RULES.get(groupKindOf(object)) ?? judgeCustomResource)(object);
  if (hasEnded(object, judgement)) return judgement;
  if (object.metadata.deletionTimestamp !== void 0) return pending("being deleted");
  return (observedBy(object.status) ?? Infinity) < generationOf(object) ? UNOBSERVED : judgement;
}

// src/engine/health/pod-trouble.ts
var HOPELESS_RESTARTS = 3;
var CAUSE_OF_WAITING = /* @__PURE__ */ new Map([
  ["InvalidImageName", "image-name"],
  ["ErrImagePull", "image"],
  ["ImagePullBackOff", "image"],
  ["ErrImageNeverPull", "image"],
  ["ImageInspectError", "image"],
  ["RegistryUnavailable", "image"],
  ["CreateContainerConfigError", "configuration"],
  ["CreateContainerError", "configuration"],
  ["RunContainerError", "crash"],
  ["CrashLoopBackOff", "crash"]
]);
var WORST_FIRST = ["image-name", "crash", "exit", "image", "configuration", "node", "unready"];
var BLOCKING = ["image-name", "image", "configuration", "node"];
function troubleOf(pod) {
  const phase = textAt(pod, "status", "phase");
  if (phase === "Succeeded" || phase !== "Failed" && isPodReady(pod)) return void 0;
  const unscheduled = conditionIf(pod, "PodScheduled", "False");
  if (textAt(unscheduled, "reason") === "Unschedulable") {
    return { pod, cause: "node", reason: "Unschedulable", detail: textAt(unscheduled, "message") };
  }
  const [worst] = containerStatuses(pod).flatMap((status) => containerTrouble(pod, status) ?? []).sort(worstFirst);
  const reason = textAt(pod, "status", "reason") ?? (phase === "Running" ? "not ready" : phase ?? "Pending");
  const cause = phase === "Failed" ? "exit" : "unready";
  return worst ?? { pod, cause, reason, detail: textAt(pod, "status", "message") };
}
function cannotStart(pod) {
  const isBlocked = BLOCKING.some((cause) => cause === troubleOf(pod)?.cause);
  return isBlocked && containerStatuses(pod).every((status) => !valueAt(status, "state", "running"));
}
function worstFirst(a, b) {
  return WORST_FIRST.indexOf(a.cause) - WORST_FIRST.indexOf(b.cause);
}
function graceOf({ cause, restarts = 0 }, patience) {
  const graces = {
    "image-name": 0,
    image: patience.imageMs,
    configuration: patience.configurationMs,
    node: patience.nodeMs,
    crash: restarts >= HOPELESS_RESTARTS ? 0 : patience.crashMs,
    exit: Infinity,
    unready: Infinity
  };
  return graces[cause];
}
function containerStatuses(pod) {
  return [...listAt(pod, "status", "initContainerStatuses"), ...listAt(pod, "status", "containerStatuses")];
}
function containerTrouble(pod, status) {
  const ended = valueAt(status, "state", "terminated");
  if (valueAt(status, "ready") === true || numberAt(ended, "exitCode") === 0) return void 0;
  const last = ended ?? valueAt(status, "lastState", "terminated");
  const exitCode = numberAt(last, "exitCode");
  const ending = { reason: textAt(last, "reason"), message: textAt(last, "message"), isPrevious: !ended };
  const known = {
    pod,
    container: textAt(status, "name"),
    restarts: numberAt(status, "restartCount") ?? 0,
    ending: exitCode === void 0 ? void 0 : { ...ending, exitCode }
  };
  if (ended) {
    const isFinal = textAt(pod, "status", "phase") === "Failed" || textAt(pod, "spec", "restartPolicy") === "Never";
    return { ...known, cause: isFinal ? "exit" : "crash", reason: ending.reason ?? "Error" };
  }
  const reason = textAt(status, "state", "waiting", "reason");
  if (reason === void 0)
    return { ...known, cause: "unready", reason: "running, but not ready", isRunning: true };
  const cause = CAUSE_OF_WAITING.get(reason) ?? "unready";
  const detail = cause === "crash" ? void 0 : textAt(status, "state", "waiting", "message");
  return { ...known, cause, reason, detail };
}

// src/engine/health/pod-view.ts
var REPLICA_SETS = {
  apiVersion: "apps/v1",
  kind: "ReplicaSet",
  plural: "replicasets",
  namespaced: true
};
var MANY_NAMESPACES2 = 20;
var LINEAGES = /* @__PURE__ */ new Map([
  ["Deployment.apps", { throughReplicaSets: true, isNew: hasTemplateOf }],
  [
    "Rollout.argoproj.io",
    {
      throughReplicaSets: true,
      isNew: (rollout, set) => isObserved(rollout) && labelOf(set, "rollouts-pod-template-hash") === textAt(rollout, "status", "currentPodHash")
    }
  ],
  [
    "StatefulSet.apps",
    { isNew: (set, pod) => isObserved(set) && revisionOf(pod) === textAt(set, "status", "updateRevision") }
  ],
  [
    "DaemonSet.apps",
    {
      isNew: (set, pod) => labelOf(pod, "pod-template-generation") === annotationOf(set, "deprecated.daemonset.template.generation")
    }
  ],
  ["Job.batch", { isNew: () => true }],
  ["ReplicaSet.apps", { isNew: () => true }],
  ["ReplicationController", { isNew: () => true }]
]);
function revisionOf(pod) {
  return labelOf(pod, "controller-revision-hash");
}
var PodView = class {
  #pace;
  #caches = new Map([PODS, REPLICA_SETS].map((resource) => [resource, new ObjectCache()]));
  #mirrors = /* @__PURE__ */ new WeakMap();
  #children = /* @__PURE__ */ new Map();
  #owners = /* @__PURE__ */ new Map();
  #listeners = /* @__PURE__ */ new Set();
  constructor(pace) {
    this.#pace = pace;
    for (const cache of this.#caches.values()) cache.subscribe((sighting) => this.#index(sighting));
  }
  /** Tells of each workload whose pods change. Returns the function that ends the subscription. */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
  /** Keeps the workload's pods in view until the client's signal aborts. */
  follow(client, { resource, namespace }, isWanted) {
    for (const mirror of this.#mirrorsFor(client, resource)) mirror.follow({ namespace }, isWanted);
  }
  /** Lists them afresh, as far as that is possible before the client's signal aborts. */
  async read(client, { resource, namespace }) {
    await Promise.allSettled(this.#mirrorsFor(client, resource).map((mirror) => mirror.read({ namespace })));
  }
  /** What the workload directly owns, of any revision. */
  childrenOf({ metadata }) {
    return [...this.#children.get(metadata.uid ?? "")?.values() ?? []];
  }
  /** The pods of the revision that a workload now wants, and the ReplicaSets between. A Pod is its own. */
  newRevision(workload) {
    if (groupKindOf(workload) === "Pod")
      return { pods: [{ object: workload, gone: false, inDoubt: false }], sets: [] };
    const lineage = LINEAGES.get(groupKindOf(workload));
    const children = this.childrenOf(workload).filter(({ object }) => lineage?.isNew(workload, object));
    if (!lineage?.throughReplicaSets) return { pods: children, sets: [] };
    const sets = children.filter(isStaying).map(({ object }) => object);
    return { pods: sets.flatMap((set) => this.childrenOf(set)), sets };
  }
  #mirrorsFor(client, workload) {
    const lineage = LINEAGES.get(groupKindOf(workload));
    if (lineage === void 0) return [];
    const mirrors = this.#mirrors.get(client) ?? /* @__PURE__ */ new Map();
    this.#mirrors.set(client, mirrors);
    return (lineage.throughReplicaSets ? [PODS, REPLICA_SETS] : [PODS]).map((resource) => {
      const options = { ...this.#pace, cache: this.#caches.get(resource), manyNamespaces: MANY_NAMESPACES2 };
      const mirror = mirrors.get(resource) ?? new Mirror(client, resource, options);
      mirrors.set(resource, mirror);
      return mirror;
    });
  }
  /** By name, as the cache is, so that a StatefulSet's new pod displaces its namesake even after a gap. */
  #index(sighting) {
    const { uid = "", name } = sighting.object.metadata;
    const controller = listAt(sighting.object, "metadata", "ownerReferences").find(
      (reference2) => valueAt(reference2, "controller") === true
    );
    const owner = textAt(controller, "uid");
    this.#children.get(this.#owners.get(uid) ?? "")?.delete(name);
    if (owner === void 0) return;
    this.#owners.set(uid, owner);
    this.#children.set(owner, (this.#children.get(owner) ?? /* @__PURE__ */ new Map()).set(name, sighting));
    for (const ancestor of [owner, this.#owners.get(owner) ?? []].flat()) {
      for (const listener of this.#listeners) listener(ancestor);
    }
  }
};
function isStaying({ object, gone }) {
  return !gone && object.metadata.deletionTimestamp === void 0;
}
function hasTemplateOf(deployment, set) {
  const [wanted, actual] = [deployment, set].map(
    (object) => withValue(mapAt(object, "spec", "template"), ["metadata", "labels", "pod-template-hash"], void 0)
  );
  return jsonEqual(wanted, actual);
}

// src/engine/health/departure.ts
var UNTIL_GONE = {
  status: "being deleted",
  holds: () => true,
  explain(object) {
    const finalizers = [
      ...listAt(object, "metadata", "finalizers"),
      ...listAt(object, "spec", "finalizers")
    ].filter((finalizer) => typeof finalizer === "string");
    if (finalizers.length === 0)
      return { message: "It is still there.", advice: "Raise `timeout` if it is only slow to stop." };
    return {
      message: `It is still there, held by the ${finalizers.length === 1 ? "finalizer" : "finalizers"} ${finalizers.join(", ")}.`,
      advice: "Check that the controller behind each is running and can finish, then run again."
    };
  }
};
var UNTIL_FINISHED = {
  status: "still running",
  needsPods: true,
  holds(job, pods) {
    const active = pods.filter((pod) => !hasEnded(pod, judge(pod)));
    const isBlocked = active.length > 0 && active.length === countOf(job, "active") && active.every(cannotStart);
    return isJobRunning(job) && !isBlocked;
  },
  explain: () => ({
    message: "It is still running, and a running Job is never killed.",
    advice: "Deploy again once it has ended, raise `timeout`, or delete it yourself."
  })
};
async function outlast(lingering, { address, uid }, { client, pace, board }) {
  const { signal } = client.scope;
  const done = new AbortController();
  const fieldSelector = `metadata.name=${address.name.replace(/[\\,=]/g, "\\$&")}`;
  const own = client.with({ signal: AbortSignal.any([signal, done.signal]) });
  const mirror = new Mirror(own, address.resource, { ...pace, fieldSelector });
  const pods = new PodView(pace);
  const remaining = () => {
    const seen = mirror.cache.at(address);
    if (!seen || seen.gone || seen.object.metadata.uid !== uid) return void 0;
    const existing = pods.childrenOf(seen.object).flatMap(({ object, gone }) => gone ? [] : [object]);
    return lingering.holds(seen.object, existing) ? seen.object : void 0;
  };
  let wake = () => void 0;
  mirror.cache.subscribe(() => wake());
  pods.subscribe(() => wake());
  own.scope.signal.addEventListener("abort", () => wake());
  try {
    await mirror.read(address);
    if (remaining() === void 0) return;
    board.post(mirror, { object: refAt(address), status: lingering.status });
    mirror.follow(address, () => true);
    if (lingering.needsPods) pods.follow(own, address, () => true);
    while (remaining() !== void 0) {
      signal.throwIfAborted();
      if (mirror.cache.at(address)?.inDoubt) await mirror.readByName(address);
      else await new Promise((resolve3) => wake = resolve3);
    }
  } catch (error) {
    const [last, trouble] = [remaining(), mirror.troubleAt(address)];
    const evidence = signal.aborted && trouble !== void 0 ? [`The last try to read it got: ${messageOf(trouble)}`] : void 0;
    const state = last && lingering.explain(last);
    throw new Failure(
      problemsOf(error).map((problem) => ({
        ...problem,
        ...state && { message: `${problem.message} ${state.message}`, advice: state.advice },
        object: refAt(address),
        evidence
      }))
    );
  } finally {
    board.withdraw(mirror);
    done.abort();
  }
}

// src/kube/throttle.ts
var MOST_IN_FLIGHT = 64;
var Throttle = class {
  #limit = pLimit(MOST_IN_FLIGHT);
  #bound = MOST_IN_FLIGHT;
  #halvings = 0;
  get bound() {
    return this.#limit.concurrency;
  }
  run(request2) {
    return this.#limit(async () => {
      const halvingsBefore = this.#halvings;
      const answer = await request2();
      if (answer.status !== 429) {
        this.#resize(this.#bound + 1 / this.#bound);
      } else if (halvingsBefore === this.#halvings) {
        this.#halvings++;
        this.#resize(this.#bound / 2);
      }
      return answer;
    });
  }
  #resize(bound) {
    this.#bound = Math.min(Math.max(bound, 1), MOST_IN_FLIGHT);
    if (Math.floor(this.#bound) !== this.bound) this.#limit.concurrency = Math.floor(this.#bound);
  }
};

// src/engine/pod-references.ts
function podReferences(podSpec) {
  const containers = [...listAt(podSpec, "initContainers"), ...listAt(podSpec, "containers")];
  const merged2 = /* @__PURE__ */ new Map();
  for (const use of [...containers.flatMap(environmentOf), ...listAt(podSpec, "volumes").flatMap(filesOf)]) {
    const id = `${use.kind}/${use.name}`;
    const { keys, optional: optional2 } = merged2.get(id) ?? use;
    merged2.set(id, {
      ...use,
      keys: keys && use.keys && [.../* @__PURE__ */ new Set([...keys, ...use.keys])].sort(),
      optional: optional2 && use.optional
    });
  }
  return [...merged2.values()];
}
function environmentOf(container) {
  return [
    ...listAt(container, "env").flatMap((variable) => [
      ...reference("ConfigMap", valueAt(variable, "valueFrom", "configMapKeyRef")),
      ...reference("Secret", valueAt(variable, "valueFrom", "secretKeyRef"))
    ]),
    ...listAt(container, "envFrom").flatMap((source) => [
      ...reference("ConfigMap", valueAt(source, "configMapRef")),
      ...reference("Secret", valueAt(source, "secretRef"))
    ])
  ];
}
function filesOf(volume) {
  return [volume, ...listAt(volume, "projected", "sources")].flatMap((source) => [
    ...reference("ConfigMap", valueAt(source, "configMap")),
    ...reference("Secret", valueAt(source, "secret"))
  ]);
}
function reference(kind, source) {
  const name = textAt(source, "name") ?? textAt(source, "secretName");
  if (!name) return [];
  const keys = [source, ...listAt(source, "items")].flatMap((item) => textAt(item, "key") ?? []);
  return [
    { kind, name, keys: keys.length > 0 ? keys : null, optional: valueAt(source, "optional") === true }
  ];
}

// src/engine/health/pod-log.ts
var MOST_LINES = 30;
var MOST_CHARACTERS = 8e3;
async function logOf(client, trouble, { secrets, unread }) {
  const { pod, container, ending, isRunning } = trouble;
  if (container === void 0 || ending === void 0 && !isRunning) return {};
  if (unread !== void 0) {
    return {
      excuse: `The log is withheld: Secret ${unread} could not be read, so its values could not be hidden.`
    };
  }
  const path = `${objectPath({ resource: PODS, namespace: pod.metadata.namespace ?? null, name: pod.metadata.name })}/log`;
  const query = {
    container,
    tailLines: String(MOST_LINES),
    previous: ending?.isPrevious ? "true" : void 0
  };
  try {
    const text2 = await client.with({ giveUpOn: ({ status }) => status === 500 }).read(path, query);
    const startError = ending?.reason === "StartError" ? ending.message : void 0;
    return { log: lastLines(text2.trim() === "" ? startError ?? "" : text2, secrets) || void 0 };
  } catch (error) {
    const forbidden = error instanceof ApiError && error.isForbidden;
    return { excuse: `The log could not be read${forbidden ? ": this identity may not get pods/log" : ""}.` };
  }
}
function lastLines(log, secrets) {
  const lines = log.trimEnd().split("\n").slice(-MOST_LINES);
  while (lines.join("\n").length > MOST_CHARACTERS) lines.shift();
  const continuations = secrets.flatMap((secret) => Object.keys(mapAt(secret, "data")).map((key) => textAt(secret, "data", key) ?? "")).flatMap((value) => Buffer.from(value, "base64").toString().trim().split("\n").slice(1)).map((line) => line.trim()).filter((line) => line !== "");
  const start = lines.findIndex(
    (line) => line.trim() !== "" && !continuations.some((rest) => line.trimStart().startsWith(rest))
  );
  return start < 0 ? "" : lines.slice(start).join("\n");
}
async function readSecrets(client, pod) {
  const namespace = pod.metadata.namespace ?? null;
  const references = podReferences(mapAt(pod, "spec")).filter(({ kind }) => kind === "Secret");
  const answers = await Promise.all(
    references.map(({ name }) => client.get({ resource: SECRETS, namespace, name }).catch(() => void 0))
  );
  const unread = references.find(
    ({ optional: optional2 }, index) => !answers[index] && !(optional2 && answers[index] === null)
  );
  return { secrets: answers.flatMap((answer) => answer ?? []), unread: unread?.name };
}

// src/engine/health/pod-wording.ts
var ADVICE_FOR = {
  "image-name": "Correct the name of the image.",
  image: "Check that the image has been pushed under that name and tag, and that the cluster may pull it.",
  configuration: "Create what the container refers to, or correct the reference.",
  node: "Lower the pod's requests, relax its constraints, or add a node that fits it.",
  crash: "Fix what makes the container exit, and deploy again.",
  exit: "Fix what makes the container exit, and deploy again.",
  unready: "Check its events and its readiness probe, or raise `timeout` if it is only slow."
};
function groupByCause(troubles) {
  const groups = /* @__PURE__ */ new Map();
  for (const trouble of troubles.toSorted(worstFirst)) {
    const key = [trouble.cause, trouble.container, trouble.ending?.exitCode].join();
    const group = groups.get(key);
    if (group) group.push(trouble);
    else groups.set(key, [trouble]);
  }
  return [...groups.values()];
}
function describePods(owner, [first, ...others]) {
  const { pod, container, reason, ending, restarts, detail } = first;
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  const subject = groupKindOf(owner) === "Pod" ? "The pod" : `Pod ${pod.metadata.name}${more}`;
  const how = ending?.reason && ending.reason !== reason ? ` (${ending.reason})` : "";
  const facts = [
    reason,
    ending && `exit code ${ending.exitCode}${how}`,
    restarts && `${restarts} ${restarts === 1 ? "restart" : "restarts"}`
  ].filter(Boolean);
  return sentence(
    `${subject}${container ? `, container ${container}` : ""}: ${facts.join(", ")}${detail ? `: ${detail}` : ""}`
  );
}
function sentence(text2) {
  return /[.!?]$/.test(text2) ? text2 : `${text2}.`;
}

// src/engine/health/stuck-pods.ts
function blocksRollout(set, pod) {
  return groupKindOf(set) === "StatefulSet.apps" && isObserved(set) && !isPodReady(pod) && pod.metadata.deletionTimestamp === void 0 && isOtherThan(set, "updateRevision", pod);
}
function isStuck(set, pod) {
  if (!blocksRollout(set, pod) || updatesOnDelete(set)) return false;
  return isOtherThan(set, "currentRevision", pod) || neverCameUp(set, pod);
}
function neverCameUp(set, pod) {
  const isBroken = (troubleOf(pod)?.cause ?? "unready") !== "unready";
  return isBroken && !wasEverReady(pod) && countOf(set, "readyReplicas") === 0 && partitionOf(set) === 0;
}
function wasEverReady(pod) {
  const changeOf = (type) => textAt(conditionOf(pod, type), "lastTransitionTime") ?? "";
  return changeOf("Ready") > changeOf("Initialized");
}
function isOtherThan(set, field, pod) {
  const [revision, actual] = [textAt(set, "status", field), revisionOf(pod)];
  return revision !== void 0 && actual !== void 0 && revision !== actual;
}
var StuckPods = class {
  /** Why a pod is still there, by its name. */
  refusals = /* @__PURE__ */ new Map();
  #client;
  #address;
  #deleted = /* @__PURE__ */ new Set();
  #attempts = /* @__PURE__ */ new Map();
  constructor(client, address) {
    this.#client = client;
    this.#address = address;
  }
  get notes() {
    return [...this.#deleted].map((name) => `deleted pod ${name}, which was stuck on an abandoned revision`);
  }
  remove(set, pods) {
    for (const pod of pods.filter((pod2) => isStuck(set, pod2))) {
      if (this.#deleted.has(pod.metadata.name) && !isOtherThan(set, "currentRevision", pod)) continue;
      const attempt = `${generationOf(set)}/${pod.metadata.resourceVersion ?? ""}`;
      if (!this.#attempts.has(attempt)) this.#attempts.set(attempt, this.#delete(set, pod));
    }
  }
  async settled() {
    await Promise.all(this.#attempts.values());
  }
  async #delete(judged, pod) {
    const { name, uid = "", resourceVersion } = pod.metadata;
    try {
      const set = await this.#client.get(this.#address);
      if (!set || set.metadata.uid !== judged.metadata.uid || !isStuck(set, pod)) return;
      if (generationOf(set) !== generationOf(judged)) return;
      const address = { resource: PODS, namespace: this.#address.namespace, name };
      if (!await deleteExactly(this.#client, address, { uid, resourceVersion })) return;
      this.#deleted.add(name);
    } catch (error) {
      this.refusals.set(name, messageOf(error));
    }
  }
};

// src/engine/health/warning-events.ts
var MOST_EVENTS = 5;
var QUOTES_CONTAINER = /^(Unhealthy|ProbeWarning|Failed(PostStart|PreStop)Hook)$/;
var WarningEvents = class {
  #client;
  #byNamespace = /* @__PURE__ */ new Map();
  constructor(client) {
    this.#client = client;
  }
  /** The latest event of each kind of object and reason, oldest first. */
  async about(objects, { withholdOutput = false } = {}) {
    const byUid = await this.in(objects[0]?.metadata.namespace ?? "default");
    const events = objects.flatMap(({ metadata }) => byUid.get(metadata.uid ?? "") ?? []);
    const latest = /* @__PURE__ */ new Map();
    for (const event of events.sort((a, b) => timeOf(a).localeCompare(timeOf(b)))) {
      const [kind, name] = ["kind", "name"].map((field) => textAt(event, "involvedObject", field) ?? "");
      const reason = textAt(event, "reason") ?? "Warning";
      const isWithheld = withholdOutput && QUOTES_CONTAINER.test(reason);
      const message = isWithheld ? "its output is withheld" : textAt(event, "message")?.trim() ?? "";
      const key = [kind, reason, /^Error: \w+$/.test(message)].join();
      latest.delete(key);
      latest.set(key, `${reason} on ${kind ?? ""} ${name ?? ""}: ${message}`);
    }
    return [...latest.values()].slice(-MOST_EVENTS);
  }
  in(namespace) {
    const events = this.#byNamespace.get(namespace) ?? this.#list(namespace);
    this.#byNamespace.set(namespace, events);
    return events;
  }
  async #list(namespace) {
    const byUid = /* @__PURE__ */ new Map();
    const listing = await this.#client.list(EVENTS, { namespace, fieldSelector: "type=Warning" }).catch(() => null);
    for (const event of listing?.items ?? []) {
      const uid = textAt(event, "involvedObject", "uid") ?? "";
      byUid.set(uid, [...byUid.get(uid) ?? [], event]);
    }
    return byUid;
  }
};
function timeOf(event) {
  return textAt(event, "series", "lastObservedTime") ?? textAt(event, "lastTimestamp") ?? textAt(event, "eventTime") ?? textAt(event, "metadata", "creationTimestamp") ?? "";
}

// src/engine/health/explain.ts
var MOST_CAUSES = 3;
var MOST_LOGS = 20;
var SLOW_ADVICE = "Raise `timeout` if it is only slow.";
async function explain2(unhealthy, { client: waiting, pods, patience }) {
  const time = new AbortController();
  const timers = [];
  const allow = (milliseconds) => {
    timers.push(
      setTimeout(() => time.abort(new Failure({ message: "Out of time for evidence." })), milliseconds)
    );
  };
  const hurry = () => allow(patience.lastEvidenceMs);
  allow(patience.evidenceMs);
  if (waiting.scope.signal.aborted) hurry();
  waiting.scope.signal.addEventListener("abort", hurry);
  const client = waiting.with({ signal: time.signal, throttle: new Throttle() });
  const inquest = { client, pods, events: new WarningEvents(client), logsLeft: MOST_LOGS };
  try {
    return new Map(
      await Promise.all(unhealthy.map(async (one) => [one, await explainOne(one, inquest)]))
    );
  } finally {
    waiting.scope.signal.removeEventListener("abort", hurry);
    for (const timer of timers) clearTimeout(timer);
  }
}
async function explainOne(examination, inquest) {
  const { object, target, hopeless } = examination;
  const { client, pods, events } = inquest;
  const headline = headlineOf(examination);
  if (object === void 0) return [headline];
  await Promise.all([pods.read(client, target.address), events.in(target.address.namespace ?? "default")]);
  const revision = pods.newRevision(object);
  const isJob = groupKindOf(object) === "Job.batch";
  const seen = revision.pods.filter((pod) => (isJob || isStaying(pod)) && pod.object.metadata.uid !== hopeless?.pod.metadata.uid).flatMap((pod) => troubleOf(pod.object) ?? []);
  const groups = groupByCause(hopeless ? [hopeless, ...seen] : seen).slice(0, MOST_CAUSES);
  const ownEvents = groupKindOf(object) === "Pod" ? [] : await events.about([object, ...revision.sets]);
  const causes = await Promise.all(groups.map((group) => explainPods(object, group, inquest)));
  const [first, ...rest] = [...causes, ...blockers(examination, object, pods)];
  const lead = first && {
    ...first,
    message: hopeless ? first.message : `${headline.message} ${first.message}`
  };
  const evidence = [.../* @__PURE__ */ new Set([...headline.evidence ?? [], ...ownEvents, ...first?.evidence ?? []])];
  return [{ ...lead ?? headline, evidence }, ...rest].map((problem) => ({
    ...problem,
    object: headline.object,
    evidence: problem.evidence?.length ? problem.evidence : void 0
  }));
}
function headlineOf({ judgement, target, mirror }) {
  const object = refAt(target.address);
  if (judgement.state === "failed")
    return { object, message: sentence(judgement.message), advice: judgement.advice };
  const { status = "", detail, advice = SLOW_ADVICE } = judgement.state === "pending" ? judgement : {};
  const trouble = mirror.troubleAt(target.address);
  return {
    object,
    message: sentence(`It was not healthy when the wait ended (${status})${detail ? `: ${detail}` : ""}`),
    advice,
    evidence: trouble === void 0 ? void 0 : [`The last try to read it got: ${messageOf(trouble)}`]
  };
}
async function explainPods(owner, group, inquest) {
  const [first] = group;
  const problem = { message: describePods(owner, group), advice: ADVICE_FOR[first.cause] };
  if (inquest.logsLeft-- <= 0) return problem;
  const secrets = await readSecrets(inquest.client, first.pod);
  const { log, excuse } = await logOf(inquest.client, first, secrets);
  const pods = group.map(({ pod }) => pod);
  const events = await inquest.events.about(pods, { withholdOutput: secrets.unread !== void 0 });
  return { ...problem, log, evidence: excuse === void 0 ? events : [...events, excuse] };
}
function blockers({ stuckPods }, set, pods) {
  return pods.childrenOf(set).filter((pod) => isStaying(pod) && blocksRollout(set, pod.object)).slice(0, 1).map(({ object: { metadata } }) => {
    const refusal2 = stuckPods.refusals.get(metadata.name);
    return {
      message: `Pod ${metadata.name}, of an earlier revision, is not ready, and the rollout waits for it.`,
      advice: `If it will not recover, run: kubectl delete pod ${metadata.name} --namespace ${metadata.namespace ?? ""}`,
      evidence: refusal2 === void 0 ? [] : [`Deleting it failed: ${refusal2}`]
    };
  });
}

// src/engine/health/inquiries.ts
var STORAGE_CLASSES = {
  apiVersion: "storage.k8s.io/v1",
  kind: "StorageClass",
  plural: "storageclasses",
  namespaced: false
};
var LATE_BINDING = "WaitForFirstConsumer";
var Inquiries = class {
  #client;
  #answers = /* @__PURE__ */ new Map();
  #bindingEvents;
  #deferredClaims = /* @__PURE__ */ new Set();
  #claimListeners = /* @__PURE__ */ new Map();
  constructor(client, pace) {
    this.#client = client;
    this.#bindingEvents = new Mirror(client, EVENTS, { ...pace, fieldSelector: `reason=${LATE_BINDING}` });
    this.#bindingEvents.cache.subscribe(({ object }) => {
      const uid = textAt(object, "involvedObject", "uid") ?? "";
      this.#deferredClaims.add(uid);
      for (const listener of this.#claimListeners.get(uid) ?? []) listener();
    });
  }
  /** Whether the kind's schema has a place for conditions. Where that cannot be learnt, it may have. */
  reportsConditions(resource, onAnswer) {
    const ask = async () => {
      const schema = await this.#definedSchema(resource).catch(() => this.#publishedSchema(resource));
      if (schema === void 0) return null;
      return valueAt(schema, "properties", "status", "properties", "conditions") !== void 0;
    };
    const answer = this.#answer(`schema ${qualifiedPlural(resource)}`, ask, onAnswer);
    return answer === null ? true : answer;
  }
  /** An identity confined to namespaces cannot read the class, but the claim's events say the same. */
  awaitsConsumer(claim2, className, onAnswer) {
    const ask = async () => {
      const found = await this.#client.get({ resource: STORAGE_CLASSES, namespace: null, name: className });
      return found && textAt(found, "volumeBindingMode") === LATE_BINDING;
    };
    const answer = this.#answer(`class ${className}`, ask, onAnswer);
    if (answer !== null) return answer;
    const { uid = "", namespace = null } = claim2.metadata;
    if (!this.#claimListeners.has(uid)) {
      this.#bindingEvents.follow({ namespace }, () => !this.#deferredClaims.has(uid));
    }
    this.#claimListeners.set(uid, (this.#claimListeners.get(uid) ?? /* @__PURE__ */ new Set()).add(onAnswer));
    return this.#deferredClaims.has(uid);
  }
  /** Null where the question got no answer. */
  #answer(question, ask, onAnswer) {
    const known = this.#answers.get(question);
    const answer = known ?? { waiting: /* @__PURE__ */ new Set() };
    answer.waiting.add(onAnswer);
    if (known === void 0) {
      this.#answers.set(question, answer);
      void ask().catch(() => null).then((value) => {
        answer.value = value;
        for (const listener of answer.waiting) listener();
      });
    }
    return answer.value;
  }
  async #definedSchema(resource) {
    const definition = await this.#client.get({
      resource: DEFINITIONS,
      namespace: null,
      name: qualifiedPlural(resource)
    });
    const version = listAt(definition, "spec", "versions").find(
      (served) => `${groupOf(resource.apiVersion)}/${textAt(served, "name") ?? ""}` === resource.apiVersion
    );
    return valueAt(version, "schema", "openAPIV3Schema");
  }
  /** Larger than the CRD and slower to follow it, but every identity may read it. */
  async #publishedSchema({ apiVersion, kind }) {
    const body = await this.#client.read(`/openapi/v3/apis/${apiVersion}`);
    const schemas = mapAt(parseAnswer(body, this.#client.connection.server), "components", "schemas");
    return Object.values(schemas).find(
      (schema) => listAt(schema, "x-kubernetes-group-version-kind").some(
        (type) => textAt(type, "kind") === kind && textAt(type, "group") === groupOf(apiVersion)
      )
    );
  }
};

// src/engine/health/patience.ts
var PATIENCE = {
  imageMs: 6e4,
  configurationMs: 12e4,
  nodeMs: 24e4,
  crashMs: 6e4,
  controllerMs: 5e3,
  oldFailureMs: 15e3,
  evidenceMs: 1e4,
  lastEvidenceMs: 2e3,
  progressMs: 250,
  silenceMs: 15e3,
  pollMs: 1e3
};

// src/engine/health/absence.ts
function judgeAbsence({ address, uid, expected }, sighting) {
  const version = sighting?.object.metadata.resourceVersion;
  const lags = compareVersions(version, expected?.metadata.resourceVersion) < 0 && !(sighting?.gone && sighting.object.metadata.uid === uid);
  if (sighting?.inDoubt || lags) return pending("waiting for news of it");
  if (sighting && sighting.object.metadata.uid !== uid) {
    return {
      state: "failed",
      message: "It was deleted and created again by someone else.",
      advice: "Find out what else manages it, then deploy again."
    };
  }
  if (sighting && !sighting.gone) return void 0;
  const last = sighting && judge(sighting.object);
  if (last && hasEnded(sighting.object, last)) return last;
  return runsToAnEnd(address.resource) ? {
    state: "failed",
    message: "It was removed before its outcome was seen.",
    advice: "Deploy again to run it again. If it sets ttlSecondsAfterFinished, raise that."
  } : {
    state: "failed",
    message: "It was deleted, or lost the release's label, before it was seen to be healthy.",
    advice: "Find out what else manages it, then deploy again."
  };
}

// src/engine/health/replaced-template.ts
var ROLLING_KINDS = ["Deployment.apps", "StatefulSet.apps", "DaemonSet.apps", "Rollout.argoproj.io"];
var RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";
var RELOADER_VARIABLE = "STAKATER_";
function judgeReplacement(ours, live, manager) {
  if (!ROLLING_KINDS.includes(groupKindOf(live)) || generationOf(live) <= generationOf(ours))
    return void 0;
  const annotations = templateOwners(ours).filter((owner) => owner.manager === manager).flatMap(({ fields }) => Object.keys(mapAt(fields, "f:metadata", "f:annotations"))).map((field) => field.replace(/^f:/, "")).filter((key) => key !== RESTARTED_AT);
  if (jsonEqual(essenceOf(ours, annotations), essenceOf(live, annotations))) return void 0;
  const before = templateOwners(ours);
  const others = templateOwners(live).filter((owner) => owner.manager !== manager && !before.some((earlier) => jsonEqual(earlier, owner))).map((owner) => owner.manager);
  const by = others.length > 0 ? ` by ${[...new Set(others)].join(" and ")}` : "";
  return {
    state: "failed",
    message: `Its pod template was replaced${by} during the wait, so what runs is not what was deployed.`,
    advice: "Find out what else writes to it, then deploy again."
  };
}
function templateOwners(object) {
  return listAt(object, "metadata", "managedFields").map((entry) => ({
    manager: textAt(entry, "manager") ?? "",
    fields: mapAt(entry, "fieldsV1", "f:spec", "f:template")
  })).filter(({ fields }) => Object.keys(fields).length > 0);
}
function essenceOf(workload, annotations) {
  const template = mapAt(workload, "spec", "template");
  const containers = listAt(template, "spec", "containers").map((container) => ({
    ...mapAt(container),
    env: listAt(container, "env").filter(
      (variable) => !textAt(variable, "name")?.startsWith(RELOADER_VARIABLE)
    )
  }));
  return {
    labels: mapAt(template, "metadata", "labels"),
    annotations: annotations.map((key) => textAt(template, "metadata", "annotations", key) ?? null),
    spec: withValue(mapAt(template, "spec"), ["containers"], containers)
  };
}

// src/engine/health/examination.ts
var ASKING = pending("being checked");
var Examination = class {
  target;
  mirror;
  stuckPods;
  judgement = pending("not read yet");
  /** The object as last judged, unless the fault is that it is no longer the one we deployed. */
  object;
  /** The pod that waiting was given up for. */
  hopeless;
  #around;
  #onStale;
  #ours;
  #troubledSince = /* @__PURE__ */ new Map();
  #alarm;
  #unreadable;
  #secondLook = "untaken";
  #stage = "unread";
  /** `onStale` asks for `update` to be called. */
  constructor(target, mirror, around, onStale) {
    this.target = target;
    this.mirror = mirror;
    this.stuckPods = new StuckPods(around.client, target.address);
    this.#around = around;
    this.#onStale = onStale;
    this.#ours = around.writes.get(target.uid)?.answer ?? target.expected;
  }
  /** It is known to be under way, as opposed to not looked at yet. */
  get isFollowed() {
    return this.#stage === "followed";
  }
  get #hasCompleted() {
    return this.judgement.state === "healthy" && this.judgement.completed === true;
  }
  async begin() {
    await this.#noteRefusal(this.mirror.read(this.target.address));
    if (this.#stage === "unread" && !this.#around.client.scope.signal.aborted) this.#stage = "read";
    this.#onStale();
  }
  /** Has its kind watched, but never polled. */
  watchForRelapse() {
    if (!this.#hasCompleted && !this.isFollowed) this.mirror.follow(this.target.address, () => false);
  }
  /** Sets the judgement aside until the object has been read again. An outcome stands. */
  beginAgain() {
    if (this.#hasCompleted) return;
    this.judgement = pending("not read again yet");
    this.#stage = "unread";
    void this.begin();
  }
  update() {
    if (this.#stage === "unread" || this.#stage === "ended") return;
    clearTimeout(this.#alarm);
    this.judgement = this.#examine();
    if (this.judgement.state !== "pending" || this.judgement === ASKING) return;
    const { address } = this.target;
    if (this.mirror.cache.at(address)?.inDoubt) void this.#noteRefusal(this.mirror.readByName(address));
    const isWanted = () => this.#stage === "followed" && this.judgement.state === "pending";
    if (this.#stage === "read") {
      this.#stage = "followed";
      this.mirror.follow(address, isWanted);
      this.#around.pods.follow(this.#around.client, address, isWanted);
    }
  }
  end() {
    this.#stage = "ended";
    clearTimeout(this.#alarm);
  }
  async #noteRefusal(reading) {
    try {
      await reading;
    } catch (error) {
      if (this.#around.client.scope.signal.aborted) return;
      this.#unreadable = error;
      this.#onStale();
    }
  }
  #examine() {
    this.object = void 0;
    if (this.#unreadable !== void 0) {
      const [{ message, advice = "Let this identity read it." } = { message: "" }] = problemsOf(
        this.#unreadable
      );
      return { state: "failed", message: `Its health cannot be read: ${message}`, advice };
    }
    const sighting = this.mirror.cache.at(this.target.address);
    const absence = judgeAbsence(this.target, sighting);
    if (sighting?.object.metadata.uid !== this.target.uid) {
      return absence?.state === "failed" && !this.#hasLookedAgain() ? ASKING : absence ?? ASKING;
    }
    if (absence !== void 0) {
      if (runsToAnEnd(sighting.object)) this.object = sighting.object;
      return absence;
    }
    const { object } = sighting;
    if (!this.#ours || generationOf(object) <= generationOf(this.#ours)) this.#ours = object;
    const replacement = judgeReplacement(this.#ours, object, this.#around.manager);
    if (replacement) return replacement;
    this.object = object;
    const judgement = this.#allowForController(object, judge(object));
    if (judgement.state === "pending") return this.#explainDelay(object, judgement);
    this.#troubledSince.clear();
    return judgement;
  }
  /** A watch that lags has not seen an object whose write lost its answer, so a read by name has the last word. */
  #hasLookedAgain() {
    if (this.#secondLook === "untaken") {
      this.#secondLook = "asked";
      void this.#noteRefusal(this.mirror.readByName(this.target.address)).then(() => {
        this.#secondLook = "taken";
        this.#onStale();
      });
    }
    return this.#secondLook === "taken";
  }
  /** A status that our write found there, or the lack of any, says nothing of what we wrote. */
  #allowForController(object, judgement) {
    const { writes, patience, inquiries } = this.#around;
    const write = writes.get(this.target.uid);
    if (write === void 0 || runsToAnEnd(object)) return judgement;
    if (judgement.state === "failed") {
      const isOld = listAt(write.answer, "status", "conditions").some(
        (old) => jsonEqual(old, judgement.condition)
      );
      return isOld && this.#isBefore(write.at + patience.oldFailureMs) ? UNOBSERVED : judgement;
    }
    if (judgement.state !== "healthy" || judgement.weak === void 0) return judgement;
    const deadline = write.at + patience.controllerMs;
    if (judgement.weak === "undated") {
      const isOld = generationOf(object) !== 1 && jsonEqual(write.answer.status, object.status);
      return isOld && this.#isBefore(deadline) ? UNOBSERVED : judgement;
    }
    const expectsWord = inquiries.reportsConditions(this.target.address.resource, this.#onStale);
    if (expectsWord === void 0) return ASKING;
    if (!expectsWord) return HEALTHY;
    return this.#isBefore(deadline) ? UNOBSERVED : passes("no controller has reported on it");
  }
  #explainDelay(object, judgement) {
    const { inquiries, pods, patience } = this.#around;
    const className = classOfUnusedClaim(object);
    if (className !== void 0) {
      const awaitsConsumer = inquiries.awaitsConsumer(object, className, this.#onStale);
      if (awaitsConsumer === void 0) return ASKING;
      return awaitsConsumer ? passes("not bound until a pod uses it") : judgement;
    }
    if (object.metadata.deletionTimestamp !== void 0) return judgement;
    this.stuckPods.remove(
      object,
      pods.childrenOf(object).filter(isStaying).map((child) => child.object)
    );
    const troubles = pods.newRevision(object).pods.filter(isStaying).flatMap((pod) => troubleOf(pod.object) ?? []);
    const since = /* @__PURE__ */ new Map();
    let deadline = Infinity;
    let soonest;
    for (const trouble of troubles) {
      if (trouble.cause === "crash" && groupKindOf(object) === "Job.batch") continue;
      const key = `${trouble.pod.metadata.uid ?? ""}/${trouble.cause}`;
      const start = this.#troubledSince.get(key) ?? performance.now();
      since.set(key, start);
      const end = start + graceOf(trouble, patience);
      if (end < deadline) [deadline, soonest] = [end, trouble];
    }
    this.#troubledSince = since;
    if (soonest === void 0) return judgement;
    if (this.#isBefore(deadline)) return { ...judgement, status: `${judgement.status}, ${soonest.reason}` };
    this.hopeless = soonest;
    return {
      state: "failed",
      message: "Its new pods cannot start.",
      advice: "Fix the cause and deploy again."
    };
  }
  /** If so, the target is looked at again at that time. */
  #isBefore(deadline) {
    const left = deadline - performance.now();
    if (left <= 0) return false;
    clearTimeout(this.#alarm);
    this.#alarm = setTimeout(this.#onStale, Math.ceil(left));
    return true;
  }
};

// src/engine/health/wait.ts
var POD_BATCH_MS = 50;
async function examineUntilDecided(targets, around, board, onCompleted) {
  const { signal } = around.client.scope;
  const stale = /* @__PURE__ */ new Set();
  let wake = () => void 0;
  let podBatch;
  const markStale = (examination) => {
    stale.add(examination);
    wake();
  };
  const all = targets.map(({ target, mirror }) => {
    const examination = new Examination(target, mirror, around, () => markStale(examination));
    return examination;
  });
  const byKey2 = indexBy(all, ({ target }) => keyOf(refAt(target.address)));
  const byUid = indexBy(all, ({ target }) => target.uid);
  const onAbort = () => wake();
  signal.addEventListener("abort", onAbort);
  const subscriptions = [
    ...[...new Set(targets.map(({ mirror }) => mirror))].map(
      ({ cache }) => cache.subscribe(({ object }) => byKey2.get(keyOf(refOf(object)))?.forEach(markStale))
    ),
    around.pods.subscribe((owner) => {
      for (const examination of byUid.get(owner) ?? []) stale.add(examination);
      podBatch ??= setTimeout(() => {
        podBatch = void 0;
        wake();
      }, POD_BATCH_MS);
    })
  ];
  const unhealthy = new Set(all);
  const unwatched = [...all];
  let hasFailure = false;
  let hasWaited = false;
  try {
    for (const examination of all) void examination.begin();
    while (unhealthy.size > 0 && !hasFailure && !signal.aborted) {
      await new Promise((resolve3) => wake = resolve3);
      await new Promise(setImmediate);
      for (const examination of stale) {
        examination.update();
        const { judgement, target, isFollowed } = examination;
        hasFailure ||= judgement.state === "failed";
        hasWaited ||= judgement.state === "pending" && isFollowed;
        if (judgement.state === "healthy" && judgement.completed) onCompleted?.(target);
        if (judgement.state === "healthy") unhealthy.delete(examination);
        else unhealthy.add(examination);
        if (judgement.state !== "pending") board.withdraw(examination);
        else if (isFollowed)
          board.post(examination, { object: refAt(target.address), status: judgement.status });
      }
      stale.clear();
      if (!hasWaited) continue;
      for (const examination of unwatched.splice(0)) examination.watchForRelapse();
      if (unhealthy.size > 0) continue;
      hasWaited = false;
      for (const examination of all) {
        examination.beginAgain();
        if (examination.judgement.state === "pending") unhealthy.add(examination);
      }
    }
  } finally {
    signal.removeEventListener("abort", onAbort);
    for (const unsubscribe of subscriptions) unsubscribe();
    clearTimeout(podBatch);
    for (const examination of all) {
      examination.end();
      board.withdraw(examination);
    }
  }
  return all;
}
function indexBy(all, key) {
  const index = /* @__PURE__ */ new Map();
  for (const examination of all)
    index.set(key(examination), [...index.get(key(examination)) ?? [], examination]);
  return index;
}

// src/engine/health/waiting-board.ts
var WaitingBoard = class {
  #pending = /* @__PURE__ */ new Map();
  #onProgress;
  #intervalMs;
  #reported = "";
  #reportedAt = -Infinity;
  #timer;
  constructor(onProgress, intervalMs) {
    this.#onProgress = onProgress;
    this.#intervalMs = intervalMs;
  }
  post(owner, pending2) {
    if (this.#pending.get(owner)?.status === pending2.status) return;
    this.#pending.set(owner, pending2);
    this.#schedule();
  }
  withdraw(owner) {
    if (!this.#pending.delete(owner)) return;
    if (this.#pending.size > 0) {
      this.#schedule();
    } else {
      clearTimeout(this.#timer);
      this.#timer = void 0;
      this.#reported = "";
    }
  }
  #schedule() {
    this.#timer ??= setTimeout(
      () => this.#report(),
      Math.max(this.#reportedAt + this.#intervalMs - performance.now(), 0)
    );
  }
  #report() {
    this.#timer = void 0;
    const pending2 = [
      ...new Map([...this.#pending.values()].map((item) => [keyOf(item.object), item])).values()
    ];
    const text2 = JSON.stringify(pending2);
    if (text2 === this.#reported) return;
    this.#reported = text2;
    this.#reportedAt = performance.now();
    this.#onProgress({ type: "waiting", pending: pending2 });
  }
};

// src/engine/health/health.ts
var Health = class {
  #client;
  #options;
  #patience;
  #board;
  #closing = new AbortController();
  #mirrors = /* @__PURE__ */ new Map();
  #writes = /* @__PURE__ */ new Map();
  #shared;
  constructor(client, options) {
    this.#client = client.with({ signal: AbortSignal.any([client.scope.signal, this.#closing.signal]) });
    this.#options = options;
    this.#patience = { ...PATIENCE, ...options.patience };
    this.#board = new WaitingBoard(options.onProgress, this.#patience.progressMs);
  }
  /** From here on nothing that happens to the object is missed, even if it is removed as soon as it ends. */
  async track(address) {
    const mirror = this.#mirrorOf(address);
    await mirror.read(address);
    mirror.follow(address, () => {
      const object = this.latest(address);
      return object !== void 0 && judge(object).state === "pending";
    });
  }
  /** Takes the answer to a real write, never to a dry run. */
  wrote(address, answer) {
    this.#writes.set(answer.metadata.uid ?? "", { answer, at: performance.now() });
    this.#mirrorOf(address).cache.offer(answer);
  }
  /** The newest known version, unless the object is known to be gone. */
  latest(address) {
    const sighting = this.#mirrorOf(address).cache.at(address);
    return sighting?.gone ? void 0 : sighting?.object;
  }
  /**
   * One verdict for each target, in order, once all are healthy, one has failed, or the signal aborts. After
   * a failure only the failed have problems. After an abort the pending have. `onCompleted` hears at once, and
   * perhaps again, of a Job or Pod that has succeeded.
   */
  async awaitHealthy(targets, onCompleted) {
    const awaited = targets.filter(
      ({ address, expected }) => needsWaiting(address.resource) && !(expected && isPlainService(expected))
    ).map((target) => ({ target, mirror: this.#mirrorOf(target.address) }));
    const verdicts = await this.#withSurroundings(async (around) => {
      const all = await examineUntilDecided(awaited, around, this.#board, onCompleted);
      const inState = (state) => all.filter(({ judgement }) => judgement.state === state);
      await Promise.all(all.map(({ stuckPods }) => stuckPods.settled()));
      const failed2 = inState("failed");
      const problems = await explain2(failed2.length > 0 ? failed2 : inState("pending"), around);
      return new Map(all.map((one) => [one.target, verdictOf(one, problems.get(one) ?? [])]));
    });
    return targets.map((target) => verdicts.get(target) ?? { target, state: "healthy", problems: [] });
  }
  /** Rejects when the signal aborts, naming the finalizers that hold the object. */
  awaitGone(address, uid) {
    return this.#outlast(UNTIL_GONE, address, uid);
  }
  /** Resolves once a Job is not running: it has ended either way, is suspended or gone, or cannot start. */
  awaitFinished(address, uid) {
    return this.#outlast(UNTIL_FINISHED, address, uid);
  }
  close() {
    this.#closing.abort(new Failure({ message: "The wait was called off." }));
  }
  #outlast(lingering, address, uid) {
    return outlast(
      lingering,
      { address, uid },
      { client: this.#client, pace: this.#patience, board: this.#board }
    );
  }
  #mirrorOf({ resource }) {
    const kind = groupKindOf(resource);
    const mirror = this.#mirrors.get(kind) ?? new Mirror(this.#client, resource, { ...this.#patience, labelSelector: this.#options.labelSelector });
    this.#mirrors.set(kind, mirror);
    return mirror;
  }
  /** Waits that overlap share one view of pods, whose watches end with the last of them. */
  async #withSurroundings(wait) {
    const shared = this.#shared ??= this.#share();
    shared.waits++;
    try {
      return await wait(shared.around);
    } finally {
      if (--shared.waits === 0) {
        this.#shared = void 0;
        shared.ending.abort();
      }
    }
  }
  #share() {
    const ending = new AbortController();
    const client = this.#client.with({ signal: AbortSignal.any([this.#client.scope.signal, ending.signal]) });
    const patience = this.#patience;
    const around = {
      client,
      patience,
      manager: this.#options.manager,
      writes: this.#writes,
      pods: new PodView(patience),
      inquiries: new Inquiries(client, patience)
    };
    return { around, waits: 0, ending };
  }
};
function verdictOf({ target, judgement, stuckPods }, problems) {
  const { note, completed } = judgement.state === "healthy" ? judgement : {};
  const notes = [...stuckPods.notes, ...note === void 0 ? [] : [note]];
  return {
    target,
    state: judgement.state,
    problems,
    ...notes.length > 0 && { note: notes.join("; ") },
    ...completed && { completed }
  };
}

// src/engine/apply/conclusion.ts
function withSuccess(record, success) {
  const { digests, watched, provenance, chunks, applied, sawHealth } = success;
  const observed = { ...digests, commit: lastGoodCommit(record, success) };
  const settled = { ...record, intent: null, watched, observed };
  const current = currentRevision(record);
  if (applied || current?.contentDigest !== digests.contentDigest) {
    return withRevision(settled, {
      ...revisionOf2(success),
      chunks,
      result: sawHealth ? "good" : "unverified"
    });
  }
  const confirmed = {
    ...current,
    ignoreFields: provenance.ignoreFields,
    result: sawHealth ? "good" : current.result
  };
  const revisions = record.revisions.map((one) => one === current ? confirmed : one);
  return { ...settled, revisions };
}
function withFailure(record, attempt) {
  const failed2 = { ...revisionOf2(attempt), result: "failed", chunks: [] };
  return withRevision(withRetired(record, attempt.chunks), failed2);
}
function lastGoodCommit({ observed }, { digests, provenance }) {
  const isReturn = provenance.restores !== null && observed?.contentDigest === digests.contentDigest;
  return isReturn ? observed.commit : provenance.commit;
}
function revisionOf2({ digests, provenance }) {
  return { ...digests, ...provenance, time: (/* @__PURE__ */ new Date()).toISOString() };
}

// src/engine/plan/plan.ts
function newDecision(key, ref, action) {
  const { apiVersion, kind, namespace, name } = ref;
  return {
    key,
    ref: { apiVersion, kind, namespace, name },
    action,
    before: null,
    after: null,
    notes: [],
    hazards: [],
    unverified: false,
    problems: []
  };
}
function newStep(premises, action, live) {
  const { key, ref, object } = premises.wanted;
  return {
    ...newDecision(key, ref, action),
    before: live,
    premises,
    judged: live && versionOf(live),
    body: object,
    force: false,
    rewrite: null,
    carried: {},
    awaits: [],
    rests: null
  };
}
function versionOf({ metadata }) {
  return { uid: metadata.uid ?? "", resourceVersion: metadata.resourceVersion ?? "" };
}
function decisionsOf({ steps, nudges, removals }) {
  return [...steps, ...nudges, ...removals];
}

// src/engine/plan/short-cut.ts
import { createHash } from "node:crypto";
var ENGINE_VERSION = 1;
function privateDigest({ session }, { wanted, autoscalers }, live) {
  const { conflicts, takeOver } = session.run.options;
  const isAutoscaled = autoscalers.of(wanted, live) !== void 0;
  const shaping = [ENGINE_VERSION, wanted.manifestDigest, wanted.ignored, isAutoscaled, conflicts, takeOver];
  return createHash("sha256").update(JSON.stringify(shaping)).digest("base64url").slice(0, 16);
}
function contentDigest({ record }, whole) {
  return whole.status !== void 0 || !isBuiltIn(whole) ? keyedDigest(record.key, contentOf(whole)) : void 0;
}
function isAsRecorded(planning, premises, seen) {
  const entry = entryOfSameRequest(planning, premises, seen);
  return entry !== void 0 && entry.resourceVersion === seen.metadata.resourceVersion;
}
function hasRecordedContent(planning, premises, whole) {
  const entry = entryOfSameRequest(planning, premises, whole);
  if (entry?.content === void 0 || entry.resourceVersion === null) return false;
  return entry.content === contentDigest(planning, whole);
}
function entryOfSameRequest(planning, premises, seen) {
  const { key, object, hook, manifestDigest } = premises.wanted;
  const entry = planning.entries.get(key);
  if (entry === void 0 || planning.purpose === "drift") return void 0;
  if (runsOnce(object) && (hook !== null || entry.succeeded !== manifestDigest)) return void 0;
  const { uid, deletionTimestamp } = seen.metadata;
  const isSame = deletionTimestamp === void 0 && entry.uid === uid && entry.digest === privateDigest(planning, premises, seen);
  return isSame ? entry : void 0;
}

// src/engine/apply/entries.ts
function intentEntry(step) {
  const uid = step.action === "update" ? step.judged?.uid ?? null : null;
  const carried = Object.keys(step.carried).length > 0 ? step.carried : void 0;
  return { ...baseOf(step), uid, resourceVersion: null, digest: null, manifestDigest: null, carried };
}
function entryOfStep(planning, track, latest) {
  const step = track.current;
  const old = planning.entries.get(step.key);
  const { manifestDigest } = step.premises.wanted;
  if (track.removed) return void 0;
  const isVerified = !isChange(step) && !step.unverified && step.problems.length === 0;
  const matching = track.answer ?? (isVerified ? step.before : null);
  if (matching === null) {
    if (track.attempted) return intentEntry(step);
    return old && {
      ...old,
      ...baseOf(step),
      kept: void 0,
      ...track.completed && { succeeded: manifestDigest }
    };
  }
  const isStill = latest !== void 0 && latest.metadata.uid === matching.metadata.uid && sameContent(latest, matching);
  return {
    ...baseOf(step),
    ...versionOf(isStill ? latest : matching),
    content: contentDigest(planning, matching),
    digest: privateDigest(planning, step.premises, matching),
    manifestDigest,
    succeeded: track.completed || step.rests === "succeeded" ? manifestDigest : void 0
  };
}
function entryOfRemoval({ current: { entry, fate }, outcome }) {
  if (fate === "stay") return { ...entry, kept: true };
  return fate === "forget" || outcome === "done" ? void 0 : { ...entry, resourceVersion: null };
}
function baseOf({ ref, premises }) {
  return { ...ref, wave: premises.wanted.wave || void 0 };
}

// src/engine/plan/restart/dependencies.ts
var RELOADER = "reloader.stakater.com";
function splitList(value) {
  return (value ?? "").split(/[,\n]/).map((item) => item.trim()).filter((item) => item !== "");
}
function parseDependency(item, namespace) {
  if (item === "kubernetes-version") return { type: item };
  const group = /^api\/([a-z0-9.-]+)$/.exec(item)?.[1];
  if (group !== void 0) return { type: "api", group };
  const [, kind, named, name] = /^(configmap|secret)\/(?:([a-z0-9-]+)\/)?([a-z0-9.-]+)$/i.exec(item) ?? [];
  if (kind === void 0 || name === void 0) return void 0;
  const spelt = kind.toLowerCase() === "secret" ? "Secret" : "ConfigMap";
  return { type: "object", ref: { apiVersion: "v1", kind: spelt, namespace: named ?? namespace, name } };
}
function declaredDependencies(workload) {
  if (!isRestartable(workload)) return [];
  const items = splitList(setting(workload, ANNOTATION.restartOn));
  return items.flatMap((item) => parseDependency(item, workload.metadata.namespace ?? "") ?? []);
}
function declaredSources(workload) {
  return declaredDependencies(workload).flatMap((one) => one.type === "object" ? keyOf(one.ref) : []);
}
function restartsNothing(source) {
  return isOff(annotationOf(source, ANNOTATION.restart)) || isOn(annotationOf(source, `${RELOADER}/ignore`));
}
function consumedSources(workload, sources, byDefault) {
  if (!isRestartable(workload)) return [];
  const namespace = workload.metadata.namespace ?? null;
  const referenced = new Map(
    podReferences(podSpecOf(workload)).map(({ kind, name, keys }) => [
      keyOf({ apiVersion: "v1", kind, namespace, name }),
      keys
    ])
  );
  const declared = declaredSources(workload);
  const namesAny = ["configmap", "secret"].some((kind) => setting(workload, `${kind}.${RELOADER}/reload`));
  const candidates = namesAny ? sources.keys() : /* @__PURE__ */ new Set([...referenced.keys(), ...declared]);
  return [...candidates].flatMap((key) => {
    const source = sources.get(key);
    if (source === void 0 || restartsNothing(source)) return [];
    if (declared.includes(key)) return [{ key, keys: null }];
    if (source.metadata.namespace !== namespace) return [];
    const verdict = reloaderVerdict(workload, source, byDefault);
    if (verdict === "named") return [{ key, keys: null }];
    const keys = referenced.get(key);
    return verdict === "if-referenced" && keys !== void 0 ? [{ key, keys }] : [];
  });
}
function isRestartable(workload) {
  const hasTemplate = isRolling(workload) && valueAt(workload, ...POD_TEMPLATE, "spec", "containers", 0) !== void 0;
  return hasTemplate && !isOff(setting(workload, ANNOTATION.restart));
}
function reloaderVerdict(workload, source, byDefault) {
  const kind = source.kind.toLowerCase();
  const { name } = source.metadata;
  if (splitList(setting(workload, `${kind}s.exclude.${RELOADER}/reload`)).includes(name)) return "no";
  const patterns = splitList(setting(workload, `${kind}.${RELOADER}/reload`));
  if (patterns.some((pattern) => matchesWhole(pattern, name))) return "named";
  if (isOn(setting(workload, `${RELOADER}/search`)) && isOn(annotationOf(source, `${RELOADER}/match`))) {
    return "if-referenced";
  }
  const switches = [ANNOTATION.restart, `${RELOADER}/auto`, `${kind}.${RELOADER}/auto`].map(
    (key) => setting(workload, key)
  );
  if (switches.some(isOn)) return "if-referenced";
  const isCovered = byDefault && isKind(workload, DEPLOYMENT, DAEMON_SET);
  return isCovered && !switches.some(isOff) ? "if-referenced" : "no";
}
function matchesWhole(pattern, name) {
  try {
    return new RegExp(`^(?:${pattern})$`).test(name);
  } catch {
    return pattern === name;
  }
}
function setting(workload, annotation) {
  return annotationOf(workload, annotation) ?? textAt(workload, ...TEMPLATE_ANNOTATIONS, annotation);
}
function isOn(value) {
  return value?.trim().toLowerCase() === "true";
}
function isOff(value) {
  return value?.trim().toLowerCase() === "false";
}

// src/engine/plan/restart/stamp.ts
var AGAIN = ".2";
function dataOf(source, keys) {
  const data = { ...mapAt(source, "data"), ...mapAt(source, "binaryData") };
  return keys === null ? data : Object.fromEntries(Object.entries(data).filter(([key]) => keys.includes(key)));
}
function isChanging({ step, keys }) {
  return isChange(step) && !jsonEqual(dataOf(step.before, keys), dataOf(step.after, keys));
}
function dueRestart({ record }, workload, sources, watched) {
  const liveStamp = textAt(workload.live, ...TEMPLATE_ANNOTATIONS, workload.stampKey);
  const content = keyedDigest(record.key, {
    ...Object.fromEntries(sources.map(({ key, keys, step }) => [key, declaredData(step, keys)])),
    ...Object.fromEntries(watched.map(({ name, digest }) => [name, digest]))
  });
  const isCurrent = liveStamp === content || liveStamp === content + AGAIN;
  const changing = sources.filter(isChanging);
  const owed = record.intent?.restarts[workload.key];
  const isPaid = owed !== void 0 && owed.stamp === liveStamp;
  const isUnpaid = owed !== void 0 && !isPaid && wasAnyWritten(owed, sources);
  const isOutdated = isPaid && !isCurrent;
  const reasons = [
    ...changing.map(({ step }) => `${step.ref.kind} ${step.ref.name} changed`),
    ...watched.filter(({ changed }) => changed).map(({ name }) => `${name} changed`),
    ...isUnpaid || isOutdated ? owed.reasons : []
  ];
  const mayRunOnOtherContent = !isCurrent || isUnpaid || changing.some(({ step }) => step.before !== null);
  if (reasons.length === 0 || !mayRunOnOtherContent) return null;
  const versions = changing.map(({ key, step }) => [key, step.judged?.resourceVersion ?? null]);
  return {
    workload: workload.ref,
    stamp: liveStamp === content ? content + AGAIN : content,
    reasons: [...new Set(reasons)],
    sources: { ...Object.fromEntries(versions), ...isUnpaid ? owed.sources : {} }
  };
}
function declaredData({ premises: { wanted } }, keys) {
  return dataOf(withoutPointers(wanted.object, wanted.ignored), keys);
}
function wasAnyWritten(owed, sources) {
  return Object.entries(owed.sources).some(([key, version]) => {
    const step = sources.find((source) => source.key === key)?.step;
    return step?.rests !== null || (step.judged?.resourceVersion ?? null) !== version;
  });
}

// src/engine/apply/owed.ts
var NEVER_PAID = "departing";
function owedRestarts(plan) {
  const planned = [
    ...plan.steps.flatMap(({ premises }) => premises.restart ?? []),
    ...owedToDeparting(plan),
    ...plan.nudges.map(({ restart }) => restart)
  ];
  const byWorkload = planned.map((restart) => [keyOf(restart.workload), restart]);
  return { ...plan.planning.record.intent?.restarts, ...Object.fromEntries(byWorkload) };
}
function owedToDeparting({ planning: { session, record }, steps, removals }) {
  const { restart } = session.run.options;
  if (restart === "off") return [];
  const sources = new Map(steps.filter(({ ref }) => isConfiguration(ref)).map((step) => [step.key, step]));
  const objects = new Map([...sources].map(([key, { premises }]) => [key, premises.wanted.object]));
  return removals.flatMap(({ key, ref, before }) => {
    const consumed = before ? consumedSources(before, objects, restart === "auto") : [];
    const changing = consumed.flatMap((one) => {
      const step = sources.get(one.key);
      return step && isChanging({ ...one, step }) ? step : [];
    });
    if (changing.length === 0) return [];
    const versions = changing.map((step) => [step.key, step.judged?.resourceVersion ?? null]);
    return {
      workload: ref,
      stamp: NEVER_PAID,
      reasons: changing.map((step) => `${step.ref.kind} ${step.ref.name} changed`),
      sources: { ...Object.fromEntries(versions), ...record.intent?.restarts[key]?.sources }
    };
  });
}

// src/engine/apply/ledger.ts
var Ledger = class {
  #plan;
  #tally;
  #store;
  #restores;
  #since = (/* @__PURE__ */ new Date()).toISOString();
  constructor(plan, tally, store, restores) {
    this.#restores = restores;
    this.#plan = plan;
    this.#tally = tally;
    this.#store = store;
  }
  /** Saves all that is known, and the intent to write everything that is still to be written. */
  saveIntent(client) {
    const entries = this.#entries(
      (track) => isChange(track.current) && !track.written && !track.removed ? intentEntry(track.current) : entryOfStep(this.#plan.planning, track, void 0)
    );
    return this.#store.save(client, this.#recordWith(entries));
  }
  /** The record of a run that has ended, with its intent still open. */
  atEnd(latest) {
    const entries = this.#entries((track) => entryOfStep(this.#plan.planning, track, latest(track.current)));
    return this.#recordWith(entries);
  }
  /** A dependency's first digest is kept at once, so that mending it after a failed run restarts the workload. */
  #recordWith(entries) {
    const { record } = this.#plan.planning;
    const watched = { ...record.watched };
    for (const [key, now2] of Object.entries(this.#plan.watched)) watched[key] = { ...now2, ...watched[key] };
    return { ...record, entries, watched, intent: this.#intent() };
  }
  #entries(entryOf) {
    const { steps, removals } = this.#tally;
    const entries = [...steps.map(entryOf), ...removals.map(entryOfRemoval)].flatMap((entry) => entry ?? []);
    const keyed = entries.map((entry) => ({ key: keyOf(entry), entry }));
    return keyed.sort((a, b) => a.key < b.key ? -1 : 1).map(({ entry }) => entry);
  }
  #intent() {
    const { planning, hooks, install, digests } = this.#plan;
    const earlier = planning.record.intent;
    const doneBefore = earlier?.hooks?.for === digests.contentDigest ? earlier.hooks.done : [];
    return {
      since: earlier?.since ?? this.#since,
      restarts: owedRestarts(this.#plan),
      install,
      restores: this.#restores ?? void 0,
      hooks: hooks === null ? earlier?.hooks ?? null : { for: digests.contentDigest, done: [.../* @__PURE__ */ new Set([...doneBefore, ...this.#tally.hooksDone])] }
    };
  }
};

// src/engine/plan/order.ts
var STAGE = { foundation: 0, rules: 1, needs: 2, workloads: 3, admission: 4 };
var KINDS_BY_STAGE = [
  [STAGE.foundation, [NAMESPACE, CRD]],
  [
    // The server refuses or alters what refers to these, unless they exist first.
    STAGE.rules,
    [
      "PriorityClass.scheduling.k8s.io",
      "RuntimeClass.node.k8s.io",
      "StorageClass.storage.k8s.io",
      "IngressClass.networking.k8s.io",
      "CSIDriver.storage.k8s.io",
      "ResourceQuota",
      "LimitRange",
      "Role.rbac.authorization.k8s.io",
      "ClusterRole.rbac.authorization.k8s.io"
    ]
  ],
  [
    STAGE.needs,
    [
      "ServiceAccount",
      "RoleBinding.rbac.authorization.k8s.io",
      "ClusterRoleBinding.rbac.authorization.k8s.io",
      "ConfigMap",
      "Secret",
      "PersistentVolume",
      CLAIM,
      "Service",
      "NetworkPolicy.networking.k8s.io",
      "PodDisruptionBudget.policy"
    ]
  ],
  [
    STAGE.admission,
    [
      ...WEBHOOK_CONFIGURATIONS,
      "ValidatingAdmissionPolicy.admissionregistration.k8s.io",
      "ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io",
      "MutatingAdmissionPolicy.admissionregistration.k8s.io",
      "MutatingAdmissionPolicyBinding.admissionregistration.k8s.io",
      "APIService.apiregistration.k8s.io"
    ]
  ]
];
var STAGE_OF_KIND = new Map(KINDS_BY_STAGE.flatMap(([stage, kinds]) => kinds.map((kind) => [kind, stage])));
function stageOf(ref) {
  return STAGE_OF_KIND.get(groupKindOf(ref)) ?? STAGE.workloads;
}
function removalRank(ref, wave) {
  const stage = stageOf(ref);
  return [Number(stage === STAGE.foundation), -wave, -stage, Number(isBuiltIn(ref))];
}
function inBatches(items, rankOf) {
  const batches = /* @__PURE__ */ new Map();
  for (const item of items) {
    const rank = rankOf(item);
    const batch = batches.get(rank.join()) ?? { rank, items: [] };
    batch.items.push(item);
    batches.set(rank.join(), batch);
  }
  return [...batches.values()].sort((a, b) => a.rank.map((part, index) => part - (b.rank[index] ?? 0)).find((gap) => gap !== 0) ?? 0).map((batch) => batch.items);
}

// src/engine/plan/inventory.ts
var MANY_NAMESPACES3 = 8;
var WORTH_A_LIST = { share: 0.1, least: 6, most: 20 };
async function listAcross(client, resource, namespaces, selection) {
  const list = async (namespace) => {
    try {
      return (await client.list(resource, { ...selection, namespace })).items;
    } catch (error) {
      if (error instanceof ApiError && error.isForbidden) return null;
      throw error;
    }
  };
  const everywhere = namespaces.size >= MANY_NAMESPACES3 ? await list(null) : null;
  if (everywhere === null) {
    return new Map(await Promise.all([...namespaces].map(async (one) => [one, await list(one)])));
  }
  const found = new Map([...namespaces].map((namespace) => [namespace, []]));
  for (const item of everywhere) found.get(item.metadata.namespace ?? null)?.push(item);
  return found;
}
var Inventory = class _Inventory {
  #listed = /* @__PURE__ */ new Map();
  #whole = /* @__PURE__ */ new Map();
  static async take(client, labelSelector, recorded) {
    const byResource = /* @__PURE__ */ new Map();
    for (const one of recorded) {
      const group = byResource.get(one.address.resource) ?? [];
      group.push(one);
      byResource.set(one.address.resource, group);
    }
    const inventory = new _Inventory();
    await Promise.all(
      [...byResource].map(([resource, group]) => inventory.#list(client, labelSelector, resource, group))
    );
    return inventory;
  }
  /** Its metadata. Null if no such object has the release's label, and undefined if that is not known. */
  listed(key) {
    return this.#listed.get(key);
  }
  async read(client, key, address) {
    return this.#whole.get(key) ?? await client.get(address);
  }
  async #list(client, labelSelector, resource, group) {
    const namespacesOf = (some) => new Set(some.map(({ address }) => address.namespace));
    const lists = await listAcross(client, resource, namespacesOf(group), {
      labelSelector,
      metadataOnly: true
    });
    const found = byKey(lists);
    const stale = group.filter((one) => {
      if (lists.get(one.address.namespace) === null) return false;
      const listed = found.get(one.key);
      this.#listed.set(one.key, listed ?? null);
      return listed !== void 0 && one.isStale(listed);
    });
    const { share, least, most } = WORTH_A_LIST;
    if (stale.length < Math.min(Math.max(group.length * share, least), most)) return;
    const whole = byKey(await listAcross(client, resource, namespacesOf(stale), { labelSelector }));
    for (const { key } of stale) {
      const object = whole.get(key);
      if (object) this.#whole.set(key, object);
    }
  }
};
function byKey(lists) {
  return new Map(
    [...lists.values()].flatMap((items) => items ?? []).map((item) => [keyOf(refOf(item)), item])
  );
}

// src/engine/plan/ownership/field-set.ts
var SELF = ".";
function isLeaf(set) {
  return Object.keys(set).length === 0;
}
function childrenOf(set) {
  return Object.entries(set ?? {}).filter(
    (entry) => entry[0] !== SELF && entry[1] !== void 0
  );
}
function nodeAt(set, path) {
  return path.reduce((node, element) => node?.[element], set);
}
function union(a, b) {
  const merged2 = { ...a };
  for (const [element, right] of Object.entries(b)) {
    const left = a[element];
    if (left === void 0 || right === void 0) merged2[element] = left ?? right;
    else if (isLeaf(left) === isLeaf(right)) merged2[element] = union(left, right);
    else merged2[element] = { [SELF]: {}, ...left, ...right };
  }
  return merged2;
}
function filterSet(set, keep, above = []) {
  const kept = {};
  for (const [element, child] of childrenOf(set)) {
    const path = [...above, element];
    if (childrenOf(child).length === 0) {
      if (keep(path)) kept[element] = child;
      continue;
    }
    const rest = filterSet(child, keep, path);
    const ownsItem2 = SELF in child && !element.startsWith("f:") && keep(path);
    if (ownsItem2) kept[element] = isLeaf(rest) ? rest : { [SELF]: {}, ...rest };
    else if (!isLeaf(rest)) kept[element] = rest;
  }
  return kept;
}
function declares(manifest, path) {
  const below = (node, element) => element.startsWith("f:") ? valueAt(node, element.slice(2)) : listAt(node).find((item) => namesItem(element, item));
  return path.reduce(below, manifest) !== void 0;
}
function isItemOrKey(path) {
  const [parent = "", last = ""] = ["", ...path].slice(-2);
  if (last.startsWith("k:")) return true;
  return parent.startsWith("k:") && last.slice(2) in mapAt(parseJson(parent.slice(2)));
}
function setOf(path, leaf = {}) {
  return path.reduceRight((child, element) => ({ [element]: child }), leaf);
}
function isWithin(path, ancestor) {
  return ancestor.every((element, index) => path[index] === element);
}
function namesItem(element, item) {
  if (!/^[kv]:/.test(element)) return false;
  const named = parseJson(element.slice(2));
  if (element.startsWith("v:") || !isJsonObject(named)) return jsonEqual(named, item);
  return Object.entries(named).every(([key, value]) => jsonEqual(value, keyValueOf(item, key)));
}
function keyValueOf(item, key) {
  return key === "protocol" ? textAt(item, key) ?? "TCP" : valueAt(item, key);
}
function elementFor(set, parent, step) {
  if (typeof step === "string") return `f:${step}`;
  return Object.keys(set).find((element) => namesItem(element, valueAt(parent, step)));
}
function holding(set, object, path) {
  let [node, value] = [set, object];
  for (const [depth, step] of path.entries()) {
    if (depth > 0 && isLeaf(node)) return typeof path[depth - 1] === "number" ? void 0 : "inside";
    const child = node[elementFor(node, value, step) ?? ""];
    if (child === void 0) return void 0;
    [node, value] = [child, valueAt(value, step)];
  }
  return node;
}
function project(value, set) {
  if (isLeaf(set)) return value;
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => {
      const child = set[elementFor(set, value, index) ?? ""];
      return child === void 0 ? [] : [project(item, child)];
    });
  }
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      const child = set[`f:${key}`];
      return child === void 0 || member === void 0 ? [] : [[key, project(member, child)]];
    })
  );
}

// src/engine/plan/server-path.ts
var SELECTOR = /^\[((?:"(?:[^"\\]|\\.)*"|[^\]"])*)\]/;
var KEY_AND_VALUE = /([\w-]*)=("(?:[^"\\]|\\.)*"|[^,]*)/g;
function resolveServerPath(object, text2) {
  const path = [];
  let node = object;
  let rest = /^[.[]/.test(text2) ? text2 : `.${text2}`;
  for (let next = stepInto(node, rest); next !== void 0; next = stepInto(node, rest)) {
    path.push(next.step);
    node = valueAt(node, next.step);
    rest = rest.slice(next.length);
  }
  return path;
}
function stepInto(node, rest) {
  const [bracketed, selector] = SELECTOR.exec(rest) ?? [];
  if (bracketed !== void 0 && selector !== void 0) {
    const step = Array.isArray(node) ? indexOf(node, selector) : selector;
    return valueAt(node, step) === void 0 ? void 0 : { step, length: bracketed.length };
  }
  const [key] = Object.keys(isJsonObject(node) ? node : {}).filter((name) => rest.startsWith(`.${name}`) && /^(?:[.[]|$)/.test(rest.slice(name.length + 1))).sort((a, b) => b.length - a.length);
  return key === void 0 ? void 0 : { step: key, length: key.length + 1 };
}
function indexOf(items, selector) {
  if (/^\d+$/.test(selector)) return Number(selector);
  const wanted = [...selector.matchAll(KEY_AND_VALUE)];
  return items.findIndex(
    (item) => wanted.every(([, key = "", value]) => {
      const actual = key === "" ? item : keyValueOf(item, key);
      return typeof actual !== "bigint" && JSON.stringify(actual) === value;
    })
  );
}

// src/engine/plan/ownership/managed-fields.ts
function managedEntries(object) {
  return listAt(object, "metadata", "managedFields").map((entry) => ({
    manager: textAt(entry, "manager") ?? "",
    operation: textAt(entry, "operation") ?? "",
    apiVersion: textAt(entry, "apiVersion") ?? object.apiVersion,
    subresource: textAt(entry, "subresource"),
    time: textAt(entry, "time"),
    fields: mapAt(entry, "fieldsV1")
  }));
}
function toManagedFields(entries) {
  const holding3 = entries.filter(({ fields }) => !isLeaf(fields));
  if (holding3.length === 0) return [{}];
  return holding3.map(({ fields, ...entry }) => ({ ...entry, fieldsType: "FieldsV1", fieldsV1: fields }));
}
function isApplyOf(manager, entry) {
  return entry.manager === manager && entry.operation === "Apply" && entry.subresource === void 0;
}
function fieldsOf(entries) {
  return entries.map(({ fields }) => fields).reduce(union, {});
}
function rewritePatch(live, managedFields) {
  return [
    { op: "add", path: "/metadata/managedFields", value: managedFields },
    { op: "replace", path: "/metadata/resourceVersion", value: live.metadata.resourceVersion },
    { op: "replace", path: "/metadata/uid", value: live.metadata.uid }
  ];
}
function withoutManagedFields(object) {
  return withValue(object, ["metadata", "managedFields"], void 0);
}

// src/engine/plan/ownership/managers.ts
var DEPLOYERS = ["kubectl-client-side-apply", "kubectl-create", "kubectl-last-applied", "helm"];
function isOneOffTool(manager) {
  return /^(kubectl(-.+)?|helm|k9s|before-first-apply)(\.exe)?$/i.test(manager);
}
function isDeployer({ manager, operation }) {
  const tool = manager.replace(/\.exe$/, "");
  return DEPLOYERS.includes(tool) || tool === "kubectl" && operation === "Apply";
}
function mayTake({ manager, subresource }, ours, { conflicts, takeOver }) {
  if (manager === ours || manager === RESTART_MANAGER || conflicts === "force") return true;
  const isFormerAutoscaler = manager === "kube-controller-manager" && subresource === "scale";
  return conflicts === "auto" && (isOneOffTool(manager) || takeOver.includes(manager) || isFormerAutoscaler);
}
function editorsJoined(live, answer, ours) {
  const applied = (object) => fieldsOf(managedEntries(object).filter((entry) => isApplyOf(ours, entry)));
  const [before, after] = [applied(live), applied(answer)];
  const isGained = (path) => path.at(-1) !== "f:image" && nodeAt(after, path) !== void 0 && nodeAt(before, path) === void 0;
  const joined = managedEntries(live).filter(
    ({ manager, subresource, fields }) => isOneOffTool(manager) && subresource === void 0 && !isLeaf(filterSet(fields, isGained))
  );
  return [...new Set(joined.map(({ manager }) => manager))];
}

// src/engine/plan/ownership/conflicts.ts
var LONGEST_SHOWN_VALUE = 200;
var MOST_NAMED_FIELDS = 5;
function conflictsIn(error, live, body) {
  const causes = error.causes.toSorted((a, b) => a.field.localeCompare(b.field));
  return causes.map(({ field, message }) => {
    const [, manager, subresource] = /^conflict with "(.*?)"(?: with subresource "(\w+)")?(?: using |$)/.exec(message) ?? [];
    return {
      manager: manager ?? message,
      subresource,
      field: field.replace(/^\./, ""),
      inLive: resolveServerPath(live, field),
      inBody: resolveServerPath(body, field)
    };
  });
}
function conflictProblem(conflict, wanted, live, body) {
  const { manager, field, inLive, inBody } = conflict;
  const release = /^landfall:(.+)$/.exec(manager)?.[1];
  const holder = `The manager "${manager}"${release === void 0 ? "" : `, which is the release ${release},`}`;
  const ignored = `${wanted.ref.kind}/${wanted.ref.name}:${formatPointer((inBody ?? []).map(String))}`;
  const leave2 = inBody ? `remove it from the manifest or add \`${ignored}\` to \`ignore-fields\`` : "undo the change";
  const take = isOneOffTool(manager) ? "set `conflicts: auto`" : `add \`${manager}\` to \`take-over\` (with \`conflicts: auto\`), or set \`conflicts: force\``;
  const isHidden2 = isSecret(live) || /checksum|last-applied/.test(field);
  const values = { live: shown(valueAt(live, ...inLive)), wanted: shown(inBody && valueAt(body, ...inBody)) };
  return {
    place: wanted.manifest.locate(inBody ?? counterpartPath(live, inLive, body) ?? []),
    object: wanted.ref,
    field,
    message: `${holder} holds this field${inBody ? " at another value" : ", which the manifest rules out"}.`,
    advice: `To leave it theirs, ${leave2}. To take it, ${take}.`,
    ...!isHidden2 && { values }
  };
}
function takeoverHazards(conflicts, live, after) {
  const changing = conflicts.filter(({ inLive }) => {
    const path = counterpartPath(live, inLive, after);
    return path === void 0 || !jsonEqual(valueAt(live, ...inLive), valueAt(after, ...path));
  });
  return [...new Set(changing.map(({ manager }) => manager))].map((manager) => {
    const fields = changing.filter((conflict) => conflict.manager === manager).map(({ field }) => field);
    return { kind: "takeover", message: `takes ${nameFields(fields)} from ${manager}` };
  });
}
function nameFields(fields) {
  const names = [...new Set(fields.map((field) => typeof field === "string" ? field : formatPath(field)))];
  const more = names.length - MOST_NAMED_FIELDS;
  return names.slice(0, MOST_NAMED_FIELDS).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
function shown(value) {
  if (value === void 0) return "(absent)";
  const text2 = stringifyJson(value);
  return text2.length > LONGEST_SHOWN_VALUE ? `(${text2.length} characters)` : text2;
}

// src/engine/plan/prune/undiscovered.ts
var Undiscovered = class {
  #client;
  #discovery;
  #definitions;
  constructor(client, discovery) {
    this.#client = client;
    this.#discovery = discovery;
  }
  definitions() {
    return this.#definitions ??= this.#find();
  }
  /** An object of such a kind. Null if it or its kind does not exist, and undefined if that cannot be told. */
  async read(ref) {
    const crds = (await this.definitions()).filter(shouldBeServed);
    const crd = crds.find((one) => kindDefinedBy(one) === groupKindOf(ref));
    const resource = crd && firstResourceOf(crd);
    if (resource === void 0) return null;
    try {
      return await this.#client.get({ resource, namespace: ref.namespace, name: ref.name });
    } catch (error) {
      if (error instanceof ApiError && (error.isForbidden || error.status === 404)) return void 0;
      throw error;
    }
  }
  async #find() {
    const known = new Set(this.#discovery.kinds().map(qualifiedPlural));
    const listing = await unlessForbidden(
      this.#client.list(DEFINITIONS, { namespace: null, metadataOnly: true })
    );
    const names = (listing?.items ?? []).map(({ metadata }) => metadata.name);
    const crds = await Promise.all(
      names.filter((name) => !known.has(name)).map((name) => readDefinition(this.#client, name))
    );
    return crds.flatMap((crd) => crd ?? []);
  }
};
function readDefinition(client, name) {
  return unlessForbidden(client.get({ resource: DEFINITIONS, namespace: null, name }));
}
function shouldBeServed(crd) {
  const isEstablished = conditionIf(crd, "Established", "True") !== void 0;
  return isEstablished && crd.metadata.deletionTimestamp === void 0;
}
function firstResourceOf(crd) {
  const [apiVersion] = versionsServedBy(crd);
  return apiVersion === void 0 ? void 0 : resourceDefinedBy(crd, apiVersion);
}
async function unlessForbidden(read) {
  try {
    return await read;
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return null;
    throw error;
  }
}

// src/engine/plan/prune/owners.ts
function ownersOf(object) {
  return listAt(object, "metadata", "ownerReferences").map((owner) => ({
    apiVersion: textAt(owner, "apiVersion") ?? "",
    kind: textAt(owner, "kind") ?? "",
    name: textAt(owner, "name") ?? "",
    uid: textAt(owner, "uid") ?? ""
  }));
}
var Lineage = class {
  /** An owner could not be read, so there may be more above it. */
  incomplete = false;
  #client;
  #discovery;
  #undiscovered;
  #reads = /* @__PURE__ */ new Map();
  constructor(client, discovery) {
    this.#client = client;
    this.#discovery = discovery;
    this.#undiscovered = new Undiscovered(client, discovery);
  }
  /** These owners of an object in `namespace`, and every owner above them. */
  async upFrom(owners, namespace) {
    const found = new Map(owners.map((owner) => [owner.uid, owner]));
    for (const owner of found.values()) {
      if (isKind(owner, "Pod")) continue;
      const read = this.#reads.get(owner.uid) ?? this.#read(owner, namespace);
      this.#reads.set(owner.uid, read);
      const live = await read;
      if (live?.metadata.uid === owner.uid) for (const above of ownersOf(live)) found.set(above.uid, above);
    }
    return [...found.values()];
  }
  async #read(owner, namespace) {
    const [resource] = this.#discovery.versionsOf(owner);
    if (this.#discovery.staleGroups().includes(groupOf(owner.apiVersion))) this.incomplete = true;
    try {
      if (resource) return await this.#client.get({ resource, namespace, name: owner.name });
      const live = await this.#undiscovered.read({ ...owner, namespace });
      if (live === void 0) this.incomplete = true;
      return live ?? null;
    } catch (error) {
      if (!(error instanceof ApiError && error.isForbidden)) throw error;
      this.incomplete = true;
      return null;
    }
  }
};

// src/engine/plan/prune/protection.ts
var KEEP_MARKS = [
  [ANNOTATION.prune, /^(?!true$)/i],
  ["helm.sh/resource-policy", /^keep$/i],
  ["kustomize.toolkit.fluxcd.io/prune", /^disabled$/i],
  ["argocd.argoproj.io/sync-options", /(^|,)\s*(prune|delete)=(false|confirm)\s*(,|$)/i]
];
function isContainer(object) {
  return isKind(object, NAMESPACE, CRD);
}
function isProtectedKind(object) {
  return isContainer(object) || isKind(object, "PersistentVolume", CLAIM);
}
function isAllowed(allowDelete, object) {
  return allowDelete.some((kind) => namesKind(kind, object));
}
function mayDeleteClaims(allowDelete) {
  return isAllowed(allowDelete, { apiVersion: "v1", kind: CLAIM });
}
function isMarkedToKeep(object) {
  return KEEP_MARKS.some(
    ([key, keeps]) => [annotationOf(object, key), labelOf(object, key)].some(
      (value) => value !== void 0 && keeps.test(value.trim())
    )
  );
}
function whyUntouchable(object, name) {
  const [other] = otherReleasesOf(object, name);
  if (other !== void 0) return `belongs to the release ${other}`;
  return isMarkedToKeep(object) ? "is marked to be kept" : void 0;
}
function isHome(ref, { namespace }) {
  return isKind(ref, NAMESPACE) && ref.name === namespace;
}
function isOwnHome(live, name) {
  return isHome(refOf(live), name) && annotationOf(live, ANNOTATION.createdBy) === fieldManager(name);
}
function isRecordedObject(live, entry, name) {
  if (labelOf(live, releaseLabel(name)) === void 0) return false;
  if (entry.uid !== null) return live.metadata.uid === entry.uid;
  return managedEntries(live).some((managed) => isApplyOf(fieldManager(name), managed));
}
function otherReleasesOf(live, name) {
  return Object.keys(mapAt(live, "metadata", "labels")).filter((label) => label !== releaseLabel(name)).flatMap((label) => releaseOfLabel(label) ?? []).map(({ namespace, release }) => `${namespace}/${release}`);
}
function gainedController(live, name) {
  const owners = listAt(live, "metadata", "ownerReferences");
  const index = owners.findIndex((owner2) => valueAt(owner2, "controller") === true);
  const ours = fieldsOf(managedEntries(live).filter((entry) => isApplyOf(fieldManager(name), entry)));
  if (index < 0 || holding(ours, live, ["metadata", "ownerReferences", index]) !== void 0)
    return void 0;
  const { kind, name: owner } = mapAt(owners[index]);
  return typeof kind === "string" && typeof owner === "string" ? `${kind} ${owner}` : "another object";
}

// src/engine/plan/prune/claims.ts
function deletesItsClaims(object) {
  const policy = textAt(object, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted");
  return isKind(object, STATEFUL_SET) && policy === "Delete";
}
function nameOwned(owned) {
  if (!owned.every((one) => isKind(one, CLAIM)))
    return nameFields(owned.map((one) => describeObject(refOf(one))).sort());
  const names = owned.map(({ metadata }) => metadata.name).sort();
  return `the ${names.length === 1 ? "claim" : "claims"} ${nameFields(names)}`;
}
var Claims = class {
  #client;
  #discovery;
  #byNamespace = /* @__PURE__ */ new Map();
  constructor(client, discovery) {
    this.#client = client;
    this.#discovery = discovery;
  }
  /** The metadata of the protected objects that this one is known to own, at any remove. */
  async ownedBy(live) {
    return (await this.#reachOf(live)).byOwner.get(live.metadata.uid ?? "") ?? [];
  }
  /** Those that would go with it all the same. A StatefulSet can be taken off the claims that it owns directly. */
  async lostWith(live) {
    const { byOwner: byOwner2, byRemoteOwner } = await this.#reachOf(live);
    return (isKind(live, STATEFUL_SET) ? byRemoteOwner : byOwner2).get(live.metadata.uid ?? "") ?? [];
  }
  /** A phrase such as `owns the claim data`, if deleting the object would or might delete what is protected. */
  async riskOfDeleting(live, allowDelete = []) {
    const owned = await this.lostWith(live);
    const guarded = owned.filter((one) => isContainer(one) || !isAllowed(allowDelete, one));
    if (guarded.length > 0) return `owns ${nameOwned(guarded)}`;
    const { incomplete } = await this.#reachOf(live);
    const mayOwnClaims = !isBuiltIn(live) || deletesItsClaims(live);
    const isBlind = incomplete && mayOwnClaims && !mayDeleteClaims(allowDelete);
    return isBlind ? "may own claims, which this identity cannot look up" : void 0;
  }
  #reachOf(live) {
    const namespace = live.metadata.namespace ?? null;
    const reach = this.#byNamespace.get(namespace) ?? this.#survey(namespace);
    this.#byNamespace.set(namespace, reach);
    return reach;
  }
  async #survey(namespace) {
    const kinds = this.#discovery.kinds().filter((kind) => isProtectedKind(kind) && (kind.namespaced || namespace === null));
    const lists = await Promise.all(
      kinds.map(async (kind) => {
        const listed = await listAcross(this.#client, kind, /* @__PURE__ */ new Set([namespace]), { metadataOnly: true });
        return listed.get(namespace) ?? null;
      })
    );
    const lineage = new Lineage(this.#client, this.#discovery);
    const byOwner2 = /* @__PURE__ */ new Map();
    const byRemoteOwner = /* @__PURE__ */ new Map();
    const climbFrom = async (one) => {
      for (const direct of ownersOf(one)) {
        for (const { uid } of await lineage.upFrom([direct], one.metadata.namespace ?? null)) {
          for (const map of uid === direct.uid ? [byOwner2] : [byOwner2, byRemoteOwner]) {
            const owned = map.get(uid) ?? [];
            if (!owned.includes(one)) map.set(uid, [...owned, one]);
          }
        }
      }
    };
    await Promise.all(lists.flatMap((list) => list ?? []).map(climbFrom));
    return { byOwner: byOwner2, byRemoteOwner, incomplete: lists.includes(null) || lineage.incomplete };
  }
};

// src/engine/plan/prune/holdings.ts
var NEVER_PRECIOUS = ["Event", "Event.events.k8s.io", "PodMetrics.metrics.k8s.io"];
var ENDPOINTS = ["Endpoints", "EndpointSlice.discovery.k8s.io"];
var RETRIES_WHILE_DISCOVERY_LAGS = 7;
function holdingsOf(planning, container) {
  return isKind(container, NAMESPACE) ? inNamespace(planning, container.metadata.name) : ofDefinition(planning, container);
}
async function inNamespace(planning, namespace) {
  const { client, discovery } = planning;
  const [unanswered] = discovery.staleGroups();
  if (unanswered !== void 0) return unknownSince(`the API group ${unanswered} does not answer`);
  const listable = discovery.kinds().filter(({ verbs }) => verbs.includes("list"));
  const crds = await new Undiscovered(client, discovery).definitions();
  const kinds = [...listable, ...crds.flatMap((crd) => firstResourceOf(crd) ?? [])].filter(
    (kind) => kind.namespaced && !isKind(kind, ...NEVER_PRECIOUS)
  );
  const lists = await Promise.all(kinds.map((kind) => ofKind(planning, kind, namespace)));
  return lists.find((list) => typeof list === "string") ?? lists.flatMap((list) => Array.isArray(list) ? list : []).filter((item) => !mirrorsAService(item));
}
async function ofKind(planning, kind, namespace, isDefined = false) {
  const list = await listHeld(planning, kind, namespace);
  if (list !== null) return list;
  const crd = await readDefinition(planning.client, qualifiedPlural(kind));
  const defined = crd && shouldBeServed(crd) ? firstResourceOf(crd) : void 0;
  if (defined === void 0) return [];
  return isDefined ? unknownSince(`the server does not serve ${qualifiedPlural(kind)}`) : ofKind(planning, defined, namespace, true);
}
function mirrorsAService(item) {
  if (!isKind(item, ...ENDPOINTS) || isMarkedToKeep(item)) return false;
  return !managedEntries(item).some(({ manager }) => manager.startsWith("landfall:"));
}
async function ofDefinition(planning, crd) {
  const kind = firstResourceOf(crd);
  if (kind === void 0) return unknownSince("it serves no version");
  const list = await listHeld(planning, servedVersionOf(planning.discovery, kind) ?? kind, null);
  return list ?? (shouldBeServed(crd) ? unknownSince("the server does not serve its kind") : []);
}
async function listHeld({ client }, kind, namespace) {
  for (let retry = 1, served = kind; served; retry++) {
    try {
      const quiet = client.with({ onWarning: () => void 0 });
      return (await quiet.list(served, { namespace, metadataOnly: true })).items;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.isForbidden) return `this identity has no right to list the ${kind.plural} that it holds`;
      if (error.status !== 404 || retry > RETRIES_WHILE_DISCOVERY_LAGS) throw error;
      await pause(backoffMs(retry), client.scope.signal);
      served = servedVersionOf(await discover(client), kind);
    }
  }
  return null;
}
function servedVersionOf(discovery, kind) {
  return discovery.versionsOf(kind).find(({ plural }) => plural === kind.plural);
}
function unknownSince(cause) {
  return `${cause}, so what it holds is unknown`;
}

// src/engine/plan/prune/verdict.ts
function stays(reason) {
  return { fate: "stay", notes: [`kept: ${reason}`] };
}
function goes(alongside) {
  return { fate: "delete", notes: alongside === void 0 ? [] : [`also deletes ${alongside}`] };
}
function isStaying2({ fate, before }) {
  return fate === "forget" ? before !== null : fate !== "delete";
}

// src/engine/plan/prune/contents.ts
var IN_EVERY_NAMESPACE = ["ServiceAccount/default", "ConfigMap/kube-root-ca.crt"];
async function judgeContainer(planning, container, { staying, claims }) {
  const namespace = isKind(container, NAMESPACE) ? container.metadata.name : null;
  const isDefined = (typed) => groupKindOf(typed) === kindDefinedBy(container);
  const ours = staying.find((ref) => namespace === null ? isDefined(ref) : ref.namespace === namespace);
  if (ours) return stays(`it holds ${describeObject(ours)}, which stays`);
  const items = await holdingsOf(planning, container);
  if (typeof items === "string") return stays(items);
  for (const item of items) {
    const reason = whyPrecious(planning, item) ?? (namespace === null && await ownedAtRisk(planning, item, claims));
    if (reason) return stays(`it holds ${describeObject(refOf(item))}, which ${reason}`);
  }
  const strays = items.filter((item) => isStray(item, planning.session.name));
  const names = strays.map((item) => describeObject(refOf(item)));
  return goes(names.length > 0 ? `what no release holds: ${nameFields(names)}` : void 0);
}
function whyPrecious({ session: { name, run } }, item) {
  const recordOf = labelOf(item, RECORD_LABEL);
  const isOurRecord = recordOf === name.release && item.metadata.namespace === name.namespace;
  if (recordOf !== void 0 && !isOurRecord)
    return `belongs to the release ${item.metadata.namespace ?? ""}/${recordOf}`;
  const isGuardedClaim = isKind(item, CLAIM) && !mayDeleteClaims(run.options.allowDelete);
  return whyUntouchable(item, name) ?? (isGuardedClaim ? `needs ${CLAIM} in \`allow-delete\`` : void 0);
}
async function ownedAtRisk({ session }, item, claims) {
  const untouchable = (await claims.ownedBy(item)).filter((one) => whyUntouchable(one, session.name));
  if (untouchable.length > 0) return `owns ${nameOwned(untouchable)}`;
  return claims.riskOfDeleting(item, session.run.options.allowDelete);
}
function isStray(item, name) {
  if ([releaseLabel(name), RECORD_LABEL].some((label) => labelOf(item, label) !== void 0)) return false;
  if (IN_EVERY_NAMESPACE.includes(`${groupKindOf(item)}/${item.metadata.name}`)) return false;
  return isKind(item, CLAIM) || ownersOf(item).length === 0;
}

// src/engine/plan/prune/owned.ts
async function judgeOwner(planning, live, limits) {
  const { claims } = limits;
  const { allowDelete } = planning.session.run.options;
  const consent = isKind(live, STATEFUL_SET) ? { apiVersion: "v1", kind: CLAIM } : live;
  const risk = isAllowed(allowDelete, consent) ? void 0 : await claims.riskOfDeleting(live, allowDelete);
  if (risk !== void 0) return stays(`it ${risk}; add ${consent.kind} to \`allow-delete\` to delete it`);
  const spares = await sparesItsClaims(planning, live, claims);
  const reached = await (spares ? claims.lostWith(live) : claims.ownedBy(live));
  const owned = reached.filter((one) => !isPartOf(live, one));
  for (const one of owned) {
    const reason = await whyItMustStay(planning, one, limits);
    if (reason !== void 0) return stays(`it owns ${nameOwned([one])}, which ${reason}`);
  }
  const { fate, notes } = goes(owned.length > 0 ? nameOwned(owned) : void 0);
  return { fate, notes: spares ? ["its claims are kept", ...notes] : notes };
}
async function judgeOwningContainer(planning, live, limits) {
  const asContainer = await judgeContainer(planning, live, limits);
  if (asContainer.fate !== "delete") return asContainer;
  const asOwner = await judgeOwner(planning, live, limits);
  return asOwner.fate === "delete" ? { ...asOwner, notes: [...asContainer.notes, ...asOwner.notes] } : asOwner;
}
function isPartOf(owner, { metadata }) {
  const isHeld = isKind(owner, NAMESPACE) && metadata.namespace === owner.metadata.name;
  return isHeld || metadata.uid === owner.metadata.uid;
}
async function sparesItsClaims({ session }, live, claims) {
  if (!isKind(live, STATEFUL_SET)) return false;
  const owned = await claims.ownedBy(live);
  if (mayDeleteClaims(session.run.options.allowDelete))
    return owned.some((claim2) => whyUntouchable(claim2, session.name));
  return owned.length > 0 || deletesItsClaims(live);
}
async function whyItMustStay(planning, owned, limits) {
  const { client, discovery, session } = planning;
  if (isHome(refOf(owned), session.name)) return "holds the release's record";
  const reason = whyUntouchable(owned, session.name);
  const resource = discovery.find(owned);
  if (reason !== void 0 || resource === void 0 || !isContainer(owned)) return reason;
  const whole = await client.get({ resource, namespace: null, name: owned.metadata.name });
  const verdict = whole && await judgeContainer(planning, whole, limits);
  return verdict?.fate === "stay" ? `is ${verdict.notes.join("; ")}` : void 0;
}

// src/engine/plan/prerequisites.ts
var NAMED_IN_REFUSALS = [
  "PriorityClass.scheduling.k8s.io",
  "RuntimeClass.node.k8s.io",
  "StorageClass.storage.k8s.io",
  "IngressClass.networking.k8s.io",
  "Role.rbac.authorization.k8s.io",
  "ClusterRole.rbac.authorization.k8s.io",
  "ServiceAccount"
];
function waitingFor(refs) {
  return { awaits: refs.map(keyOf), note: `unverified: waits for ${refs.map(describeObject).join(", ")}` };
}
async function deferralFor(planning, wanted, error, arrivals) {
  if (!(error instanceof ApiError)) return void 0;
  if (isDownInRelease(planning, error)) {
    return { awaits: [], note: "unverified: a webhook of this release is not up yet" };
  }
  if (planning.purpose === "plan" && lacksRightToGrant(wanted, error)) {
    return { awaits: [], note: "unverified: this identity may not grant these rights" };
  }
  const suspects = suspectsOf(planning, wanted, error).filter((ref) => keyOf(ref) !== wanted.key);
  const arriving = await Promise.all(suspects.map((ref) => arrivals(keyOf(ref))));
  const awaited = suspects.filter((_ref, index) => arriving[index]);
  return awaited.length > 0 ? waitingFor(awaited) : void 0;
}
var REFUSES_DRY_RUNS = { awaits: [], note: "unverified: a webhook refuses dry runs" };
function refusesDryRuns(error) {
  if (!(error instanceof ApiError)) return false;
  const [, reason = ""] = /admission webhook "[^"]*" (.*)/s.exec(error.serverMessage) ?? [];
  return /\bdry[- ]?run/i.test(reason);
}
function isDownInRelease({ wanted }, error) {
  if (!error.isWebhookDown) return false;
  return [...wanted.values()].filter(({ ref }) => isKind(ref, ...WEBHOOK_CONFIGURATIONS)).flatMap(({ object }) => listAt(object, "webhooks")).some((webhook) => error.serverMessage.includes(`webhook "${textAt(webhook, "name") ?? ""}"`));
}
function isNamespaceMissing(error) {
  return error instanceof ApiError && error.status === 404 && error.subject.kind === "namespaces";
}
function lacksRightToGrant({ ref }, error) {
  const isRbac = ref.apiVersion.startsWith("rbac.authorization.k8s.io/");
  return isRbac && error.isForbidden && /attempting to grant|cluster-admin privileges/.test(error.serverMessage);
}
function suspectsOf(planning, { ref, definition }, error) {
  const namespace = ref.namespace === null ? [] : [namespaceRef(ref.namespace)];
  if (isNamespaceMissing(error) || error.serverMessage.includes("because it is being terminated"))
    return namespace;
  const crd = planning.wanted.get(definition ?? "");
  if (crd && (error.isManifestMistake || [400, 404, 422].includes(error.status))) return [crd.ref];
  if (![403, 404].includes(error.status) || /cannot \w+ resource/.test(error.serverMessage)) return [];
  const words = new Set(error.serverMessage.split(/[\s"/,]+/));
  const nearby = [...planning.wanted.values()].map((other) => other.ref).filter((other) => other.namespace === null || other.namespace === ref.namespace);
  const named = isKind(ref, ...NAMED_IN_REFUSALS) ? [] : nearby.filter((other) => isKind(other, ...NAMED_IN_REFUSALS) && words.has(other.name));
  if (named.length > 0 || !isKind(ref, "Pod", "PersistentVolumeClaim", "Service", "ConfigMap", "Secret")) {
    return [...named, ...quotasIn(error, ref, nearby)];
  }
  return [...namespace, ...nearby.filter((other) => isKind(other, "ResourceQuota", "LimitRange"))];
}
function quotasIn(error, ref, nearby) {
  const isRule = isKind(ref, "ResourceQuota", "LimitRange", ...NAMED_IN_REFUSALS);
  return !isRule && error.serverMessage.includes("quota") ? nearby.filter((other) => isKind(other, "ResourceQuota")) : [];
}

// src/engine/plan/prune/removal.ts
var GONE = { fate: "forget", notes: [] };
function addressOfEntry({ discovery }, entry) {
  const resource = discovery.find(entry) ?? discovery.versionsOf(entry)[0];
  return resource ? { resource, namespace: resource.namespaced ? entry.namespace : null, name: entry.name } : null;
}
function newRemoval(planning, entry, live, verdict) {
  const decision = newDecision(keyOf(entry), entry, verdict.fate === "delete" ? "delete" : "keep");
  return { ...decision, before: live, entry, address: addressOfEntry(planning, entry), ...verdict };
}
async function decideRemoval(planning, entry, live, limits) {
  const verdict = live === null ? GONE : await judge2(planning, entry, live, limits);
  return newRemoval(planning, entry, live, verdict);
}
async function decideUnaddressed(planning, entry, undiscovered) {
  const isStale = planning.discovery.staleGroups().includes(groupOf(entry.apiVersion));
  const isGone = !isStale && await undiscovered.read(entry) === null;
  return newRemoval(planning, entry, null, isGone ? GONE : stays("its API does not answer"));
}
function reasonToKeepUnread({ session }, ref, limits) {
  const isGuarded2 = isProtectedKind(ref) && !isAllowed(session.run.options.allowDelete, ref);
  return limits.veto(keyOf(ref)) ?? (isGuarded2 ? `add ${ref.kind} to \`allow-delete\` to delete it` : void 0);
}
async function checkRemoval(planning, removal) {
  const { address, before, ref } = removal;
  if (removal.fate !== "delete" || address === null || before === null) return removal;
  const giveUpOn = (error) => isDownInRelease(planning, error) || error.isWebhookDown && losesWebhooks(planning);
  const unverified = (note) => ({ ...removal, unverified: true, notes: [...removal.notes, note] });
  try {
    const options = { uid: versionOf(before).uid, propagation: "Background", dryRun: true };
    await planning.session.clientFor(planning.client, ref).with({ giveUpOn }).delete(address, options);
    return removal;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isStale) return removal;
    if (giveUpOn(error)) return unverified("unverified: a webhook is down");
    if (refusesDryRuns(error)) return unverified(REFUSES_DRY_RUNS.note);
    return { ...removal, problems: error.problems.map((problem) => ({ ...problem, object: ref })) };
  }
}
function losesWebhooks({ entries, wanted }) {
  return [...entries].some(([key, entry]) => isKind(entry, ...WEBHOOK_CONFIGURATIONS) && !wanted.has(key));
}
async function judge2(planning, entry, live, limits) {
  const { name } = planning.session;
  const isRecorded = isRecordedObject(live, entry, name);
  if (!isRecorded && !(planning.purpose === "destroy" && isOwnHome(live, name))) {
    const isSame = live.metadata.uid === entry.uid;
    const reason2 = isSame ? "it does not have the release's label" : "it is not the object that this release deployed";
    return { ...stays(reason2), fate: "forget" };
  }
  const others = otherReleasesOf(live, name);
  if (others.length > 0) {
    const holders = `the release ${others.join(", ")} holds it`;
    return isRecorded ? { fate: "let-go", notes: [`let go: ${holders}`] } : stays(holders);
  }
  const reason = reasonToKeep(planning, live) ?? reasonToKeepUnread(planning, entry, limits);
  if (reason !== void 0) return stays(reason);
  return isContainer(live) ? judgeOwningContainer(planning, live, limits) : judgeOwner(planning, live, limits);
}
function reasonToKeep({ session: { name }, purpose }, live) {
  if (isMarkedToKeep(live)) return "it is marked to be kept";
  const controller = gainedController(live, name);
  if (controller !== void 0) return `${controller} controls it now`;
  if (!isHome(refOf(live), name)) return void 0;
  if (purpose !== "destroy") return "it holds the release's record";
  return isOwnHome(live, name) ? void 0 : "this release did not create it";
}

// src/engine/apply/operation.ts
function clientOf({ plan, client }, track) {
  const beforeWrite = async (signal) => {
    await client.scope.beforeWrite?.(signal);
    track.attempted = true;
  };
  return plan.planning.session.clientFor(client, track.shown.ref).with({ beforeWrite });
}
async function inParallel({ client }, tracks, act) {
  const { signal } = client.scope;
  const problems = [];
  let interruption = [];
  await Promise.all(
    tracks.map(async (track) => {
      try {
        await act(track);
      } catch (error) {
        const isInterrupted = signal.aborted && error === signal.reason;
        if (isInterrupted) interruption = problemsOf(error);
        else problems.push(...problemsOf(error).map((problem) => ({ object: track.shown.ref, ...problem })));
        if (!isInterrupted || track.attempted) track.outcome = "failed";
        if (signal.aborted && track.attempted && !track.written)
          track.notes.push("may or may not have been written");
      }
    })
  );
  if (problems.length + interruption.length > 0) throw new Failure([...problems, ...interruption]);
}
function markWritten({ plan, tally }, track) {
  track.written = true;
  track.outcome = "done";
  const { ref: object, action } = track.shown;
  const { done, total } = tally.countWrite(isChange(track.shown));
  plan.planning.session.run.onProgress({ type: "written", object, action, done, total });
}
function lostRace(error) {
  if (!(error instanceof ApiError) || isNamespaceMissing(error)) return false;
  return error.isStale || error.isOwnershipConflict || error.isAbsent;
}
function onlyStatusMoved(judged, live) {
  const owners = (object) => managedEntries(object).filter(({ subresource }) => subresource !== "status").map(({ manager, operation, fields: { "f:status": status, ...fields } }) => [
    manager,
    operation,
    fields
  ]).sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  if (judged === null || live === null || judged.metadata.uid !== live.metadata.uid) return false;
  return sameContent(judged, live) && jsonEqual(owners(judged), owners(live));
}

// src/engine/apply/dependents.ts
async function freeDependents(operation, ownerUid) {
  await cutTies(operation, await tiesMidway(operation), ({ uid }) => uid === ownerUid);
}
async function assertOwnsNothingProtected({ client, plan }, live) {
  const risk = await new Claims(client, plan.planning.discovery).riskOfDeleting(live);
  if (risk === void 0) return;
  throw new Failure({
    message: `It was to be re-created, but it now ${risk}.`,
    advice: "Undo the change, give the object a new name, or delete it yourself first."
  });
}
function plannedTies(operation) {
  return tiesAt(operation, [...operation.plan.dependents.values()].flat());
}
function currentTies(operation) {
  return tiesNow(operation, () => true);
}
function tiesMidway(operation) {
  const { plan, tally } = operation;
  const crds = plan.steps.filter((step) => isKind(step.ref, CRD) && isChange(step));
  const changing = new Set(crds.map(({ premises }) => kindDefinedBy(premises.wanted.object)));
  return tiesNow(
    operation,
    (key, { resource }) => tally.of(key)?.outcome === "done" || !changing.has(groupKindOf(resource))
  );
}
async function tiesNow(operation, isServed) {
  const { client, plan } = operation;
  const resting = new Set(plan.steps.filter(({ rests }) => rests === "not-due").map(({ key }) => key));
  const objects = [
    ...plan.steps.map(({ key, premises }) => ({ key, address: premises.wanted.address })),
    ...plan.removals.filter(({ before }) => before !== null)
  ].flatMap(
    ({ key, address }) => address && isServed(key, address) ? [{ key, address, isStale: () => false }] : []
  );
  const inventory = await Inventory.take(client, releaseLabel(plan.planning.session.name), objects);
  const mayBeOwned = objects.filter(({ key }) => {
    const listed = inventory.listed(key);
    return listed === void 0 ? !resting.has(key) : listed !== null && ownersOf(listed).length > 0;
  });
  const planned = [...plan.dependents.values()].flat();
  return tiesAt(operation, [...mayBeOwned.map(({ address }) => address), ...planned]);
}
async function cutTies(operation, ties, isDoomed) {
  const survives = (live) => isMarkedToKeep(live) || operation.tally.of(keyOf(refOf(live)))?.current.action !== "delete";
  const fatal = ties.filter(({ live, ancestors }) => ancestors.some(isDoomed) && survives(live));
  await Promise.all(fatal.map(({ address, ownerUid }) => free(operation, address, ownerUid)));
}
async function freeClaims(operation, client, address, judged) {
  const { uid } = versionOf(judged);
  const spec = { persistentVolumeClaimRetentionPolicy: { whenDeleted: "Retain", whenScaled: "Retain" } };
  let set = deletesItsClaims(judged) ? await client.patch(address, { metadata: versionOf(judged), spec }, writeOptions(operation)) : judged;
  for (let retry = 1; set?.metadata.uid === uid && !isObserved(set); retry++) {
    await pause(backoffMs(retry), client.scope.signal);
    set = await client.get(address);
  }
  const { items } = await client.list(CLAIMS, { namespace: address.namespace, metadataOnly: true });
  const owned = items.filter((claim2) => ownersOf(claim2).some((owner) => owner.uid === uid));
  await Promise.all(
    owned.map(({ metadata: { name } }) => free(operation, { ...address, resource: CLAIMS, name }, uid))
  );
}
async function tiesAt({ client, plan }, addresses) {
  const lineage = new Lineage(client, plan.planning.discovery);
  const tiesOf = async (address) => {
    const live = await client.get(address);
    if (live === null) return [];
    return Promise.all(
      ownersOf(live).map(async (owner) => {
        const ancestors = await lineage.upFrom([owner], address.namespace);
        return { address, live, ownerUid: owner.uid, ancestors };
      })
    );
  };
  return (await Promise.all([...new Set(addresses)].map(tiesOf))).flat();
}
async function free(operation, address, ownerUid) {
  const { client } = operation;
  for (let retry = 1; ; retry++) {
    const live = await client.get(address);
    const owners = listAt(live, "metadata", "ownerReferences");
    const ownerReferences = owners.filter((owner) => textAt(owner, "uid") !== ownerUid);
    if (live === null || ownerReferences.length === owners.length) return;
    try {
      const metadata = { ...versionOf(live), ownerReferences };
      await client.patch(address, { metadata }, writeOptions(operation));
      return;
    } catch (error) {
      if (!lostRace(error)) throw error;
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}
function writeOptions({ plan }) {
  return { manager: fieldManager(plan.planning.session.name) };
}

// src/engine/apply/let-go.ts
async function letGo(client, name, address, live) {
  const manager = fieldManager(name);
  const others = managedEntries(live).filter((entry) => entry.manager !== manager);
  const label = formatPointer(["metadata", "labels", releaseLabel(name)]);
  const removeLabel = [
    { op: "add", path: "/metadata/labels", value: live.metadata.labels },
    { op: "remove", path: label }
  ];
  await client.patch(address, [...removeLabel, ...rewritePatch(live, toManagedFields(others))], { manager });
}
async function letGoOfKept(operation) {
  const kept = operation.tally.removals.map(({ current }) => current).filter(({ fate }) => fate === "stay");
  await Promise.all(kept.map((removal) => letGoOf(operation, removal)));
}
async function letGoOf({ plan, client }, { address, entry }) {
  const { session } = plan.planning;
  if (address === null) return;
  for (let retry = 1; ; retry++) {
    try {
      const live = await client.get(address);
      if (live && isRecordedObject(live, entry, session.name))
        await letGo(client, session.name, address, live);
      return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const isRefused = !lostRace(error);
      if (isRefused) {
        session.warn(`${describeObject(entry)} is kept, and still has the release's label: ${error.message}`);
        return;
      }
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}

// src/engine/apply/remove.ts
var LOSSES_BETWEEN_PAUSES = 5;
async function prune(operation) {
  const { plan, tally } = operation;
  const home = doomedHome(operation);
  const due = tally.removals.filter(
    (track) => track !== home && ["delete", "let-go"].includes(track.current.fate)
  );
  if (due.length === 0) return;
  plan.planning.session.enter("prune");
  const ties = due.some(({ current }) => current.fate === "delete") ? await currentTies(operation) : [];
  for (const tracks of inBatches(due, ({ current }) => removalRank(current.ref, current.entry.wave ?? 0)))
    await removeAll(operation, tracks, ties);
}
async function removeHome(operation) {
  const home = doomedHome(operation);
  if (home === void 0) return null;
  await removeAll({ ...operation, wait: false }, [home], await plannedTies(operation));
  return home.written ? home.shown.before : null;
}
function doomedHome({ plan, tally }) {
  const { name } = plan.planning.session;
  return tally.removals.find(({ current }) => current.fate === "delete" && isHome(current.ref, name));
}
async function removeAll(operation, tracks, ties) {
  const { plan, tally, client } = operation;
  const looksInside = tracks.some(({ current }) => isContainer(current.ref));
  const discovery = looksInside ? await discover(client) : plan.planning.discovery;
  const kept = tally.removals.filter(({ current }) => isStaying2(current));
  const limits = {
    claims: new Claims(client, discovery),
    staying: [...tally.steps, ...kept].map(({ shown: shown2 }) => shown2.ref),
    // A plan that showed no delete never turns into one.
    veto: (key) => tally.of(key)?.shown.action === "delete" ? void 0 : "no other release holds it any more"
  };
  const batch = { operation, planning: { ...plan.planning, discovery }, limits, ties };
  await inParallel(operation, tracks, (track) => remove(batch, track));
}
async function remove(batch, track) {
  const { operation, planning, limits } = batch;
  const { address, entry, before } = track.current;
  if (address === null) return;
  const client = clientOf(operation, track);
  let hasFreedClaims = false;
  for (let losses = 0, live = before; ; live = await client.get(address)) {
    if (live === null || !isOurDeleteUnderWay(track, live))
      track.current = await decideRemoval(planning, entry, live, limits);
    const { fate } = track.current;
    if (live === null || fate === "forget" || fate === "stay") break;
    if (fate !== track.shown.fate || isContainer(live) && !track.attempted) track.shown = track.current;
    try {
      if (fate === "let-go") {
        await letGo(client, planning.session.name, address, live);
        markWritten(operation, track);
        return;
      }
      const isLoose = isTerminating(live) || hasFreedClaims && !deletesItsClaims(live);
      if (isLoose || !await sparesItsClaims(planning, live, limits.claims)) {
        await deleteObject(batch, track, address, live);
        return;
      }
      await freeClaims(operation, client, address, live);
      hasFreedClaims = true;
    } catch (error) {
      if (!lostRace(error)) throw error;
      planning.session.countRetry(entry);
      await pauseNowAndThen(client, ++losses);
    }
  }
  leave(operation, track);
}
function isOurDeleteUnderWay({ attempted, current }, live) {
  const isSame = live.metadata.uid === current.before?.metadata.uid;
  return attempted && current.fate === "delete" && isSame && isTerminating(live);
}
function leave(operation, track) {
  const { fate, before: live } = track.current;
  const isAsPlanned = live === null || fate === "forget" && track.shown.fate === "let-go";
  if (!isAsPlanned) track.shown = track.current;
  else if (track.attempted) markWritten(operation, track);
  track.outcome = "done";
}
async function deleteObject({ operation, ties }, track, address, live) {
  const version = versionOf(live);
  const goesWithIt = (owner) => owner.uid === version.uid || isKind(live, CRD) && groupKindOf(owner) === kindDefinedBy(live);
  await cutTies(operation, ties, goesWithIt);
  if (!isTerminating(live))
    await clientOf(operation, track).delete(address, { ...version, propagation: "Background" });
  markWritten(operation, track);
  const mayLinger = listAt(live, "metadata", "finalizers").length > 0 || isContainer(live);
  if (operation.wait && mayLinger) await operation.health.awaitGone(address, version.uid);
}
function isTerminating({ metadata }) {
  return metadata.deletionTimestamp !== void 0;
}
async function pauseNowAndThen(client, losses) {
  if (losses % LOSSES_BETWEEN_PAUSES === 0)
    await pause(backoffMs(losses / LOSSES_BETWEEN_PAUSES), client.scope.signal);
}

// src/engine/plan/annotations.ts
var isFlag = (value) => /^(true|false)$/i.test(value.trim());
var FLAG = { valid: isFlag, expected: '"true" or "false"' };
var WAVE = { valid: (value) => /^\s*[-+]?\d{1,9}\s*$/.test(value), expected: "a whole number" };
var RULES2 = /* @__PURE__ */ new Map([
  [ANNOTATION.restart, FLAG],
  [ANNOTATION.recreate, FLAG],
  [ANNOTATION.prune, FLAG],
  [ANNOTATION.wait, FLAG],
  [ANNOTATION.wave, WAVE],
  ["argocd.argoproj.io/sync-wave", WAVE],
  [
    ANNOTATION.restartOn,
    {
      valid: (value) => splitList(value).every((item) => parseDependency(item, "") !== void 0),
      expected: "any of configmap/[namespace/]name, secret/[namespace/]name, api/<group> and kubernetes-version, by commas"
    }
  ]
]);
function flagOf(object, annotation) {
  return parseFlag(annotationOf(object, annotation));
}
function parseFlag(value) {
  return value !== void 0 && isFlag(value) ? value.trim().toLowerCase() === "true" : void 0;
}
function annotationProblems(manifest, ref, name) {
  const problems = [];
  for (const [key, value] of Object.entries(mapAt(manifest.object, "metadata", "annotations"))) {
    const complaint = typeof value === "string" ? complaintAbout(key, value) : void 0;
    if (complaint === void 0) continue;
    const path = ["metadata", "annotations", key];
    problems.push({ ...complaint, place: manifest.locate(path), object: ref, field: formatPath(path) });
  }
  const isRecordKind = isKind(ref, "Secret", "Lease.coordination.k8s.io");
  if (isRecordKind && ref.namespace === name.namespace && ref.name === recordName(name)) {
    problems.push({
      place: manifest.place,
      object: ref,
      message: "Landfall keeps this release's record and lock under that name.",
      advice: "Rename it, or leave it out if it was exported from the cluster."
    });
  }
  return problems;
}
function complaintAbout(key, value) {
  const rule = RULES2.get(key);
  if (rule !== void 0) {
    if (rule.valid(value)) return void 0;
    return { message: `${JSON.stringify(value)} is not valid.`, advice: `Use ${rule.expected}.` };
  }
  if (!key.startsWith("landfall.deploy/") || Object.values(ANNOTATION).includes(key))
    return void 0;
  const known = [...RULES2.keys()].filter((other) => other.startsWith("landfall.deploy/"));
  return { message: "Landfall has no such annotation.", advice: `Use one of ${known.join(", ")}.` };
}

// src/engine/apply/await-health.ts
async function awaitHealth({ health, client, ledger }, tracks, onCompleted) {
  const awaited = tracks.flatMap((track) => {
    const target = targetOf(track);
    return target ? [{ track, target }] : [];
  });
  const trackOf = new Map(awaited.map(({ track, target }) => [target, track]));
  let saving = Promise.resolve();
  const verdicts = await health.awaitHealthy([...trackOf.keys()], (target) => {
    const track = trackOf.get(target);
    if (track === void 0 || track.completed) return;
    track.completed = true;
    onCompleted?.(track);
    saving = saving.then(() => Promise.allSettled([ledger.saveIntent(client)]));
  }).finally(() => saving);
  const problems = awaited.flatMap(({ track }, index) => {
    const verdict = verdicts[index];
    if (verdict === void 0) return [];
    if (verdict.note !== void 0 && !track.notes.includes(verdict.note)) track.notes.push(verdict.note);
    const isTimedOut = verdict.state === "pending" && client.scope.signal.aborted;
    if (verdict.state === "failed" || isTimedOut) track.outcome = "failed";
    const { place } = track.current.premises.wanted.manifest;
    return verdict.problems.map((problem) => ({ place, ...problem }));
  });
  if (verdicts.every(({ state }) => state === "healthy")) return;
  const { signal } = client.scope;
  const isInterrupted = signal.aborted && !verdicts.some(({ state }) => state === "failed");
  throw new Failure([...problems, ...isInterrupted ? problemsOf(signal.reason) : []]);
}
function targetOf({ current: step, answer, completed }) {
  const { address, object } = step.premises.wanted;
  const uid = answer?.metadata.uid ?? step.judged?.uid;
  const isSettled = completed || step.rests !== null;
  if (uid === void 0 || isSettled || flagOf(object, ANNOTATION.wait) === false) return void 0;
  return { address, uid, expected: answer ?? step.before ?? void 0 };
}

// src/engine/plan/body.ts
var REPLICAS = ["spec", "replicas"];
var STAMP = [...TEMPLATE_ANNOTATIONS, ANNOTATION.config].map(String);
var RESTARTED_AT2 = [...TEMPLATE_ANNOTATIONS, "kubectl.kubernetes.io/restartedAt"].map(String);
var CAUSE_PATH = ["metadata", "annotations", CHANGE_CAUSE];
var OUR_CAUSE = "landfall: ";
function bodyToCreate(planning, premises, carried) {
  const { wanted, restart } = premises;
  let body = labelled(planning, wanted.object);
  for (const pointer of [...wanted.ignored, REPLICAS, STAMP, RESTARTED_AT2]) {
    const value = carried[formatPointer(pointer)];
    if (value !== void 0) body = withValue(body, pathIn(body, pointer), value);
  }
  return restart === null ? body : withValue(body, STAMP, restart.stamp);
}
function bodyToUpdate(planning, premises, live, ownership) {
  const { wanted, restart } = premises;
  const pinned = pinnedPointers(premises, live);
  const body = pinned.reduce(
    (rest, pointer) => withLiveValue(rest, pointer, live, ownership),
    withUnownedKeysKept(labelled(planning, wanted.object), live, ownership)
  );
  if (restart === null) {
    const cause = textAt(live, ...CAUSE_PATH);
    const isCurrent = planning.entries.get(wanted.key)?.manifestDigest === wanted.manifestDigest;
    return isCurrent && cause?.startsWith(OUR_CAUSE) ? withValue(body, CAUSE_PATH, cause) : body;
  }
  const stamped = withValue(body, STAMP, restart.stamp);
  const isTaken = ownership.others.some(
    (entry) => holding(entry.fields, live, CAUSE_PATH) !== void 0 && !mayTake(entry, ownership.ours.manager, planning.session.run.options)
  );
  return isTaken ? stamped : withValue(stamped, CAUSE_PATH, changeCause(restart.reasons));
}
function changeCause(reasons) {
  return OUR_CAUSE + reasons.join(", ");
}
function valuesToCarry(premises, live) {
  const { object } = premises.wanted;
  const isScaled = valueAt(object, ...REPLICAS) === void 0 && valueAt(live, ...REPLICAS) !== 1;
  return Object.fromEntries(
    [...pinnedPointers(premises, live), ...isScaled ? [REPLICAS] : []].flatMap((pointer) => {
      const path = counterpartPath(object, pathIn(object, pointer), live);
      const value = path && valueAt(live, ...path);
      return value === void 0 ? [] : [[formatPointer(pointer), value]];
    })
  );
}
function carriesHandSetReplicas({ wanted, autoscalers }, body) {
  const isCarried = valueAt(body, ...REPLICAS) !== void 0 && valueAt(wanted.object, ...REPLICAS) === void 0;
  return isCarried && autoscalers.of(wanted, null) === void 0;
}
function labelled({ session }, object) {
  return withValue(object, ["metadata", "labels", releaseLabel(session.name)], "true");
}
function withUnownedKeysKept(body, live, { ours, others }) {
  if (!isConfiguration(body)) return body;
  const owned = fieldsOf([ours, ...others]);
  const endangered = ["data", "binaryData"].filter(
    (field) => body[field] === void 0 && ours.fields[`f:${field}`] !== void 0 && Object.keys(mapAt(live, field)).some((key) => nodeAt(owned, [`f:${field}`, `f:${key}`]) === void 0)
  );
  return endangered.reduce((rest, field) => withValue(rest, [field], {}), body);
}
function pinnedPointers({ wanted, autoscalers }, live) {
  const pinned = [...wanted.ignored];
  if (autoscalers.of(wanted, live) !== void 0) pinned.push(REPLICAS);
  if (!isRolling(wanted.ref)) return pinned;
  const restartedAt = (object) => Date.parse(textAt(object, ...RESTARTED_AT2) ?? "");
  const isDeclared = valueAt(wanted.object, ...RESTARTED_AT2) !== void 0;
  const wasRestartedSince = restartedAt(live) > restartedAt(wanted.object);
  return [...pinned, STAMP, ...!isDeclared || wasRestartedSince ? [RESTARTED_AT2] : []];
}
function withLiveValue(body, pointer, live, ownership) {
  const path = pathIn(body, pointer);
  const livePath = counterpartPath(body, path, live);
  if (livePath === void 0 || crossesMissingList(body, path, live)) return body;
  const value = valueAt(live, ...livePath);
  const ours = holding(ownership.ours.fields, live, livePath);
  const isPartOfWhole = typeof path.at(-1) === "number" || [ownership.ours, ...ownership.others].some(({ fields }) => holding(fields, live, livePath) === "inside");
  if (value === void 0 || isPartOfWhole) return withValue(body, path, value);
  if (ours !== void 0 && ours !== "inside") return withValue(body, path, project(value, ours));
  if (goesWithOurLastKey(body, live, path, ownership)) return withValue(body, path.slice(0, -1), {});
  return withValue(body, path, void 0);
}
function goesWithOurLastKey(body, live, path, { ours, others }) {
  const map = path.slice(0, -1);
  return map.at(-2) === "metadata" && valueAt(body, ...map) === void 0 && holding(ours.fields, live, map) !== void 0 && holding(fieldsOf(others), live, map) === void 0;
}
function crossesMissingList(body, path, live) {
  return pathIn(live, path.map(String)).some(
    (step, depth) => typeof step === "number" && valueAt(body, ...path.slice(0, depth + 1)) === void 0
  );
}

// src/engine/plan/restart/rollout.ts
function withRolloutNotes(planning, step) {
  const { before, after, premises } = step;
  if (before === null || after === null || !isRolling(before) || step.action === "unchanged") return step;
  const scaler = premises.autoscalers.of(premises.wanted, before);
  const isOverruled = scaler !== void 0 && !jsonEqual(
    valueAt(premises.wanted.object, "spec", "replicas") ?? valueAt(after, "spec", "replicas"),
    valueAt(after, "spec", "replicas")
  );
  const noted = isOverruled ? { ...step, notes: [...step.notes, `replicas are left to ${scaler}`] } : step;
  const rolls = step.action === "update" && !jsonEqual(valueAt(before, ...POD_TEMPLATE), valueAt(after, ...POD_TEMPLATE));
  return rolls ? describeRollout(planning, noted, after, premises.restart) : noted;
}
function describeRollout({ session }, decision, workload, restart) {
  const reasons = restart?.reasons.join(", ");
  const halt = whatHalts(workload);
  if (halt !== void 0) {
    const note = reasons === void 0 ? `does not roll: ${halt}` : `not restarted, though ${reasons}: ${halt}`;
    return { ...decision, notes: [...decision.notes, note] };
  }
  const hazards = reasons === void 0 ? [] : [{ kind: "restart", message: `restarts: ${reasons}` }];
  const outage = outageCause(workload);
  if (outage !== void 0) {
    hazards.push({ kind: "outage", message: `takes every replica down at once: ${outage}` });
    if (restart)
      session.warn(`${describeObject(decision.ref)} restarts with every replica down at once: ${outage}.`);
  }
  if (restart && decision.before && isManagedByReloader(decision.before)) {
    session.warn(
      `${describeObject(decision.ref)} is also managed by Reloader, so it may roll twice. Annotate it \`landfall.deploy/restart: "false"\`, or take it away from Reloader.`
    );
  }
  return { ...decision, hazards: [...decision.hazards, ...hazards] };
}
function whatHalts(workload) {
  if (valueAt(workload, "spec", "paused") === true) return "it is paused";
  return textAt(workload, "spec", "updateStrategy", "type") === "OnDelete" ? "its update strategy is OnDelete" : void 0;
}
function outageCause(workload) {
  const replicas = isKind(workload, DAEMON_SET) ? Infinity : numberAt(workload, "spec", "replicas") ?? 1;
  const strategy = { ...mapAt(workload, "spec", "strategy"), ...mapAt(workload, "spec", "updateStrategy") };
  const unavailable = valueAt(strategy, "rollingUpdate", "maxUnavailable");
  if (replicas === 0) return void 0;
  if (strategy.type === "Recreate") return "its strategy is Recreate";
  if (unavailable === "100%" || typeof unavailable === "number" && unavailable >= replicas) {
    return "maxUnavailable covers them all";
  }
  return isKind(workload, STATEFUL_SET) && replicas === 1 ? "a StatefulSet stops its only pod before it starts the next" : void 0;
}
function isManagedByReloader(live) {
  return managedEntries(live).some(({ manager }) => manager.toLowerCase() === "reloader") || valueAt(live, ...TEMPLATE_ANNOTATIONS, "reloader.stakater.com/last-reloaded-from") !== void 0;
}

// src/engine/plan/restart/outsiders.ts
async function planNudges(planning, sources) {
  if (sources.length === 0) return [];
  const steps = new Map(sources.map((step) => [step.key, step]));
  const objects = new Map(sources.map(({ key, premises }) => [key, premises.wanted.object]));
  const stampKey = releaseLabel(planning.session.name);
  const outsiders = await findOutsiders(planning, namespacesToSearch(planning, sources));
  const nudges = outsiders.map(async (outsider) => {
    const { live } = outsider;
    const consumed = consumedSources(live, objects, false).flatMap((one) => {
      const step = steps.get(one.key);
      return step ? [{ ...one, step }] : [];
    });
    const ours = withoutWatchedByHolder(planning, live, consumed);
    if (ours.length === 0) return [];
    const ref = refOf(live);
    const restart = dueRestart(planning, { key: keyOf(ref), ref, live, stampKey }, ours, []);
    return restart ? checkedNudge(planning, outsider, restart) : [];
  });
  return (await Promise.all(nudges)).flat();
}
function namespacesToSearch({ record, wanted }, sources) {
  const rewritten = sources.filter((step) => step.before && isChanging({ key: step.key, keys: null, step }));
  const owed = Object.entries(record.intent?.restarts ?? {}).filter(([key]) => !wanted.has(key));
  return /* @__PURE__ */ new Set([
    ...rewritten.map(({ ref }) => ref.namespace),
    ...owed.map(([, { workload }]) => workload.namespace)
  ]);
}
async function findOutsiders(planning, namespaces) {
  const { client, discovery, session, wanted, entries } = planning;
  const listings = await Promise.all(
    discovery.kinds().filter(isRolling).map(async (resource) => ({ resource, lists: await listAcross(client, resource, namespaces, {}) }))
  );
  for (const namespace of namespaces) {
    const hidden = listings.filter(({ lists }) => lists.get(namespace) === null);
    if (hidden.length === 0) continue;
    const plurals = hidden.map(({ resource }) => resource.plural).join(", ");
    session.warn(
      `No right to list ${plurals} in ${namespace ?? ""}, so none outside the release is restarted.`
    );
  }
  const isOurs = (key) => wanted.has(key) || entries.has(key) && !entries.get(key)?.kept;
  return listings.flatMap(
    ({ resource, lists }) => [...lists.values()].flatMap((items) => items ?? []).map((live) => ({ resource, live }))
  ).filter(({ live }) => live.metadata.deletionTimestamp === void 0 && !isOurs(keyOf(refOf(live))));
}
function withoutWatchedByHolder({ session }, live, sources) {
  const [holder] = otherReleasesOf(live, session.name);
  if (holder === void 0) return sources;
  const watched = declaredSources(live);
  if (sources.some((source) => watched.includes(source.key) && isChanging(source))) {
    session.warn(
      `${describeObject(refOf(live))} restarts with the next deploy of its own release, ${holder}.`
    );
  }
  return sources.filter(({ key }) => !watched.includes(key));
}
function restartPatch(name, live, { stamp: stamp2, reasons }) {
  const metadata = {
    uid: live.metadata.uid,
    annotations: { [CHANGE_CAUSE]: changeCause(reasons) }
  };
  return withValue({ metadata }, [...TEMPLATE_ANNOTATIONS, releaseLabel(name)], stamp2);
}
function notRestarted(live, error) {
  return `${describeObject(refOf(live))} is outside the release and was not restarted: ${error.message}`;
}
async function checkedNudge(planning, { resource, live }, restart) {
  const { client, session } = planning;
  const ref = refOf(live);
  const address = { resource, namespace: ref.namespace, name: ref.name };
  let unverified = false;
  try {
    const patch = restartPatch(session.name, live, restart);
    await session.clientFor(client, ref).patch(address, patch, { manager: RESTART_MANAGER, dryRun: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isAbsent) return [];
    unverified = refusesDryRuns(error) || error.isStale;
    if (!unverified) {
      session.warn(notRestarted(live, error));
      return [];
    }
  }
  const after = withValue(live, [...TEMPLATE_ANNOTATIONS, releaseLabel(session.name)], restart.stamp);
  const nudge2 = {
    ...newDecision(keyOf(ref), ref, "update"),
    address,
    before: live,
    after,
    restart,
    unverified
  };
  return [describeRollout(planning, { ...nudge2, notes: ["outside the release"] }, live, restart)];
}

// src/engine/apply/nudge.ts
async function nudge(operation, track) {
  const leave2 = (note) => {
    track.shown = { ...track.shown, action: "unchanged", hazards: [], notes: [note] };
  };
  try {
    if (await stamp(operation, track)) markWritten(operation, track);
    else leave2("was replaced or deleted meanwhile, and needs no restart");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    leave2("outside the release, and not restarted");
    operation.plan.planning.session.warn(notRestarted(track.current.before, error));
  }
}
async function stamp(operation, track) {
  const { session } = operation.plan.planning;
  const { address, before, restart, ref } = track.current;
  const client = clientOf(operation, track);
  for (let retry = 1; ; retry++) {
    try {
      await client.patch(address, restartPatch(session.name, before, restart), { manager: RESTART_MANAGER });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError && (error.isStale || error.isAbsent))) throw error;
      if (error.isAbsent || (await client.get(address))?.metadata.uid !== before.metadata.uid) return false;
      session.countRetry(ref);
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}

// src/engine/plan/unreadable-values.ts
var QUANTITY = /^[+-]?(\d+\.?\d*|\.\d+)([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d+)?$/;
var BASE64 = /^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;
var MAPS_OF_QUANTITIES = /^(limits|requests|hard|capacity|overhead|podFixed|max|min|default|defaultRequest)$/;
var QUANTITIES = /^(sizeLimit|divisor|averageValue)$/;
function unreadableValues({ serverMessage }, object) {
  const isAboutQuantity = serverMessage.includes("quantit");
  const isAboutBase64 = serverMessage.includes("base64");
  return textLeaves(object, []).flatMap(({ path, text: text2 }) => {
    const [parent, key] = [String(path.at(-2)), String(path.at(-1))];
    const isQuantity = MAPS_OF_QUANTITIES.test(parent) || QUANTITIES.test(key);
    if (isAboutQuantity && isQuantity && !QUANTITY.test(text2.trim())) {
      const advice = "Write a number with a suffix and no space, such as 500m, 512Mi or 1Gi.";
      return [{ field: formatPath(path), message: `${JSON.stringify(text2)} is not a quantity.`, advice }];
    }
    const isBinary = parent === "binaryData" || key === "caBundle" || parent === "data" && isSecret(object);
    if (isAboutBase64 && isBinary && !BASE64.test(text2.replace(/[\r\n]/g, ""))) {
      return [
        {
          field: formatPath(path),
          message: "The value is not base64.",
          advice: "Encode it with `base64 -w0`."
        }
      ];
    }
    return [];
  });
}
function textLeaves(value, path) {
  if (typeof value === "string") return [{ path, text: value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => textLeaves(item, [...path, index]));
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(
    ([key, item]) => textLeaves(item, [...path, key])
  );
}

// src/engine/plan/refusal.ts
var SCHEMA_ERROR = /^\s*(\.\S.*?): (.+)$/;
var UNKNOWN_FIELD = /unknown field "([^"]+)"/g;
var ECHOED_VALUE = /got &?[\w.]*\{(?:Value:)?(.*)\}$/s;
function refusalProblems(error, wanted) {
  const { manifest, object, ref } = wanted;
  const faults = error instanceof ApiError ? faultsIn(error, object) : [];
  if (faults.length === 0) {
    return problemsOf(error).map((problem) => ({ place: manifest.place, object: ref, ...problem }));
  }
  return faults.map(({ field, ...fault }) => ({
    ...fault,
    place: manifest.locate(resolveServerPath(object, field)),
    object: ref,
    field: field.replace(/^\./, "")
  }));
}
function faultsIn(error, object) {
  if (error.status === 422) {
    return error.causes.filter(({ field }) => field !== "" && field !== "<nil>").map(({ field, message }) => validationFault(field, message));
  }
  if (error.status === 400) {
    return [...error.serverMessage.matchAll(UNKNOWN_FIELD)].map(([, field = ""]) => unknownField(field));
  }
  if (!error.isManifestMistake) return [];
  if (error.serverMessage.includes("failed to convert new object")) return unreadableValues(error, object);
  const ofLiveObject = error.serverMessage.includes("typed live object");
  const details = error.serverMessage.replace(/^.*?Kind=\w+\)?:(?: errors:)?/s, "").split(/\n(?=\s+\.)/);
  return details.flatMap((detail) => {
    const [, field, cause] = SCHEMA_ERROR.exec(detail.replaceAll("\n", " ")) ?? [];
    if (field === void 0 || cause === void 0) return [];
    if (cause === "field not declared in schema" && !ofLiveObject) return [unknownField(field)];
    const message = cause.replace(
      ECHOED_VALUE,
      (_all, value) => `got ${isSecret(object) ? MASK : value}`
    );
    return [{ field, message, advice: adviceFor(message, ofLiveObject) }];
  });
}
function validationFault(field, message) {
  if (!/^Invalid value: "?null"?:/.test(message)) return { field, message };
  return { field, message, advice: "An apply turns a map that it empties into null. Keep one field in it." };
}
function unknownField(field) {
  return {
    field,
    message: "This kind has no such field.",
    advice: "Check its spelling and its indentation."
  };
}
function adviceFor(message, ofLiveObject) {
  if (ofLiveObject)
    return "The stored object no longer fits its CRD. Correct this field with `kubectl edit`.";
  return message.startsWith("expected string") ? "Put the value in quotes." : void 0;
}

// src/engine/plan/ownership/adoption.ts
var NEVER_INHERITED = [
  ["f:status"],
  ["f:metadata", "f:finalizers"],
  ["f:metadata", "f:ownerReferences"],
  ...SERVER_ANNOTATIONS.map((key) => ["f:metadata", "f:annotations", `f:${key}`])
];
var INHERITED_IF_DECLARED = [
  ["f:immutable"],
  ["f:spec", "f:replicas"],
  ["f:spec", "f:volumeName"],
  ["f:spec", "f:storageClassName"],
  ["f:spec", "f:template", "f:metadata", "f:annotations", "f:kubectl.kubernetes.io/restartedAt"]
];
var CONTENT_OF_CONFIGURATION = ["f:data", "f:binaryData", "f:type"];
function ownershipOf(live, manager) {
  const entries = managedEntries(live);
  const applied = entries.find((entry) => isApplyOf(manager, entry));
  const { apiVersion } = live;
  const none = { manager, operation: "Apply", apiVersion, subresource: void 0, time: void 0 };
  return {
    ours: applied ?? { ...none, fields: {} },
    others: entries.filter((entry) => entry !== applied),
    inheritsFrom: [],
    predecessors: []
  };
}
function ownershipAfterAdoption(live, manifest, policy) {
  const { ours, others } = ownershipOf(live, policy.manager);
  const splits = others.map((entry) => {
    const fields = withDataForStringData(entry.fields, manifest);
    const share = shareOf({ ...entry, fields }, ours.fields, manifest, policy);
    const inherits = (path) => isDropped(path, ours.fields, manifest) || share === "all" && isInheritable(path, manifest);
    const taken2 = { ...entry, fields: share === "none" ? {} : filterSet(fields, inherits) };
    const isUntouched = isLeaf(taken2.fields);
    const left = isUntouched ? entry : { ...entry, fields: filterSet(fields, (path) => !inherits(path)) };
    return { taken: taken2, left, share, isUntouched };
  });
  const inherited = splits.filter(({ isUntouched }) => !isUntouched);
  const taken = inherited.map((split) => split.taken);
  const spelling = [ours, ...taken].find((entry) => !isLeaf(entry.fields) && policy.serves(entry.apiVersion));
  const deployed = inherited.filter(({ share }) => share === "all").map((split) => split.taken);
  return {
    ours: { ...ours, apiVersion: (spelling ?? manifest).apiVersion, fields: fieldsOf([ours, ...taken]) },
    others: splits.map(({ left }) => left),
    inheritsFrom: managersOf(taken),
    predecessors: managersOf(deployed).filter((manager) => manager !== policy.manager)
  };
}
function managersOf(entries) {
  return [...new Set(entries.map(({ manager }) => manager))];
}
function shareOf(entry, ours, manifest, { manager, conflicts, takeOver }) {
  if (entry.subresource !== void 0) return "none";
  if (entry.manager === manager) return "all";
  if (conflicts === "fail") return "none";
  if (isDeployer(entry)) return "all";
  if (!takeOver.includes(entry.manager)) return isOneOffTool(entry.manager) ? "dropped" : "none";
  const common = filterSet(entry.fields, (path) => {
    const isOurs = isLeaf(ours) ? declares(manifest, path) : nodeAt(ours, path) !== void 0;
    return isOurs && !isItemOrKey(path);
  });
  return isLeaf(common) ? "dropped" : "all";
}
function isDropped(path, ours, manifest) {
  const standsAlone = path.includes("f:metadata") || path.length === 1;
  const candidates = standsAlone ? [path] : path.slice(1).map((_element, depth) => path.slice(0, depth + 2));
  return candidates.some((whole) => nodeAt(ours, whole) !== void 0 && !declares(manifest, whole));
}
function isInheritable(path, manifest) {
  if (NEVER_INHERITED.some((never) => isWithin(path, never))) return false;
  const isContent = isConfiguration(manifest) && CONTENT_OF_CONFIGURATION.includes(path[0] ?? "");
  const isGuarded2 = isContent || INHERITED_IF_DECLARED.some((guarded) => isWithin(path, guarded));
  return !isGuarded2 || declares(manifest, path);
}
function withDataForStringData(fields, manifest) {
  const { "f:stringData": stringData, ...rest } = fields;
  return stringData === void 0 || !isConfiguration(manifest) ? fields : union(rest, { "f:data": stringData });
}

// src/engine/plan/ownership/forecast.ts
function forecast(live, body, { ours, others }) {
  return mergedMap(live, body, { ours: ours.fields, theirs: fieldsOf(others) });
}
function merged(live, body, owners) {
  const { ours, theirs } = owners;
  if (live === void 0) return body;
  if (body === void 0 && ours === void 0) return live;
  if (body === void 0 && theirs === void 0) return void 0;
  const isGranular = childrenOf(ours).length + childrenOf(theirs).length > 0;
  const isOwnedWhole = !isGranular && (ours ?? theirs) !== void 0;
  if (Array.isArray(live) && isGranular) return mergedList(live, listAt(body), owners);
  if (!isJsonObject(live) || !isJsonObject(body ?? {})) return body ?? live;
  if (isOwnedWhole && !jsonEqual(body, {})) return body ?? live;
  return mergedMap(live, mapAt(body), owners);
}
function mergedMap(live, body, { ours, theirs }) {
  return Object.fromEntries(
    [.../* @__PURE__ */ new Set([...Object.keys(live), ...Object.keys(body)])].flatMap((key) => {
      const owners = { ours: ours?.[`f:${key}`], theirs: theirs?.[`f:${key}`] };
      const value = merged(valueAt(live, key), valueAt(body, key), owners);
      return value === void 0 ? [] : [[key, value]];
    })
  );
}
function mergedList(live, body, { ours = {}, theirs = {} }) {
  const isSameItem = itemMatcher({ ...ours, ...theirs });
  const ownersOf2 = (index) => ({
    ours: ours[elementFor(ours, live, index) ?? ""],
    theirs: theirs[elementFor(theirs, live, index) ?? ""]
  });
  const pending2 = body.map((item) => {
    const index = live.findIndex((other) => isSameItem(item, other));
    const old = live[index];
    const isMap = isJsonObject(old) && isJsonObject(item);
    return { isNew: index < 0, value: isMap ? mergedMap(old, item, ownersOf2(index)) : item };
  });
  const items = live.flatMap((item, index) => {
    if (body.some((other) => isSameItem(item, other))) {
      return pending2.splice(0, pending2.findIndex(({ isNew }) => !isNew) + 1).map(({ value }) => value);
    }
    const owners = ownersOf2(index);
    if (ownsItem(owners.ours) && !ownsItem(owners.theirs)) return [];
    return [isJsonObject(item) ? mergedMap(item, {}, owners) : item];
  });
  return [...items, ...pending2.map(({ value }) => value)];
}
function ownsItem(node) {
  return node !== void 0 && (isLeaf(node) || SELF in node);
}
function itemMatcher(list) {
  const sample = Object.keys(list).find((element) => element.startsWith("k:"));
  if (sample === void 0) return jsonEqual;
  const keys = Object.keys(mapAt(parseJson(sample.slice(2))));
  return (a, b) => keys.every((key) => jsonEqual(keyValueOf(a, key), keyValueOf(b, key)));
}

// src/engine/plan/ownership/preview.ts
var DEPLOYERS_MARKS = [
  LAST_APPLIED,
  "meta.helm.sh/release-name",
  "meta.helm.sh/release-namespace",
  "app.kubernetes.io/managed-by",
  "kustomize.toolkit.fluxcd.io/name",
  "kustomize.toolkit.fluxcd.io/namespace",
  "helm.toolkit.fluxcd.io/name",
  "helm.toolkit.fluxcd.io/namespace",
  "argocd.argoproj.io/tracking-id"
];
function withRewrite(step, { ours, others, predecessors }) {
  const adopted = predecessors.length > 0 ? [`adopted from ${predecessors.join(", ")}`] : [];
  return { ...step, rewrite: toManagedFields([ours, ...others]), notes: [...adopted, ...step.notes] };
}
async function previewAdoption(hearing, step, answer) {
  const { planning, ownership } = hearing;
  if (step.rewrite === null) return { ...step, after: answer };
  const expected = forecast(answer, step.body, ownership);
  const after = sameContent(expected, answer) ? answer : await previewContent(hearing, step, expected);
  if (after !== void 0) return { ...step, after, hazards: removalHazards(hearing, answer, after) };
  planning.session.warn(
    `${describeObject(step.ref)}: the fields that ${ownership.inheritsFrom.join(", ")} set cannot be removed from it, so they stay.`
  );
  return { ...step, after: answer, rewrite: null, notes: [] };
}
function removalHazards({ live, ownership }, otherwise, after) {
  const isRemoval = (path) => {
    const [was, willBe] = [valueAt(otherwise, ...path), valueAt(after, ...path)];
    if (Array.isArray(was) && Array.isArray(willBe)) return willBe.length < was.length;
    return willBe === void 0 || was !== void 0 && jsonEqual(was, valueAt(live, ...path));
  };
  const removed = changedPaths(otherwise, after).filter((path) => !isDeployersMark(path) && isRemoval(path));
  if (removed.length === 0) return [];
  if (ownership.predecessors.length === 0) {
    const editors = ownership.inheritsFrom.filter((manager) => manager !== ownership.ours.manager);
    const message = `removes ${nameFields(removed)}${editors.length > 0 ? `, also set by ${editors.join(", ")}` : ""}`;
    return [{ kind: "removal", message }];
  }
  const removal = { kind: "removal", message: `adoption removes ${nameFields(removed)}` };
  const rolls = isRolling(live) && removed.some((path) => startsWith(path, POD_TEMPLATE));
  return rolls ? [removal, { kind: "restart", message: "restarts: adoption changes the pod template" }] : [removal];
}
async function previewContent({ client, live, ownership }, { premises }, expected) {
  const { metadata, ...fields } = { ...contentOf(live), ...contentOf(expected) };
  const paths = [
    ...Object.keys(fields).map((key) => [key]),
    ["metadata", "labels"],
    ["metadata", "annotations"]
  ];
  const patch = paths.flatMap((path) => {
    const value = valueAt(expected, ...path);
    if (jsonEqual(value, valueAt(live, ...path))) return [];
    const pointer = formatPointer(path);
    return [value === void 0 ? { op: "remove", path: pointer } : { op: "add", path: pointer, value }];
  });
  try {
    const options = { manager: ownership.ours.manager, dryRun: true };
    return withoutManagedFields(await client.patch(premises.wanted.address, patch, options));
  } catch (error) {
    if (error instanceof ApiError && error.status === 422) return void 0;
    throw error;
  }
}
function isDeployersMark(path) {
  return path[0] === "metadata" && DEPLOYERS_MARKS.includes(String(path[2]));
}
function warnOfHelm({ planning, live, ownership }) {
  const release = annotationOf(live, "meta.helm.sh/release-name");
  const isNewToUs = isLeaf(ownershipOf(live, ownership.ours.manager).ours.fields);
  if (release === void 0 || !(isNewToUs || ownership.predecessors.length > 0)) return;
  const namespace = annotationOf(live, "meta.helm.sh/release-namespace");
  const where = namespace === void 0 ? "" : `-n ${namespace} `;
  planning.session.warn(
    `Objects of the Helm release ${release} are adopted, but \`helm uninstall\` would still delete them. Make Helm forget it instead: \`kubectl delete secret ${where}-l owner=helm,name=${release}\`.`
  );
}

// src/engine/plan/ownership/repair.ts
var HANDLERS = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"];
var RULED_OUT = {
  strategy: (key, body) => key === "rollingUpdate" && body.type === "Recreate",
  updateStrategy: (key, body) => key === "rollingUpdate" && body.type === "OnDelete",
  env: oneOf(["value", "valueFrom"]),
  valueFrom: (_key, body) => Object.keys(body).length > 0,
  volumes: (_key, body) => Object.keys(body).length > 1,
  livenessProbe: oneOf(HANDLERS),
  readinessProbe: oneOf(HANDLERS),
  startupProbe: oneOf(HANDLERS),
  postStart: oneOf(HANDLERS),
  preStop: oneOf(HANDLERS),
  spec: oneOf(["minAvailable", "maxUnavailable"])
};
function oneOf(keys) {
  return (key, body) => keys.includes(key) && keys.some((other) => other in body);
}
function findLeftovers(live, body, { ours, others }) {
  return leftoversIn(live, body, fieldsOf([ours, ...others]), { path: [], setPath: [] });
}
function leftoversIn(live, body, shape, at) {
  const name = String(at.path.findLast((step) => typeof step === "string"));
  const below = (step, element) => ({
    path: [...at.path, step],
    setPath: [...at.setPath, element]
  });
  if (isJsonObject(live) && isJsonObject(body)) {
    return Object.keys(live).flatMap((key) => {
      const field = below(key, `f:${key}`);
      if (key in body) return leftoversIn(live[key], body[key], shape[`f:${key}`] ?? {}, field);
      return Object.hasOwn(RULED_OUT, name) && RULED_OUT[name]?.(key, body) ? [field] : [];
    });
  }
  const isSameItem = itemMatcher(shape);
  return listAt(live).flatMap((item, index) => {
    const element = elementFor(shape, live, index);
    if (element === void 0) return [];
    const wanted = listAt(body).find((other) => isSameItem(item, other));
    if (wanted !== void 0) return leftoversIn(item, wanted, shape[element] ?? {}, below(index, element));
    return name === "ports" && isRenumbered(item, listAt(body), at) ? [below(index, element)] : [];
  });
}
function isRenumbered(port, wanted, list) {
  const name = textAt(port, "name");
  if (name === void 0) return formatPath(list.path) === "spec.ports" && wanted.length > 0;
  return wanted.some((other) => textAt(other, "name") === name);
}
function conflictsOver(leftovers, { others }) {
  return leftovers.flatMap(
    ({ path, setPath }) => others.filter(({ fields }) => nodeAt(fields, setPath) !== void 0).map(({ manager, subresource }) => ({
      manager,
      subresource,
      field: formatPath(path),
      inLive: path,
      inBody: void 0
    }))
  );
}
function claim(ownership, leftovers) {
  const all = fieldsOf([ownership.ours, ...ownership.others]);
  const claimed = leftovers.map(({ setPath }) => setOf(setPath, nodeAt(all, setPath)));
  const isClaimed = (path) => leftovers.some(({ setPath }) => isWithin(path, setPath));
  return {
    ...ownership,
    ours: { ...ownership.ours, fields: claimed.reduce(union, ownership.ours.fields) },
    others: ownership.others.map(
      (entry) => leftovers.some(({ setPath }) => nodeAt(entry.fields, setPath)) ? { ...entry, fields: filterSet(entry.fields, (path) => !isClaimed(path)) } : entry
    )
  };
}

// src/engine/plan/recreation/consequences.ts
function notesOnRecreation(live) {
  const notes = [];
  if (isKind(live, STATEFUL_SET)) notes.push("its pods and claims are kept");
  if (isKind(live, JOB) && endOf(live) === void 0) notes.push("waits for the running Job to end");
  const finalizers = listAt(live, "metadata", "finalizers").filter((name) => typeof name === "string");
  if (finalizers.length > 0) notes.push(`waits for its finalizers: ${finalizers.join(", ")}`);
  return notes;
}
function hazardsOfRecreation({ live, ownership }, { body }) {
  const hazards = [];
  if (isKind(live, DEPLOYMENT, DAEMON_SET) && numberAt(live, "spec", "replicas") !== 0) {
    hazards.push({ kind: "outage", message: "takes every replica down at once: it is re-created" });
  }
  if (isKind(live, "Service") && textAt(live, "spec", "type") !== "ExternalName") {
    hazards.push({ kind: "outage", message: "drops its traffic and its addresses: it is re-created" });
  }
  const isLost = (path) => !isBookkeeping(path) && !declares(body, path) && nodeAt(ownership.ours.fields, path) === void 0;
  const losers = ownership.others.filter(({ subresource, fields }) => subresource === void 0 && !isLeaf(filterSet(fields, isLost))).map(({ manager }) => manager);
  if (losers.length > 0 && !runsOnce(live)) {
    hazards.push({
      kind: "removal",
      message: `loses the fields that ${[...new Set(losers)].join(", ")} set`
    });
  }
  return hazards;
}
function isBookkeeping(path) {
  return path[0] === "f:status" || path[1] === "f:finalizers" || SERVER_ANNOTATIONS.some((key) => path[2] === `f:${key}`);
}

// src/engine/plan/recreation/grounds.ts
var MUTABLE_IN_STATEFUL_SET = [
  "replicas",
  "ordinals",
  "template",
  "updateStrategy",
  "revisionHistoryLimit",
  "minReadySeconds",
  "persistentVolumeClaimRetentionPolicy"
];
function immutableFields(grounds, body, live) {
  if (grounds === "rerun") return [];
  if (grounds === "headless") return [["spec", "clusterIP"]];
  return grounds.causes.flatMap(({ field }) => {
    if (field.startsWith("spec.clusterIPs")) return [["spec", "clusterIP"]];
    if (["spec", "<nil>", ""].includes(field)) return differingInSpec(body, live);
    const [inBody, inLive] = [resolveServerPath(body, field), resolveServerPath(live, field)];
    const path = inLive.length > inBody.length ? inLive : inBody;
    return [path.length > 0 ? path : [field]];
  });
}
function differingInSpec(body, live) {
  const [wanted, actual] = [mapAt(body, "spec"), mapAt(live, "spec")];
  const isStatefulSet = isKind(live, STATEFUL_SET);
  const differing = Object.keys(wanted).filter(
    (key) => !(isStatefulSet && MUTABLE_IN_STATEFUL_SET.includes(key)) && !isContainedIn(wanted[key], actual[key])
  );
  const templates = "volumeClaimTemplates";
  if (listAt(wanted, templates).length < listAt(actual, templates).length) differing.push(templates);
  return differing.length > 0 ? differing.map((key) => ["spec", key]) : [["spec"]];
}
function isContainedIn(part, whole) {
  if (Array.isArray(part)) return part.every((item, index) => isContainedIn(item, valueAt(whole, index)));
  if (!isJsonObject(part)) return part === whole;
  return Object.entries(part).every(([key, item]) => isContainedIn(item, valueAt(whole, key)));
}

// src/engine/plan/recreation/probe.ts
var USUAL_NODE_PORTS = { lowest: 3e4, highest: 32767 };
async function checkValidAsNew({ client, live, ownership }, { premises, body }) {
  const ownPorts = nodePortsOf(live).map(({ port }) => port);
  const probe = nodePortsOf(body).filter(({ port }) => ownPorts.includes(port)).reduce((rest, { path }) => withValue(rest, path, void 0), body);
  try {
    await client.create(premises.wanted.address, probe, { manager: ownership.ours.manager, dryRun: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const isQuotaFull = error.isForbidden && error.serverMessage.includes("exceeded quota");
    if (error.reason !== "AlreadyExists" && !isQuotaFull) throw error;
  }
}
async function doubtAboutService({ client, live }, { premises, body }) {
  if (!isKind(live, "Service")) return void 0;
  const ownPorts = nodePortsOf(live).map(({ port }) => port);
  const unusual = nodePortsOf(body).find(
    ({ port }) => !ownPorts.includes(port) && (port < USUAL_NODE_PORTS.lowest || port > USUAL_NODE_PORTS.highest)
  );
  if (unusual !== void 0) {
    return {
      message: `no dry run can tell whether the cluster allows the node port ${unusual.port}.`,
      advice: "Change the port in a deploy of its own."
    };
  }
  const newAddresses = addressesOf(body).filter((address) => !addressesOf(live).includes(address));
  if (newAddresses.length === 0) return void 0;
  const { resource, namespace } = premises.wanted.address;
  const lists = await listAcross(client, resource, /* @__PURE__ */ new Set([null, namespace]), {});
  const holder = [...lists.values()].flatMap((services) => services ?? []).find((service) => addressesOf(service).some((address) => newAddresses.includes(address)));
  if (holder === void 0) return void 0;
  return {
    message: `the Service ${holder.metadata.namespace ?? ""}/${holder.metadata.name} has that address.`,
    advice: "Choose a free address, or leave `clusterIP` out."
  };
}
function nodePortsOf(object) {
  if (!isKind(object, "Service")) return [];
  const paths = listAt(object, "spec", "ports").map((_port, index) => ["spec", "ports", index, "nodePort"]);
  return [...paths, ["spec", "healthCheckNodePort"]].flatMap((path) => {
    const port = numberAt(object, ...path);
    return port ? [{ path, port }] : [];
  });
}
function addressesOf(service) {
  return [valueAt(service, "spec", "clusterIP"), ...listAt(service, "spec", "clusterIPs")].filter((address) => typeof address === "string").filter((address) => !["", "None"].includes(address));
}

// src/engine/plan/recreation/obstacles.ts
var BY_HAND = "Undo the change, give the object a new name, or delete it yourself first.";
function mayRecreate({ session }, { hook, object }) {
  const byKind = session.run.options.recreate.some((kind) => namesKind(kind, object));
  return flagOf(object, ANNOTATION.recreate) ?? (byKind || hook !== null);
}
async function obstacleTo(hearing, step, grounds) {
  const { planning, live } = hearing;
  const { wanted } = step.premises;
  const protection = await protectionOf(hearing, step);
  if (protection !== void 0) return { message: `${protection}.`, advice: BY_HAND };
  if (grounds instanceof ApiError && planning.entries.get(wanted.key)?.manifestDigest === wanted.manifestDigest) {
    return {
      message: "it is the live object that changed, not the manifest.",
      advice: "Bring the manifest in line with it, or delete it yourself first."
    };
  }
  if (isKind(live, STATEFUL_SET) && !keepsItsPods(live, step.body)) {
    return {
      message: "its new selector would miss its running pods.",
      advice: "First roll the new labels out to every pod, and change the selector in a later deploy."
    };
  }
  if (mayRecreate(planning, wanted)) return doubtAboutService(hearing, step);
  const annotation = `\`${ANNOTATION.recreate}: "true"\``;
  const optIn = flagOf(wanted.object, ANNOTATION.recreate) === false ? `change its annotation to ${annotation}` : `add ${live.kind} to \`recreate\`, or annotate it ${annotation}`;
  return {
    message: "the object may not be re-created.",
    advice: `To have it deleted and created again, ${optIn}.`
  };
}
async function protectionOf({ planning, client, live }, step) {
  const { name } = planning.session;
  if (isProtectedKind(live)) return `a ${live.kind} is never re-created`;
  if (isMarkedToKeep(live) || isMarkedToKeep(step.premises.wanted.object)) return "it is marked to be kept";
  const [holder] = otherReleasesOf(live, name);
  if (holder !== void 0) return `the release ${holder} holds it too`;
  const controller = gainedController(live, name);
  if (controller !== void 0) return `${controller} controls it`;
  if (isConfiguration(live)) {
    const lost = undeclaredKeys(step);
    if (lost.length > 0)
      return `re-creating it would lose keys that the manifests never declared: ${nameFields(lost)}`;
  }
  if (isKind(live, STATEFUL_SET)) return void 0;
  const risk = await new Claims(client, planning.discovery).riskOfDeleting(live);
  return risk === void 0 ? void 0 : `it ${risk}`;
}
function undeclaredKeys({ after, body }) {
  return ["data", "binaryData"].flatMap(
    (field) => Object.keys(mapAt(after, field)).filter((key) => valueAt(body, field, key) === void 0)
  );
}
function keepsItsPods(current, next) {
  const selector = mapAt(next, "spec", "selector");
  const status = (field) => numberAt(current, "status", field) ?? 0;
  if (jsonEqual(selector, mapAt(current, "spec", "selector"))) return true;
  if (status("replicas") === 0 && numberAt(current, "spec", "replicas") === 0) return true;
  const isRolledOut = status("observedGeneration") === numberAt(current, "metadata", "generation") && status("updatedReplicas") === status("replicas");
  const labels = mapAt(current, "spec", "template", "metadata", "labels");
  return isRolledOut && isContainedIn(mapAt(selector, "matchLabels"), labels) && listAt(selector, "matchExpressions").every((expression) => meets(labels, expression));
}
function meets(labels, expression) {
  const value = textAt(labels, textAt(expression, "key") ?? "");
  const isListed = value !== void 0 && listAt(expression, "values").includes(value);
  switch (textAt(expression, "operator")) {
    case "In":
      return isListed;
    case "NotIn":
      return !isListed;
    case "Exists":
      return value !== void 0;
    default:
      return value === void 0;
  }
}

// src/engine/plan/recreate.ts
function dropsHeadlessness({ planning, live, ownership }, { body }) {
  const isHeadless = isKind(live, "Service") && textAt(live, "spec", "clusterIP") === "None";
  if (!isHeadless || planning.purpose === "drift") return false;
  const isDeclared = ["clusterIP", "clusterIPs"].some((field) => valueAt(body, "spec", field));
  const wasOurs = ["f:clusterIP", "f:clusterIPs"].some((field) => ownership.ours.fields["f:spec"]?.[field]);
  return wasOurs && !isDeclared && textAt(body, "spec", "type") !== "ExternalName";
}
async function judgeRecreation(hearing, draft, grounds) {
  const { planning, live } = hearing;
  const { wanted } = draft.premises;
  if (grounds instanceof ApiError && grounds.causes.every(({ field }) => field === "")) throw grounds;
  const carried = valuesToCarry(draft.premises, live);
  const body = bodyToCreate(planning, draft.premises, carried);
  const step = { ...draft, action: "recreate", body, carried, force: false, rewrite: null };
  const unverified = await isUnverifiable(hearing, step, grounds);
  if (grounds instanceof ApiError && await isValidInPlace(hearing, step)) {
    return { ...draft, problems: refusalProblems(grounds, wanted).map(asClash) };
  }
  const fields = immutableFields(grounds, body, live);
  const obstacle = await obstacleTo(hearing, step, grounds);
  if (obstacle !== void 0) {
    const cause = grounds === "rerun" ? "It has to be re-created to run again" : "This cannot change in place";
    const problem = {
      place: wanted.manifest.locate(fields[0] ?? []),
      object: wanted.ref,
      ...fields.length > 0 && { field: nameFields(fields) },
      message: `${cause}, and ${obstacle.message}`,
      advice: obstacle.advice
    };
    return { ...draft, problems: [problem] };
  }
  const notes = [
    grounds === "rerun" ? "runs again" : `cannot change in place: ${nameFields(fields)}`,
    ...notesOnRecreation(live),
    ...unverified ? [REFUSES_DRY_RUNS.note] : []
  ];
  return { ...step, unverified, notes, hazards: hazardsOfRecreation(hearing, step) };
}
async function isUnverifiable(hearing, step, grounds) {
  try {
    await checkValidAsNew(hearing, step);
    return false;
  } catch (error) {
    if (grounds === "rerun" && refusesDryRuns(error)) return true;
    throw error;
  }
}
async function isValidInPlace(hearing, step) {
  const replacement = { ...step.body, metadata: (step.after ?? hearing.live).metadata };
  return await previewContent(hearing, step, replacement) !== void 0;
}
function asClash(problem) {
  const advice = "The manifest is valid, but clashes with a field of the live object that it does not declare. Remove that field, or make the whole change, with `kubectl edit`.";
  return { ...problem, advice: problem.advice ?? advice };
}

// src/engine/plan/volatile.ts
var LOOKS_LIKE_TIME = /\d\d:\d\d:\d\d|^\d{10}$|^\d{8}T?\d{6}Z?$/;
var JUST_OVER_A_SECOND_MS = 1050;
async function steadyChanges(live, answer, body, dryRunAgain, signal) {
  const changed = changedPaths(live, answer);
  if (changed.length === 0 || changed.some((path) => isAskedFor(answer, body, path))) return changed;
  const withoutVolatile = async (paths) => {
    const volatile = changedPaths(answer, await dryRunAgain());
    return paths.filter((path) => !volatile.some((other) => startsWith(path, other)));
  };
  const steady = await withoutVolatile(changed);
  const isTime = (path) => LOOKS_LIKE_TIME.test(textAt(answer, ...path) ?? "");
  if (steady.length === 0 || !steady.every(isTime)) return steady;
  await pause(JUST_OVER_A_SECOND_MS, signal);
  return withoutVolatile(steady);
}
function isAskedFor(answer, body, path) {
  const value = valueAt(answer, ...path);
  const inBody = counterpartPath(answer, path, body);
  return value === void 0 || inBody !== void 0 && jsonEqual(value, valueAt(body, ...inBody));
}

// src/engine/plan/update.ts
var ObjectMoved = class extends Error {
};
function adoptedOwnership({ session, discovery }, { wanted }, live) {
  const { conflicts, takeOver } = session.run.options;
  const serves = (apiVersion) => discovery.find({ ...wanted.ref, apiVersion }) !== void 0;
  const policy = { manager: fieldManager(session.name), conflicts, takeOver, serves };
  return ownershipAfterAdoption(live, wanted.object, policy);
}
function draftUpdate(planning, premises, live) {
  const ownership = adoptedOwnership(planning, premises, live);
  const body = bodyToUpdate(planning, premises, live, ownership);
  const after = withoutManagedFields(forecast(live, body, ownership));
  const step = { ...newStep(premises, "update", live), body, after };
  return ownership.inheritsFrom.length > 0 ? withRewrite(step, ownership) : step;
}
async function judgeUpdate(planning, client, draft, live) {
  const hearing = { planning, client, live, ownership: adoptedOwnership(planning, draft.premises, live) };
  if (draft.premises.rerun === live.metadata.uid) return judgeRecreation(hearing, draft, "rerun");
  warnOfHelm(hearing);
  const unforced = await dryRun(hearing, draft).catch(asRefusal);
  const step = unforced instanceof ApiError && unforced.isOwnershipConflict ? await judgeTakeover(hearing, draft, conflictsIn(unforced, live, draft.body)) : await judgeAnswer(hearing, draft, unforced);
  if (step.problems.length > 0) await checkUnmoved(hearing, step);
  return step;
}
function dryRun({ client, live, ownership }, { premises, body, force }) {
  const options = { manager: ownership.ours.manager, dryRun: true, force };
  return client.apply(
    premises.wanted.address,
    withValue(body, ["metadata", "uid"], live.metadata.uid),
    options
  );
}
function asRefusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
async function checkUnmoved({ client, live }, { premises }) {
  const now2 = await client.get(premises.wanted.address);
  if (now2 === null || now2.metadata.uid !== live.metadata.uid || !sameContent(live, now2))
    throw new ObjectMoved();
}
async function judgeTakeover(hearing, draft, conflicts) {
  const forced = withRefusedConflicts(hearing, { ...draft, force: true }, conflicts);
  if (forced.problems.length > 0) return forced;
  const answer = await dryRun(hearing, forced).catch(asRefusal);
  const step = refusesDryRuns(answer) ? { ...forced, unverified: true, notes: [...forced.notes, REFUSES_DRY_RUNS.note] } : await judgeAnswer(hearing, forced, answer);
  return withTakeovers(hearing, step, conflicts);
}
function withRefusedConflicts({ planning, live, ownership }, step, conflicts) {
  if (planning.purpose === "drift") return step;
  const { options } = planning.session.run;
  const refused2 = conflicts.filter((conflict) => !mayTake(conflict, ownership.ours.manager, options));
  const { premises, body } = step;
  return { ...step, problems: refused2.map((one) => conflictProblem(one, premises.wanted, live, body)) };
}
function withTakeovers({ live, ownership }, step, conflicts) {
  if (step.action !== "update" || step.after === null || step.problems.length > 0) return step;
  const foreign = conflicts.filter(({ manager }) => manager !== ownership.ours.manager);
  return { ...step, hazards: [...step.hazards, ...takeoverHazards(foreign, live, step.after)] };
}
async function judgeAnswer(hearing, draft, answer) {
  if (answer instanceof ApiError) {
    if (answer.status !== 422 || answer.isStale) throw answer;
    return await judgeRepair(hearing, draft) ?? judgeImmutable(hearing, draft, answer);
  }
  if (dropsHeadlessness(hearing, draft)) return judgeRecreation(hearing, draft, "headless");
  return compare(hearing, draft, answer);
}
async function compare(hearing, draft, answer) {
  const { planning, client, live, ownership } = hearing;
  const versions = /* @__PURE__ */ new Set([live.metadata.resourceVersion, answer.metadata.resourceVersion]);
  const again = async () => {
    const next = await dryRun(hearing, draft);
    versions.add(next.metadata.resourceVersion);
    return next;
  };
  const steady = await steadyChanges(live, answer, draft.body, again, client.scope.signal);
  if (versions.size > 1 && !sameContent(live, answer)) await checkUnmoved(hearing, draft);
  const step = await previewAdoption(hearing, draft, withoutManagedFields(answer));
  if (steady.length > 0 || step.hazards.some(({ kind }) => kind === "removal")) return step;
  const { manager } = ownership.ours;
  const editors = isManifestAsRecorded(planning, draft) ? [] : editorsJoined(live, answer, manager);
  if (editors.length === 0) return unchanged(step, live, []);
  const note = `no value changes: records that the manifest now declares what ${editors.join(", ")} set`;
  return { ...step, notes: [...step.notes, note] };
}
function isManifestAsRecorded({ entries, purpose }, { key, premises }) {
  return purpose === "drift" || entries.get(key)?.manifestDigest === premises.wanted.manifestDigest;
}
function unchanged(step, live, notes) {
  return { ...step, action: "unchanged", after: live, rewrite: null, notes, hazards: [] };
}
async function judgeRepair(hearing, draft) {
  const { live, ownership: adopted } = hearing;
  const leftovers = findLeftovers(live, draft.body, adopted);
  if (leftovers.length === 0 && adopted.inheritsFrom.length === 0) return void 0;
  const repaired = claim(adopted, leftovers);
  const after = await previewContent(hearing, draft, forecast(live, draft.body, repaired));
  if (after === void 0) return void 0;
  const unadopted = forecast(live, draft.body, claim(ownershipOf(live, adopted.ours.manager), leftovers));
  const hazards = adopted.inheritsFrom.length > 0 ? removalHazards(hearing, unadopted, after) : [];
  const notes = leftovers.map(({ path }) => `repaired in place: removes ${formatPath(path)}`);
  const step = withRewrite({ ...draft, after, notes, hazards }, repaired);
  const conflicts = conflictsOver(leftovers, adopted);
  return withTakeovers(hearing, withRefusedConflicts(hearing, step, conflicts), conflicts);
}
async function judgeImmutable(hearing, draft, refusal2) {
  const { planning, live } = hearing;
  const entry = planning.entries.get(draft.key);
  const isAsWeMadeIt = entry?.uid === live.metadata.uid && entry?.manifestDigest === draft.premises.wanted.manifestDigest;
  if (isAsWeMadeIt && (runsOnce(live) || isKind(live, "Pod"))) {
    const note = "differs from its manifest in fields that cannot change, and stays until the manifest changes";
    return unchanged(draft, live, [note]);
  }
  return planning.purpose === "drift" ? draft : judgeRecreation(hearing, draft, refusal2);
}

// src/engine/plan/decide.ts
var CREATE_ONLY = "1";
async function decide(planning, premises, seen, arrivals) {
  const { wanted } = premises;
  const client = planning.session.clientFor(planning.client, wanted.ref).with({ giveUpOn: (error) => arrivals !== null && isDownInRelease(planning, error) });
  for (let live = seen; ; ) {
    const draft = draftStep(planning, premises, live ?? null);
    try {
      if (live?.metadata.deletionTimestamp !== void 0) return draft;
      const step = live ? judgeUpdate(planning, client, draft, live) : judgeCreation(planning, client, draft);
      return withRolloutNotes(planning, await step);
    } catch (error) {
      const mayHaveMoved = error instanceof ObjectMoved || error instanceof ApiError && error.isStale;
      const mayExist = !live && error instanceof ApiError && !isNamespaceMissing(error);
      if (!mayHaveMoved && !mayExist) return refused(planning, draft, error, arrivals);
      try {
        live = await client.get(wanted.address);
      } catch (readError) {
        return refused(planning, draft, mayHaveMoved ? readError : error, arrivals);
      }
      if (live === null && !mayHaveMoved) return refused(planning, draft, error, arrivals);
    }
  }
}
function deferred(planning, draft, { awaits, note }) {
  const { before, after, premises } = draft;
  const isSameManifest = planning.entries.get(draft.key)?.manifestDigest === premises.wanted.manifestDigest;
  const looksUnchanged = draft.action === "update" && isSameManifest && before && after && sameContent(before, after);
  const action = looksUnchanged && awaits.length === 0 ? "unchanged" : draft.action;
  return withRolloutNotes(planning, {
    ...draft,
    action,
    unverified: true,
    awaits,
    notes: [...draft.notes, note]
  });
}
function draftStep(planning, premises, live) {
  const isUpdate = live !== null && live.metadata.deletionTimestamp === void 0;
  if (isUpdate) return draftUpdate(planning, premises, live);
  const recorded = planning.entries.get(premises.wanted.key)?.carried;
  const carried = live ? valuesToCarry(premises, live) : recorded ?? {};
  const body = bodyToCreate(planning, premises, carried);
  const notes = live ? ["unverified: the old object is still being deleted"] : [];
  return {
    ...newStep(premises, "create", live),
    body,
    after: body,
    carried,
    notes,
    unverified: live !== null
  };
}
async function judgeCreation(planning, client, draft) {
  const body = withValue(draft.body, ["metadata", "resourceVersion"], CREATE_ONLY);
  const manager = fieldManager(planning.session.name);
  const answer = await client.apply(draft.premises.wanted.address, body, { manager, dryRun: true });
  return { ...draft, after: withoutManagedFields(answer) };
}
async function refused(planning, draft, error, arrivals) {
  const { wanted } = draft.premises;
  if (!(error instanceof Failure) || error instanceof ApiError && error.status === 401) throw error;
  if (!(error instanceof ApiError)) throw new Failure(refusalProblems(error, wanted));
  if (refusesDryRuns(error)) return deferred(planning, draft, REFUSES_DRY_RUNS);
  const deferral = arrivals && await deferralFor(planning, wanted, error, arrivals);
  return deferral ? deferred(planning, draft, deferral) : { ...draft, problems: refusalProblems(error, wanted) };
}

// src/engine/apply/delete-hooks.ts
async function obeyDeletePolicies(operation, hooks, phase) {
  let ties;
  const readTies = () => ties ??= tiesMidway(operation);
  await Promise.all(
    hooks.filter((track) => isToGo(track, phase)).map((track) => deleteHook(operation, track, readTies))
  );
}
function isToGo({ current, outcome, answer, completed }, phase) {
  const { hook, object } = current.premises.wanted;
  if (hook === null) return false;
  if (outcome === "failed") return hook.deleteOnFailure && answer !== null;
  return hook.deleteOnSuccess && (runsOnce(object) ? completed : phase === "succeeded");
}
async function deleteHook(operation, track, readTies) {
  const { plan } = operation;
  const client = clientOf(operation, track);
  const { address, ref } = track.current.premises.wanted;
  const uid = track.answer?.metadata.uid ?? track.current.judged?.uid;
  try {
    let live = await client.get(address);
    while (live !== null && uid !== void 0 && live.metadata.uid === uid) {
      if (await isGuarded(plan, client, live, await readTies())) {
        track.notes.push("kept in spite of its delete policy");
        return;
      }
      if (await deleteExactly(client, address, versionOf(live))) {
        track.notes.push("deleted by its delete policy");
        break;
      }
      live = await client.get(address);
    }
    track.removed = true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    plan.planning.session.warn(
      `${describeObject(ref)} is a hook that could not be deleted: ${error.message}`
    );
  }
}
async function isGuarded({ planning }, client, live, ties) {
  const { name } = planning.session;
  if (isProtectedKind(live) || isMarkedToKeep(live)) return true;
  if (otherReleasesOf(live, name).length > 0 || gainedController(live, name) !== void 0) return true;
  if (ties.some(({ ancestors }) => ancestors.some(({ uid }) => uid === live.metadata.uid))) return true;
  const claims = new Claims(client, planning.discovery);
  if (deletesItsClaims(live) || (await claims.ownedBy(live)).length > 0) return true;
  return await claims.riskOfDeleting(live) !== void 0;
}

// src/engine/apply/verify.ts
var RETRIES_WHILE_CACHES_FILL = 7;
async function verifyWhatCanBe(operation) {
  const ready = operation.tally.steps.filter(
    ({ current, written }) => !written && current.awaits.length > 0 && areWritten(operation, current.awaits)
  );
  await inParallel(operation, ready, async (track) => {
    await revise(operation, track, await decideWithPatience(operation, track));
  });
}
async function verifyNow(operation, track) {
  const step = await decideWithPatience(operation, track);
  await revise(operation, track, step.unverified ? await decideAgain(operation, track, null) : step);
}
async function revise(operation, track, step, isOurDoing = false) {
  if (step.problems.length > 0) throw new Failure(step.problems);
  const before = track.current;
  track.current = step;
  const isLostReply = track.attempted && (!isChange(step) || track.shown.action === "recreate");
  if (!isOurDoing && !isLostReply) {
    track.shown = step.premises.wanted.hook ? { ...step, notes: ["hook", ...step.notes] } : step;
  }
  if (!intentCovers(before, step)) await operation.ledger.saveIntent(operation.client);
}
function intentCovers(recorded, step) {
  if (!isChange(step)) return true;
  if (step.action === "recreate" || !isChange(recorded)) return false;
  return recorded.action !== "update" || recorded.judged?.uid === step.judged?.uid;
}
async function decideWithPatience(operation, track) {
  const arrivals = (key) => {
    const other = operation.tally.of(key);
    return Promise.resolve(other === void 0 || isChange(other.shown));
  };
  for (let retry = 1; retry <= RETRIES_WHILE_CACHES_FILL; retry++) {
    const step = await decideAgain(operation, track, arrivals);
    if (step.awaits.length === 0 || !areWritten(operation, step.awaits)) return step;
    await pause(backoffMs(retry), operation.client.scope.signal);
  }
  return decideAgain(operation, track, null);
}
async function decideAgain(operation, track, arrivals) {
  const { before, premises } = track.current;
  const live = before === null ? void 0 : await clientOf(operation, track).get(premises.wanted.address);
  return decide(operation.plan.planning, premises, live, arrivals);
}
function areWritten({ tally }, keys) {
  return keys.every((key) => {
    const track = tally.of(key);
    return track === void 0 || track.outcome === "done";
  });
}

// src/engine/apply/clear-away.ts
async function clearAway(operation, client, step, old) {
  const { address } = step.premises.wanted;
  const version = versionOf(old);
  if (old.metadata.deletionTimestamp === void 0) {
    if (isKind(old, JOB) && endOf(old) === void 0) {
      await operation.health.awaitFinished(address, version.uid);
    }
    if (!isKind(old, STATEFUL_SET)) await assertOwnsNothingProtected(operation, old);
    await freeDependents(operation, version.uid);
    await client.delete(address, {
      ...version,
      propagation: isKind(old, STATEFUL_SET) ? "Orphan" : "Background"
    });
  }
  await operation.health.awaitGone(address, version.uid);
}

// src/engine/apply/owners.ts
function rewriteOwners(client, address, judged, managedFields, { manager, ignoresStatus }) {
  const patch = ignoresStatus ? [...testsOfAllButStatus(judged), { op: "add", path: "/metadata/managedFields", value: managedFields }] : rewritePatch(judged, managedFields);
  return client.patch(address, patch, { manager });
}
function isFailedTest(error) {
  return error instanceof ApiError && error.status === 422 && error.causes.length === 0;
}
async function ownersAfterTakeover(client, { premises, body }, judged, manager) {
  const sent = withValue(body, ["metadata", "uid"], judged.metadata.uid);
  const answer = await client.apply(premises.wanted.address, sent, { manager, force: true, dryRun: true });
  return toManagedFields([ownershipOf(judged, manager).ours, ...ownershipOf(answer, manager).others]);
}
function testsOfAllButStatus(judged) {
  const { metadata, ...content } = contentOf(judged);
  const entries = listAt(judged, "metadata", "managedFields").flatMap(
    (entry, index) => "f:status" in mapAt(entry, "fieldsV1") ? [] : [["metadata", "managedFields", index]]
  );
  const paths = [
    ...Object.keys(content).map((key) => [key]),
    ...["uid", ...Object.keys(mapAt(metadata))].map((key) => ["metadata", key]),
    ...entries
  ];
  return paths.map((path) => ({
    op: "test",
    path: formatPointer(path.map(String)),
    value: valueAt(judged, ...path)
  }));
}

// src/engine/apply/write.ts
var LOSSES_BEFORE_IGNORING_STATUS = 3;
var LOSSES_BETWEEN_PAUSES2 = 10;
var MOST_REWRITES = 3;
var LAGGING_ADMISSION = /exceeded quota|status unknown for quota|error looking up service account/;
var RETRIES_FOR_LAGGING_ADMISSION = 6;
async function writeStep(operation, track) {
  const { wanted } = track.current.premises;
  try {
    const isTerminating2 = track.current.before?.metadata.deletionTimestamp !== void 0;
    if (track.current.unverified && !isTerminating2) await verifyNow(operation, track);
    await new Writer(operation, track).converge();
  } catch (error) {
    throw error instanceof ApiError ? new Failure(refusalProblems(error, wanted)) : error;
  }
  track.outcome = "done";
}
var Writer = class {
  #operation;
  #track;
  #client;
  #manager;
  #tries = { rewrites: 0, statusLosses: 0, races: 0 };
  constructor(operation, track) {
    this.#operation = operation;
    this.#track = track;
    this.#client = clientOf(operation, track);
    this.#manager = fieldManager(operation.plan.planning.session.name);
  }
  async converge() {
    const track = this.#track;
    while (isChange(track.current)) {
      const step = track.current;
      try {
        const answer = await this.#advance(step);
        if (answer !== void 0) {
          this.#record(answer);
          return;
        }
      } catch (error) {
        if (!lostRace(error) && !(this.#ignoresStatus && isFailedTest(error))) throw error;
        await this.#recover(step, error);
      }
    }
    if (track.attempted && track.current.before) this.#record(track.current.before);
  }
  get #ignoresStatus() {
    return this.#tries.statusLosses >= LOSSES_BEFORE_IGNORING_STATUS;
  }
  /** Makes the next write. Resolves to the server's answer if that was the last. */
  async #advance(step) {
    const { before } = step;
    if (before === null) return this.#create(step);
    if (step.action !== "update") {
      await clearAway(this.#operation, this.#client, step, before);
      this.#track.current = asCreation(step);
      return void 0;
    }
    const takesFirst = step.force && this.#ignoresStatus && !step.unverified;
    const owners = step.rewrite ?? (takesFirst ? await ownersAfterTakeover(this.#client, step, before, this.#manager) : null);
    if (owners === null) {
      const { uid, resourceVersion } = versionOf(before);
      return this.#apply(step, this.#ignoresStatus && !step.force ? { uid } : { uid, resourceVersion });
    }
    if (this.#tries.rewrites >= MOST_REWRITES) throw ownershipDoesNotStick();
    const how = { manager: this.#manager, ignoresStatus: this.#ignoresStatus };
    const live = await rewriteOwners(this.#client, step.premises.wanted.address, before, owners, how);
    this.#tries.rewrites++;
    await this.#decideAgain(live, true);
    return void 0;
  }
  #create(step) {
    const { premises, body } = step;
    return carriesHandSetReplicas(premises, body) ? this.#client.create(premises.wanted.address, body, { manager: this.#manager }) : this.#apply(step, { resourceVersion: CREATE_ONLY });
  }
  async #apply({ body, force, premises }, preconditions) {
    const client = this.#client;
    const { address } = premises.wanted;
    const conditional = { ...body, metadata: { ...body.metadata, ...preconditions } };
    if (runsOnce(body)) await this.#operation.health.track(address);
    for (let retry = 1; ; retry++) {
      try {
        return await client.apply(address, conditional, { manager: this.#manager, force });
      } catch (error) {
        const isLagging = error instanceof ApiError && error.isForbidden && LAGGING_ADMISSION.test(error.serverMessage);
        if (!isLagging || retry > RETRIES_FOR_LAGGING_ADMISSION) throw error;
        client.scope.onRetry?.();
        await pause(backoffMs(retry), client.scope.signal);
      }
    }
  }
  async #recover(step, error) {
    const tries = this.#tries;
    const { signal } = this.#client.scope;
    const live = await this.#client.get(step.premises.wanted.address);
    const hasMoved = live?.metadata.resourceVersion !== step.before?.metadata.resourceVersion;
    if (live !== null && !hasMoved && error.status !== 409) throw error;
    this.#operation.plan.planning.session.countRetry(step.ref);
    if (!error.isOwnershipConflict && onlyStatusMoved(step.before, live)) {
      this.#track.current = { ...step, before: live, judged: versionOf(live) };
      const pauses = ++tries.statusLosses / LOSSES_BETWEEN_PAUSES2;
      if (Number.isInteger(pauses)) await pause(backoffMs(pauses), signal);
      return;
    }
    tries.statusLosses = 0;
    if (live === null && step.action !== "update") this.#track.current = asCreation(step);
    else await this.#decideAgain(live, false);
    if (++tries.races > 1) await pause(backoffMs(tries.races - 1), signal);
  }
  async #decideAgain(live, isOurDoing) {
    const step = await decide(this.#operation.plan.planning, this.#track.current.premises, live, null);
    const { shown: shown2 } = this.#track;
    const isForeseen = shown2.action === "recreate" || shown2.unverified || runsOnce(step.body);
    if (step.action === "recreate" && !isForeseen) throw unplannedRecreation();
    await revise(this.#operation, this.#track, step, isOurDoing);
  }
  #record(answer) {
    const track = this.#track;
    const { judged, unverified, premises } = track.current;
    track.answer = answer;
    if (needsWaiting(answer)) this.#operation.health.wrote(premises.wanted.address, answer);
    if (unverified && judged?.resourceVersion === answer.metadata.resourceVersion) {
      track.shown = { ...track.shown, action: "unchanged" };
    } else {
      markWritten(this.#operation, track);
    }
  }
};
function asCreation(step) {
  return { ...step, action: "create", before: null, judged: null, force: false };
}
function ownershipDoesNotStick() {
  return new Failure({
    message: "The change to its managedFields, which has to come before the update, does not last.",
    advice: "Stop whatever else still deploys this object, such as Flux or Argo CD, and run again."
  });
}
function unplannedRecreation() {
  return new Failure({
    message: "It changed during the deploy, and would now have to be re-created, which the plan did not show.",
    advice: "Look at a new plan, and deploy again."
  });
}

// src/engine/apply/run-hooks.ts
async function runHooks(operation, phase) {
  const { plan, tally, ledger, client } = operation;
  const due = tally.steps.filter(({ current }) => plan.hooks?.has(hookRun(phase, current.key)));
  if (due.length === 0) return;
  const markDone = ({ current }) => tally.hooksDone.push(hookRun(phase, current.key));
  const begun = [];
  try {
    for (const batch of inOrder(due)) {
      await verifyWhatCanBe(operation);
      await inParallel(operation, batch, async (track) => {
        if (track.outcome === "done") await prepareSecondRun(operation, track);
        begun.push(track);
        await writeStep(operation, track);
      });
      await awaitHealth(operation, batch, markDone);
    }
  } catch (error) {
    if (!client.scope.signal.aborted) await obeyDeletePolicies(operation, begun, "failed");
    throw error;
  }
  due.forEach(markDone);
  await ledger.saveIntent(client);
  await obeyDeletePolicies(operation, due, "succeeded");
}
function inOrder(hooks) {
  const inTurn = hooks.map(({ current }) => current.premises.wanted).filter(({ hook, object }) => hook?.takesTurns && runsOnce(object)).map(({ ref }) => ref.name).sort();
  return inBatches(hooks, ({ current }) => {
    const { hook, ref, object } = current.premises.wanted;
    const turn = hook?.takesTurns && runsOnce(object) ? inTurn.indexOf(ref.name) : -1;
    return [hook?.weight ?? 0, stageOf(ref), turn];
  });
}
async function prepareSecondRun(operation, track) {
  const { premises } = track.current;
  const live = await clientOf(operation, track).get(premises.wanted.address);
  const rerun = live && runsOnce(live) ? live.metadata.uid ?? null : null;
  const step = await decide(operation.plan.planning, { ...premises, rerun }, live, null);
  Object.assign(track, { answer: null, completed: false, removed: false, attempted: isChange(step) });
  await revise(operation, track, step, true);
  await operation.ledger.saveIntent(operation.client);
}

// src/engine/apply/roll-out.ts
async function rollOut(operation) {
  const { tally, plan, wait } = operation;
  const { session } = plan.planning;
  const ordinary = tally.steps.filter(({ current }) => current.premises.wanted.hook === null);
  let preHooks;
  const runPreHooks = () => preHooks ??= runHooks(operation, "pre");
  session.enter("apply");
  let earlierWave = [];
  for (const wave of inBatches(ordinary, ({ current }) => [current.premises.wanted.wave])) {
    await awaitHealth(operation, earlierWave);
    for (const stage of inBatches(wave, ({ current }) => [stageOf(current.ref)])) {
      if (stage.some(({ current }) => followsPreHooks(plan, current))) await runPreHooks();
      await writeStage(operation, stage);
    }
    earlierWave = wave;
  }
  await runPreHooks();
  await inParallel(operation, tally.nudges, (track) => nudge(operation, track));
  if (wait) {
    session.enter("health");
    await awaitHealth(operation, ordinary);
  }
  await runHooks(operation, "post");
}
function followsPreHooks({ hooks }, { ref, awaits }) {
  return stageOf(ref) >= STAGE.workloads || awaits.some((key) => hooks?.has(hookRun("pre", key)));
}
async function writeStage(operation, stage) {
  await verifyWhatCanBe(operation);
  await inParallel(operation, stage, (track) => writeStep(operation, track));
  await awaitHealth(
    operation,
    stage.filter(({ shown: shown2 }) => isKind(shown2.ref, CRD) && isChange(shown2))
  );
}

// src/engine/apply/tally.ts
var Tally = class {
  steps;
  removals;
  all;
  nudges;
  hooksDone = [];
  #byKey;
  #writes;
  /** `untouched` is the outcome of a decision that is not acted on: `planned` in a plan, else `not-run`. */
  constructor(plan, untouched) {
    const track = (decision) => ({
      shown: decision,
      current: decision,
      outcome: decision.problems.length > 0 ? "failed" : untouched,
      attempted: false,
      written: false,
      answer: null,
      completed: false,
      removed: false,
      notes: []
    });
    this.steps = plan.steps.map(track);
    this.nudges = plan.nudges.map(track);
    this.removals = plan.removals.map(track);
    this.all = [...this.steps, ...this.nudges, ...this.removals];
    this.#byKey = new Map(this.all.map((one) => [one.shown.key, one]));
    this.#writes = { done: 0, total: decisionsOf(plan).filter(isChange).length };
  }
  of(key) {
    return this.#byKey.get(key);
  }
  /** One more write is done. One that the plan did not count as a change adds to the total too. */
  countWrite(wasCounted) {
    this.#writes.done++;
    this.#writes.total = Math.max(this.#writes.total + Number(!wasCounted), this.#writes.done);
    return { ...this.#writes };
  }
  get anyWritten() {
    return this.all.some(({ written }) => written);
  }
  /** Once a run has succeeded, what needed no write is done too. */
  finish() {
    for (const track of this.all) if (track.outcome === "not-run") track.outcome = "done";
  }
};
function hasWrites(plan) {
  return decisionsOf(plan).some(isChange) || plan.removals.some(({ fate }) => fate === "let-go");
}

// src/engine/apply/deploy.ts
function newOperation(plan, { store }, wait, restores = null) {
  const { client, session } = plan.planning;
  const { name, run } = session;
  const tally = new Tally(plan, "not-run");
  const health = new Health(client, {
    labelSelector: releaseLabel(name),
    manager: fieldManager(name),
    onProgress: run.onProgress
  });
  return { plan, client, health, tally, ledger: new Ledger(plan, tally, store, restores), wait };
}
async function deploy(plan, held, provenance, wait) {
  const operation = newOperation(plan, held, wait, provenance.restores);
  const { tally, ledger, client, health } = operation;
  const { session } = plan.planning;
  const attempt = { digests: plan.digests, watched: plan.watched, provenance, chunks: [] };
  const deployed = { plan, tally, problems: [], reached: "nothing" };
  const isDue2 = hasWork(plan, wait);
  try {
    if (isDue2) {
      await ledger.saveIntent(client);
      deployed.reached = "roll-out";
      const [rolled, stored] = await Promise.allSettled([rollOut(operation), storeManifests(plan)]);
      if (stored.status === "fulfilled") attempt.chunks = stored.value;
      if (rolled.status === "rejected") throw rolled.reason;
      deployed.reached = "prune";
      if (stored.status === "rejected") throw stored.reason;
      await prune(operation);
    }
    tally.finish();
    const success = { ...attempt, applied: hasApplied(deployed), sawHealth: isDue2 && wait };
    await held.inClosing((closing) => held.store.save(closing, withSuccess(recordAfter(operation), success)));
    if (isDue2) await tidy(plan, held);
  } catch (error) {
    deployed.problems = problemsOf(error);
    if (deployed.reached !== "nothing") {
      const isSaved = await trySaving(session, held, withFailure(recordAfter(operation), attempt));
      if (isSaved) await tidy(plan, held);
    }
  } finally {
    health.close();
  }
  return deployed;
}
function storyOf({ store }, deployed) {
  const { plan, tally, problems } = deployed;
  const ifSuccessful = hasApplied(deployed) ? "applied" : "unchanged";
  return {
    result: problems.length > 0 ? "failed" : ifSuccessful,
    changed: tally.anyWritten,
    causes: plan.causes,
    revision: currentRevision(store.record)?.revision ?? null,
    problems,
    objects: objectReports(plan.planning.session, tally)
  };
}
function trySaving(session, held, record) {
  return orWarn(
    session,
    held,
    "The failure could not be recorded",
    (client) => held.store.save(client, record)
  );
}
function hasWork(plan, wait) {
  const { record } = plan.planning;
  const current = currentRevision(record);
  return hasWrites(plan) || record.intent !== null || current?.contentDigest !== plan.digests.contentDigest || wait && current.result === "unverified";
}
function hasApplied({ plan, tally }) {
  return tally.anyWritten || plan.planning.record.intent !== null;
}
function recordAfter({ ledger, health }) {
  return ledger.atEnd(
    ({ premises: { wanted } }) => needsWaiting(wanted.ref) ? health.latest(wanted.address) : void 0
  );
}
function storeManifests({ planning: { client, session, record }, steps }) {
  const manifests = steps.map(({ premises: { wanted } }) => ({
    object: wanted.object,
    place: wanted.manifest.place
  }));
  return writeChunks(client, session.name, record.key, manifests);
}
async function tidy({ planning: { session, record } }, held) {
  const isCleanInstall = record.revisions.length === 0 && (record.intent ?? held.store.record.intent) === null;
  if (isCleanInstall || held.isInterrupted()) return;
  await orWarn(
    session,
    held,
    "Old revisions could not be cleared away",
    (client) => collectGarbage(client, session.name, held.store.record)
  );
}
async function orWarn(session, held, warning, work) {
  try {
    await held.inClosing(work);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    session.warn(`${warning}: ${error.message}`);
    return false;
  }
}

// src/engine/apply/disposable.ts
var STATELESS = [
  DEPLOYMENT,
  DAEMON_SET,
  ROLLOUT,
  "ReplicaSet.apps",
  "CronJob.batch",
  "ConfigMap",
  "Secret",
  "Service",
  "Ingress.networking.k8s.io",
  "HorizontalPodAutoscaler.autoscaling",
  "PodDisruptionBudget.policy"
];
function disposable({ steps }, restored) {
  const restoredKeys = new Set(restored.map(({ object }) => keyOf(refOf(object))));
  const added = steps.filter(
    ({ shown: shown2, attempted }) => !restoredKeys.has(shown2.key) && (attempted || shown2.action !== "create")
  ).map(({ shown: shown2 }) => shown2);
  const mayGo = ({ action, ref, body }) => action === "create" && isKind(ref, ...STATELESS) && !isMarkedToKeep(body);
  const keys = new Set(added.filter(mayGo).map(({ key }) => key));
  for (const { ref, body } of added.filter((step) => !mayGo(step) && !isKind(step.ref, JOB))) {
    for (const { kind, name } of needsOf(body)) keys.delete(keyOf({ ...ref, apiVersion: "v1", kind, name }));
  }
  return keys;
}
function needsOf(object) {
  if (!isBuiltIn(object)) {
    return textsIn(object.spec).flatMap((name) => ["ConfigMap", "Secret"].map((kind) => ({ kind, name })));
  }
  const service = textAt(object, "spec", "serviceName");
  return [...podReferences(podSpecOf(object)), ...service ? [{ kind: "Service", name: service }] : []];
}
function textsIn(value) {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isJsonObject(value) ? Object.values(value).flatMap(textsIn) : [];
}

// src/engine/release/lock.ts
import { randomUUID as randomUUID2 } from "node:crypto";

// src/engine/release/lease.ts
var LOCK_TIMING = {
  leaseMs: 15e3,
  writeForMs: 1e4,
  renewEveryMs: 2e3,
  lookEveryMs: 1e3,
  freeWithinMs: 2e3
};
var ACTOR = "landfall.deploy/actor";
var RUN_URL = "landfall.deploy/run-url";
var CLAIM2 = "landfall.deploy/claim";
function leaseAddress(name) {
  return { resource: LEASES, namespace: name.namespace, name: recordName(name) };
}
function newLease(name, origin, claim2, leaseMs) {
  const lease = ownObject(leaseAddress(name), name);
  const annotations = { [CLAIM2]: claim2, [ACTOR]: origin.actor, [RUN_URL]: origin.runUrl ?? void 0 };
  const now2 = microTime();
  return {
    ...lease,
    metadata: { ...lease.metadata, annotations },
    spec: {
      holderIdentity: origin.id,
      leaseDurationSeconds: Math.ceil(leaseMs / 1e3),
      acquireTime: now2,
      renewTime: now2
    }
  };
}
function renewLease(client, name, lease) {
  const patch = { metadata: { uid: lease.metadata.uid }, spec: { renewTime: microTime() } };
  return unlessStale(client.patch(leaseAddress(name), patch, { manager: fieldManager(name) }));
}
function holderOf(lease) {
  const id = textAt(lease, "spec", "holderIdentity") ?? "";
  return {
    id,
    claim: annotationOf(lease, CLAIM2),
    actor: annotationOf(lease, ACTOR) ?? id,
    runUrl: annotationOf(lease, RUN_URL) ?? null
  };
}
function describeHolder({ actor, runUrl }) {
  return runUrl === null ? actor : `${actor} (${runUrl})`;
}
function microTime() {
  return (/* @__PURE__ */ new Date()).toISOString().replace("Z", "000Z");
}
function apartFromRun(client, signal) {
  return client.with({
    signal,
    throttle: null,
    beforeWrite: void 0,
    giveUpOn: void 0,
    onRetry: void 0
  });
}

// src/engine/release/tenure.ts
function now() {
  return { monotonic: performance.now(), wall: Date.now() };
}
function millisecondsSince({ monotonic, wall }) {
  return Math.max(performance.now() - monotonic, Date.now() - wall);
}
var Tenure = class {
  #client;
  #name;
  #lease;
  #timing;
  #lost = new AbortController();
  #renewals = /* @__PURE__ */ new Set();
  #heldBack = [];
  #timer;
  /** When the newest renewal that passed was sent. No waiter can have seen it any earlier. */
  #renewed;
  #lastError = null;
  #released = null;
  constructor(client, name, lease, sent, timing) {
    this.#client = client;
    this.#name = name;
    this.#lease = lease;
    this.#renewed = sent;
    this.#timing = timing;
    this.#timer = setInterval(() => void this.#renew(), timing.renewEveryMs).unref();
  }
  /** Aborts with a `Failure` once the Lease is seen to be gone, or a write has been refused. */
  get signal() {
    return this.#lost.signal;
  }
  /** Why writes are held back, if they are. */
  get trouble() {
    const age = millisecondsSince(this.#renewed);
    if (age <= this.#timing.writeForMs) return void 0;
    const last = this.#lastError === null ? "" : ` The last try got: ${this.#lastError}`;
    return `The lock was not renewed for ${Math.round(age / 1e3)} s, so this run stopped writing.${last}`;
  }
  /**
   * Resolves when a write may leave. After a gap in renewals it waits for the next to pass, which proves that
   * nobody came between. It rejects if the lock was taken, or if the server refuses that renewal.
   */
  whenHeld = async (signal) => {
    for (; ; ) {
      if (this.#released !== null) throw new Error("A write was attempted after the lock was freed.");
      this.signal.throwIfAborted();
      if (this.trouble === void 0) return;
      const { isRefused } = await unlessAborted(this.#nextRenewal(), signal);
      if (isRefused) this.#loseIfOverdue();
    }
  };
  /** Never rejects: a Lease that cannot be deleted expires. */
  release = async () => {
    this.#stopRenewing();
    const client = apartFromRun(this.#client, AbortSignal.timeout(this.#timing.freeWithinMs));
    const { uid } = this.#lease.metadata;
    this.#released ??= deleteExactly(client, leaseAddress(this.#name), { uid }).catch(() => void 0);
    await this.#released;
  };
  async #renew() {
    const renewal = new AbortController();
    const giveUp = () => renewal.abort(new Failure({ message: "No answer in time." }));
    const deadline = setTimeout(giveUp, this.#timing.writeForMs).unref();
    this.#renewals.add(renewal);
    try {
      await this.#sendRenewal(apartFromRun(this.#client, renewal.signal));
      this.#wake({ isRefused: false });
    } catch (error) {
      this.#lastError = messageOf(error);
      this.#wake({ isRefused: !renewal.signal.aborted });
    } finally {
      clearTimeout(deadline);
      this.#renewals.delete(renewal);
    }
  }
  #nextRenewal() {
    return new Promise((resolve3) => this.#heldBack.push(resolve3));
  }
  #wake(end) {
    for (const resume of this.#heldBack.splice(0)) resume(end);
  }
  async #sendRenewal(client) {
    const { uid } = this.#lease.metadata;
    const sent = now();
    const renewed = await renewLease(client, this.#name, this.#lease);
    const live = renewed ?? await client.get(leaseAddress(this.#name));
    client.scope.signal.throwIfAborted();
    if (live === null) {
      this.#lose("The lock was taken from this run, so it stopped writing.");
    } else if (live.metadata.uid !== uid || holderOf(live).id !== holderOf(this.#lease).id) {
      this.#lose(`The lock has passed to ${describeHolder(holderOf(live))}, so this run stopped writing.`);
    } else if (renewed !== null && sent.monotonic >= this.#renewed.monotonic) {
      this.#renewed = sent;
      this.#lastError = null;
    }
  }
  #loseIfOverdue() {
    const { trouble } = this;
    if (trouble !== void 0) this.#lose(trouble);
  }
  #lose(message) {
    this.#stopRenewing();
    const advice = "Run again: the next run finishes whatever this one began.";
    this.#lost.abort(new Failure({ object: refAt(leaseAddress(this.#name)), message, advice }));
  }
  #stopRenewing() {
    clearInterval(this.#timer);
    for (const renewal of this.#renewals) renewal.abort();
    this.#wake({ isRefused: false });
  }
};

// src/engine/release/waiter.ts
var Waiter = class {
  #client;
  #name;
  #onProgress;
  #timing;
  /** The Lease as last seen, and when this version of it was first seen. */
  #seen = null;
  #lastLook = 0;
  #waiting = false;
  constructor(client, name, onProgress, timing) {
    this.#client = client;
    this.#name = name;
    this.#onProgress = onProgress;
    this.#timing = timing;
  }
  /** Another run held the lock at the last look. */
  get isWaiting() {
    return this.#waiting;
  }
  /** Resolves once the lock is free, which does not yet make it this run's. */
  async outlast(first) {
    const address = leaseAddress(this.#name);
    this.#waiting = true;
    let lease = first;
    for (let look = 1; lease !== null; look++) {
      if (this.#observe(lease) >= this.#lifeOf(lease))
        await deleteExactly(this.#client, address, lease.metadata);
      await pause(Math.min(backoffMs(look), this.#timing.lookEveryMs), this.#client.scope.signal);
      lease = await this.#client.get(address);
    }
    this.#waiting = false;
  }
  /** Adds the holder to the reason why the wait ended. */
  explain(error) {
    if (this.#seen === null) return error;
    const holder = describeHolder(holderOf(this.#seen.lease));
    const { namespace, release } = this.#name;
    return new Failure(
      problemsOf(error).map(({ message }) => ({
        message: `${message} The lock of release ${namespace}/${release} was held by ${holder}.`,
        advice: "Run again once that run has ended, or raise `timeout` to wait longer."
      }))
    );
  }
  /** Returns how long the Lease has been seen unchanged. */
  #observe(lease) {
    const { uid, resourceVersion } = lease.metadata;
    const { id, actor, runUrl } = holderOf(lease);
    if (id !== "" && uid !== this.#seen?.lease.metadata.uid) {
      this.#onProgress({ type: "lock-held", holder: actor, runUrl });
    }
    const wasCutOff = performance.now() - this.#lastLook > this.#timing.writeForMs;
    this.#lastLook = performance.now();
    if (this.#seen === null || wasCutOff || resourceVersion !== this.#seen.lease.metadata.resourceVersion) {
      this.#seen = { lease, since: performance.now() };
    }
    return performance.now() - this.#seen.since;
  }
  #lifeOf(lease) {
    if (holderOf(lease).id === "") return 0;
    return Math.max(this.#timing.leaseMs, (numberAt(lease, "spec", "leaseDurationSeconds") ?? 0) * 1e3);
  }
};

// src/engine/release/lock.ts
async function acquireLock(client, name, origin, onProgress, timing = LOCK_TIMING) {
  const address = leaseAddress(name);
  const claim2 = randomUUID2();
  const waiter = new Waiter(client, name, onProgress, timing);
  try {
    for (let retry = 1; ; retry++) {
      const sent = now();
      const wanted = newLease(name, origin, claim2, timing.leaseMs);
      const creation = client.create(address, wanted, { manager: fieldManager(name) });
      const created = await unlessStale(creation);
      if (created !== null && millisecondsSince(sent) < timing.renewEveryMs) {
        return new Tenure(client, name, created, sent, timing);
      }
      const lease = created ?? await client.get(address);
      if (lease === null) {
        await pause(backoffMs(retry), client.scope.signal);
      } else if (holderOf(lease).claim !== claim2) {
        await waiter.outlast(lease);
        retry = 0;
      } else {
        const again = now();
        if (await renewLease(client, name, lease)) return new Tenure(client, name, lease, again, timing);
      }
    }
  } catch (error) {
    if (!client.scope.signal.aborted) throw error;
    if (!waiter.isWaiting) {
      const afterwards = apartFromRun(client, AbortSignal.timeout(timing.freeWithinMs));
      await freeIf(afterwards, name, (holder) => holder.claim === claim2).catch(() => void 0);
    }
    throw waiter.explain(error);
  }
}
function freeLockOf(client, name, originId) {
  return freeIf(client, name, ({ id }) => id === originId);
}
async function freeIf(client, name, isOver) {
  const lease = await client.get(leaseAddress(name));
  if (lease === null || !isOver(holderOf(lease))) return;
  await deleteExactly(client, leaseAddress(name), { uid: lease.metadata.uid });
}

// src/engine/held.ts
var CLOSING_WHEN_CANCELLED_MS = 1500;
var CLOSING_MS = 2e4;
async function holding2(session, work) {
  const { run, name } = session;
  let waited = false;
  const onProgress = (event) => {
    waited = true;
    run.onProgress(event);
  };
  session.enter("lock");
  const lock = await session.within((client) => acquireLock(client, name, run.origin, onProgress));
  try {
    const clients = clientsUnder(session, lock);
    const store = await clients.inTime((client) => RecordStore.open(client, name));
    noteRecord(session, store);
    const isInterrupted = () => run.signal.aborted || lock.signal.aborted;
    return await work({ store, waited, isInterrupted, ...clients });
  } finally {
    if (lock.trouble !== void 0 && !lock.signal.aborted) session.warn(lock.trouble);
    await lock.release();
  }
}
function clientsUnder(session, lock) {
  const { signal, options } = session.run;
  const beforeWrite = lock.whenHeld;
  let timesOutAt = 0;
  const closingLimits = () => signal.aborted ? { milliseconds: CLOSING_WHEN_CANCELLED_MS, ends: [lock.signal] } : { milliseconds: Math.max(CLOSING_MS, wholeSecondsUntil(timesOutAt)), ends: [signal, lock.signal] };
  return {
    inTime(work) {
      timesOutAt = performance.now() + options.timeout;
      return session.within((client) => work(client.with({ beforeWrite })), { ends: [signal, lock.signal] });
    },
    inClosing: (work) => session.within((client) => work(client.with({ beforeWrite, throttle: null })), closingLimits())
  };
}
function wholeSecondsUntil(moment) {
  return Math.ceil((moment - performance.now()) / 1e3) * 1e3;
}
function noteRecord({ facts }, { record }) {
  facts.revision = currentRevision(record)?.revision ?? null;
  facts.lastGoodCommit = record.observed?.commit ?? null;
}

// src/engine/home.ts
var MARK_MANAGER = "landfall";
function homeAddress({ namespace }) {
  return { resource: NAMESPACES, namespace: null, name: namespace };
}
async function readHome(client, name) {
  try {
    return await client.get(homeAddress(name));
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return void 0;
    throw error;
  }
}
function isHomeless(error) {
  const isTerminating2 = error instanceof ApiError && error.causes.some(({ reason }) => reason === "NamespaceTerminating");
  return isTerminating2 || isNamespaceMissing(error);
}
async function awaitHomeGone({ name, run }, client, home) {
  const health = new Health(client, {
    labelSelector: releaseLabel(name),
    manager: fieldManager(name),
    onProgress: run.onProgress
  });
  try {
    await health.awaitGone(homeAddress(name), home.metadata.uid ?? "");
  } finally {
    health.close();
  }
}
async function createHome(client, name, creator, body) {
  const address = homeAddress(name);
  const annotations = { [ANNOTATION.createdBy]: creator };
  const bare = { apiVersion: "v1", kind: "Namespace", metadata: { name: name.namespace, annotations } };
  try {
    if (body === void 0) {
      await client.create(address, bare, { manager: MARK_MANAGER });
    } else {
      const createOnly = withValue(body, ["metadata", "resourceVersion"], CREATE_ONLY);
      const { metadata } = await client.apply(address, createOnly, { manager: fieldManager(name) });
      await client.patch(
        address,
        { metadata: { uid: metadata.uid, annotations } },
        { manager: MARK_MANAGER }
      );
    }
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) return false;
    throw error;
  }
}

// src/engine/plan/first-install.ts
function installByRecord({ observed, intent }) {
  return observed === null ? intent?.install : false;
}
async function isInstall({ record, wanted, client, session }, steps) {
  const recorded = installByRecord(record);
  if (recorded !== void 0) return recorded;
  if (steps.some((step) => showsEarlierInstall(session, step))) return false;
  const hasHooks = [...wanted.values()].some(({ hook }) => hook !== null);
  return !((hasHooks || session.run.options.chart !== null) && await helmHasRelease(client, session));
}
async function helmHasRelease(client, session) {
  const { namespace, release } = session.name;
  const selection = { labelSelector: `owner=helm,name=${release}`, metadataOnly: true };
  const revisions = (await listAcross(client, SECRETS, /* @__PURE__ */ new Set([namespace]), selection)).get(namespace);
  if (!revisions) {
    session.warn(
      `With no right to list Secrets in ${namespace}, it is assumed that Helm has no release ${release}.`
    );
    return false;
  }
  const numberOf = (revision) => Number(labelOf(revision, "version"));
  const [latest] = revisions.toSorted((a, b) => numberOf(b) - numberOf(a));
  return latest !== void 0 && labelOf(latest, "status") !== "uninstalled";
}
function showsEarlierInstall({ name }, { ref, before }) {
  if (before === null || stageOf(ref) === STAGE.foundation) return false;
  if (isKind(ref, "ServiceAccount") && ref.name === "default") return false;
  return ref.namespace === name.namespace || otherReleasesOf(before, name).length === 0;
}

// src/engine/input.ts
var Input = class {
  #session;
  #stdin = [];
  #rendered;
  constructor(session) {
    this.#session = session;
  }
  get dependsOnCluster() {
    return this.#session.run.options.chart !== null;
  }
  /** `client` is needed for a chart only. */
  render(client) {
    if (this.#rendered === void 0 || this.dependsOnCluster) this.#rendered = this.#render(client);
    return this.#rendered;
  }
  async #render(client) {
    const session = this.#session;
    session.enter("render");
    const run = { ...session.run, stdin: session.run.stdin && this.#replay(session.run.stdin) };
    const rendered = await renderManifests(run, client && (() => chartContext(session, client)));
    for (const warning of rendered.warnings) session.warn(warning);
    noteDigests(session, rendered);
    return rendered;
  }
  /** A second render must not find stdin empty, and take its objects to have left. */
  async *#replay(stdin) {
    if (this.#stdin.length > 0) {
      yield* this.#stdin;
      return;
    }
    for await (const chunk of stdin) {
      if (this.dependsOnCluster) this.#stdin.push(chunk);
      yield chunk;
    }
  }
};
function noteDigests({ facts }, { digest, postRenderersDigest }) {
  Object.assign(facts, { digest, postRenderersDigest });
}
async function inputOfRevision({ name, run }, client, record, revision) {
  const stored = await readChunks(client, name, record.key, revision);
  for (const { object } of stored) run.redactor.learn(object);
  const manifests = stored.map(({ object, place }) => ({ object, place, locate: () => place }));
  const { digest, sourceDigest, postRenderersDigest } = revision;
  const ignored = [run.options, revision, currentRevision(record)].flatMap((one) => one?.ignoreFields ?? []);
  return {
    rendered: { manifests, digest, sourceDigest, postRenderersDigest },
    ignoreFields: [...new Set(ignored)]
  };
}
async function chartContext(session, client) {
  const [kubeconfig, { record }, discovery] = await Promise.all([
    client.connection.exportKubeconfig(),
    RecordStore.open(client, session.name),
    discover(client)
  ]);
  const install = installByRecord(record) ?? !await helmHasRelease(client, session);
  return {
    kubeconfig,
    upgrade: !install,
    exists: async (ref) => {
      const address = addressOfEntry(
        { discovery },
        { ...ref, namespace: ref.namespace ?? session.name.namespace }
      );
      return address !== null && await client.get(address) !== null;
    }
  };
}

// src/engine/plan/autoscalers.ts
var AUTOSCALER_KINDS = [
  { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler" },
  { apiVersion: "keda.sh/v1alpha1", kind: "ScaledObject" }
];
var Autoscalers = class _Autoscalers {
  #byTarget = /* @__PURE__ */ new Map();
  #unreadable = /* @__PURE__ */ new Set();
  static async find(planning) {
    const { client, discovery, wanted } = planning;
    const autoscalers = new _Autoscalers();
    const all = [...wanted.values()];
    const namespaces = new Set(
      all.filter(({ ref }) => discovery.find(ref)?.scalable).map(({ ref }) => ref.namespace)
    );
    const served = AUTOSCALER_KINDS.flatMap((type) => discovery.versionsOf(type).slice(0, 1));
    const lists = await Promise.all(served.map((resource) => listAcross(client, resource, namespaces, {})));
    for (const [namespace, items] of lists.flatMap((list) => [...list])) {
      if (items === null) autoscalers.#unreadable.add(namespace);
      for (const live of items ?? []) if (staysAsItIs(live, planning)) autoscalers.#add(live);
    }
    const released = all.filter(({ ref }) => isKind(ref, ...AUTOSCALER_KINDS.map(groupKindOf)));
    for (const { object } of released) autoscalers.#add(object);
    return autoscalers;
  }
  /** What scales it, for people to read. Where autoscalers cannot be listed, their last write gives them away. */
  of({ key, ref }, live) {
    if (this.#byTarget.has(key) || live === null || !this.#unreadable.has(ref.namespace)) {
      return this.#byTarget.get(key);
    }
    return managedEntries(live).find(
      ({ manager, subresource }) => subresource === "scale" && !isOneOffTool(manager)
    )?.manager;
  }
  #add(autoscaler) {
    const target = (field) => textAt(autoscaler, "spec", "scaleTargetRef", field);
    const kind = target("kind") ?? "Deployment";
    const apiVersion = target("apiVersion")?.replace(/^extensions\//, "apps/") ?? "apps/v1";
    const key = keyOf({ ...refOf(autoscaler), apiVersion, kind, name: target("name") ?? "" });
    this.#byTarget.set(key, `${autoscaler.kind} ${autoscaler.metadata.name}`);
  }
};
function staysAsItIs(autoscaler, { wanted, entries, session }) {
  const key = keyOf(refOf(autoscaler));
  if (wanted.has(key)) return false;
  const isRecorded = entries.get(key)?.uid === autoscaler.metadata.uid;
  return !isRecorded || !session.run.options.prune || isMarkedToKeep(autoscaler);
}

// src/engine/plan/jobs.ts
function restingStep(premises, rests, note) {
  return { ...newStep(premises, "unchanged", null), rests, notes: [note] };
}
function reasonToSkipJob(planning, wanted) {
  if (!runsOnce(wanted.object)) return void 0;
  if (planning.purpose === "rollback") return "not run by a rollback";
  const isUnknown = planning.purpose === "drift" && !hasSucceeded(planning, wanted);
  return isUnknown ? "was not seen to succeed, so it is not checked" : void 0;
}
async function judgeJob2(planning, premises, live, arrivals) {
  const { wanted } = premises;
  const isGone = live === null || live.metadata.deletionTimestamp !== void 0;
  if (isGone && wanted.hook === null && expires(wanted.object) && hasSucceeded(planning, wanted)) {
    return restingStep(premises, "succeeded", "has finished, and its TTL removed it");
  }
  const end = isGone ? void 0 : endOf(live);
  const runsAgain = wanted.hook !== null || end === "failed" && mayRecreate(planning, wanted);
  const rerun = runsAgain && planning.purpose !== "drift" ? live?.metadata.uid ?? null : null;
  const step = await decide(planning, { ...premises, rerun }, live, arrivals);
  return end === "succeeded" && step.action === "unchanged" ? { ...step, rests: "succeeded" } : step;
}
function hasSucceeded({ entries }, { key, manifestDigest }) {
  return entries.get(key)?.succeeded === manifestDigest;
}
function expires(object) {
  return isKind(object, JOB) && valueAt(object, "spec", "ttlSecondsAfterFinished") !== void 0;
}

// src/engine/plan/causes.ts
var IN_ORDER = ["manifests", "post-renderers", "drift", "dependencies", "unfinished"];
function causesOf(plan) {
  const { planning, digests, steps } = plan;
  const { observed, intent } = planning.record;
  if (intent === null && !decisionsOf(plan).some(isChange)) return [];
  if (observed === null) return intent === null ? ["first-deploy"] : ["first-deploy", "unfinished"];
  const found = /* @__PURE__ */ new Set([
    ...changesOfInput(observed, digests),
    ...steps.map((step) => causeInCluster(planning, step))
  ]);
  if (hasDependencyChanged(plan)) found.add("dependencies");
  if (intent !== null) found.add("unfinished");
  const causes = IN_ORDER.filter((cause) => found.has(cause));
  return causes.length > 0 ? causes : ["manifests"];
}
function changesOfInput(observed, now2) {
  const isContentSame = observed.contentDigest === now2.contentDigest;
  if (observed.postRenderersDigest === now2.postRenderersDigest) return isContentSame ? [] : ["manifests"];
  const isSourceSame = observed.sourceDigest === now2.sourceDigest;
  return isContentSame || isSourceSame ? ["post-renderers"] : ["manifests", "post-renderers"];
}
function causeInCluster(planning, step) {
  const { wanted, restart } = step.premises;
  const isSameManifest = planning.entries.get(step.key)?.manifestDigest === wanted.manifestDigest;
  if (!isChange(step) || !isSameManifest || restart !== null || wanted.hook !== null) return void 0;
  return runsOnce(wanted.object) && !hasSucceeded(planning, wanted) ? "unfinished" : "drift";
}
function hasDependencyChanged({ watched, planning: { record } }) {
  return Object.entries(watched).some(
    ([workload, now2]) => Object.entries(now2).some(([name, digest]) => (record.watched[workload]?.[name] ?? digest) !== digest)
  );
}

// src/engine/plan/hook-schedule.ts
function dueHooks({ purpose, record, wanted }, contentDigest2, install) {
  const unfinished = record.intent?.hooks ?? null;
  const isChanging2 = record.observed?.contentDigest !== contentDigest2 || unfinished !== null;
  if (!isChanging2 || purpose !== "plan" && purpose !== "apply") return null;
  const done = unfinished?.for === contentDigest2 ? unfinished.done : [];
  const runs = [...wanted.values()].flatMap(
    ({ key, hook }) => (hook ? phasesOf(hook, install) : []).map((phase) => hookRun(phase, key))
  );
  return new Set(runs.filter((run) => !done.includes(run)));
}
function isDue(hooks, key) {
  return hooks !== null && (hooks.has(hookRun("pre", key)) || hooks.has(hookRun("post", key)));
}

// src/engine/plan/restart/watched.ts
var Surroundings = class {
  #planning;
  #states = /* @__PURE__ */ new Map();
  constructor(planning) {
    this.#planning = planning;
  }
  /** A dependency that is seen for the first time has not changed. */
  async watchedBy(workload) {
    const { record, wanted } = this.#planning;
    const outside = declaredDependencies(workload.object).filter(
      (dependency) => dependency.type !== "object" || !wanted.has(keyOf(dependency.ref))
    );
    const watched = await Promise.all(
      outside.map(async (dependency) => {
        const name = nameOf(dependency);
        const pending2 = this.#states.get(name) ?? this.#stateOf(dependency);
        this.#states.set(name, pending2);
        const state = await pending2;
        if (state === void 0) return [];
        const digest = keyedDigest(record.key, state);
        return [{ name, digest, changed: (record.watched[workload.key]?.[name] ?? digest) !== digest }];
      })
    );
    return watched.flat();
  }
  /** Null for a source that is absent, and undefined for one that has opted out. */
  async #stateOf(dependency) {
    const { client, discovery, wanted } = this.#planning;
    switch (dependency.type) {
      case "kubernetes-version":
        return textAt(parseAnswer(await client.read("/version"), client.connection.server), "gitVersion") ?? "";
      case "api": {
        const crds = [...wanted.values()].filter(({ ref }) => isKind(ref, CRD));
        const arriving = crds.flatMap(({ object }) => versionsServedBy(object));
        const served = [...discovery.apiVersionsOf(dependency.group), ...arriving];
        return [...new Set(served.filter((version) => groupOf(version) === dependency.group))].sort();
      }
      case "object": {
        const { ref } = dependency;
        const source = await client.get({ ...ref, resource: isSecret(ref) ? SECRETS : CONFIG_MAPS });
        if (source === null) return null;
        return restartsNothing(source) ? void 0 : dataOf(source, null);
      }
    }
  }
};
function nameOf(dependency) {
  if (dependency.type === "object") return describeObject(dependency.ref);
  return dependency.type === "api" ? `API group ${dependency.group}` : "the Kubernetes version";
}

// src/engine/plan/restart/restarts.ts
var NO_RESTART = { isPossible: false, isEstablished: false, restartOf: () => null };
var Restarts = class {
  /** What `record.watched` becomes. */
  watched = {};
  /** The ConfigMaps and Secrets that can restart a workload, by key. */
  sources = /* @__PURE__ */ new Map();
  #planning;
  #stepOf;
  #surroundings;
  #isOff;
  constructor(planning, stepOf) {
    this.#planning = planning;
    this.#stepOf = stepOf;
    this.#surroundings = new Surroundings(planning);
    this.#isOff = planning.purpose === "drift" || planning.session.run.options.restart === "off";
    if (this.#isOff) return;
    for (const wanted of planning.wanted.values()) {
      if (isSource(wanted)) this.sources.set(wanted.key, wanted.object);
    }
  }
  async prospectOf(workload) {
    if (this.#isOff) return NO_RESTART;
    const { key, ref } = workload;
    const [sources, watched] = await Promise.all([this.#sourcesOf(workload), this.#watchedBy(workload)]);
    const isOwed = sources.length + watched.length > 0 && key in (this.#planning.record.intent?.restarts ?? {});
    if (!isOwed && !sources.some(isChanging) && !watched.some(({ changed }) => changed)) return NO_RESTART;
    return {
      isPossible: true,
      isEstablished: sources.some(({ step }) => step.before !== null),
      restartOf: (live) => {
        this.#warnOfLateSources(workload, sources);
        return dueRestart(this.#planning, { key, ref, live, stampKey: ANNOTATION.config }, sources, watched);
      }
    };
  }
  #sourcesOf({ object }) {
    const { session, wanted } = this.#planning;
    const consumed = consumedSources(object, this.sources, session.run.options.restart === "auto");
    return Promise.all(
      consumed.flatMap((consumption) => {
        const source = wanted.get(consumption.key);
        return source ? [this.#stepOf(source).then((step) => ({ ...consumption, step }))] : [];
      })
    );
  }
  async #watchedBy(workload) {
    const watched = await this.#surroundings.watchedBy(workload);
    if (watched.length > 0) {
      this.watched[workload.key] = Object.fromEntries(watched.map(({ name, digest }) => [name, digest]));
    }
    return watched;
  }
  #warnOfLateSources({ ref, wave }, sources) {
    for (const { step } of sources.filter(isChanging)) {
      const source = step.premises.wanted;
      if (source.hook !== null || source.wave <= wave) continue;
      this.#planning.session.warn(
        `${describeObject(source.ref)} is in a later wave than ${describeObject(ref)}, which restarts before it changes. Move it to wave ${wave} or an earlier one.`
      );
    }
  }
};
function isSource({ object, hook }) {
  if (!isConfiguration(object)) return false;
  return hook === null || phasesOf(hook, false).includes("pre") && !hook.deleteOnSuccess;
}

// src/engine/plan/planner.ts
var Planner = class {
  restarts;
  #planning;
  #seen;
  #steps = /* @__PURE__ */ new Map();
  constructor(planning, seen) {
    this.#planning = planning;
    this.#seen = seen;
    this.restarts = new Restarts(planning, (source) => this.step(source, seen.expectedHooks));
  }
  async step(wanted, hooks) {
    if (wanted.hook === null) {
      const reason = reasonToSkipJob(this.#planning, wanted);
      return reason ? restingStep(this.#premises(wanted), "not-due", reason) : this.#decided(wanted);
    }
    if (!isDue(hooks, wanted.key)) return restingStep(this.#premises(wanted), "not-due", "hook: not due");
    const step = await this.#decided(wanted);
    return { ...step, notes: ["hook", ...step.notes] };
  }
  #decided(wanted) {
    const step = this.#steps.get(wanted.key) ?? this.#plan(wanted);
    this.#steps.set(wanted.key, step);
    return step;
  }
  #arrivals = async (key) => {
    const { session, wanted } = this.#planning;
    if (this.#seen.homeIsNew && key === keyOf(namespaceRef(session.name.namespace))) return true;
    const other = wanted.get(key);
    return other !== void 0 && isChange(await this.#decided(other));
  };
  #premises(wanted) {
    return { wanted, autoscalers: this.#seen.autoscalers, restart: null, rerun: null };
  }
  async #plan(wanted) {
    try {
      const [step, doomed] = await Promise.all([this.#judge(wanted), this.#doomedFoundations(wanted)]);
      if (doomed.length === 0) return step;
      const draft = draftStep(this.#planning, this.#premises(wanted), null);
      return deferred(this.#planning, draft, waitingFor(doomed.map(({ ref }) => ref)));
    } catch (error) {
      if (!(error instanceof ApiError) || error.status === 401) throw error;
      return { ...newStep(this.#premises(wanted), "update", null), problems: refusalProblems(error, wanted) };
    }
  }
  /** Its Namespace or CRD, if that is being deleted. The object will go too, however right it looks now. */
  async #doomedFoundations({ ref, definition }) {
    const keys = [definition ?? "", keyOf(namespaceRef(ref.namespace ?? ""))];
    const foundations = keys.flatMap((key) => this.#planning.wanted.get(key) ?? []);
    const steps = await Promise.all(foundations.map((foundation) => this.#decided(foundation)));
    return steps.filter(({ before }) => before?.metadata.deletionTimestamp !== void 0);
  }
  async #judge(wanted) {
    const planning = this.#planning;
    const { key, readable, address, definition } = wanted;
    const premises = this.#premises(wanted);
    const crd = readable?.resource === address.resource ? void 0 : planning.wanted.get(definition ?? "");
    if (crd) {
      return deferred(
        planning,
        draftStep(planning, premises, await this.#read(wanted)),
        waitingFor([crd.ref])
      );
    }
    const listed = this.#seen.inventory.listed(key);
    const prospect = await this.restarts.prospectOf(wanted);
    const isUnchanged = (seen) => !prospect.isPossible && isAsRecorded(planning, premises, seen);
    if (listed && isUnchanged(listed)) return asRecorded(premises, listed);
    const isJob = runsOnce(wanted.object);
    const isExpected = listed !== null && planning.entries.has(key) || prospect.isEstablished;
    if (!isExpected && !isJob) return this.#judgeUnread(premises, prospect);
    const live = await this.#read(wanted);
    if (live && isUnchanged(live)) return asRecorded(premises, live);
    if (isJob) return judgeJob2(planning, premises, live, this.#arrivals);
    if (live && !prospect.isPossible && hasRecordedContent(planning, premises, live))
      return { ...newStep(premises, "unchanged", live), after: live };
    return decide(planning, { ...premises, restart: live && prospect.restartOf(live) }, live, this.#arrivals);
  }
  /** An object that is expected to be new is not read: the create-only dry run finds out if it is not. */
  async #judgeUnread(premises, { restartOf }) {
    const step = await decide(this.#planning, premises, void 0, this.#arrivals);
    const restart = step.before && restartOf(step.before);
    return restart ? decide(this.#planning, { ...premises, restart }, step.before, this.#arrivals) : step;
  }
  async #read({ key, ref, readable }) {
    const { session, client } = this.#planning;
    return readable && await this.#seen.inventory.read(session.clientFor(client, ref), key, readable);
  }
};
function asRecorded(premises, seen) {
  const rests = runsOnce(premises.wanted.object) ? "succeeded" : null;
  return { ...newStep(premises, "unchanged", null), judged: versionOf(seen), rests };
}

// src/engine/plan/prune/mass-prune.ts
var ALWAYS_ALLOWED_DELETES = 10;
function massPruneProblem(deletes, release, maxDeletes) {
  const held = release.entries.filter((entry) => !entry.kept);
  const limit = maxDeletes ?? Math.max(ALWAYS_ALLOWED_DELETES, Math.floor(held.length / 2));
  const count = `${deletes} object${deletes === 1 ? "" : "s"}`;
  const advice = `Check the manifests' paths and the release's name. If it is meant, set \`max-deletes\` to ${deletes}.`;
  if (deletes > limit)
    return { message: `This would prune ${count}, and \`max-deletes\` allows ${limit}.`, advice };
  const isWhole = held.length > 0 && !held.some((entry) => release.isWanted(keyOf(entry)));
  if (deletes === 0 || maxDeletes !== null || !isWhole) return void 0;
  return {
    message: `This would prune the whole release (${count}): nothing that it holds is in the manifests.`,
    advice
  };
}

// src/engine/plan/prune/prune.ts
async function planPrune(planning, inventory, wantedUids, prunable) {
  const { session, wanted, purpose } = planning;
  const entries = [...planning.entries.values()];
  if (purpose === "destroy") {
    const all = [...entries, ...await unrecordedHome(planning)];
    return { removals: await planRemovals(planning, inventory, all, () => void 0), refusal: [] };
  }
  const departed = entries.filter((entry) => !wanted.has(keyOf(entry)) && !wantedUids.has(entry.uid ?? ""));
  const removals = await planRemovals(planning, inventory, departed, vetoOf(planning, prunable));
  const deletes = removals.filter(({ fate }) => fate === "delete").length;
  const release = { entries, isWanted: (key) => wanted.has(key) };
  const problem = massPruneProblem(deletes, release, session.run.options.maxDeletes);
  if (problem === void 0) return { removals, refusal: [] };
  if (prunable === void 0) return { removals, refusal: [problem] };
  session.warn(`The rollback prunes nothing. ${problem.message}`);
  return {
    removals: await planRemovals(planning, inventory, departed, vetoOf(planning, /* @__PURE__ */ new Set())),
    refusal: []
  };
}
function vetoOf({ session, dormant }, prunable) {
  return (key) => {
    if (!session.run.options.prune) return "`prune` is off";
    if (dormant.has(key)) return "it is still in the manifests, as a hook that never runs";
    return prunable?.has(key) === false ? "an automatic rollback does not delete it" : void 0;
  };
}
async function unrecordedHome({ client, session, entries }) {
  const { name, run } = session;
  const ref = namespaceRef(name.namespace);
  if (entries.has(keyOf(ref))) return [];
  const home = await readHome(client, name);
  if (home && isOwnHome(home, name))
    return [{ ...ref, uid: null, resourceVersion: null, digest: null, manifestDigest: null }];
  if (isAllowed(run.options.allowDelete, ref)) {
    const reason = home ? "this release did not create it" : "this identity may not read it";
    session.warn(`The namespace ${name.namespace} is kept: ${reason}.`);
  }
  return [];
}
async function planRemovals(planning, inventory, departed, veto) {
  const claims = new Claims(planning.client, planning.discovery);
  const undiscovered = new Undiscovered(planning.client, planning.discovery);
  const decideAll = (entries, kept) => {
    const staying = [...planning.wanted.values(), ...kept].map(({ ref }) => ref);
    return Promise.all(
      entries.map(
        (entry) => planRemoval(planning, inventory, undiscovered, entry, { claims, staying, veto })
      )
    );
  };
  const inner = await decideAll(
    departed.filter((entry) => !isContainer(entry)),
    []
  );
  const outer = await decideAll(departed.filter(isContainer), inner.filter(isStaying2));
  return withOrphansNoted(planning, inventory, [...inner, ...outer]);
}
async function planRemoval(planning, inventory, undiscovered, entry, limits) {
  const key = keyOf(entry);
  const address = addressOfEntry(planning, entry);
  if (address === null) return decideUnaddressed(planning, entry, undiscovered);
  const standingReason = reasonToKeepUnread(planning, entry, limits);
  try {
    const listed = isContainer(entry) && standingReason === void 0 ? void 0 : inventory.listed(key);
    const judged = listed && await decideRemoval(planning, entry, listed, limits);
    if (judged && judged.fate !== "delete") return judged;
    const live = await inventory.read(planning.session.clientFor(planning.client, entry), key, address);
    return await checkRemoval(planning, await decideRemoval(planning, entry, live, limits));
  } catch (error) {
    const problems = problemsOf(error).map((problem) => ({ ...problem, object: entry }));
    if (!(error instanceof Failure)) throw error;
    if (!(error instanceof ApiError && error.isForbidden)) throw new Failure(problems);
    if (standingReason !== void 0) return newRemoval(planning, entry, null, stays(standingReason));
    return { ...newRemoval(planning, entry, null, goes()), problems };
  }
}
function withOrphansNoted({ wanted }, inventory, removals) {
  const survivors = [
    ...[...wanted.keys()].map((key) => inventory.listed(key)),
    ...removals.filter(isStaying2).map(({ before }) => before)
  ].flatMap((live) => live && ownersOf(live).length > 0 ? [live] : []);
  return removals.map((removal) => {
    const orphans = survivors.filter((live) => ownersOf(live).some(({ uid }) => uid === removal.before?.metadata.uid)).map((live) => describeObject(refOf(live)));
    if (removal.fate !== "delete" || orphans.length === 0) return removal;
    return { ...removal, notes: [...removal.notes, `leaves behind what it owns: ${nameFields(orphans)}`] };
  });
}

// src/engine/plan/wanted.ts
function resolveWanted(manifests, { name, discovery, recordKey, ignoreFields }) {
  const crds = manifests.map(({ object }) => object).filter((object) => isKind(object, CRD));
  const definitions = new Map(crds.map((crd) => [kindDefinedBy(crd), crd]));
  const ignoredFields = ignoreFields.map(parseIgnoredField);
  const wanted = /* @__PURE__ */ new Map();
  const dormant = /* @__PURE__ */ new Set();
  const problems = [];
  for (const manifest of manifests) {
    const wave = waveOf(manifest.object);
    const hook = hookOf(manifest.object, wave);
    if (hook?.moments.length === 0) {
      for (const namespace of [null, manifest.object.metadata.namespace ?? name.namespace])
        dormant.add(keyOf({ ...refOf(manifest.object), namespace }));
      continue;
    }
    try {
      const crd = definitions.get(groupKindOf(manifest.object));
      const resource = resourceFor(manifest.object, discovery, crd);
      const namespace = resource.namespaced ? manifest.object.metadata.namespace ?? name.namespace : null;
      const object = withValue(manifest.object, ["metadata", "namespace"], namespace ?? void 0);
      const ref = refOf(object);
      const key = keyOf(ref);
      const served = discovery.find(ref) ?? discovery.versionsOf(ref)[0];
      const ignored = ignoredPointers(ignoredFields, ref);
      checkUnique(object, wanted.get(key));
      problems.push(...annotationProblems(manifest, ref, name));
      wanted.set(key, {
        key,
        ref,
        manifest,
        object,
        address: { resource, namespace, name: ref.name },
        readable: served ? { resource: served, namespace, name: ref.name } : null,
        definition: crd ? keyOf(refOf(crd)) : null,
        ignored,
        manifestDigest: keyedDigest(recordKey, withoutPointers(object, ignored)),
        wave,
        hook
      });
    } catch (error) {
      const where = { place: manifest.place, object: refOf(manifest.object) };
      problems.push(...problemsOf(error).map((problem) => ({ ...where, ...problem })));
    }
  }
  bringFoundationsForward(wanted);
  if (dormant.size > 0 && wanted.size === 0 && problems.length === 0) {
    problems.push({
      message: "The input is empty: it holds only hooks that never run.",
      advice: "Check `manifests` and `chart`. To remove a release, use `destroy`."
    });
  }
  return { wanted, dormant, problems };
}
function contentDigestOf(wanted, recordKey) {
  return keyedDigest(recordKey, [...wanted.values()].map(({ manifestDigest }) => manifestDigest).sort());
}
function waveOf(object) {
  const wave = annotationOf(object, ANNOTATION.wave) ?? annotationOf(object, "argocd.argoproj.io/sync-wave");
  return Number.parseInt(wave ?? "", 10) || 0;
}
function resourceFor(object, discovery, crd) {
  const { apiVersion } = object;
  if (crd === void 0) return discovery.find(object) ?? notServed(object, discovery);
  const versions = versionsServedBy(crd);
  if (!versions.includes(apiVersion)) {
    throw new Failure({
      field: "apiVersion",
      message: `Its CRD in these manifests does not serve ${apiVersion}.`,
      advice: `Use one that it serves: ${versions.join(", ") || "there is none"}.`
    });
  }
  return discovery.find(object) ?? resourceDefinedBy(crd, apiVersion);
}
function notServed({ apiVersion, kind }, discovery) {
  if (discovery.staleGroups().includes(groupOf(apiVersion))) {
    throw new Failure({
      message: `The API of ${apiVersion} is registered, but its server does not answer.`,
      advice: "Find it with `kubectl get apiservices`, and run again when it is available."
    });
  }
  const similar = discovery.kinds().filter((served) => served.kind.toLowerCase() === kind.toLowerCase());
  const spellings = similar.map((served) => `${served.kind} in ${served.apiVersion}`);
  throw new Failure({
    message: `The cluster does not serve ${kind} in ${apiVersion}.`,
    advice: spellings.length > 0 ? `It serves ${spellings.join(" and ")}.` : "Check the spelling. If it is a custom resource, add its CRD to the manifests or install that first."
  });
}
function checkUnique(object, earlier) {
  if (earlier === void 0 || jsonEqual(earlier.object, object)) return;
  throw new Failure({
    message: `It is also given at ${describePlace(earlier.manifest.place)}, with different content.`,
    advice: "Keep one of the two."
  });
}
function bringFoundationsForward(wanted) {
  for (const { ref, definition, wave } of wanted.values()) {
    for (const key of [definition, ref.namespace === null ? null : keyOf(namespaceRef(ref.namespace))]) {
      const foundation = key === null ? void 0 : wanted.get(key);
      if (foundation) foundation.wave = Math.min(foundation.wave, wave);
    }
  }
}

// src/engine/plan/make-plan.ts
async function makePlan(request2) {
  const { session, client, discovery, record, purpose, rendered, ignoreFields } = request2;
  const setting2 = { name: session.name, discovery, recordKey: record.key, ignoreFields };
  const { wanted, dormant, problems } = resolveWanted(rendered.manifests, setting2);
  for (const warning of rendered.manifests.flatMap(hookWarnings)) session.warn(warning);
  const entries = new Map(record.entries.map((entry) => [keyOf(entry), entry]));
  const planning = { session, client, discovery, purpose, record, entries, wanted, dormant };
  const { digest, sourceDigest, postRenderersDigest } = rendered;
  const digests = {
    digest,
    sourceDigest,
    postRenderersDigest,
    contentDigest: contentDigestOf(wanted, record.key)
  };
  const [inventory, autoscalers] = await Promise.all([takeInventory(planning), Autoscalers.find(planning)]);
  const expectedHooks = dueHooks(planning, digests.contentDigest, installByRecord(record) ?? false);
  const homeIsNew = request2.homeIsNew ?? false;
  const planner = new Planner(planning, { inventory, autoscalers, homeIsNew, expectedHooks });
  const { steps, install, hooks } = await planSteps(planning, planner, digests.contentDigest);
  const wantedUids = new Set(steps.flatMap(({ judged }) => judged?.uid ?? []));
  const sources = steps.filter(({ key }) => planner.restarts.sources.has(key));
  const prunes = purpose !== "drift" && problems.length === 0;
  const [{ removals, refusal: refusal2 }, nudges] = await Promise.all([
    prunes ? planPrune(planning, inventory, wantedUids, request2.prunable) : { removals: [], refusal: [] },
    planNudges(planning, sources)
  ]);
  const survivors = [
    ...steps.map(({ key, before, premises }) => ({
      address: premises.wanted.address,
      live: before ?? inventory.listed(key)
    })),
    ...removals.filter(({ fate }) => fate !== "delete").map(({ address, before }) => ({ address, live: before }))
  ];
  const plan = {
    planning,
    digests,
    steps,
    removals,
    nudges,
    problems,
    causes: [],
    watched: planner.restarts.watched,
    install,
    hooks,
    dependents: byOwner(survivors)
  };
  return {
    ...plan,
    problems: [...problems, ...decisionsOf(plan).flatMap((decision) => decision.problems), ...refusal2],
    causes: purpose === "plan" || purpose === "apply" ? causesOf(plan) : []
  };
}
function takeInventory(planning) {
  const { client, entries, wanted, session, purpose } = planning;
  const recorded = [...entries].flatMap(([key, entry]) => {
    const still = wanted.get(key);
    const address = still ? still.readable : addressOfEntry(planning, entry);
    const isStale = ({ metadata }) => still === void 0 ? !entry.kept : purpose === "drift" || entry.resourceVersion !== metadata.resourceVersion || entry.manifestDigest !== still.manifestDigest;
    return address === null ? [] : [{ key, address, isStale }];
  });
  return Inventory.take(client, releaseLabel(session.name), recorded);
}
async function planSteps(planning, planner, contentDigest2) {
  const all = [...planning.wanted.values()];
  const ordinary = await Promise.all(all.filter(({ hook }) => !hook).map((one) => planner.step(one, null)));
  const install = await isInstall(planning, ordinary);
  const hooks = dueHooks(planning, contentDigest2, install);
  const hookSteps = await Promise.all(all.filter(({ hook }) => hook).map((one) => planner.step(one, hooks)));
  return { steps: [...ordinary, ...hookSteps], install, hooks };
}
function byOwner(objects) {
  const dependents = /* @__PURE__ */ new Map();
  for (const { address, live } of objects) {
    if (!address || !live) continue;
    for (const { uid } of ownersOf(live)) dependents.set(uid, [...dependents.get(uid) ?? [], address]);
  }
  return dependents;
}

// src/engine/rollback.ts
async function rollback(session) {
  try {
    return await holding2(session, async (held) => {
      if (!held.store.exists) throw noSuchRelease(session);
      const revision = chooseRevision(held.store.record, session.run.options.revision);
      noteDigests(session, revision);
      return storyOf(held, await restore(session, held, revision, null));
    });
  } catch (error) {
    throw isHomeless(error) ? noSuchRelease(session) : error;
  }
}
async function rollBackAfter(story, held, failed2) {
  const { session } = failed2.plan.planning;
  if (failed2.reached === "nothing") return story;
  const good = lastGoodRevision(held.store.record);
  const obstacle = good && obstacleToRollback(held, failed2, good);
  if (good === void 0 || obstacle !== void 0) {
    session.warn(`There was no rollback: ${obstacle ?? "the release has no good revision"}.`);
    return story;
  }
  session.enter("rollback");
  const { revision } = good;
  try {
    const restored = storyOf(held, await restore(session, held, good, failed2));
    const { objects = [], problems = [] } = restored;
    const succeeded = problems.length === 0;
    return {
      ...story,
      result: succeeded ? "rolled-back" : "failed",
      changed: Boolean(story.changed) || restored.changed,
      revision: restored.revision,
      rollback: { revision, succeeded, objects, problems }
    };
  } catch (error) {
    return { ...story, rollback: { revision, succeeded: false, objects: [], problems: problemsOf(error) } };
  }
}
function noSuchRelease({ name }) {
  return new Failure({
    message: `The namespace ${name.namespace} holds no deployed release called ${name.release}.`,
    advice: "Check `release`, `namespace` and the cluster, or deploy it first."
  });
}
function obstacleToRollback(held, { plan, reached }, good) {
  if (held.isInterrupted()) return "the run was interrupted";
  if (reached === "prune") return "the new revision is in place, and only the tidying up after it failed";
  const isSame = good.contentDigest === plan.digests.contentDigest && plan.planning.record.intent === null;
  return isSame ? "the last good revision has these very manifests" : void 0;
}
function restore(session, held, revision, failed2) {
  return held.inTime(async (client) => {
    const { record } = held.store;
    const [discovery, input] = await Promise.all([
      discover(client),
      inputOfRevision(session, client, record, revision)
    ]);
    const prunable = failed2 ? disposable(failed2.tally, input.rendered.manifests) : void 0;
    session.enter("plan");
    const plan = await makePlan({
      session,
      client,
      discovery,
      record,
      purpose: "rollback",
      prunable,
      ...input
    });
    const { problems } = plan;
    if (problems.length > 0) return { plan, tally: new Tally(plan, "not-run"), problems, reached: "nothing" };
    const { commit, pullRequest, contentDigest: contentDigest2 } = revision;
    const provenance = { commit, pullRequest, restores: revision.revision, ignoreFields: input.ignoreFields };
    const wait = failed2 !== null || session.run.options.wait;
    return deploy({ ...plan, digests: { ...plan.digests, contentDigest: contentDigest2 } }, held, provenance, wait);
  });
}

// src/kube/connect.ts
import { unescape } from "node:querystring";

// src/kube/credentials/keyless.ts
import { readFileSync as readFileSync2 } from "node:fs";
import { resolve as resolve2 } from "node:path";

// src/kube/kubeconfig/sources.ts
import { readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
var WAYS_IN = "Set the kubeconfig option to a path or to the content, or set KUBECONFIG.";
var KUBECONFIG_CONTENT = /^\s*\{\s*["\w]+\s*:|^[ \t]*["']?[\w-]+["']?:(\s|$)/m;
var SAFE_TO_SHOW = /^(?!.*[A-Za-z0-9]{40})(?=.*[./\\]|.{1,15}$)[\p{L}\p{N} _.~:;@/\\-]{1,300}$/u;
var NoKubeconfig = class extends Failure {
};
function findKubeconfigs(run) {
  if (run.options.kubeconfig !== "auto") return namedBy("the kubeconfig option", run.options.kubeconfig, run);
  if (run.env.KUBECONFIG !== void 0) return namedBy("KUBECONFIG", run.env.KUBECONFIG.trim(), run);
  const home = homeOf(run);
  const found = home === void 0 ? [] : readIfPresent(join(home, ".kube", "config"));
  if (found.length > 0) return found;
  throw new NoKubeconfig({
    message: "No kubeconfig: KUBECONFIG is not set, and ~/.kube/config is missing or empty.",
    advice: WAYS_IN
  });
}
function inlineContent(value, looksRight) {
  if (looksRight.test(value)) return value;
  const compact = value.replace(/\s/g, "");
  if (!/^[\w+/-]{16,}={0,2}$/.test(compact)) return void 0;
  const decoded = decodeText(Buffer.from(compact, "base64"));
  return looksRight.test(decoded) && !decoded.includes("\uFFFD") ? decoded : void 0;
}
function namedBy(setting2, value, run) {
  if (value === "") {
    throw new NoKubeconfig({
      message: `No kubeconfig: ${setting2} is empty.`,
      advice: "If it comes from a secret, check the spelling, and that this job may read that secret."
    });
  }
  const text2 = inlineContent(value, KUBECONFIG_CONTENT);
  if (text2 !== void 0) return [{ label: setting2, text: text2, folder: run.cwd }];
  const paths = value.split(delimiter).filter((path) => path !== "");
  const found = paths.flatMap((path) => readIfPresent(resolve(run.cwd, expandHome(path, run))));
  if (found.length > 0) return found;
  throw new NoKubeconfig({
    message: SAFE_TO_SHOW.test(value) ? `No kubeconfig: ${setting2} names ${value}, which is missing or empty.` : `No kubeconfig: ${setting2} is neither the path of a file nor a kubeconfig, plain or in base64.`,
    advice: WAYS_IN
  });
}
function readIfPresent(file) {
  try {
    const text2 = decodeText(readFileSync(file));
    if (text2.trim() === "") return [];
    return [{ label: file, text: inlineContent(text2, KUBECONFIG_CONTENT) ?? text2, folder: dirname(file) }];
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(codeOf(error))) return [];
    throw new Failure({
      place: { file },
      message: `This kubeconfig cannot be read (${codeOf(error)}).`,
      advice: "Check that it is a file, and that this user may read it."
    });
  }
}
function decodeText(bytes) {
  return new TextDecoder(bytes[0] === 255 && bytes[1] === 254 ? "utf-16le" : "utf-8").decode(bytes);
}
function expandHome(path, run) {
  const home = homeOf(run);
  return home !== void 0 && /^~[/\\]/.test(path) ? join(home, path.slice(2)) : path;
}
function homeOf({ env }) {
  return [env.HOME, env.USERPROFILE].find(Boolean);
}

// src/kube/credentials/keyless.ts
var NEEDS_PERMISSION = "Give the job the permission `id-token: write`. Pull requests from forks never get it.";
function wantsKeyless({ server, certificateAuthority, oidcAudience }) {
  return [server, certificateAuthority, oidcAudience].some((value) => value !== null);
}
function keylessAccess({ options, env, cwd, idToken }) {
  const { server, certificateAuthority, oidcAudience, kubeconfig } = options;
  const url = server === null ? void 0 : parseServer(server);
  if (url?.protocol !== "https:") {
    throw invalid(
      "server",
      "Keyless login needs the API server's https:// address.",
      "Set it, or check the variable that it comes from."
    );
  }
  if (oidcAudience === null) {
    throw invalid(
      "oidc-audience",
      "It is required with server.",
      "Use one of the audiences in the API server's authentication configuration."
    );
  }
  if (kubeconfig !== "auto" && kubeconfig !== "") {
    throw invalid("kubeconfig", "It cannot be combined with server.", "Remove one of the two.");
  }
  if (idToken === void 0) {
    throw new Failure({ message: "This job has no OIDC token to log in with.", advice: NEEDS_PERMISSION });
  }
  return {
    context: null,
    endpoint: {
      url,
      ca: certificateAuthority === null ? void 0 : readAuthority(certificateAuthority, cwd),
      proxy: proxyFromEnvironment(url, env),
      skipTLSVerify: false,
      compress: true
    },
    credential: () => fetchToken(idToken, oidcAudience)
  };
}
async function fetchToken(ask, audience) {
  try {
    const token = await ask(audience);
    return { token, expiresAt: expiryOfToken(token) };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure({
      message: `Cannot get the job's OIDC token: ${messageOf(error)}`,
      advice: NEEDS_PERMISSION
    });
  }
}
function readAuthority(value, cwd) {
  const certificate = /-----BEGIN CERTIFICATE-----/;
  const advice = "Give a path, or a certificate in PEM, plain or in base64.";
  let pem = inlineContent(value, certificate);
  try {
    pem ??= inlineContent(readFileSync2(resolve2(cwd, value), "utf8"), certificate);
  } catch (error) {
    throw invalid(
      "certificate-authority",
      `It is neither a certificate nor a readable file (${codeOf(error)}).`,
      advice
    );
  }
  if (pem === void 0) throw invalid("certificate-authority", "The file holds no certificate.", advice);
  return pem;
}
function invalid(option, message, advice) {
  return new Failure({ field: `option ${option}`, message, advice });
}

// src/kube/kubeconfig/merge.ts
function chooseContext(sources, wanted) {
  const files = sources.map((source) => ({ source, document: parse(source) }));
  const contexts = entriesOf(files, "context");
  const current = files.map(({ document }) => scalarText(document["current-context"])).find(Boolean);
  const name = wanted === "auto" ? current : wanted;
  const context = name ? contexts.get(name) : void 0;
  if (context === void 0) throw noSuchContext(name, [...contexts.keys()]);
  return {
    name: context.name,
    cluster: referredTo(context, "cluster", files),
    user: context.text("user") === void 0 ? null : referredTo(context, "user", files)
  };
}
function parse({ label, text: text2 }) {
  const advice = "Check it with `kubectl config view`. Base64 keeps it whole on its way through a secret.";
  let document;
  try {
    document = /^\s*[^#\s]/m.test(text2) ? load(text2, { json: true }) : {};
  } catch (error) {
    const line = error instanceof YAMLException && error.mark ? error.mark.line + 1 : void 0;
    throw new Failure({
      place: { file: label, line },
      message: "This kubeconfig is not valid YAML.",
      advice
    });
  }
  if (isJsonObject(document) && (document.kind ?? "Config") === "Config") return document;
  throw new Failure({ place: { file: label }, message: "This is not a kubeconfig.", advice });
}
function entriesOf(files, kind) {
  const merged2 = /* @__PURE__ */ new Map();
  for (const { source, document } of files) {
    const inThisFile = /* @__PURE__ */ new Set();
    for (const item of listAt(document, `${kind}s`)) {
      const entry = new Entry(kind, nameOf2(item), mapAt(item, kind), source);
      if (inThisFile.has(entry.name)) throw entry.failure("It is defined twice.", "Remove one of the two.");
      inThisFile.add(entry.name);
      if (!merged2.has(entry.name)) merged2.set(entry.name, entry);
    }
  }
  return merged2;
}
function nameOf2(item) {
  return scalarText(valueAt(item, "name"));
}
function referredTo(context, kind, files) {
  const name = context.text(kind) ?? "";
  const entry = entriesOf(files, kind).get(name);
  if (entry !== void 0) return entry;
  throw context.failure(
    `Its ${kind} ${JSON.stringify(name)} is not defined.`,
    `Add it under ${kind}s, or choose another context with the context option.`
  );
}
function noSuchContext(name, known) {
  let message = `The kubeconfig has no context ${JSON.stringify(name)}.`;
  if (name === void 0) message = "The kubeconfig has no current context.";
  if (name === "") message = "The context option is empty.";
  return new Failure({
    message,
    advice: known.length === 0 ? "It defines no context at all, so check that it is the right file, and whole." : `Set the context option to one of: ${known.join(", ")}.`
  });
}

// src/kube/kubeconfig/access.ts
var TOKEN_FILE_LIFETIME_MS = 12e4;
var SECRET_VARIABLE = /secret|token$|password|passphrase|private_key$/i;
async function kubeconfigAccess(run, hide) {
  const { name, cluster, user } = chooseContext(findKubeconfigs(run), run.options.context);
  const endpoint = endpointOf(cluster, run.env);
  if (user === null) return { context: name, endpoint, credential: {} };
  const isSecure = endpoint.url.protocol === "https:";
  return {
    context: name,
    endpoint,
    credential: isSecure ? await credentialOf(user, cluster, endpoint, run, hide) : {},
    impersonation: impersonationOf(user)
  };
}
function endpointOf(cluster, env) {
  const url = parseServer(cluster.text("server")?.trim() ?? "");
  if (url === void 0) {
    throw cluster.failure("Its server is missing, or is not an address.", "Use https://host:port.");
  }
  const ca = cluster.pem("certificate-authority");
  const skipTLSVerify = cluster.flag("insecure-skip-tls-verify");
  if (ca !== void 0 && skipTLSVerify) {
    throw cluster.failure(
      "It has both a certificate authority and insecure-skip-tls-verify.",
      "Remove insecure-skip-tls-verify."
    );
  }
  const proxy = cluster.text("proxy-url");
  return {
    url,
    ca,
    skipTLSVerify,
    tlsServerName: cluster.text("tls-server-name"),
    proxy: proxy === void 0 ? proxyFromEnvironment(url, env) : parseProxy(proxy, "The kubeconfig's proxy-url"),
    compress: !cluster.flag("disable-compression")
  };
}
async function credentialOf(user, cluster, endpoint, run, hide) {
  const written = writtenCredential(user);
  if (user.text("tokenFile") !== void 0) {
    hide(written.token ?? "");
    const reread = () => ({
      ...written,
      token: user.file("tokenFile")?.trim(),
      expiresAt: Date.now() + TOKEN_FILE_LIFETIME_MS
    });
    return () => Promise.resolve().then(reread);
  }
  if (written.token ?? written.login ?? written.certificate) return written;
  if (user.fields.exec) {
    const { pluginOf, runPlugin } = await import("./exec-plugin-4ZXMEUDR.js");
    const plugin = pluginOf(user, cluster, endpoint);
    for (const [name, value] of Object.entries(plugin.env))
      if (SECRET_VARIABLE.test(name) && value.length >= 8) hide(value);
    return (signal) => runPlugin(plugin, run, signal);
  }
  const provider = user.text("auth-provider", "name");
  if (provider === void 0) return written;
  if (provider === "oidc")
    return (await import("./oidc-provider-6F7FHK2V.js")).oidcProvider(user, run.env, hide);
  throw user.failure(
    `Its auth-provider ${JSON.stringify(provider)} is not supported, here or by kubectl since 1.26.`,
    "Use an exec plugin: gke-gcloud-auth-plugin for GKE, or kubelogin for AKS."
  );
}
function writtenCredential(user) {
  const [cert, key] = [user.pem("client-certificate"), user.pem("client-key")];
  if (cert === void 0 !== (key === void 0)) {
    throw user.failure("It has only one of a client certificate and its key.", "Give both, or neither.");
  }
  const username = user.text("username");
  return {
    token: user.text("token")?.trim(),
    login: username === void 0 ? void 0 : { username, password: user.text("password") ?? "" },
    certificate: cert === void 0 || key === void 0 ? void 0 : { cert, key }
  };
}

// src/kube/connect.ts
async function connect(run) {
  const hide = (value) => {
    if (value.trim() === "") return;
    run.redactor.hide(value);
    run.onCredential?.(value);
  };
  const access = wantsKeyless(run.options) ? keylessAccess(run) : await kubeconfigAccess(run, hide);
  for (const url of [access.endpoint.url, access.endpoint.proxy]) hide(unescape(url?.password ?? ""));
  return new PooledConnection(access, hide);
}
function hasCredentials(run) {
  if (wantsKeyless(run.options))
    return Promise.resolve(run.idToken !== void 0 && run.options.server !== null);
  try {
    return Promise.resolve(findKubeconfigs(run).length > 0);
  } catch (error) {
    return Promise.resolve(!(error instanceof NoKubeconfig));
  }
}

// src/engine/deadline.ts
async function withDeadline(milliseconds, parents, work) {
  const controller = new AbortController();
  const follow = () => controller.abort(parents.find((parent) => parent.aborted)?.reason);
  const timer = setTimeout(() => controller.abort(timedOut(milliseconds)), milliseconds);
  for (const parent of parents) parent.addEventListener("abort", follow);
  if (parents.some((parent) => parent.aborted)) follow();
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    controller.abort(new Failure({ message: "The run has moved on." }));
    for (const parent of parents) parent.removeEventListener("abort", follow);
  }
}
function timedOut(milliseconds) {
  const duration = milliseconds % 6e4 === 0 ? `${milliseconds / 6e4}m` : `${milliseconds / 1e3}s`;
  return new Failure({
    message: `Timed out after ${duration}.`,
    advice: "If it only needs longer, raise `timeout`."
  });
}

// src/engine/session.ts
var Session = class {
  run;
  name;
  warnings = /* @__PURE__ */ new Set();
  /** What the report is to say however the run ends, filled in as it becomes known. */
  facts = {};
  #retries = /* @__PURE__ */ new Map();
  #client;
  constructor(run) {
    this.run = { ...run, onProgress: (event) => run.onProgress(redactProgress({ run }, event)) };
    this.name = { namespace: run.options.namespace, release: run.options.release };
    for (const value of run.options.redact) run.redactor.hide(value);
  }
  /** Runs `work` with a client that ends at the deadline, or with one of `ends`. Connects on first use. */
  async within(work, { milliseconds = this.run.options.timeout, ends = [this.run.signal] } = {}) {
    const client = await (this.#client ??= this.#connect());
    return withDeadline(milliseconds, ends, (signal) => work(client.with({ signal })));
  }
  /** A client whose retries are counted for one object, and whose warnings name it. */
  clientFor(client, ref) {
    return client.with({
      onRetry: () => this.countRetry(ref),
      onWarning: (text2) => this.warn(`${describeObject(ref)}: ${text2}`)
    });
  }
  countRetry(ref) {
    this.#retries.set(keyOf(ref), this.retriesOf(ref) + 1);
  }
  retriesOf(ref) {
    return this.#retries.get(keyOf(ref)) ?? 0;
  }
  warn(text2) {
    this.warnings.add(text2);
  }
  enter(phase) {
    this.run.onProgress({ type: "phase", phase });
  }
  async close() {
    const client = await this.#client?.catch(() => void 0);
    await client?.connection.close();
  }
  async #connect() {
    const { run } = this;
    const connection = await connect(run);
    this.facts.cluster = connection.server;
    run.onProgress({ type: "connected", server: connection.server, context: connection.context });
    return new KubeClient(connection, { signal: run.signal, throttle: new Throttle() }, (object) => {
      if (!isRecordSecret(object)) run.redactor.learn(object);
    });
  }
};

export {
  backoffMs,
  currentRevision,
  deleteExactly,
  newRecord,
  RecordStore,
  discover,
  namespaceRef,
  changedPaths,
  objectReports,
  objectReport,
  newDecision,
  decisionsOf,
  holding,
  managedEntries,
  nameFields,
  letGoOfKept,
  prune,
  removeHome,
  Tally,
  newOperation,
  deploy,
  storyOf,
  trySaving,
  freeLockOf,
  holding2,
  noteRecord,
  homeAddress,
  readHome,
  isHomeless,
  awaitHomeGone,
  createHome,
  Input,
  noteDigests,
  inputOfRevision,
  makePlan,
  rollback,
  rollBackAfter,
  noSuchRelease,
  hasCredentials,
  Session
};

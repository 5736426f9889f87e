import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  Failure,
  messageOf
} from "./chunk-E3TUJZG6.js";

// src/manifest/limits.ts
var MIB = 1024 * 1024;
var LIMITS = {
  inputBytes: 32 * MIB,
  rendererBytes: 32 * MIB,
  objects: 2e4,
  /** The API server takes no larger request. */
  objectBytes: 3 * MIB,
  depth: 100,
  /** What the aliases of one document stand for, in all. */
  aliasBytes: 8 * MIB,
  values: 1e6,
  documents: 2e5,
  documentEntries: 5e5
};
var ENTRY = /[,[{]\s*|\n\s*(?:- )?|[-?][ \t]/g;
var MOST_VALUES_AN_ENTRY = 2;
var SPLIT_RELEASE = "Check that only manifests are given, or split the release into several.";
var WORDING = {
  inputBytes: ["input size", "MiB", SPLIT_RELEASE],
  rendererBytes: ["a renderer's output", "MiB", "Look for a loop, or split the release into several."],
  objects: ["object count", "objects", SPLIT_RELEASE],
  objectBytes: ["object size", "MiB", "The API server takes nothing larger. Split the object."],
  depth: ["nesting", "levels", "Flatten the value, or store it as a string."],
  aliasBytes: ["alias expansion", "MiB", "Look for anchors that repeat other anchors many times."],
  values: ["value count", "values", SPLIT_RELEASE],
  documents: ["document count", "documents", SPLIT_RELEASE],
  documentEntries: ["document length", "lines and list items", "Give each object a document of its own."]
};
var LimitFailure = class extends Failure {
  constructor(limit, place) {
    const [name, unit, advice] = WORDING[limit];
    const amount = unit === "MiB" ? LIMITS[limit] / MIB : LIMITS[limit].toLocaleString("en-US");
    super({ message: `This is past the limit on ${name}, ${amount} ${unit}.`, advice, place });
  }
};
var Usage = class {
  #used = { inputBytes: 0, objects: 0, values: 0, documents: 0 };
  add(limit, amount, place) {
    this.#used[limit] += amount;
    if (this.#used[limit] > LIMITS[limit]) throw new LimitFailure(limit, place);
  }
  /** Refuses a document unparsed where parsing it could fill the heap, which follows its entries more than its size. */
  admit(text, place) {
    this.add("documents", 1, place);
    if (text.length <= LIMITS.documentEntries) return;
    const entry = new RegExp(ENTRY);
    let entries = 0;
    while (entry.test(text)) {
      if (++entries > LIMITS.documentEntries) throw new LimitFailure("documentEntries", place);
    }
    if (this.#used.values + entries * MOST_VALUES_AN_ENTRY > LIMITS.values)
      throw new LimitFailure("values", place);
  }
};

// src/manifest/paths.ts
import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
function findPath(cwd, typed) {
  return [typed, tidyPath(typed)].map((spelling) => path.resolve(cwd, spelling)).find(existsSync);
}
function tidyPath(typed) {
  return typed.replace(/^(["'])(.+)\1$/, "$2").replaceAll("\\", "/");
}
function displayPath(cwd, absolute) {
  return path.relative(cwd, absolute).replaceAll(path.sep, "/") || ".";
}
var MISTYPINGS = [
  [/^[a-z][a-z+]+:\/\//i, "An address is not fetched. Download the file in an earlier step."],
  [/^["']?[A-Za-z]:[\\/]/, "A Windows drive cannot be found here. Give the path from the working directory."],
  [/^[-*] /, 'Give one path a line, with no "- " before it.'],
  [/\$\{?\w|^~/, 'Variables and "~" are not expanded here. Give the path itself.'],
  [new RegExp("[^\\P{Z} ]|\\p{Cf}", "u"), "The path holds a non-breaking space or an invisible character. Type it again."],
  [/^[^{]*[,;\s]/, "Give one path a line: spaces and commas do not separate paths."]
];
function missingPath(option, typed) {
  return new Failure({
    message: `${JSON.stringify(typed)} matches no file.`,
    advice: MISTYPINGS.find(([pattern]) => pattern.test(typed))?.[1] ?? "Paths start at the working directory. Check the spelling, and that the repository is checked out.",
    field: `option ${option}`
  });
}
function unreadable(file, error) {
  return new Failure({
    message: `It cannot be read: ${messageOf(error).replace(/, \w+ '.*$/s, "")}.`,
    advice: "Check its permissions, and the target if it is a link.",
    place: { file }
  });
}
async function readBytes(absolute, file) {
  try {
    const stats = statSync(absolute);
    if (stats.size > LIMITS.inputBytes) throw new LimitFailure("inputBytes", { file });
    return stats.isFile() ? readFileSync(absolute) : await readStream(createReadStream(absolute), file);
  } catch (error) {
    throw error instanceof Failure ? error : unreadable(file, error);
  }
}
async function readStream(stream, file) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.inputBytes) throw new LimitFailure("inputBytes", { file });
    chunks.push(chunk);
  }
  if (size > 0) return Buffer.concat(chunks);
  throw new Failure({
    message: "The input is empty: nothing came through the pipe.",
    advice: "Check that the program which writes to it succeeds.",
    place: { file }
  });
}

export {
  MIB,
  LIMITS,
  LimitFailure,
  Usage,
  findPath,
  tidyPath,
  displayPath,
  missingPath,
  unreadable,
  readBytes,
  readStream
};

import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  LIMITS,
  LimitFailure
} from "./chunk-IG3SIR2Q.js";
import {
  Failure
} from "./chunk-E3TUJZG6.js";

// src/manifest/program.ts
import { spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

// src/manifest/quoted-input.ts
var QUOTATIONS = [
  [/literal sources \[.*/s, "literal sources: each must be key=value"],
  [/line \[[\d ]*\] has invalid utf8 bytes.*/s, "a line is not valid UTF-8"],
  [/".*" is not a valid key name/g, "a line does not start with a valid key name"],
  [/unknown anchor '.*' referenced/g, 'a value starts with "*", and needs quotes'],
  [/(cannot (?:unmarshal|decode) !\S+) `[^]*?` (into|as a)/g, "$1 $2"],
  [/invalid map key: .*/g, "a key is not a string"]
];
function withoutQuotedInput(stderr) {
  return QUOTATIONS.reduce((text, [quotation, words]) => text.replace(quotation, words), stderr);
}

// src/manifest/program.ts
var KEPT_STDERR = 256 * 1024;
var SHOWN_LINES = 40;
var SHOWN_CHARACTERS = 4e3;
function runProgram(run, { program, args, env, input, place }) {
  run.signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: run.cwd, env, detached: process.platform !== "win32" });
    const chunks = [];
    let size = 0;
    let stderr = "";
    const cleanUp = () => {
      clearTimeout(timer);
      run.signal.removeEventListener("abort", onAbort);
    };
    const stop = (reason) => {
      cleanUp();
      if (child.pid !== void 0 && !killGroup(child.pid)) child.kill("SIGKILL");
      for (const stream of child.stdio) stream?.destroy();
      reject(reason);
    };
    const onAbort = () => stop(run.signal.reason);
    const timer = setTimeout(() => {
      const message = `${program} did not finish within ${run.options.timeout / 1e3}s, and was stopped.`;
      const advice = "Check that it waits for no input, or raise `timeout`.";
      stop(new Failure({ message, advice, place, ...logOf(run, stderr) }));
    }, run.options.timeout);
    run.signal.addEventListener("abort", onAbort);
    child.on("error", (error) => {
      cleanUp();
      const message = `${program} could not be started: ${error.code ?? error.message}.`;
      if (error.code === "ENOENT") resolve(null);
      else reject(new Failure({ message, advice: "Check that it is an executable file.", place }));
    });
    child.stdout.on("data", (chunk) => {
      size += chunk.length;
      if (size > LIMITS.rendererBytes) stop(new LimitFailure("rendererBytes", place));
      else chunks.push(chunk);
    });
    child.stderr.setEncoding("utf8").on("data", (text) => {
      stderr = (stderr + text).slice(-KEPT_STDERR);
    });
    child.stdin.on("error", () => void 0).end(input);
    child.on("close", (code, signal) => {
      cleanUp();
      const failure = code === null ? `was ended by ${String(signal)}` : `exited with code ${code}`;
      resolve({ failure: code === 0 ? null : failure, stdout: Buffer.concat(chunks), stderr });
    });
  });
}
function killGroup(pid) {
  try {
    return process.kill(-pid, "SIGKILL");
  } catch {
    return false;
  }
}
function logOf({ redactor }, stderr) {
  const lines = redactor.text(withoutQuotedInput(stderr)).trim().split("\n");
  const log = lines.slice(-SHOWN_LINES).join("\n").slice(-SHOWN_CHARACTERS);
  return log === "" ? {} : { log };
}
async function inScratchFolder(use) {
  const folder = await mkdtemp(path.join(tmpdir(), "landfall-render-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export {
  runProgram,
  logOf,
  inScratchFolder
};

import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  JobLog,
  Results,
  failureReport,
  hostOf,
  leave,
  openSession,
  savedDebts,
  storedReport
} from "./chunks/chunk-JRCVFOKS.js";
import "./chunks/chunk-WLPWHIRA.js";
import {
  Session,
  freeLockOf
} from "./chunks/chunk-LOWATZF3.js";
import "./chunks/chunk-L2SCVLOV.js";
import "./chunks/chunk-KIIF3HC7.js";
import "./chunks/chunk-PJA72H2P.js";
import "./chunks/chunk-3I7OZE3H.js";
import "./chunks/chunk-CZCWF7L3.js";
import "./chunks/chunk-7XHP2A4S.js";
import "./chunks/chunk-IYLG5PFP.js";
import "./chunks/chunk-VKBPQBP7.js";
import "./chunks/chunk-FPGHSQXH.js";
import "./chunks/chunk-HBDPSTWV.js";
import "./chunks/chunk-VV7MURF4.js";
import "./chunks/chunk-CCH5HGOA.js";
import "./chunks/chunk-PCPVAJOQ.js";
import "./chunks/chunk-GBWZWUS3.js";
import "./chunks/chunk-WWRTYD5Y.js";
import "./chunks/chunk-OZWUDFD5.js";
import "./chunks/chunk-BYC7AJJN.js";
import "./chunks/chunk-M4WOC63O.js";
import "./chunks/chunk-BPI6PKBH.js";
import "./chunks/chunk-FMW3DC7V.js";
import "./chunks/chunk-6RBLELEA.js";
import "./chunks/chunk-UZMYDKLG.js";
import "./chunks/chunk-T55RVJA3.js";
import {
  Failure,
  messageOf
} from "./chunks/chunk-E3TUJZG6.js";
import "./chunks/chunk-QD7R6FRG.js";
import "./chunks/chunk-WBQCDWDY.js";
import "./chunks/chunk-5HJ3J6EK.js";

// src/engine/unlock.ts
async function freeAbandonedLock(run) {
  const session = new Session(run);
  try {
    await session.within((client) => freeLockOf(client, session.name, run.origin.id));
  } finally {
    await session.close();
  }
}

// src/action/post-step.ts
async function runPostStep(host) {
  const debts = savedDebts(host.env);
  if (debts === null || !(debts.lock || debts.github || debts.summary)) return;
  const log = new JobLog(host.workspace);
  const session = openSession(host, { id: debts.originId, resumed: true });
  const warn = (warning) => log.warn([session.run.redactor.text(warning)]);
  if (debts.lock) {
    const { run, namespace } = session;
    await freeAbandonedLock({ ...run, options: { ...run.options, namespace } }).catch(
      (error) => warn(`The lock could not be freed, and expires by itself within seconds. ${messageOf(error)}`)
    );
  }
  const killed = new Failure({
    message: "The run was stopped before it could report.",
    advice: "Run it again: the next run finishes whatever this one began."
  });
  const stored = debts.reportFile === null ? null : storedReport(debts.reportFile);
  if (stored === null && debts.reportFile !== null) return;
  const report = stored ?? failureReport(session, killed, { mayHaveWritten: debts.lock });
  if (debts.summary) new Results(host.env, warn).summarize(report, session.page);
  if (debts.github) (await session.publisher?.finish(report, debts))?.warnings.forEach(warn);
}

// src/action/post.ts
await runPostStep(hostOf(process));
leave(process, 0);

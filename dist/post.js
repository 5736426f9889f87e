import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  JobLog,
  Results,
  badStartReport,
  failureReport,
  hostOf,
  leave,
  openSession,
  ownReport,
  savedDebts,
  storedReport
} from "./chunks/chunk-5ALXA7HL.js";
import "./chunks/chunk-PDPDM6OV.js";
import {
  Session,
  freeLockOf
} from "./chunks/chunk-O5ETXFLI.js";
import "./chunks/chunk-UHEM6Y2F.js";
import "./chunks/chunk-753AUOXZ.js";
import "./chunks/chunk-J7REDETH.js";
import "./chunks/chunk-DPP3GPEV.js";
import "./chunks/chunk-5WIUAVMF.js";
import "./chunks/chunk-KKF3O7DJ.js";
import "./chunks/chunk-IYLG5PFP.js";
import "./chunks/chunk-VKBPQBP7.js";
import "./chunks/chunk-FPGHSQXH.js";
import "./chunks/chunk-RTCX3GVZ.js";
import {
  succeeded
} from "./chunks/chunk-GEZYEH4L.js";
import "./chunks/chunk-CCH5HGOA.js";
import "./chunks/chunk-MWCLYF7P.js";
import "./chunks/chunk-GBWZWUS3.js";
import "./chunks/chunk-WWRTYD5Y.js";
import "./chunks/chunk-OFI4UHKQ.js";
import "./chunks/chunk-6U2IMHVV.js";
import "./chunks/chunk-NBXFCOAW.js";
import "./chunks/chunk-GFFVMIIR.js";
import "./chunks/chunk-TV7BF6IB.js";
import "./chunks/chunk-TLJUKARJ.js";
import "./chunks/chunk-FMW3DC7V.js";
import "./chunks/chunk-6RBLELEA.js";
import "./chunks/chunk-S4HT2UVW.js";
import "./chunks/chunk-T55RVJA3.js";
import "./chunks/chunk-IG3SIR2Q.js";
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
  let session;
  try {
    session = openSession(host, { id: debts.originId, resumed: true });
  } catch (error) {
    log.warn([`What the main step left undone stays undone. ${badStartReport(error, host.env).error ?? ""}`]);
    return;
  }
  const warn = (warning) => log.warn([session.run.redactor.text(warning)]);
  if (debts.lock) {
    const { run, namespace } = session;
    await freeAbandonedLock({ ...run, options: { ...run.options, namespace } }).catch(
      (error) => warn(`The lock could not be freed, and expires by itself within seconds. ${messageOf(error)}`)
    );
  }
  const report = owedReport(session, debts);
  if (debts.summary) new Results(host.env, warn).summarize(report, session.page);
  if (debts.github) (await session.publisher?.finish(report, debts))?.warnings.forEach(warn);
}
function owedReport(session, { gist, reportFile, lock }) {
  if (gist === null) {
    const killed = new Failure({
      message: "The run was stopped before it could report.",
      advice: "Run it again: the next run finishes whatever this one began."
    });
    return failureReport(session, killed, { mayHaveWritten: lock });
  }
  const lost = "The report's file was lost, so the details are only in the job's log.";
  const excuse = succeeded(gist.result) ? { warnings: [lost] } : { problems: [{ message: lost }] };
  return (reportFile === null ? null : storedReport(reportFile)) ?? ownReport(session, { ...gist, ...excuse });
}

// src/action/post.ts
await runPostStep(hostOf(process));
leave(process, 0);

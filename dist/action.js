import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  execute
} from "./chunks/chunk-K4NRF4HB.js";
import {
  boundYoungGeneration
} from "./chunks/chunk-R4ADTXCG.js";
import {
  JobLog,
  Results,
  badStartReport,
  blocked,
  checkoutsOf,
  failureReport,
  gistOf,
  hostOf,
  leave,
  openSession,
  ownReport,
  presentState,
  shortSha,
  skipped
} from "./chunks/chunk-5ALXA7HL.js";
import {
  closePreview
} from "./chunks/chunk-PDPDM6OV.js";
import {
  hasCredentials
} from "./chunks/chunk-O5ETXFLI.js";
import {
  unlessAborted
} from "./chunks/chunk-UHEM6Y2F.js";
import "./chunks/chunk-753AUOXZ.js";
import {
  renderManifests
} from "./chunks/chunk-J7REDETH.js";
import "./chunks/chunk-DPP3GPEV.js";
import "./chunks/chunk-5WIUAVMF.js";
import "./chunks/chunk-KKF3O7DJ.js";
import "./chunks/chunk-IYLG5PFP.js";
import "./chunks/chunk-VKBPQBP7.js";
import "./chunks/chunk-FPGHSQXH.js";
import {
  withDetail
} from "./chunks/chunk-RTCX3GVZ.js";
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
import "./chunks/chunk-E3TUJZG6.js";
import "./chunks/chunk-QD7R6FRG.js";
import "./chunks/chunk-WBQCDWDY.js";
import "./chunks/chunk-5HJ3J6EK.js";

// src/action/main-step.ts
import { randomUUID } from "node:crypto";

// src/github/pull-request-gate.ts
async function outdatedPreview(client, task) {
  if (task.pullRequest === null) return null;
  const { open, head } = await presentState(client, task.pullRequest.number);
  const rule = "`mode: preview` follows the pull request as it is now.";
  if (task.closing) return open ? skipped(`This pull request has been reopened, and ${rule}`) : null;
  if (!open) return skipped(`This pull request has been closed, and ${rule}`);
  return head === task.commit ? null : skipped(`The later ${shortSha(head)} has been pushed, and ${rule}`);
}
async function baseCheckout(job, task, workspace) {
  if (job.eventName !== "pull_request_target" || task.closing) return null;
  const checkouts = await checkoutsOf(job.repository, workspace);
  if (checkouts.length === 0 || checkouts.some(({ commit }) => commit !== job.sha)) return null;
  return blocked(
    `The checkout holds the default branch, not the pull request. Run \`mode: ${task.mode}\` on the pull_request event.`
  );
}

// src/action/perform.ts
async function admit(session, log) {
  const { job, task, run, gate } = session;
  if (task.refusal !== null) return task.refusal;
  if (task.mode === "plan" || task.mode === "preview") return baseCheckout(job, task, run);
  if (task.mode !== "apply") return null;
  log.group("Checking the gate");
  return gate.admit();
}
async function outdated({ task, client, run }) {
  if (task.mode !== "preview" || task.refusal !== null) return null;
  return unlessAborted(
    outdatedPreview(client, task).catch(() => null),
    run.signal
  );
}
async function perform(session, log) {
  const { task, gate, merged, publisher } = session;
  const deploys = task.mode === "apply" || task.mode === "preview";
  const run = {
    ...session.run,
    origin: { ...session.run.origin, pullRequest: merged.own?.number ?? null },
    ...task.mode === "apply" ? { gate } : {},
    onProgress(event) {
      log.progress(event);
      if (!deploys) return;
      if (event.type === "phase" && event.phase === "apply") publisher?.announce({ writing: false });
      if (event.type === "written") publisher?.announce({ writing: true });
    }
  };
  const shutOut = task.outsider !== null && !await hasCredentials(run);
  if (shutOut && (task.mode === "plan" || task.mode === "preview")) return checkOffline(session, run);
  if (deploys) publisher?.begin();
  const report = task.closing ? await closePreview(run) : await execute(task.mode, run);
  const trouble = gate.planCheckTrouble;
  const warnings = [...trouble === null ? [] : [trouble], ...shutOut ? [noSecrets(session)] : []];
  return {
    ...report,
    mode: task.mode,
    warnings: [...report.warnings, ...warnings.map((warning) => run.redactor.text(warning))],
    planCheck: trouble === null && run.options.comment !== "off" ? report.planCheck : null
  };
}
async function checkOffline(session, run) {
  if (session.task.closing) return ownReport(session, { result: "skipped", reason: noSecrets(session) });
  run.onProgress({ type: "phase", phase: "render" });
  const { manifests, digest, postRenderersDigest, warnings } = await renderManifests(run);
  for (const { object } of manifests) run.redactor.learn(object);
  const reason = `The manifests are well formed, but were not compared with the cluster. ${noSecrets(session)}`;
  return ownReport(session, { result: "skipped", reason, digest, postRenderersDigest, warnings });
}
function noSecrets({ task }) {
  return task.outsider === "Dependabot" ? "Dependabot's runs see only Dependabot secrets. Add the one for `kubeconfig` there too." : "A fork's runs get no secrets, so `kubeconfig` is empty. Push the commits to a branch of this repository.";
}

// src/action/main-step.ts
var LOCKING = ["apply", "preview", "rollback", "destroy"];
async function runMainStep(host) {
  const log = new JobLog(host.workspace);
  const results = new Results(host.env, (warning) => log.warn([warning]));
  let session;
  try {
    session = openSession(host, { id: randomUUID(), resumed: false });
  } catch (error) {
    reportBadStart(badStartReport(error, host.env), log, results);
    return false;
  }
  const { run, page, detail } = session;
  const { requested, engineOverdue } = host.cancellation;
  const debts = {
    originId: run.origin.id,
    gist: null,
    reportFile: null,
    interrupted: true,
    lock: false,
    github: false,
    summary: true
  };
  const owe = (changes) => results.saveDebts(Object.assign(debts, changes));
  async function decideAndPerform() {
    const stale = await outdated(session);
    if (stale !== null) return ownReport(session, stale);
    owe({ github: session.publisher !== null });
    const refusal = await admit(session, log);
    if (refusal !== null) return ownReport(session, refusal);
    owe({ lock: LOCKING.includes(session.task.mode) });
    return perform(session, log);
  }
  const report = withDetail(
    await unlessAborted(decideAndPerform(), engineOverdue).catch(
      (error) => failureReport(session, error, { mayHaveWritten: debts.lock && engineOverdue.aborted })
    ),
    detail
  );
  const interrupted = requested.aborted && !succeeded(report.result);
  const reportFile = results.store(report);
  owe({ gist: gistOf(report), reportFile, interrupted, lock: debts.lock && requested.aborted });
  results.setOutputs(report);
  if (!requested.aborted) log.diffs(report);
  log.report(report);
  const published = debts.github ? await session.publisher?.finish(report, { interrupted }) : void 0;
  const warnings = (published?.warnings ?? []).map((warning) => run.redactor.text(warning));
  const final = { ...report, warnings: [...report.warnings, ...warnings] };
  log.warn(warnings);
  if (warnings.length > 0) results.store(final);
  results.summarize(final, page);
  owe({ github: published?.incomplete ?? false, summary: false });
  return succeeded(report.result);
}
function reportBadStart(report, log, results) {
  results.store(report);
  results.setOutputs(report);
  log.report(report);
  results.summarize(report, { target: "this step", commit: null, runUrl: null, environmentUrl: null });
}

// src/action/main.ts
boundYoungGeneration();
leave(process, await runMainStep(hostOf(process)) ? 0 : 1);

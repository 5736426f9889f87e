import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  withoutDiff
} from "./chunk-GEZYEH4L.js";
import {
  MASK
} from "./chunk-OFI4UHKQ.js";

// src/engine/account/redact.ts
function redactStory(session, story) {
  const text = (value) => session.run.redactor.text(value);
  const objects = (reports = []) => reports.map((report) => redactObject(session, report));
  const problems = (all = []) => all.map((problem) => redactProblem(session, problem));
  const { cluster, reason, warnings = [], rollback, planCheck } = story;
  return {
    ...story,
    cluster: cluster ? hideRedacted(session, cluster) : null,
    reason: reason ? text(reason) : null,
    warnings: warnings.map(text),
    problems: problems(story.problems),
    objects: objects(story.objects),
    planCheck: planCheck ? { ...planCheck, objects: planCheck.objects.map((ref) => redactRef(session, ref)) } : null,
    rollback: rollback ? { ...rollback, objects: objects(rollback.objects), problems: problems(rollback.problems) } : null
  };
}
function redactProblem(session, problem) {
  const text = (value) => session.run.redactor.text(value);
  const { message, advice, place, object, field, evidence, values, log } = problem;
  return {
    message: text(message),
    ...advice !== void 0 && { advice: text(advice) },
    ...place && { place },
    ...object && { object: redactRef(session, object) },
    ...field !== void 0 && { field: text(field) },
    ...evidence && { evidence: evidence.map(text) },
    ...values && { values: { live: text(values.live), wanted: text(values.wanted) } },
    ...log !== void 0 && { log: text(log) }
  };
}
function redactProgress(session, event) {
  const text = (value) => session.run.redactor.text(value);
  switch (event.type) {
    case "connected":
      return {
        ...event,
        server: hideRedacted(session, event.server),
        context: event.context && hideRedacted(session, event.context)
      };
    case "lock-held":
      return { ...event, holder: text(event.holder) };
    case "written":
      return { ...event, object: redactRef(session, event.object) };
    case "waiting":
      return {
        ...event,
        pending: event.pending.map(({ object, status }) => ({
          object: redactRef(session, object),
          status: text(status)
        }))
      };
    case "phase":
      return event;
  }
}
function redactRef(session, { apiVersion, kind, namespace, name }) {
  return {
    apiVersion,
    kind,
    namespace: namespace && hideRedacted(session, namespace),
    name: hideRedacted(session, name)
  };
}
function hideRedacted({ run }, text) {
  return run.options.redact.reduce((rest, value) => rest.replaceAll(value, MASK), text);
}
function redactObject(session, report) {
  const { redactor } = session.run;
  const text = (value) => redactor.text(value);
  const side = (object) => object && redactor.json(object);
  const redacted = {
    ...withoutDiff(report),
    ...redactRef(session, report),
    notes: report.notes.map(text),
    hazards: report.hazards.map((hazard) => ({ ...hazard, message: text(hazard.message) })),
    changedPaths: report.changedPaths.map(text)
  };
  if (!("diff" in report)) return redacted;
  return withLazyDiff(redacted, () => {
    const { before = null, after = null } = report.diff ?? {};
    return { before: side(before), after: side(after) };
  });
}
function withLazyDiff(report, make) {
  let diff;
  return Object.defineProperty(report, "diff", {
    enumerable: true,
    configurable: true,
    get: () => diff ??= make()
  });
}

export {
  redactStory,
  redactProblem,
  redactProgress,
  withLazyDiff
};

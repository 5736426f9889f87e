import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  allOrEveryProblem,
  apply,
  preview,
  reportOf
} from "./chunk-PDPDM6OV.js";
import {
  Input,
  RecordStore,
  Tally,
  awaitHomeGone,
  changedPaths,
  currentRevision,
  decisionsOf,
  discover,
  holding,
  holding2,
  inputOfRevision,
  isHomeless,
  letGoOfKept,
  makePlan,
  managedEntries,
  nameFields,
  newOperation,
  noSuchRelease,
  noteDigests,
  noteRecord,
  objectReports,
  prune,
  readHome,
  removeHome,
  rollback
} from "./chunk-O5ETXFLI.js";
import {
  isChange
} from "./chunk-GEZYEH4L.js";
import {
  LAST_APPLIED,
  fieldManager
} from "./chunk-6U2IMHVV.js";
import {
  Failure,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import {
  valueAt
} from "./chunk-WBQCDWDY.js";

// src/engine/destroy.ts
var NO_MANIFESTS = {
  rendered: { manifests: [], digest: "", sourceDigest: "", postRenderersDigest: null },
  ignoreFields: []
};
async function destroy(session) {
  const { story, leavingHome } = await holding2(
    session,
    (held) => held.inTime((client) => underLock(session, held, client))
  ).catch((error) => {
    if (!isHomeless(error)) throw error;
    return withoutHome(session);
  });
  if (leavingHome && session.run.options.wait) {
    Object.assign(session.facts, story);
    await session.within((client) => awaitHomeGone(session, client, leavingHome));
  }
  return story;
}
async function underLock(session, held, client) {
  const { exists, record } = held.store;
  const { namespace, release } = session.name;
  if (!exists) session.warn(`The namespace ${namespace} holds no release called ${release}.`);
  const discovery = await discover(client);
  session.enter("plan");
  const plan2 = await makePlan({ session, client, discovery, record, purpose: "destroy", ...NO_MANIFESTS });
  const operation = newOperation(plan2, held, session.run.options.wait);
  try {
    if (plan2.problems.length > 0) throw new Failure(plan2.problems);
    const leavingHome = await dismantle(operation, held);
    return { story: storyOf(session, operation.tally, []), leavingHome };
  } catch (error) {
    return { story: storyOf(session, operation.tally, problemsOf(error)) };
  } finally {
    operation.health.close();
  }
}
async function dismantle(operation, { store }) {
  const { client, ledger, tally } = operation;
  if (store.exists) await ledger.saveIntent(client);
  await prune(operation);
  assertAllReached(tally);
  await letGoOfKept(operation);
  await store.remove(client);
  const leavingHome = await removeHome(operation);
  tally.finish();
  return leavingHome;
}
function assertAllReached({ removals }) {
  const unreached = removals.filter(({ current }) => current.fate === "stay" && current.address === null);
  for (const track of unreached) track.outcome = "failed";
  if (unreached.length === 0) return;
  throw new Failure(
    unreached.map(({ current }) => ({
      object: current.ref,
      message: "Its API does not answer, so it and the release's record are still there.",
      advice: "Find it with `kubectl get apiservices`, and run again once it is available or removed."
    }))
  );
}
async function withoutHome(session) {
  const home = await session.within((client) => readHome(client, session.name));
  const leavingHome = home?.metadata.deletionTimestamp === void 0 ? null : home;
  session.warn(
    `The namespace ${session.name.namespace} ${leavingHome ? "is being deleted" : "does not exist"}, so there is no record to work from. Nothing outside it was deleted.`
  );
  return { story: { result: "destroyed" }, leavingHome };
}
function storyOf(session, tally, problems) {
  const story = { changed: tally.anyWritten, problems, objects: objectReports(session, tally) };
  return problems.length > 0 ? { ...story, result: "failed" } : { ...story, result: "destroyed", revision: null };
}

// src/engine/account/authors.ts
function authorsOfDrift({ before: live, after }, name) {
  if (live === null || after === null) return ["was deleted"];
  if (live.metadata.deletionTimestamp !== void 0)
    return [`is being deleted, since ${live.metadata.deletionTimestamp}`];
  const latestFirst = managedEntries(live).filter(({ manager, subresource }) => manager !== fieldManager(name) && subresource !== "status").sort((a, b) => (b.time ?? "").localeCompare(a.time ?? ""));
  const byDeed = /* @__PURE__ */ new Map();
  for (const path of changedPaths(live, after).filter((one) => one.at(-1) !== LAST_APPLIED)) {
    const deed = deedAt(live, path, latestFirst);
    byDeed.set(deed, [...byDeed.get(deed) ?? [], path]);
  }
  return [...byDeed].map(([deed, paths]) => `${nameFields(paths)} ${deed}`);
}
function deedAt(live, path, managers) {
  if (valueAt(live, ...path) === void 0) return "removed";
  const author = managers.find(({ fields }) => holding(fields, live, path) !== void 0);
  if (author === void 0) return "changed";
  return `changed by ${author.manager}${author.time === void 0 ? "" : ` at ${author.time}`}`;
}

// src/engine/drift.ts
function drift(session) {
  return session.within(async (client) => {
    const [discovery, store] = await Promise.all([discover(client), RecordStore.open(client, session.name)]);
    const { record } = store;
    const revision = currentRevision(record);
    if (revision === void 0) throw noSuchRelease(session);
    noteRecord(session, store);
    noteDigests(session, revision);
    if (record.intent !== null) {
      session.warn(
        `A run that began at ${record.intent.since} has not succeeded. What it changed or deleted shows as drift.`
      );
    }
    session.enter("plan");
    const input = await inputOfRevision(session, client, record, revision);
    const plan2 = await makePlan({ session, client, discovery, record, purpose: "drift", ...input });
    const steps = plan2.steps.map((step) => hasDrifted(step) ? asDrift(session, step) : step);
    const changed = steps.some(hasDrifted);
    const verdict = changed ? "drifted" : "unchanged";
    return {
      result: plan2.problems.length > 0 ? "failed" : verdict,
      changed,
      causes: changed ? ["drift"] : [],
      problems: plan2.problems,
      objects: objectReports(session, new Tally({ ...plan2, steps }, "planned"))
    };
  });
}
function hasDrifted(step) {
  return isChange(step) && step.problems.length === 0;
}
function asDrift({ name }, step) {
  const caveats = step.notes.filter((note) => step.action === "update" && note.startsWith("unverified"));
  return { ...step, hazards: [], notes: [...authorsOfDrift(step, name), ...caveats] };
}

// src/engine/plan.ts
async function plan(session) {
  const { name, run } = session;
  const input = new Input(session);
  const [[discovery, store, home], rendered] = await allOrEveryProblem([
    session.within(
      (client) => Promise.all([discover(client), RecordStore.open(client, name), readHome(client, name)])
    ),
    input.dependsOnCluster ? session.within((client) => input.render(client)) : input.render()
  ]);
  noteRecord(session, store);
  if (home?.metadata.deletionTimestamp !== void 0) {
    session.warn(
      `The namespace ${name.namespace} is being deleted. A deploy waits for that, and creates everything anew.`
    );
  }
  session.enter("plan");
  const made = await session.within(
    (client) => makePlan({
      session,
      client,
      discovery,
      record: store.record,
      purpose: "plan",
      rendered,
      ignoreFields: run.options.ignoreFields,
      homeIsNew: home === null || home?.metadata.deletionTimestamp !== void 0
    })
  );
  return {
    result: made.problems.length > 0 ? "failed" : "planned",
    changed: decisionsOf(made).some(isChange),
    causes: made.causes,
    problems: made.problems,
    objects: objectReports(session, new Tally(made, "planned"))
  };
}

// src/engine/execute.ts
var STORIES = { plan, apply, drift, rollback, destroy };
function execute(mode, run) {
  return mode === "preview" ? preview(run) : reportOf(mode, run, STORIES[mode]);
}

export {
  execute
};

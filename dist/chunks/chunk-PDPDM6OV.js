import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
import {
  Input,
  Session,
  Tally,
  awaitHomeGone,
  backoffMs,
  createHome,
  deleteExactly,
  deploy,
  discover,
  holding2 as holding,
  homeAddress,
  isHomeless,
  makePlan,
  namespaceRef,
  newDecision,
  newRecord,
  objectReport,
  objectReports,
  readHome,
  rollBackAfter,
  storyOf,
  trySaving
} from "./chunk-O5ETXFLI.js";
import {
  pause
} from "./chunk-UHEM6Y2F.js";
import {
  redactStory
} from "./chunk-KKF3O7DJ.js";
import {
  isChange,
  newReport
} from "./chunk-GEZYEH4L.js";
import {
  ANNOTATION,
  fieldManager
} from "./chunk-6U2IMHVV.js";
import {
  Failure,
  describeProblem,
  problemsOf
} from "./chunk-E3TUJZG6.js";
import {
  annotationOf,
  groupKindOf,
  keyOf,
  refOf
} from "./chunk-QD7R6FRG.js";
import {
  formatPath,
  listAt,
  textAt
} from "./chunk-WBQCDWDY.js";

// src/engine/account/report.ts
async function reportOf(mode, run, tell) {
  const started = performance.now();
  const session = new Session(run);
  let story;
  try {
    story = await tell(session);
  } catch (error) {
    story = { result: "failed", problems: problemsOf(error) };
  }
  await session.close();
  const whole = { ...session.facts, ...story, warnings: [...session.warnings] };
  const durationMs = Math.round(performance.now() - started);
  return newReport({ ...redactStory(session, whole), mode, ...session.name, durationMs });
}

// src/engine/together.ts
async function allOrEveryProblem(work) {
  const settled = await Promise.allSettled(work);
  const problems = settled.flatMap((one) => one.status === "rejected" ? problemsOf(one.reason) : []);
  if (problems.length === 0) return Promise.all(work);
  throw new Failure([...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()]);
}

// src/engine/apply/proposal.ts
async function prepare(session, confinement) {
  const input = new Input(session);
  const rendering = input.dependsOnCluster ? void 0 : input.render();
  const [discovery] = await allOrEveryProblem([
    session.within(discover),
    session.run.gate ? rendering?.catch(() => void 0) : rendering
  ]);
  return { session, input, discovery, confinement };
}
async function planProposal({ session, input, discovery, confinement, newHome }, client, record) {
  const rendered = await input.render(client);
  session.enter("plan");
  const plan = await makePlan({
    session,
    client,
    discovery,
    record,
    purpose: "apply",
    rendered,
    ignoreFields: session.run.options.ignoreFields,
    homeIsNew: newHome !== void 0
  });
  return { ...plan, problems: [...confinement?.problemsOf(plan) ?? [], ...plan.problems] };
}
async function reasonToStop(plan) {
  const { causes, problems, planning } = plan;
  const { session, record } = planning;
  const { gate } = session.run;
  const reports = () => objectReports(session, new Tally(plan, "not-run"));
  if (problems.length > 0) return { result: "failed", causes, problems, objects: reports() };
  if (gate === void 0) return void 0;
  const objects = reports();
  const { check, refusal } = await gate.checkPlan(objects.filter(isChange), record.observed?.commit ?? null);
  session.facts.planCheck = check;
  return refusal ? { ...refusal, causes, objects } : void 0;
}

// src/engine/apply/move-in.ts
var MOST_TRIES = 10;
async function holdingAtHome(proposal, work) {
  const { session, confinement } = proposal;
  for (let tries = 1; ; tries++) {
    if (confinement) confinement.checkHome(await session.within((client) => readHome(client, session.name)));
    try {
      return await holding(session, work);
    } catch (error) {
      if (!isHomeless(error) || tries === MOST_TRIES) throw error;
      if (tries > 1) await pause(backoffMs(tries), session.run.signal);
      const stop = await session.within((client) => provideHome(proposal, client, error));
      if (stop) return stop;
    }
  }
}
function creditNewHome({ newHome }, tally) {
  const track = newHome?.step && tally.of(newHome.step.key);
  if (track) Object.assign(track, { shown: newHome.step, written: true, outcome: "done" });
}
async function provideHome(proposal, client, refusal) {
  const { session, confinement } = proposal;
  const { name } = session;
  const home = await readHome(client, name);
  if (home === void 0) throw refusal;
  if (home !== null) {
    if (home.metadata.deletionTimestamp !== void 0) await awaitHomeGone(session, client, home);
    return void 0;
  }
  proposal.newHome = { step: void 0 };
  const plan = await planProposal(proposal, client, newRecord());
  const stop = await reasonToStop(plan);
  if (stop) return stop;
  const step = plan.steps.find(({ key }) => key === keyOf(namespaceRef(name.namespace)));
  const creator = confinement?.creator ?? fieldManager(name);
  if (await createHome(client, name, creator, step?.body)) proposal.newHome = { step };
  return void 0;
}

// src/engine/apply.ts
async function apply(session, confinement) {
  const proposal = await prepare(session, confinement);
  return holdingAtHome(proposal, async (held) => {
    const outOfOrder = await checkOrder(session.run, held.store.record);
    if (outOfOrder) return outOfOrder;
    const outcome = await held.inTime((client) => planAndDeploy(proposal, held, client));
    if ("result" in outcome) return outcome;
    creditNewHome(proposal, outcome.tally);
    const story = storyOf(held, outcome);
    const rollsBack = story.result === "failed" && session.run.options.rollbackOnFailure;
    return rollsBack ? rollBackAfter(story, held, outcome) : story;
  });
}
async function checkOrder({ gate, origin }, { commit }) {
  return gate && commit !== null && commit !== origin.commit ? gate.checkOrder(commit) : null;
}
async function planAndDeploy(proposal, held, client) {
  const { session } = proposal;
  const { gate, origin, options } = session.run;
  const { commit, pullRequest } = origin;
  const record = gate && commit !== null ? { ...held.store.record, commit } : held.store.record;
  const failEarly = async (story) => {
    if (record.commit !== held.store.record.commit) await trySaving(session, held, record);
    return story;
  };
  let plan;
  try {
    if (held.waited) proposal.discovery = await discover(client);
    plan = await planProposal(proposal, client, record);
  } catch (error) {
    return failEarly({ result: "failed", problems: problemsOf(error) });
  }
  const stop = await reasonToStop(plan);
  if (stop) return stop.result === "failed" ? failEarly(stop) : stop;
  const provenance = { commit, pullRequest, restores: null, ignoreFields: options.ignoreFields };
  return deploy(plan, held, provenance, options.wait);
}

// src/engine/plan/confinement.ts
var at = (object, ...path) => ({ path, host: textAt(object, ...path) });
var indexes = (object, ...path) => [...listAt(object, ...path).keys()];
var each = (object, ...path) => indexes(object, ...path).map((index) => at(object, ...path, index));
var orEveryHost = (claimed, ...path) => claimed.length > 0 ? claimed : [{ path, host: void 0 }];
var gatewayRoute = (route) => orEveryHost(each(route, "spec", "hostnames"), "spec", "hostnames");
var traefikRoute = (route) => indexes(route, "spec", "routes").flatMap((index) => {
  const { path, host: rule = "" } = at(route, "spec", "routes", index, "match");
  const hosts = [...rule.matchAll(/Host(?:Regexp)?\(([^)]*)\)/g)].flatMap(
    ([, list = ""]) => list.split(",")
  );
  return orEveryHost(
    hosts.map((host) => ({ path, host: host.replace(/[`"\s]/g, "") })),
    ...path
  );
});
var HOSTS_BY_KIND = /* @__PURE__ */ new Map([
  [
    "Ingress.networking.k8s.io",
    (ingress) => [
      ...orEveryHost(
        indexes(ingress, "spec", "rules").map((index) => at(ingress, "spec", "rules", index, "host")),
        "spec"
      ),
      // A wildcard certificate serves many previews, and routes nothing by itself.
      ...indexes(ingress, "spec", "tls").flatMap((index) => each(ingress, "spec", "tls", index, "hosts")).filter(({ host }) => !host?.startsWith("*."))
    ]
  ],
  ["HTTPRoute.gateway.networking.k8s.io", gatewayRoute],
  ["GRPCRoute.gateway.networking.k8s.io", gatewayRoute],
  ["TLSRoute.gateway.networking.k8s.io", gatewayRoute],
  ["IngressRoute.traefik.io", traefikRoute],
  ["IngressRoute.traefik.containo.us", traefikRoute],
  // OpenShift makes up a missing host from the namespace, and a Contour proxy without one is only included.
  [
    "Route.route.openshift.io",
    (route) => [at(route, "spec", "host")].filter(({ host }) => host !== void 0)
  ],
  [
    "HTTPProxy.projectcontour.io",
    (proxy) => [at(proxy, "spec", "virtualhost", "fqdn")].filter(({ host }) => host !== void 0)
  ],
  // A short name is a Service of the preview's own namespace.
  [
    "VirtualService.networking.istio.io",
    (service) => each(service, "spec", "hosts").filter(({ host }) => /[.*]/.test(host ?? ""))
  ]
]);
var HOST_ANNOTATIONS = [
  "external-dns.alpha.kubernetes.io/hostname",
  "nginx.ingress.kubernetes.io/server-alias"
];
function confinementProblems({ ref, object, manifest }, { namespace }, pullRequest) {
  if (ref.namespace !== namespace) {
    const [where, advice] = ref.namespace === null ? ["cluster-scoped", "Leave it out of the preview's manifests."] : ["in another namespace", "Remove `metadata.namespace`, or leave it out."];
    const message = `A preview stays inside ${namespace}, and this object is ${where}.`;
    return [{ place: manifest.place, object: ref, message, advice }];
  }
  return hostsOf(object).filter(({ host }) => !hasNumber(host ?? "", pullRequest)).map(({ path, host }) => ({
    place: manifest.locate(path),
    object: ref,
    field: formatPath(path),
    message: `${host === void 0 ? "With no host, it" : `The host ${host} lacks the pull request's number, so it`} could take production's traffic.`,
    advice: `Use a host with the number in it, such as pr-${pullRequest}.example.com.`
  }));
}
function hostsOf(object) {
  const annotated = HOST_ANNOTATIONS.flatMap((key) => {
    const { path, host: list = "" } = at(object, "metadata", "annotations", key);
    return (list.match(/[^\s,]+/g) ?? []).map((host) => ({ path, host }));
  });
  return [...HOSTS_BY_KIND.get(groupKindOf(object))?.(object) ?? [], ...annotated];
}
function hasNumber(host, pullRequest) {
  const word = new RegExp(`^([a-z]{2,})?${pullRequest}$`, "i");
  return host.split(/[^a-z\d]+/i).some((part) => word.test(part));
}

// src/engine/preview.ts
var LONGEST_NAMESPACE = 63;
function previewNamespace(namespace, pullRequest) {
  return `${namespace}-pr-${pullRequest}`;
}
function preview(run) {
  return inPreview(
    run,
    "preview",
    (session, pullRequest) => apply(session, {
      creator: creatorOf(session),
      checkHome: (home) => checkHome(session, home),
      problemsOf: ({ steps }) => steps.flatMap(({ premises }) => confinementProblems(premises.wanted, session.name, pullRequest))
    })
  );
}
function closePreview(run) {
  return inPreview(run, "destroy", async (session) => {
    const home = await session.within((client) => readHome(client, session.name));
    checkHome(session, home);
    if (!home) return { result: "destroyed" };
    const uid = home.metadata.uid ?? "";
    await holding(
      session,
      (held) => held.inTime((client) => deleteExactly(client, homeAddress(session.name), { uid }))
    ).catch((error) => {
      if (!isHomeless(error)) throw error;
    });
    const shown = newDecision(uid, refOf(home), "delete");
    const objects = [objectReport(session, { shown, outcome: "done", written: true, notes: [] })];
    Object.assign(session.facts, { changed: true, objects, revision: null });
    if (run.options.wait) await session.within((client) => awaitHomeGone(session, client, home));
    return { result: "destroyed" };
  });
}
function inPreview(run, mode, tell) {
  const { pullRequest } = run.origin;
  const namespace = pullRequest === null ? run.options.namespace : previewNamespace(run.options.namespace, pullRequest);
  return reportOf(mode, { ...run, options: { ...run.options, namespace } }, (session) => {
    if (pullRequest === null) {
      throw new Failure({
        message: "A preview needs a pull request.",
        advice: "Run it on `pull_request` events."
      });
    }
    if (namespace.length > LONGEST_NAMESPACE) {
      throw new Failure({
        message: `The preview's namespace, ${namespace}, is longer than ${LONGEST_NAMESPACE} characters.`,
        advice: "Use a shorter `namespace`."
      });
    }
    return tell(session, pullRequest);
  });
}
function creatorOf({ name }) {
  return `landfall-preview:${name.namespace}`;
}
function checkHome(session, home) {
  const { namespace } = session.name;
  if (home === null || home && annotationOf(home, ANNOTATION.createdBy) === creatorOf(session)) return;
  throw new Failure(
    home === void 0 ? {
      message: `This identity may not read the namespace ${namespace}, so it cannot tell whether a preview made it.`,
      advice: 'Grant it the verbs "get", "create" and "delete" on "namespaces".'
    } : {
      message: `The namespace ${namespace} exists, and no preview created it. A preview neither uses nor deletes it.`,
      advice: "Use another `namespace`, or delete that one yourself."
    }
  );
}

export {
  reportOf,
  allOrEveryProblem,
  apply,
  previewNamespace,
  preview,
  closePreview
};

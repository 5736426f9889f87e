import { ANNOTATION } from '../model/names.ts';
import { annotationOf, refOf, type KubeObject } from '../model/object.ts';
import { Failure } from '../model/problem.ts';
import type { Report } from '../model/report.ts';
import type { Run } from '../model/run.ts';
import { objectReport } from './account/object-report.ts';
import { reportOf } from './account/report.ts';
import { apply } from './apply.ts';
import { holding } from './held.ts';
import { awaitHomeGone, homeAddress, isHomeless, readHome } from './home.ts';
import { confinementProblems } from './plan/confinement.ts';
import { newDecision } from './plan/plan.ts';
import { deleteExactly } from './release/own-objects.ts';
import type { Session, Story } from './session.ts';

const LONGEST_NAMESPACE = 63;

export function previewNamespace(namespace: string, pullRequest: number): string {
  return `${namespace}-pr-${pullRequest}`;
}

/** Deploys a pull request into a namespace of its own. `run` names the base namespace. */
export function preview(run: Run): Promise<Report> {
  return inPreview(run, 'preview', (session, pullRequest) =>
    apply(session, {
      creator: creatorOf(session),
      checkHome: (home) => checkHome(session, home),
      problemsOf: ({ steps }) =>
        steps.flatMap(({ premises }) => confinementProblems(premises.wanted, session.name, pullRequest)),
    }),
  );
}

/** Deletes a pull request's namespace, with all that is in it. */
export function closePreview(run: Run): Promise<Report> {
  return inPreview(run, 'destroy', async (session) => {
    const home = await session.within((client) => readHome(client, session.name));
    checkHome(session, home);
    if (!home) return { result: 'destroyed' };
    const uid = home.metadata.uid ?? '';
    // The lock lets a deploy that is still running finish first.
    await holding(session, (held) =>
      held.inTime((client) => deleteExactly(client, homeAddress(session.name), { uid })),
    ).catch((error: unknown) => {
      if (!isHomeless(error)) throw error;
    });
    const shown = newDecision(uid, refOf(home), 'delete');
    const objects = [objectReport(session, { shown, outcome: 'done', written: true, notes: [] })];
    Object.assign(session.facts, { changed: true, objects, revision: null });
    if (run.options.wait) await session.within((client) => awaitHomeGone(session, client, home));
    return { result: 'destroyed' };
  });
}

function inPreview(
  run: Run,
  mode: Report['mode'],
  tell: (session: Session, pullRequest: number) => Promise<Story>,
): Promise<Report> {
  const { pullRequest } = run.origin;
  const namespace =
    pullRequest === null ? run.options.namespace : previewNamespace(run.options.namespace, pullRequest);
  return reportOf(mode, { ...run, options: { ...run.options, namespace } }, (session) => {
    if (pullRequest === null) {
      throw new Failure({
        message: 'A preview needs a pull request.',
        advice: 'Run it on `pull_request` events.',
      });
    }
    if (namespace.length > LONGEST_NAMESPACE) {
      throw new Failure({
        message: `The preview's namespace, ${namespace}, is longer than ${LONGEST_NAMESPACE} characters.`,
        advice: 'Use a shorter `namespace`.',
      });
    }
    return tell(session, pullRequest);
  });
}

/** The same for every release of one pull request, so that those of a monorepo can share the namespace. */
function creatorOf({ name }: Session): string {
  return `landfall-preview:${name.namespace}`;
}

function checkHome(session: Session, home: KubeObject | null | undefined): void {
  const { namespace } = session.name;
  if (home === null || (home && annotationOf(home, ANNOTATION.createdBy) === creatorOf(session))) return;
  throw new Failure(
    home === undefined
      ? {
          message: `This identity may not read the namespace ${namespace}, so it cannot tell whether a preview made it.`,
          advice: 'Grant it the verbs "get", "create" and "delete" on "namespaces".',
        }
      : {
          message: `The namespace ${namespace} exists, and no preview created it. A preview neither uses nor deletes it.`,
          advice: 'Use another `namespace`, or delete that one yourself.',
        },
  );
}

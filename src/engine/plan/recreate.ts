import { ApiError } from '../../kube/api-error.ts';
import { textAt, valueAt } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import type { Problem } from '../../model/problem.ts';
import { isKind } from '../kinds.ts';
import { bodyToCreate, valuesToCarry } from './body.ts';
import { nameFields } from './ownership/conflicts.ts';
import { previewContent, type Hearing } from './ownership/preview.ts';
import type { Step } from './plan.ts';
import { REFUSES_DRY_RUNS, refusesDryRuns } from './prerequisites.ts';
import { hazardsOfRecreation, notesOnRecreation } from './recreation/consequences.ts';
import { immutableFields, type Grounds } from './recreation/grounds.ts';
import { obstacleTo } from './recreation/obstacles.ts';
import { checkValidAsNew } from './recreation/probe.ts';
import { refusalProblems } from './refusal.ts';

export { mayRecreate } from './recreation/obstacles.ts';

/** The server accepts a Service's update that drops `clusterIP: None`, and keeps it headless all the same. */
export function dropsHeadlessness({ planning, live, ownership }: Hearing, { body }: Step): boolean {
  const isHeadless = isKind(live, 'Service') && textAt(live, 'spec', 'clusterIP') === 'None';
  if (!isHeadless || planning.purpose === 'drift') return false;
  const isDeclared = ['clusterIP', 'clusterIPs'].some((field) => valueAt(body, 'spec', field));
  const wasOurs = ['f:clusterIP', 'f:clusterIPs'].some((field) => ownership.ours.fields['f:spec']?.[field]);
  return wasOurs && !isDeclared && textAt(body, 'spec', 'type') !== 'ExternalName';
}

/** Rejects with the server's refusal if the manifest would not be valid as a new object either. */
export async function judgeRecreation(hearing: Hearing, draft: Step, grounds: Grounds): Promise<Step> {
  const { planning, live } = hearing;
  const { wanted } = draft.premises;
  // A policy's denial is a 422 too, but names no field. It is no evidence that any is immutable.
  if (grounds instanceof ApiError && grounds.causes.every(({ field }) => field === '')) throw grounds;
  const carried = valuesToCarry(draft.premises, live);
  const body = bodyToCreate(planning, draft.premises, carried);
  const step: Step = { ...draft, action: 'recreate', body, carried, force: false, rewrite: null };
  const unverified = await isUnverifiable(hearing, step, grounds);
  if (grounds instanceof ApiError && (await isValidInPlace(hearing, step))) {
    return { ...draft, problems: refusalProblems(grounds, wanted).map(asClash) };
  }
  const fields = immutableFields(grounds, body, live);
  const obstacle = await obstacleTo(hearing, step, grounds);
  if (obstacle !== undefined) {
    const cause =
      grounds === 'rerun' ? 'It has to be re-created to run again' : 'This cannot change in place';
    const problem = {
      place: wanted.manifest.locate(fields[0] ?? []),
      object: wanted.ref,
      ...(fields.length > 0 && { field: nameFields(fields) }),
      message: `${cause}, and ${obstacle.message}`,
      advice: obstacle.advice,
    };
    return { ...draft, problems: [problem] };
  }
  const notes = [
    grounds === 'rerun' ? 'runs again' : `cannot change in place: ${nameFields(fields)}`,
    ...notesOnRecreation(live),
    ...(unverified ? [REFUSES_DRY_RUNS.note] : []),
  ];
  return { ...step, unverified, notes, hazards: hazardsOfRecreation(hearing, step) };
}

/** What has to run again is replaced even where a webhook forbids the check, or it would pass for having run. */
async function isUnverifiable(hearing: Hearing, step: Step, grounds: Grounds): Promise<boolean> {
  try {
    await checkValidAsNew(hearing, step);
    return false;
  } catch (error) {
    if (grounds === 'rerun' && refusesDryRuns(error)) return true;
    throw error;
  }
}

/** If the manifest could replace the live content, then nothing is immutable: only the merge of the two is invalid. */
async function isValidInPlace(hearing: Hearing, step: Step): Promise<boolean> {
  const replacement: KubeObject = { ...step.body, metadata: (step.after ?? hearing.live).metadata };
  return (await previewContent(hearing, step, replacement)) !== undefined;
}

function asClash(problem: Problem): Problem {
  const advice =
    'The manifest is valid, but clashes with a field of the live object that it does not declare. ' +
    'Remove that field, or make the whole change, with `kubectl edit`.';
  return { ...problem, advice: problem.advice ?? advice };
}

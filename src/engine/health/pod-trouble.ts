import { listAt, numberAt, textAt, valueAt, type Json } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { conditionIf } from './judgement.ts';
import type { Patience } from './patience.ts';
import { isPodReady } from './rules/pod.ts';

export type Cause = 'image-name' | 'image' | 'configuration' | 'node' | 'crash' | 'exit' | 'unready';

/** Why one pod is not ready. */
export interface PodTrouble {
  pod: KubeObject;
  cause: Cause;
  reason: string;
  container?: string;
  /** The kubelet's or the scheduler's words. */
  detail?: string;
  restarts?: number;
  isRunning?: boolean;
  /** How the container last ended, and whether it has been restarted since. */
  ending?: { exitCode: number; reason?: string; message?: string; isPrevious: boolean };
}

/** The kubelet's back-off makes this about half a minute of crashing. */
const HOPELESS_RESTARTS = 3;

const CAUSE_OF_WAITING = new Map<string, Cause>([
  ['InvalidImageName', 'image-name'],
  ['ErrImagePull', 'image'],
  ['ImagePullBackOff', 'image'],
  ['ErrImageNeverPull', 'image'],
  ['ImageInspectError', 'image'],
  ['RegistryUnavailable', 'image'],
  ['CreateContainerConfigError', 'configuration'],
  ['CreateContainerError', 'configuration'],
  ['RunContainerError', 'crash'],
  ['CrashLoopBackOff', 'crash'],
]);

const WORST_FIRST: Cause[] = ['image-name', 'crash', 'exit', 'image', 'configuration', 'node', 'unready'];

const BLOCKING: Cause[] = ['image-name', 'image', 'configuration', 'node'];

export function troubleOf(pod: KubeObject): PodTrouble | undefined {
  const phase = textAt(pod, 'status', 'phase');
  if (phase === 'Succeeded' || (phase !== 'Failed' && isPodReady(pod))) return undefined;
  const unscheduled = conditionIf(pod, 'PodScheduled', 'False');
  if (textAt(unscheduled, 'reason') === 'Unschedulable') {
    return { pod, cause: 'node', reason: 'Unschedulable', detail: textAt(unscheduled, 'message') };
  }
  const [worst] = containerStatuses(pod)
    .flatMap((status) => containerTrouble(pod, status) ?? [])
    .sort(worstFirst);
  const reason =
    textAt(pod, 'status', 'reason') ?? (phase === 'Running' ? 'not ready' : (phase ?? 'Pending'));
  const cause = phase === 'Failed' ? 'exit' : 'unready';
  return worst ?? { pod, cause, reason, detail: textAt(pod, 'status', 'message') };
}

/** Nothing in the pod runs, and nothing will until someone mends its cause. */
export function cannotStart(pod: KubeObject): boolean {
  const isBlocked = BLOCKING.some((cause) => cause === troubleOf(pod)?.cause);
  return isBlocked && containerStatuses(pod).every((status) => !valueAt(status, 'state', 'running'));
}

export function worstFirst(a: PodTrouble, b: PodTrouble): number {
  return WORST_FIRST.indexOf(a.cause) - WORST_FIRST.indexOf(b.cause);
}

/** How long a trouble may last before waiting is given up. */
export function graceOf({ cause, restarts = 0 }: PodTrouble, patience: Patience): number {
  const graces: Record<Cause, number> = {
    'image-name': 0,
    image: patience.imageMs,
    configuration: patience.configurationMs,
    node: patience.nodeMs,
    crash: restarts >= HOPELESS_RESTARTS ? 0 : patience.crashMs,
    exit: Infinity,
    unready: Infinity,
  };
  return graces[cause];
}

function containerStatuses(pod: KubeObject): Json[] {
  return [...listAt(pod, 'status', 'initContainerStatuses'), ...listAt(pod, 'status', 'containerStatuses')];
}

function containerTrouble(pod: KubeObject, status: Json): PodTrouble | undefined {
  const ended = valueAt(status, 'state', 'terminated');
  if (valueAt(status, 'ready') === true || numberAt(ended, 'exitCode') === 0) return undefined;
  const last = ended ?? valueAt(status, 'lastState', 'terminated');
  const exitCode = numberAt(last, 'exitCode');
  const ending = { reason: textAt(last, 'reason'), message: textAt(last, 'message'), isPrevious: !ended };
  const known = {
    pod,
    container: textAt(status, 'name'),
    restarts: numberAt(status, 'restartCount') ?? 0,
    ending: exitCode === undefined ? undefined : { ...ending, exitCode },
  };
  if (ended) {
    const isFinal =
      textAt(pod, 'status', 'phase') === 'Failed' || textAt(pod, 'spec', 'restartPolicy') === 'Never';
    return { ...known, cause: isFinal ? 'exit' : 'crash', reason: ending.reason ?? 'Error' };
  }
  const reason = textAt(status, 'state', 'waiting', 'reason');
  if (reason === undefined)
    return { ...known, cause: 'unready', reason: 'running, but not ready', isRunning: true };
  const cause = CAUSE_OF_WAITING.get(reason) ?? 'unready';
  // A crash's message only says how long the back-off is.
  const detail = cause === 'crash' ? undefined : textAt(status, 'state', 'waiting', 'message');
  return { ...known, cause, reason, detail };
}

import type { V1Container } from '@kubernetes/client-node';
import { momentOf, waiting, type Moment } from './container.ts';
import type { Pod } from './pod.ts';

export interface PodMoment {
  status: object;
  containers: Moment[];
}

/**
 * A pod at one step of its life. With `blocked`, that is the state of whichever containers would start next.
 * It gets no address: Endpoints refuse one on loopback, and the API server would dial any other.
 */
export function podMoment(pod: Pod, step: number, startedAt: string, blocked?: Moment): PodMoment {
  const { containers, initContainers = [], restartPolicy } = pod.spec;
  const { name: podName = '', annotations } = pod.metadata;
  const slowMs = Number(annotations?.['test/slow-seconds'] ?? 2) * 1000;
  const restartsOnFailure = restartPolicy !== 'Never';
  let initialized = true as boolean;
  const observe = (container: V1Container, finishes: boolean): Moment =>
    initialized
      ? (blocked ?? momentOf(container, { step, startedAt, podName, finishes, restartsOnFailure, slowMs }))
      : waiting('PodInitializing');

  const init = initContainers.map((container) => {
    const isSidecar = container.restartPolicy === 'Always';
    const moment = observe(container, !isSidecar);
    const done = isSidecar ? moment.state.running !== undefined : moment.state.terminated?.exitCode === 0;
    initialized &&= done;
    return { ...moment, ready: done };
  });
  const main = containers.map((container) => observe(container, restartPolicy !== 'Always'));
  const phase = phaseOf(init, main);
  const unready = { Succeeded: 'PodCompleted', Failed: 'PodFailed' }[phase] ?? 'ContainersNotReady';
  const ready = main.every((moment) => moment.ready);
  // One reading of the clock: a `Ready` that changed later than `Initialized` says that the pod was once ready.
  const now = new Date().toISOString();
  const condition = (type: string, holds: boolean, reason?: string) => ({
    type,
    lastTransitionTime: type === 'PodScheduled' ? startedAt : now,
    ...(holds ? { status: 'True' } : { status: 'False', reason }),
  });
  return {
    containers: [...init, ...main],
    status: {
      phase,
      startTime: startedAt,
      conditions: [
        condition('Initialized', initialized, 'ContainersNotInitialized'),
        condition('Ready', ready, unready),
        condition('ContainersReady', ready, unready),
        condition('PodScheduled', true),
      ],
      initContainerStatuses: init.map((moment, index) => containerStatus(initContainers[index], moment)),
      containerStatuses: main.map((moment, index) => containerStatus(containers[index], moment)),
    },
  };
}

function phaseOf(init: Moment[], main: Moment[]): string {
  const failed = ({ state }: Moment) => Boolean(state.terminated?.exitCode);
  if (init.some(failed)) return 'Failed';
  if (main.every(({ state }) => state.terminated)) return main.some(failed) ? 'Failed' : 'Succeeded';
  return main.some(({ state, lastState }) => state.waiting && !lastState) ? 'Pending' : 'Running';
}

function containerStatus(container: V1Container | undefined, moment: Moment) {
  const { state, lastState, ready = false, restartCount = 0 } = moment;
  const { name, image } = container ?? {};
  return { name, image, imageID: '', state, lastState, ready, restartCount, started: 'running' in state };
}

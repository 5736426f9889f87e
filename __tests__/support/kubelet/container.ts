import type { V1Container } from '@kubernetes/client-node';

export interface Warning {
  reason: string;
  message: string;
}

/** A container at one step of its life. */
export interface Moment {
  state: { waiting?: Partial<Warning>; running?: object; terminated?: { exitCode: number } };
  lastState?: object;
  ready?: boolean;
  restartCount?: number;
  warning?: Warning;
  /** How long until the next step. Absent if this one is the last. */
  lastsMs?: number;
}

export interface Circumstances {
  /** Counts from 0. */
  step: number;
  /** ISO 8601. */
  startedAt: string;
  podName: string;
  /** Its process ends by itself, as a Job's or an init container's does. */
  finishes: boolean;
  restartsOnFailure: boolean;
  slowMs: number;
}

const STEP_MS = 300;
/** One past a Job's default `backoffLimit`. */
const MOST_RESTARTS = 7;
const COMPONENT = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const IMAGE = new RegExp(
  `^((?:[a-zA-Z0-9.-]+(?::\\d+)?/)?${COMPONENT}(?:/${COMPONENT})*)(?::\\w[\\w.-]{0,127})?(?:@\\w+:[0-9a-f]{32,})?$`,
);

/** The image's name, whatever its tag, chooses how a container behaves. */
export function momentOf({ name, image = '' }: V1Container, circumstances: Circumstances): Moment {
  const { step, startedAt, podName, finishes, restartsOnFailure, slowMs } = circumstances;
  const running = { running: { startedAt } };
  const exited = (exitCode: number) => ({
    terminated: {
      exitCode,
      reason: exitCode === 0 ? 'Completed' : 'Error',
      startedAt,
      finishedAt: startedAt,
    },
  });
  const healthy = finishes ? { state: exited(0) } : { state: running, ready: true };

  switch (IMAGE.exec(image)?.[1]) {
    case undefined: {
      const message = `Failed to apply default image tag "${image}": couldn't parse image name "${image}": invalid reference format`;
      return waiting('InvalidImageName', message, { reason: 'InspectFailed', message });
    }
    case 'test/never-pulls': {
      const cause = `failed to pull and unpack image "${image}": not found`;
      const warning = { reason: 'Failed', message: `Failed to pull image "${image}": ${cause}` };
      if (step === 0) return { ...waiting('ErrImagePull', cause, warning), lastsMs: STEP_MS };
      return waiting('ImagePullBackOff', `Back-off pulling image "${image}": ErrImagePull: ${cause}`, {
        reason: 'Failed',
        message: 'Error: ImagePullBackOff',
      });
    }
    case 'test/crashes':
    case 'test/exit-1': {
      if (!restartsOnFailure) return { state: exited(1) };
      const what = `restarting failed container ${name} in pod ${podName}`;
      const restartCount = Math.min(step + 1, MOST_RESTARTS);
      return {
        ...waiting('CrashLoopBackOff', `back-off 10s ${what}`, {
          reason: 'BackOff',
          message: `Back-off ${what}`,
        }),
        lastState: exited(1),
        restartCount,
        lastsMs: restartCount < MOST_RESTARTS ? STEP_MS : undefined,
      };
    }
    case 'test/never-ready': {
      const message = 'Readiness probe failed: HTTP probe failed with statuscode: 503';
      return { state: running, warning: { reason: 'Unhealthy', message } };
    }
    case 'test/runs-forever':
      return { state: running, ready: true };
    case 'test/slow':
      return step === 0 ? { state: running, lastsMs: slowMs } : healthy;
    default:
      return healthy;
  }
}

export function waiting(reason: string, message?: string, warning?: Warning): Moment {
  return { state: { waiting: { reason, message } }, warning };
}

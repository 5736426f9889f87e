import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import { objectPath, PODS, SECRETS } from '../../kube/resource.ts';
import { mapAt, textAt } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { podReferences } from '../pod-references.ts';
import type { PodTrouble } from './pod-trouble.ts';

const MOST_LINES = 30;
const MOST_CHARACTERS = 8000;

interface PodSecrets {
  secrets: KubeObject[];
  /** The name of one whose values the redactor could not learn. */
  unread?: string;
}

/** The end of a container's log, or why it is not shown. Neither for a container that never ran. */
export async function logOf(
  client: KubeClient,
  trouble: PodTrouble,
  { secrets, unread }: PodSecrets,
): Promise<{ log?: string; excuse?: string }> {
  const { pod, container, ending, isRunning } = trouble;

  if (container === undefined || (ending === undefined && !isRunning)) return {};
  if (unread !== undefined) {
    return {
      excuse: `The log is withheld: Secret ${unread} could not be read, so its values could not be hidden.`,
    };
  }
  const path = `${objectPath({ resource: PODS, namespace: pod.metadata.namespace ?? null, name: pod.metadata.name })}/log`;
  // `limitBytes` would cut inside a line, and so inside a secret.
  const query = {
    container,
    tailLines: String(MOST_LINES),
    previous: ending?.isPrevious ? 'true' : undefined,
  };
  try {
    const text = await client.with({ giveUpOn: ({ status }) => status === 500 }).read(path, query);
    const startError = ending?.reason === 'StartError' ? ending.message : undefined;
    return { log: lastLines(text.trim() === '' ? (startError ?? '') : text, secrets) || undefined };
  } catch (error) {
    const forbidden = error instanceof ApiError && error.isForbidden;
    return { excuse: `The log could not be read${forbidden ? ': this identity may not get pods/log' : ''}.` };
  }
}

/** Whole lines from the end. The redactor knows a value whole, so the rest of one that began above is dropped. */
export function lastLines(log: string, secrets: KubeObject[]): string {
  const lines = log.trimEnd().split('\n').slice(-MOST_LINES);
  while (lines.join('\n').length > MOST_CHARACTERS) lines.shift();
  const continuations = secrets
    .flatMap((secret) => Object.keys(mapAt(secret, 'data')).map((key) => textAt(secret, 'data', key) ?? ''))
    .flatMap((value) => Buffer.from(value, 'base64').toString().trim().split('\n').slice(1))
    .map((line) => line.trim())
    .filter((line) => line !== '');
  const start = lines.findIndex(
    (line) => line.trim() !== '' && !continuations.some((rest) => line.trimStart().startsWith(rest)),
  );
  return start < 0 ? '' : lines.slice(start).join('\n');
}

/** Reading them teaches the redactor their values. */
export async function readSecrets(client: KubeClient, pod: KubeObject): Promise<PodSecrets> {
  const namespace = pod.metadata.namespace ?? null;
  const references = podReferences(mapAt(pod, 'spec')).filter(({ kind }) => kind === 'Secret');
  const answers = await Promise.all(
    references.map(({ name }) => client.get({ resource: SECRETS, namespace, name }).catch(() => undefined)),
  );
  // A required Secret that is absent was deleted after the pod had been given its values.
  const unread = references.find(
    ({ optional }, index) => !answers[index] && !(optional && answers[index] === null),
  );
  return { secrets: answers.flatMap((answer) => answer ?? []), unread: unread?.name };
}

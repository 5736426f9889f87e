import { mapAt, numberAt, textAt } from '../../model/json.ts';
import { stringifyJson } from '../../model/json-text.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure } from '../../model/problem.ts';
import { ApiError } from '../api-error.ts';
import { withQuery, type KubeClient, type Selection } from '../client.ts';
import { parseAnswer } from '../requester.ts';
import { collectionPath, qualifiedPlural, type Resource } from '../resource.ts';

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: KubeObject;
}

/** The stream neither spoke nor ended when it should have: something on the way has lost it. */
export class WatchWentSilent extends Failure {
  constructor() {
    super({ message: 'The watch went silent.' });
  }
}

/**
 * The events of one watch request, which takes no place in the throttle. The server is asked to end it well
 * within `silenceMs`, which tells a quiet kind from a dead connection. An ERROR event throws an `ApiError`.
 */
export async function* watchEvents(
  { connection, scope }: KubeClient,
  resource: Resource,
  { namespace, labelSelector, fieldSelector }: Selection,
  { from, silenceMs }: { from: string; silenceMs: number },
): AsyncGenerator<WatchEvent> {
  scope.signal.throwIfAborted();
  const attempt = { verb: 'watch', resource: qualifiedPlural(resource), namespace };
  const request = new AbortController();
  const silence = setTimeout(() => request.abort(new WatchWentSilent()), silenceMs);
  const stop = () => request.abort(scope.signal.reason);
  scope.signal.addEventListener('abort', stop);
  try {
    const { status, headers, body } = await connection.stream({
      method: 'GET',
      path: withQuery(collectionPath(resource, namespace), {
        watch: 'true',
        labelSelector,
        fieldSelector,
        resourceVersion: from,
        allowWatchBookmarks: 'true',
        timeoutSeconds: String(Math.ceil((silenceMs * 2) / 3000)),
      }),
      headers: { accept: 'application/json' },
      signal: request.signal,
    });
    if (status !== 200) {
      let refusal = '';
      for await (const line of body) refusal += `${line}\n`;
      throw new ApiError({ status, headers, body: refusal }, attempt);
    }
    for await (const line of body) {
      silence.refresh();
      if (line.trim() === '') continue;
      const event = parseAnswer(line, connection.server);
      const object = mapAt(event, 'object');
      if (textAt(event, 'type') === 'ERROR' || object.metadata === undefined) {
        const code = numberAt(object, 'code') ?? 500;
        throw new ApiError({ status: code, headers: {}, body: stringifyJson(object) }, attempt);
      }
      yield { type: textAt(event, 'type'), object } as WatchEvent;
    }
  } catch (error) {
    request.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(silence);
    scope.signal.removeEventListener('abort', stop);
    request.abort();
  }
}

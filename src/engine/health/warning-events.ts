import type { KubeClient } from '../../kube/client.ts';
import { EVENTS } from '../../kube/resource.ts';
import { textAt } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';

const MOST_EVENTS = 5;
/** These quote what a probe or a lifecycle hook printed. */
const QUOTES_CONTAINER = /^(Unhealthy|ProbeWarning|Failed(PostStart|PreStop)Hook)$/;

/** The warning events of objects, from one list for each namespace. Where it fails there are none. */
export class WarningEvents {
  readonly #client: KubeClient;
  readonly #byNamespace = new Map<string, Promise<Map<string, KubeObject[]>>>();

  constructor(client: KubeClient) {
    this.#client = client;
  }

  /** The latest event of each kind of object and reason, oldest first. */
  async about(objects: KubeObject[], { withholdOutput = false } = {}): Promise<string[]> {
    // The events of a cluster-scoped object are kept in `default`.
    const byUid = await this.in(objects[0]?.metadata.namespace ?? 'default');
    const events = objects.flatMap(({ metadata }) => byUid.get(metadata.uid ?? '') ?? []);
    const latest = new Map<string, string>();
    for (const event of events.sort((a, b) => timeOf(a).localeCompare(timeOf(b)))) {
      const [kind, name] = ['kind', 'name'].map((field) => textAt(event, 'involvedObject', field) ?? '');
      const reason = textAt(event, 'reason') ?? 'Warning';
      const isWithheld = withholdOutput && QUOTES_CONTAINER.test(reason);
      const message = isWithheld ? 'its output is withheld' : (textAt(event, 'message')?.trim() ?? '');
      // The kubelet says "Failed" both with the cause and, afterwards, with just the name of a state.
      const key = [kind, reason, /^Error: \w+$/.test(message)].join();
      latest.delete(key);
      latest.set(key, `${reason} on ${kind ?? ''} ${name ?? ''}: ${message}`);
    }
    return [...latest.values()].slice(-MOST_EVENTS);
  }

  in(namespace: string): Promise<Map<string, KubeObject[]>> {
    const events = this.#byNamespace.get(namespace) ?? this.#list(namespace);
    this.#byNamespace.set(namespace, events);
    return events;
  }

  async #list(namespace: string): Promise<Map<string, KubeObject[]>> {
    const byUid = new Map<string, KubeObject[]>();
    const listing = await this.#client
      .list(EVENTS, { namespace, fieldSelector: 'type=Warning' })
      .catch(() => null);
    for (const event of listing?.items ?? []) {
      const uid = textAt(event, 'involvedObject', 'uid') ?? '';
      byUid.set(uid, [...(byUid.get(uid) ?? []), event]);
    }
    return byUid;
  }
}

function timeOf(event: KubeObject): string {
  return (
    textAt(event, 'series', 'lastObservedTime') ??
    textAt(event, 'lastTimestamp') ??
    textAt(event, 'eventTime') ??
    textAt(event, 'metadata', 'creationTimestamp') ??
    ''
  );
}

import { parseAnswer } from '../../../kube/requester.ts';
import { CONFIG_MAPS, SECRETS } from '../../../kube/resource.ts';
import { textAt, type Json } from '../../../model/json.ts';
import { describeObject, groupOf, isSecret, keyOf } from '../../../model/object.ts';
import { CRD, isKind, versionsServedBy } from '../../kinds.ts';
import { keyedDigest } from '../../release/key.ts';
import type { Planning } from '../plan.ts';
import type { Wanted } from '../wanted.ts';
import { declaredDependencies, restartsNothing, type Dependency } from './dependencies.ts';
import { dataOf, type Watched } from './stamp.ts';

/** Reads what `restart-on` names outside the release, each thing once however many workloads name it. */
export class Surroundings {
  readonly #planning: Planning;
  readonly #states = new Map<string, Promise<Json | undefined>>();

  constructor(planning: Planning) {
    this.#planning = planning;
  }

  /** A dependency that is seen for the first time has not changed. */
  async watchedBy(workload: Wanted): Promise<Watched[]> {
    const { record, wanted } = this.#planning;
    const outside = declaredDependencies(workload.object).filter(
      (dependency) => dependency.type !== 'object' || !wanted.has(keyOf(dependency.ref)),
    );
    const watched = await Promise.all(
      outside.map(async (dependency) => {
        const name = nameOf(dependency);
        const pending = this.#states.get(name) ?? this.#stateOf(dependency);
        this.#states.set(name, pending);
        const state = await pending;
        if (state === undefined) return [];
        const digest = keyedDigest(record.key, state);
        return [{ name, digest, changed: (record.watched[workload.key]?.[name] ?? digest) !== digest }];
      }),
    );
    return watched.flat();
  }

  /** Null for a source that is absent, and undefined for one that has opted out. */
  async #stateOf(dependency: Dependency): Promise<Json | undefined> {
    const { client, discovery, wanted } = this.#planning;
    switch (dependency.type) {
      case 'kubernetes-version':
        return (
          textAt(parseAnswer(await client.read('/version'), client.connection.server), 'gitVersion') ?? ''
        );
      case 'api': {
        // What this run's own CRDs add counts at once, or the next run would roll the workload for it.
        const crds = [...wanted.values()].filter(({ ref }) => isKind(ref, CRD));
        const arriving = crds.flatMap(({ object }) => versionsServedBy(object));
        const served = [...discovery.apiVersionsOf(dependency.group), ...arriving];
        return [...new Set(served.filter((version) => groupOf(version) === dependency.group))].sort();
      }
      case 'object': {
        const { ref } = dependency;
        const source = await client.get({ ...ref, resource: isSecret(ref) ? SECRETS : CONFIG_MAPS });
        if (source === null) return null;
        return restartsNothing(source) ? undefined : dataOf(source, null);
      }
    }
  }
}

/** Stored in the record, and shown as the reason for a restart. */
function nameOf(dependency: Dependency): string {
  if (dependency.type === 'object') return describeObject(dependency.ref);
  return dependency.type === 'api' ? `API group ${dependency.group}` : 'the Kubernetes version';
}

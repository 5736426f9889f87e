import { ApiError } from '../../kube/api-error.ts';
import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import type { Address } from '../../kube/resource.ts';
import { pause } from '../../model/abort.ts';
import { fieldManager, releaseLabel, type ReleaseName } from '../../model/names.ts';
import { describeObject, type KubeObject } from '../../model/object.ts';
import { managedEntries, rewritePatch, toManagedFields } from '../plan/ownership/managed-fields.ts';
import type { Removal } from '../plan/plan.ts';
import { formatPointer } from '../plan/pointers.ts';
import { isRecordedObject } from '../plan/prune/protection.ts';
import { lostRace, type Operation } from './operation.ts';

/** An empty apply would remove every field that only we own. This removes our label and our claim, and nothing else. */
export async function letGo(
  client: KubeClient,
  name: ReleaseName,
  address: Address,
  live: KubeObject,
): Promise<void> {
  const manager = fieldManager(name);
  const others = managedEntries(live).filter((entry) => entry.manager !== manager);
  const label = formatPointer(['metadata', 'labels', releaseLabel(name)]);
  // Adding it first keeps a repeat after a lost reply from failing on the missing label, not on the version.
  const removeLabel = [
    { op: 'add', path: '/metadata/labels', value: live.metadata.labels },
    { op: 'remove', path: label },
  ];
  await client.patch(address, [...removeLabel, ...rewritePatch(live, toManagedFields(others))], { manager });
}

/** What outlives the release must lose its label, or any later release would take it for one that we hold. */
export async function letGoOfKept(operation: Operation): Promise<void> {
  const kept = operation.tally.removals.map(({ current }) => current).filter(({ fate }) => fate === 'stay');
  await Promise.all(kept.map((removal) => letGoOf(operation, removal)));
}

async function letGoOf({ plan, client }: Operation, { address, entry }: Removal): Promise<void> {
  const { session } = plan.planning;
  if (address === null) return;
  for (let retry = 1; ; retry++) {
    try {
      const live = await client.get(address);
      if (live && isRecordedObject(live, entry, session.name))
        await letGo(client, session.name, address, live);
      return;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const isRefused: boolean = !lostRace(error);
      if (isRefused) {
        session.warn(`${describeObject(entry)} is kept, and still has the release's label: ${error.message}`);
        return;
      }
      await pause(backoffMs(retry), client.scope.signal);
    }
  }
}

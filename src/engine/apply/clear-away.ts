import type { KubeClient } from '../../kube/client.ts';
import type { KubeObject } from '../../model/object.ts';
import { endOf, isKind, JOB, STATEFUL_SET } from '../kinds.ts';
import { versionOf, type Step } from '../plan/plan.ts';
import { assertOwnsNothingProtected, freeDependents } from './dependents.ts';
import type { Operation } from './operation.ts';

/** Deletes the object that a step replaces, unless it is on its way out already, and waits until it is gone. */
export async function clearAway(
  operation: Operation,
  client: KubeClient,
  step: Step,
  old: KubeObject,
): Promise<void> {
  const { address } = step.premises.wanted;
  const version = versionOf(old);
  if (old.metadata.deletionTimestamp === undefined) {
    if (isKind(old, JOB) && endOf(old) === undefined) {
      await operation.health.awaitFinished(address, version.uid);
    }
    if (!isKind(old, STATEFUL_SET)) await assertOwnsNothingProtected(operation, old);
    await freeDependents(operation, version.uid);
    await client.delete(address, {
      ...version,
      propagation: isKind(old, STATEFUL_SET) ? 'Orphan' : 'Background',
    });
  }
  await operation.health.awaitGone(address, version.uid);
}

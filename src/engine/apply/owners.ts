import { ApiError } from '../../kube/api-error.ts';
import type { KubeClient } from '../../kube/client.ts';
import type { Address } from '../../kube/resource.ts';
import { listAt, mapAt, valueAt, withValue, type Json, type JsonObject } from '../../model/json.ts';
import type { KubeObject } from '../../model/object.ts';
import { contentOf } from '../plan/content.ts';
import { ownershipOf } from '../plan/ownership/adoption.ts';
import { rewritePatch, toManagedFields } from '../plan/ownership/managed-fields.ts';
import type { Step } from '../plan/plan.ts';
import { formatPointer } from '../plan/pointers.ts';

/** Replaces the managedFields, unless the object is no longer as it was judged. */
export function rewriteOwners(
  client: KubeClient,
  address: Address,
  judged: KubeObject,
  managedFields: JsonObject[],
  { manager, ignoresStatus }: { manager: string; ignoresStatus: boolean },
): Promise<KubeObject> {
  const patch = ignoresStatus
    ? [...testsOfAllButStatus(judged), { op: 'add', path: '/metadata/managedFields', value: managedFields }]
    : rewritePatch(judged, managedFields);
  return client.patch(address, patch, { manager });
}

/** A JSON patch's failed `test` is a 422 that names no field. */
export function isFailedTest(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status === 422 && error.causes.length === 0;
}

/** The managedFields under which a forced step would meet no conflict. */
export async function ownersAfterTakeover(
  client: KubeClient,
  { premises, body }: Step,
  judged: KubeObject,
  manager: string,
): Promise<JsonObject[]> {
  const sent = withValue(body, ['metadata', 'uid'], judged.metadata.uid);
  const answer = await client.apply(premises.wanted.address, sent, { manager, force: true, dryRun: true });
  return toManagedFields([ownershipOf(judged, manager).ours, ...ownershipOf(answer, manager).others]);
}

/** A precondition that a resourceVersion cannot express: the same object, content and owners, at any status. */
function testsOfAllButStatus(judged: KubeObject): Json[] {
  const { metadata, ...content } = contentOf(judged);
  const entries = listAt(judged, 'metadata', 'managedFields').flatMap((entry, index) =>
    'f:status' in mapAt(entry, 'fieldsV1') ? [] : [['metadata', 'managedFields', index]],
  );
  const paths = [
    ...Object.keys(content).map((key) => [key]),
    ...['uid', ...Object.keys(mapAt(metadata))].map((key) => ['metadata', key]),
    ...entries,
  ];
  return paths.map((path) => ({
    op: 'test',
    path: formatPointer(path.map(String)),
    value: valueAt(judged, ...path),
  }));
}

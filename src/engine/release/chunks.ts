import type { KubeClient } from '../../kube/client.ts';
import { stringifyJson } from '../../model/json-text.ts';
import type { ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { Failure, type Place } from '../../model/problem.ts';
import { Damage, pack, parseStored, unpack } from './packing.ts';
import type { ReleaseRecord, Revision } from './record.ts';
import { chunksOf, retiredChunks } from './revisions.ts';
import { Shelf } from './shelf.ts';

export interface StoredManifest {
  object: KubeObject;
  place: Place;
}

/** Stores a revision's manifests, and resolves to its `chunks`. They are garbage until a record names them. */
export async function writeChunks(
  client: KubeClient,
  name: ReleaseName,
  key: string,
  manifests: StoredManifest[],
): Promise<string[]> {
  const json = stringifyJson(manifests.map(({ object, place }) => ({ object, place })));
  return new Shelf(client, name, 'revision').write(key, await pack(json));
}

export async function readChunks(
  client: KubeClient,
  name: ReleaseName,
  key: string,
  { revision, chunks }: Revision,
): Promise<StoredManifest[]> {
  try {
    if (chunks.length === 0) throw new Damage('its manifests were not kept');
    const packed = await new Shelf(client, name, 'revision').read(key, chunks);
    // The keyed names prove that `writeChunks` wrote this, so its shape needs no check.
    return parseStored(await unpack(packed)) as unknown as StoredManifest[];
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    throw new Failure({
      message: `Revision ${revision} of release ${name.namespace}/${name.release} cannot be read: ${error.message}.`,
      advice: 'Deploy a change to store a new revision, or roll back to another with `revision`.',
    });
  }
}

/** Call it under the lock with the record as saved, and never between `writeChunks` and the save that follows. */
export function collectGarbage(client: KubeClient, name: ReleaseName, record: ReleaseRecord): Promise<void> {
  return new Shelf(client, name, 'revision').sweep(chunksOf(record.revisions), retiredChunks(record));
}

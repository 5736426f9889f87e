import { ApiError } from '../../kube/api-error.ts';
import { backoffMs } from '../../kube/backoff.ts';
import type { KubeClient } from '../../kube/client.ts';
import { SECRETS, type Address } from '../../kube/resource.ts';
import { pause } from '../../model/abort.ts';
import { fieldManager, recordName, type ReleaseName } from '../../model/names.ts';
import type { KubeObject } from '../../model/object.ts';
import { keyedHash } from './key.ts';
import { deleteExactly, ownObject, RECORD_LABEL, SECRET_TYPE, unlessStale } from './own-objects.ts';
import { bytesAt, Damage, MOST_BYTES_IN_A_SECRET } from './packing.ts';

const HASH_LENGTH = 32;
const CHUNK_NAME = new RegExp(`^(.+)\\.[0-9a-f]{${HASH_LENGTH}}$`);

/** One release's chunks of one type: bytes of any length, in immutable Secrets named after their content. */
export class Shelf {
  readonly #client: KubeClient;
  readonly #name: ReleaseName;
  readonly #type: string;

  constructor(client: KubeClient, name: ReleaseName, holding: 'revision' | 'overflow') {
    this.#client = client;
    this.#name = name;
    this.#type = SECRET_TYPE[holding];
  }

  /** Resolves to the chunks' names, in order. */
  write(key: string, bytes: Buffer): Promise<string[]> {
    const pieces = Array.from({ length: Math.ceil(bytes.length / MOST_BYTES_IN_A_SECRET) }, (_, index) =>
      bytes.subarray(index * MOST_BYTES_IN_A_SECRET, (index + 1) * MOST_BYTES_IN_A_SECRET),
    );
    return Promise.all(pieces.map((piece) => this.#put(this.#nameOf(key, piece), piece)));
  }

  /** Rejects with `Damage` where a chunk is missing, or does not hold what its name says. */
  async read(key: string, chunks: string[]): Promise<Buffer> {
    const pieces = chunks.map(async (chunk) => {
      const secret = await this.#client.get(this.#addressOf(chunk));
      if (secret === null) throw new Damage(`its Secret ${chunk} is missing`);
      const piece = bytesAt(secret, 'chunk');
      if (this.#nameOf(key, piece) !== chunk) throw new Damage(`its Secret ${chunk} was altered`);
      return piece;
    });
    return Buffer.concat(await Promise.all(pieces));
  }

  /** Deletes every chunk but the `wanted`. An identity that may not list Secrets finds only the `known`. */
  async sweep(wanted: string[], known: string[]): Promise<void> {
    const isGarbage = (chunk: string) =>
      CHUNK_NAME.exec(chunk)?.[1] === recordName(this.#name) && !wanted.includes(chunk);
    const found = (await this.#list()) ?? (await this.#find(known.filter(isGarbage)));
    await Promise.all(
      found
        .filter(({ metadata }) => isGarbage(metadata.name))
        .map(({ metadata: { name, uid } }) => deleteExactly(this.#client, this.#addressOf(name), { uid })),
    );
  }

  async #put(chunk: string, piece: Buffer): Promise<string> {
    const address = this.#addressOf(chunk);
    const secret = {
      ...ownObject(address, this.#name),
      type: this.#type,
      immutable: true,
      data: { chunk: piece.toString('base64') },
    };
    for (let retry = 1; ; retry++) {
      const creation = this.#client.create(address, secret, { manager: fieldManager(this.#name) });
      const live = (await unlessStale(creation)) ?? (await this.#client.get(address));
      if (live !== null) {
        if (bytesAt(live, 'chunk').equals(piece) && !live.metadata.deletionTimestamp) return chunk;
        await deleteExactly(this.#client, address, { uid: live.metadata.uid });
      }
      await pause(backoffMs(retry), this.#client.scope.signal);
    }
  }

  /** Null where listing is forbidden. */
  async #list(): Promise<KubeObject[] | null> {
    try {
      const { items } = await this.#client.list(SECRETS, {
        namespace: this.#name.namespace,
        labelSelector: `${RECORD_LABEL}=${this.#name.release}`,
        fieldSelector: `type=${this.#type}`,
        metadataOnly: true,
      });
      return items;
    } catch (error) {
      if (error instanceof ApiError && error.isForbidden) return null;
      throw error;
    }
  }

  async #find(chunks: string[]): Promise<KubeObject[]> {
    const secrets = await Promise.all(chunks.map((chunk) => this.#client.get(this.#addressOf(chunk))));
    return secrets.filter((secret): secret is KubeObject => secret?.type === this.#type);
  }

  /** A release's name has no dot, so this is never the name of another release's head or chunk. */
  #nameOf(key: string, piece: Buffer): string {
    const hash = keyedHash(key).update(this.#type).update(piece).digest('hex');
    return `${recordName(this.#name)}.${hash.slice(0, HASH_LENGTH)}`;
  }

  #addressOf(chunk: string): Address {
    return { resource: SECRETS, namespace: this.#name.namespace, name: chunk };
  }
}

import type { KubeClient } from '../kube/client.ts';
import { discover } from '../kube/discovery.ts';
import { renderManifests } from '../manifest/render.ts';
import type { ChartContext, Rendered } from '../model/manifest.ts';
import { helmHasRelease, installByRecord } from './plan/first-install.ts';
import { addressOfEntry } from './plan/prune/removal.ts';
import { readChunks } from './release/chunks.ts';
import type { ReleaseRecord, Revision } from './release/record.ts';
import { currentRevision } from './release/revisions.ts';
import { RecordStore } from './release/store.ts';
import type { Session } from './session.ts';

/** The manifests of one run. Plain ones are read once. A chart looks at the cluster, so it is rendered each time. */
export class Input {
  readonly #session: Session;
  readonly #stdin: Uint8Array[] = [];
  #rendered: Promise<Rendered> | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  get dependsOnCluster(): boolean {
    return this.#session.run.options.chart !== null;
  }

  /** `client` is needed for a chart only. */
  render(client?: KubeClient): Promise<Rendered> {
    if (this.#rendered === undefined || this.dependsOnCluster) this.#rendered = this.#render(client);
    return this.#rendered;
  }

  async #render(client: KubeClient | undefined): Promise<Rendered> {
    const session = this.#session;
    session.enter('render');
    const run = { ...session.run, stdin: session.run.stdin && this.#replay(session.run.stdin) };
    const rendered = await renderManifests(run, client && (() => chartContext(session, client)));
    for (const warning of rendered.warnings) session.warn(warning);
    noteDigests(session, rendered);
    return rendered;
  }

  /** A second render must not find stdin empty, and take its objects to have left. */
  async *#replay(stdin: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    if (this.#stdin.length > 0) {
      yield* this.#stdin;
      return;
    }
    for await (const chunk of stdin) {
      if (this.dependsOnCluster) this.#stdin.push(chunk);
      yield chunk;
    }
  }
}

export function noteDigests(
  { facts }: Session,
  { digest, postRenderersDigest }: Pick<Rendered, 'digest' | 'postRenderersDigest'>,
): void {
  Object.assign(facts, { digest, postRenderersDigest });
}

/** A stored revision as input, with the fields to ignore: those of this run, and those that it was deployed with. */
export async function inputOfRevision(
  { name, run }: Session,
  client: KubeClient,
  record: ReleaseRecord,
  revision: Revision,
): Promise<{ rendered: Omit<Rendered, 'warnings'>; ignoreFields: string[] }> {
  const stored = await readChunks(client, name, record.key, revision);
  for (const { object } of stored) run.redactor.learn(object);
  const manifests = stored.map(({ object, place }) => ({ object, place, locate: () => place }));
  const { digest, sourceDigest, postRenderersDigest } = revision;
  const ignored = [run.options, revision, currentRevision(record)].flatMap((one) => one?.ignoreFields ?? []);
  return {
    rendered: { manifests, digest, sourceDigest, postRenderersDigest },
    ignoreFields: [...new Set(ignored)],
  };
}

async function chartContext(session: Session, client: KubeClient): Promise<ChartContext> {
  const [kubeconfig, { record }, discovery] = await Promise.all([
    client.connection.exportKubeconfig(),
    RecordStore.open(client, session.name),
    discover(client),
  ]);
  const install = installByRecord(record) ?? !(await helmHasRelease(client, session));
  return {
    kubeconfig,
    upgrade: !install,
    exists: async (ref) => {
      const address = addressOfEntry(
        { discovery },
        { ...ref, namespace: ref.namespace ?? session.name.namespace },
      );
      return address !== null && (await client.get(address)) !== null;
    },
  };
}

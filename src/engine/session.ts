import { KubeClient } from '../kube/client.ts';
import { connect } from '../kube/connect.ts';
import { Throttle } from '../kube/throttle.ts';
import type { ReleaseName } from '../model/names.ts';
import { describeObject, keyOf, type ObjectRef } from '../model/object.ts';
import type { Phase } from '../model/progress.ts';
import type { Report } from '../model/report.ts';
import type { Run } from '../model/run.ts';
import { redactProgress } from './account/redact.ts';
import { withDeadline } from './deadline.ts';
import { isRecordSecret } from './release/store.ts';

/** What a mode has to tell. The rest of the report comes from the session. */
export type Story = Pick<Report, 'result'> & Partial<Omit<Report, 'error'>>;

/** One run's connection to its cluster, and what it gathers on the way, whatever its mode. */
export class Session {
  readonly run: Run;
  readonly name: ReleaseName;
  readonly warnings = new Set<string>();
  /** What the report is to say however the run ends, filled in as it becomes known. */
  readonly facts: Partial<Report> = {};
  readonly #retries = new Map<string, number>();
  #client: Promise<KubeClient> | undefined;

  constructor(run: Run) {
    this.run = { ...run, onProgress: (event) => run.onProgress(redactProgress({ run }, event)) };
    this.name = { namespace: run.options.namespace, release: run.options.release };
    for (const value of run.options.redact) run.redactor.hide(value);
  }

  /** Runs `work` with a client that ends at the deadline, or with one of `ends`. Connects on first use. */
  async within<Result>(
    work: (client: KubeClient) => Promise<Result>,
    { milliseconds = this.run.options.timeout, ends = [this.run.signal] } = {},
  ): Promise<Result> {
    const client = await (this.#client ??= this.#connect());
    return withDeadline(milliseconds, ends, (signal) => work(client.with({ signal })));
  }

  /** A client whose retries are counted for one object, and whose warnings name it. */
  clientFor(client: KubeClient, ref: ObjectRef): KubeClient {
    return client.with({
      onRetry: () => this.countRetry(ref),
      onWarning: (text) => this.warn(`${describeObject(ref)}: ${text}`),
    });
  }

  countRetry(ref: ObjectRef): void {
    this.#retries.set(keyOf(ref), this.retriesOf(ref) + 1);
  }

  retriesOf(ref: ObjectRef): number {
    return this.#retries.get(keyOf(ref)) ?? 0;
  }

  warn(text: string): void {
    this.warnings.add(text);
  }

  enter(phase: Phase): void {
    this.run.onProgress({ type: 'phase', phase });
  }

  async close(): Promise<void> {
    // A connection that failed to open has been reported by whoever asked for it.
    const client = await this.#client?.catch(() => undefined);
    await client?.connection.close();
  }

  async #connect(): Promise<KubeClient> {
    const { run } = this;
    const connection = await connect(run);
    this.facts.cluster = connection.server;
    run.onProgress({ type: 'connected', server: connection.server, context: connection.context });
    return new KubeClient(connection, { signal: run.signal, throttle: new Throttle() }, (object) => {
      if (!isRecordSecret(object)) run.redactor.learn(object);
    });
  }
}

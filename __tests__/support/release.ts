import { execute } from '../../src/engine/execute.ts';
import type { RawOptions } from '../../src/model/options.ts';
import type { Mode, ObjectReport, Report } from '../../src/model/report.ts';
import type { Run } from '../../src/model/run.ts';
import { sharedCluster, type TestCluster } from './cluster.ts';
import { startProxy, type ApiProxy, type ProxiedRequest } from './proxy.ts';
import { testRun } from './run.ts';
import { workspace } from './workspace.ts';

const CLUSTER_SCOPED =
  /^(Namespace|PersistentVolume|CustomResourceDefinition|APIService|Cluster.*|.*Class|.*WebhookConfiguration|.*AdmissionPolicy.*)$/;

/** A release in a namespace of its own, run by the real engine through a proxy. */
export class TestRelease {
  readonly cluster: TestCluster;
  readonly proxy: ApiProxy;
  readonly namespace: string;
  readonly options: RawOptions;

  constructor(cluster: TestCluster, proxy: ApiProxy, namespace: string, options: RawOptions) {
    this.cluster = cluster;
    this.proxy = proxy;
    this.namespace = namespace;
    this.options = { release: 'shop', timeout: '3m', kubeconfig: proxy.kubeconfig, ...options, namespace };
  }

  /** `manifests` is a list of objects, or the text of a file. `proxy.requests` then holds this run's alone. */
  run(
    mode: Mode,
    manifests: object[] | string | null,
    options: RawOptions = {},
    overrides: Partial<Run> = {},
  ) {
    this.proxy.requests.length = 0;
    const cwd = overrides.cwd ?? workspace(manifests === null ? {} : { 'k8s.yaml': manifests });
    const input = manifests === null ? {} : { manifests: 'k8s.yaml' };
    return execute(mode, testRun({ ...this.options, ...input, ...options }, { ...overrides, cwd }));
  }

  plan(manifests: object[] | string, options?: RawOptions, overrides?: Partial<Run>) {
    return this.run('plan', manifests, options, overrides);
  }

  apply(manifests: object[] | string, options?: RawOptions, overrides?: Partial<Run>) {
    return this.run('apply', manifests, options, overrides);
  }

  /** An apply that has to succeed. */
  async deploy(manifests: object[] | string, options?: RawOptions, overrides?: Partial<Run>) {
    const report = await this.apply(manifests, options, overrides);
    if (!['applied', 'unchanged'].includes(report.result))
      throw new Error(`${report.result}: ${report.error ?? report.reason}`);
    return report;
  }

  /** Another release in the same namespace. */
  sibling(release: string): TestRelease {
    return new TestRelease(this.cluster, this.proxy, this.namespace, { ...this.options, release });
  }

  pathOf({ apiVersion, kind, metadata }: any): string {
    const plural =
      kind
        .toLowerCase()
        .replace(/s$/, 'se')
        .replace(/(?<![ae])y$/, 'ie') + 's';
    const scope = CLUSTER_SCOPED.test(kind) ? '' : `/namespaces/${metadata.namespace ?? this.namespace}`;
    return `${apiVersion === 'v1' ? '/api' : '/apis'}/${apiVersion}${scope}/${plural}/${metadata.name}`;
  }

  /** The cluster's version of a manifest, or null. */
  live(manifest: object) {
    return this.cluster.get(this.pathOf(manifest));
  }

  /** The real kubectl in the release's namespace. It has to succeed, and `input` is what `-f -` reads. */
  async kubectl(args: string[], input?: object[]): Promise<string> {
    const documents = input?.map((one) => JSON.stringify(one)).join('\n');
    const { code, stdout, stderr } = await this.cluster.kubectl(['-n', this.namespace, ...args], {
      input: documents,
    });
    if (code !== 0) throw new Error(`kubectl ${args.join(' ')}: ${stderr}`);
    return stdout;
  }

  /** The last run's real writes, other than those to its own record and lock. */
  writes(): ProxiedRequest[] {
    return this.proxy.requests.filter((request) => request.writes && !isBookkeeping(request));
  }
}

export function isBookkeeping({ path, body }: ProxiedRequest): boolean {
  const name = /\/(secrets|leases)$/.test(path) ? body?.metadata?.name : path.split('/').at(-1);
  return /\/(secrets|leases)(\/|$)/.test(path) && /^landfall\./.test(name ?? '');
}

/** `namespace` names one that does not exist yet. Without it, one is created. */
export async function newRelease(options: RawOptions = {}, on?: TestCluster): Promise<TestRelease> {
  const cluster = on ?? (await sharedCluster());
  const namespace = typeof options.namespace === 'string' ? options.namespace : await cluster.newNamespace();
  return new TestRelease(cluster, await startProxy(cluster), namespace, options);
}

/** Each object's action by `Kind/name`. */
export function actionsOf({ objects }: Pick<Report, 'objects'>): Record<string, string> {
  return Object.fromEntries(objects.map(({ kind, name, action }) => [`${kind}/${name}`, action]));
}

export function reportOn({ objects }: Pick<Report, 'objects'>, { kind, metadata }: any): ObjectReport {
  const found = objects.find((one) => one.kind === kind && one.name === metadata.name);
  if (found === undefined) throw new Error(`The report has no ${kind} ${metadata.name}.`);
  return found;
}

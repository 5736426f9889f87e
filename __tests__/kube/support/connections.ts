import { afterEach } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { KubeClient } from '../../../src/kube/client.ts';
import { connect } from '../../../src/kube/connect.ts';
import type { Connection, HttpRequest } from '../../../src/kube/connection.ts';
import type { Scope } from '../../../src/kube/requester.ts';
import type { RawOptions } from '../../../src/model/options.ts';
import { Failure } from '../../../src/model/problem.ts';
import type { Run } from '../../../src/model/run.ts';
import type { ClusterState } from '../../support/admin-api.ts';
import { testRun } from '../../support/run.ts';

const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export function afterThisTest(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

export const base64 = (text: string) => Buffer.from(text).toString('base64');

/** A kubeconfig whose cluster, user and context are all called `name`. */
export function kubeconfigOf(cluster: object, user: object, name = 'test') {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  };
}

export function trusting({ server, caFile }: Pick<ClusterState, 'server' | 'caFile'>) {
  return { server, 'certificate-authority-data': readFileSync(caFile, 'base64') };
}

/** Closed when the test ends. */
export async function open(options: RawOptions, overrides: Partial<Run> = {}): Promise<Connection> {
  const connection = await connect(testRun(options, overrides));
  afterThisTest(() => connection.close());
  return connection;
}

export function openWith(cluster: object, user: object, overrides: Partial<Run> = {}): Promise<Connection> {
  return open({ kubeconfig: JSON.stringify(kubeconfigOf(cluster, user)) }, overrides);
}

export function clientOf(connection: Connection, scope: Partial<Scope> = {}): KubeClient {
  return new KubeClient(
    connection,
    { signal: new AbortController().signal, throttle: null, ...scope },
    () => undefined,
  );
}

export function get(path: string, signal = new AbortController().signal): HttpRequest {
  return { method: 'GET', path, headers: {}, signal };
}

/** Who the API server takes this connection for. */
export async function whoAmI(connection: Connection) {
  const { status, body } = await connection.send({
    ...get('/apis/authentication.k8s.io/v1/selfsubjectreviews'),
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"apiVersion":"authentication.k8s.io/v1","kind":"SelfSubjectReview"}',
  });
  return status === 201 ? JSON.parse(body).status.userInfo : { refused: status };
}

export async function failureOf(work: Promise<unknown>): Promise<any> {
  try {
    await work;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
  throw new Error('It did not fail.');
}

import { readFileSync } from 'node:fs';
import { connect } from 'node:http2';
import pLimit from 'p-limit';
import type { KubeObject } from '../../src/model/object.ts';

interface Task {
  server: string;
  caFile: string;
  token: string;
  namespace: string;
  objects: KubeObject[];
}

const [file = '', step] = process.argv.slice(2);
const { server, caFile, token, namespace, objects } = JSON.parse(readFileSync(file, 'utf8')) as Task;
const started = performance.now();
const session = connect(server, { ca: readFileSync(caFile) });
const limit = pLimit(64);

function send(method: string, path: string, headers: Record<string, string>, body?: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const stream = session.request({
      ':method': method,
      ':path': path,
      authorization: `Bearer ${token}`,
      ...headers,
    });
    stream.on('response', ({ ':status': status = 0 }) => {
      if (status >= 300) reject(new Error(`${method} ${path} answered ${status}`));
    });
    stream.on('error', reject).on('end', resolve).resume().end(body);
  });
}

function collectionOf({ apiVersion, kind }: KubeObject): string {
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}/namespaces/${namespace}/${kind.toLowerCase()}s`;
}

async function applyAll(some: KubeObject[], query: string): Promise<void> {
  const headers = { 'content-type': 'application/apply-patch+yaml' };
  await limit.map(some, (object) =>
    send(
      'PATCH',
      `${collectionOf(object)}/${object.metadata.name}?fieldManager=floor${query}`,
      headers,
      JSON.stringify(object),
    ),
  );
}

if (step === 'first') {
  await applyAll(objects, '&dryRun=All');
  await applyAll(objects, '');
} else {
  const accept = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1';
  await limit.map(new Set(objects.map(collectionOf)), (path) => send('GET', path, { accept }));
  if (step === 'plan')
    await applyAll(objects.filter(({ kind }) => kind === 'ConfigMap').slice(0, 5), '&dryRun=All');
}
console.log((performance.now() - started) / 1000);
session.close();

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { AdminApi, ClusterState } from '../admin-api.ts';
import type { Pod } from './pod.ts';

/** Serves the kubelet's `/containerLogs/<namespace>/<pod>/<container>`, and resolves to its port. */
export async function serveLogs({ caFile, keyFile }: ClusterState, admin: AdminApi): Promise<number> {
  const server = createServer(
    { cert: readFileSync(caFile), key: readFileSync(keyFile), keepAliveTimeout: 0 },
    (request, response) => {
      const { pathname, searchParams } = new URL(request.url ?? '', 'https://127.0.0.1');
      const [, , namespace, name, container = ''] = pathname.split('/');
      admin
        .must('GET', `/api/v1/namespaces/${namespace}/pods/${name}`)
        .then((pod) => response.end(logOf(pod, container, searchParams)))
        .catch((error: unknown) => response.writeHead(400).end((error as Error).message));
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

function logOf({ metadata, status }: Pod, container: string, query: URLSearchParams): Buffer {
  const statuses = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  const { state, lastState } = statuses.find(({ name }) => name === container) ?? {};
  const which = `container "${container}" in pod "${metadata.name}"`;
  const previous = query.get('previous') === 'true';
  if (!lastState?.terminated) {
    if (previous) throw new Error(`previous terminated ${which} not found`);
    if (!state || state.waiting) throw new Error(`${which} is waiting to start: ${state?.waiting?.reason}`);
  }
  const { 'test/log': current = '', 'test/previous-log': earlier = current } = metadata.annotations ?? {};
  const lines = (previous ? earlier : current).match(/.*\n|.+/g) ?? [];
  const tail = lines.slice(Math.max(0, lines.length - Number(query.get('tailLines') ?? Infinity)));
  return Buffer.from(tail.join('')).subarray(0, Number(query.get('limitBytes') ?? Infinity));
}

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { uniqueName } from './cluster.ts';
import { eventually } from './eventually.ts';
import { configMap, object } from './objects.ts';
import type { TestRelease } from './release.ts';

/** Given the admission request. A list is a JSON patch, a map is the Status of a denial, and nothing lets it pass. */
export type Admit = (request: any) => object[] | { code: number; message: string } | undefined;

export interface Webhook {
  /** Its MutatingWebhookConfiguration, which covers the release's namespace alone. */
  configuration: any;
  /** While this is false, every call is broken off. */
  isUp: boolean;
  /** Creates the configuration, and waits until it is in force. */
  install: () => Promise<void>;
  inForce: () => Promise<void>;
  remove: () => Promise<void>;
}

const CANARY = 'webhook-canary';

/** A real mutating webhook on loopback. */
export async function startWebhook(
  release: TestRelease,
  { resources, operations = ['CREATE', 'UPDATE'] }: { resources: string[]; operations?: string[] },
  admit: Admit,
): Promise<Webhook> {
  const { cluster, namespace } = release;
  const cert = readFileSync(cluster.caFile);
  let sawCanary = false;
  const server = createServer(
    { cert, key: readFileSync(cluster.keyFile), keepAliveTimeout: 0 },
    (incoming, outgoing) => {
      void json(incoming).then(({ request, ...review }: any) => {
        sawCanary ||= request.name === CANARY;
        if (!webhook.isUp) {
          incoming.socket.destroy();
          return;
        }
        const isCovered =
          resources.includes(request.resource.resource) &&
          operations.includes(request.operation) &&
          request.name !== CANARY;
        const response = { uid: request.uid, ...responseTo(isCovered ? admit(request) : undefined) };
        outgoing.writeHead(200, { 'content-type': 'application/json' });
        outgoing.end(JSON.stringify({ ...review, response }));
      });
    },
  );
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const name = uniqueName('webhook');
  const everyGroup = { apiGroups: ['*'], apiVersions: ['*'] };
  const configuration = object('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', name, {
    webhooks: [
      {
        name: `${name}.landfall.test`,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        timeoutSeconds: 30,
        clientConfig: {
          url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/`,
          caBundle: cert.toString('base64'),
        },
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
        rules: [
          { ...everyGroup, operations, resources },
          { ...everyGroup, operations: ['CREATE'], resources: ['configmaps'] },
        ],
      },
    ],
  });
  const path = release.pathOf(configuration);
  const webhook: Webhook = {
    configuration,
    isUp: true,
    async install() {
      await cluster.must('POST', path.replace(/\/[^/]+$/, ''), configuration);
      await webhook.inForce();
    },
    async inForce() {
      await eventually(async () => {
        await cluster.api('POST', `/api/v1/namespaces/${namespace}/configmaps?dryRun=All`, configMap(CANARY));
        return sawCanary;
      });
    },
    async remove() {
      await cluster.api('DELETE', path);
      server.close();
    },
  };
  return webhook;
}

function responseTo(verdict: ReturnType<Admit>) {
  if (verdict === undefined) return { allowed: true };
  if (!Array.isArray(verdict)) return { allowed: false, status: verdict };
  const patch = Buffer.from(JSON.stringify(verdict)).toString('base64');
  return { allowed: true, patchType: 'JSONPatch', patch };
}

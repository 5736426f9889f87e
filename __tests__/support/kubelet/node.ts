import type { AdminApi } from '../admin-api.ts';

export const NODE_NAME = 'stand-in';
export const NODE_PATH = `/api/v1/nodes/${NODE_NAME}`;

const LABELS: Record<string, string> = {
  'kubernetes.io/hostname': NODE_NAME,
  'kubernetes.io/os': 'linux',
  'kubernetes.io/arch': 'amd64',
};

/** `port` is where the API server fetches pod logs. */
export async function registerNode(admin: AdminApi, port: number): Promise<void> {
  await admin.api('POST', '/api/v1/nodes', { metadata: { name: NODE_NAME, labels: LABELS } });
  // Admission taints every new Node as not ready, which would keep DaemonSets off it.
  await admin.must('PATCH', NODE_PATH, { spec: { taints: null } });
  await admin.must('PATCH', `${NODE_PATH}/status`, {
    status: {
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: port } },
      conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
    },
  });
}

export function nodeMatches(selector: Record<string, string> = {}): boolean {
  return Object.entries(selector).every(([label, value]) => LABELS[label] === value);
}

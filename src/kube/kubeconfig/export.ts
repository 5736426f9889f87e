import type { Credential } from '../credentials/credential.ts';
import { asKubeconfigCluster } from '../endpoint.ts';
import type { Access } from '../pooled-connection.ts';

/** A kubeconfig that names no file and runs no program, so it lasts only as long as `credential`. */
export function selfContainedKubeconfig({ endpoint, impersonation }: Access, credential: Credential): string {
  const { token, login, certificate } = credential;
  const name = 'landfall';
  const user = {
    token,
    ...login,
    'client-certificate-data': certificate && Buffer.from(certificate.cert).toString('base64'),
    'client-key-data': certificate && Buffer.from(certificate.key).toString('base64'),
    ...impersonation,
  };
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: asKubeconfigCluster(endpoint) }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  });
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from './workspace.ts';

interface Login {
  server: string;
  caFile: string;
  token: string;
}

/** The path of a new, self-contained kubeconfig in JSON, whose one context is called `test`. */
export function writeKubeconfig({ server, caFile, token }: Login): string {
  const cluster = { server, 'certificate-authority-data': readFileSync(caFile, 'base64') };
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  };
  return join(workspace({ kubeconfig }), 'kubeconfig');
}

/** The token in a file that `writeKubeconfig` wrote. */
export function tokenOf(kubeconfig: string): string {
  return JSON.parse(readFileSync(kubeconfig, 'utf8')).users[0].user.token;
}

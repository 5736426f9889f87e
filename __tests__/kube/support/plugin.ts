import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workspace, writeFiles } from '../../support/workspace.ts';

export const PLUGIN_VERSION = 'client.authentication.k8s.io/v1';

/** A credential plugin that gives these statuses in turn and then keeps to the last, after running `script`. */
export function credentialPlugin(statuses: object[], script = '') {
  const folder = workspace({ runs: '' });
  const answers = statuses.map((status) =>
    JSON.stringify({ apiVersion: PLUGIN_VERSION, kind: 'ExecCredential', status }),
  );
  writeFiles(folder, {
    answers: `${answers.join('\n')}\n`,
    'bin/plugin': `#!/bin/sh\ncd '${folder}'\necho >> runs\n${script}\nhead -n $(wc -l < runs) answers | tail -n 1\n`,
  });
  const command = join(folder, 'bin/plugin');
  chmodSync(command, 0o755);
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  return { folder, exec: { apiVersion: PLUGIN_VERSION, command }, read, runs: () => read('runs').length };
}

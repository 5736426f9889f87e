import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { startControlPlane } from '../__tests__/support/control-plane.ts';

const stateFile = resolve(process.argv[2] ?? '.tools/cluster.json');
const keepAlive = setInterval(() => undefined, 3_600_000);
const { state, folder, restartKubelet, stop } = await startControlPlane();

mkdirSync(dirname(stateFile), { recursive: true });
writeFileSync(stateFile, JSON.stringify(state, null, 2), { mode: 0o600 });
console.log(`A control plane is ready at ${state.server}, and logs to ${folder}. Ctrl-C ends it.

  export LANDFALL_TEST_CLUSTER=${stateFile}
  export KUBECONFIG=${state.kubeconfig}

After a change to the stand-in kubelet: kill -USR2 ${process.pid}`);

process.on('SIGUSR2', () => void restartKubelet());
await new Promise((ended) => process.on('SIGINT', ended).on('SIGTERM', ended));
rmSync(stateFile, { force: true });
await stop();
clearInterval(keepAlive);

import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * The shared cluster and bundle outlive any one test file, so jest's main process owns them. It makes each
 * when a test first asks, and a run of pure tests pays for neither.
 */
export default async function globalSetup() {
  const folder = mkdtempSync(join(tmpdir(), 'landfall-suite-'));
  let controlPlane;
  const recipes = {
    async '/cluster'() {
      const { startControlPlane } = await importTypeScript('./control-plane.ts');
      controlPlane = await startControlPlane();
      return JSON.stringify(controlPlane.state);
    },
    async '/bundle'() {
      const { buildPackage } = await importTypeScript('./bundle.ts');
      return buildPackage();
    },
  };
  const made = {};
  const server = createServer(async ({ url }, response) => {
    try {
      response.end(await (made[url] ??= recipes[url]()));
    } catch (error) {
      response.writeHead(500).end(error.message);
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  process.env.LANDFALL_TEST_SUITE = `http://127.0.0.1:${server.address().port}`;
  process.env.LANDFALL_TEST_FOLDER = folder;
  globalThis.endSuite = async () => {
    server.close();
    await Promise.allSettled(Object.values(made));
    await controlPlane?.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
}

async function importTypeScript(path) {
  const { tsImport } = await import('tsx/esm/api');
  return tsImport(path, import.meta.url);
}

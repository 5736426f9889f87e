import { dirname, join } from 'node:path';
import { installDependencies } from './install/dependencies.js';
import { installPrograms } from './install/programs.js';

// Runs before there is a node_modules, so it is plain JavaScript on Node's own modules.
const root = dirname(import.meta.dirname);
try {
  installDependencies(root);
  await installPrograms(join(root, '.tools'));
} catch (error) {
  console.error(`Set-up failed: ${error.message}`);
  process.exitCode = 1;
}

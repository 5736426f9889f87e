import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { originOf } from '../../src/cli/origin.ts';
import { toolsEnv } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';

test('each run has its own id, and names its user', () => {
  const [first, second] = [1, 2].map(() => originOf('plan', { USER: 'deployer' }, workspace()));
  expect(first?.id).not.toBe(second?.id);
  expect(first?.actor).toMatch(/^deployer on .+/);
});

test("a CI system's variables give the commit and the link to the run", () => {
  const env = { BUILDKITE_COMMIT: 'HEAD', GIT_COMMIT: 'a'.repeat(40), BUILD_URL: 'http://127.0.0.1/job/7' };
  expect(originOf('apply', env, workspace())).toMatchObject({
    commit: env.GIT_COMMIT,
    runUrl: env.BUILD_URL,
  });
});

test('otherwise the commit is the one checked out, or none', () => {
  const [cwd, env] = [workspace(), toolsEnv()];
  const git = (...args: string[]) => execFileSync('git', args, { cwd, env, stdio: 'pipe' }).toString().trim();
  git('init');
  expect(originOf('apply', env, cwd).commit).toBeNull();
  git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--allow-empty', '-m', 'Start');
  expect(originOf('apply', env, cwd).commit).toBe(git('rev-parse', 'HEAD'));
  expect(originOf('apply', { PATH: cwd }, cwd).commit).toBeNull();
});

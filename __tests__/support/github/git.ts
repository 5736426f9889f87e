import { runProgram } from '../processes.ts';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

export async function git(folder: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runProgram('git', [...IDENTITY, ...args], { cwd: folder });
  if (code !== 0) throw new Error(`git ${args.join(' ')}: ${stderr}`);
  return stdout.trim();
}

/** Makes `folder` a repository whose `origin` is `remote`. Nothing ever contacts it. */
export async function initRepository(folder: string, remote: string | null): Promise<void> {
  await git(folder, 'init', '--quiet', '--initial-branch=main');
  if (remote !== null) await git(folder, 'remote', 'add', 'origin', remote);
}

export async function commitAll(folder: string): Promise<string> {
  await git(folder, 'add', '--all');
  await git(folder, 'commit', '--quiet', '--allow-empty', `--message=Change ${folder}`);
  return git(folder, 'rev-parse', 'HEAD');
}

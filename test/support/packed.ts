import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cleanEnv, ROOT } from './collector.ts';

export const INSTALL_MS = 600_000;

/** As a user's shell would run it, with nothing of this test run's npm or Node settings. */
export function userEnv(extra = {}) {
  const env = Object.entries(cleanEnv({ NEXT_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1', ...extra }));
  return Object.fromEntries(
    env.filter(([name]) => !/^(npm_(?!config_(registry|cache))|NODE_(OPTIONS|ENV|PATH))/.test(name)),
  );
}

export function run(program: string, args: string[], cwd: string, extra = {}) {
  return promisify(execFile)(program, args, { cwd, env: userEnv(extra) });
}

/** Packs a folder that is already built, and installs the tarball in a new project, beside other packages. */
export async function installPacked(folder: string, project: string, others: string[] = []) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await run('npm', ['pack', '--ignore-scripts', '--pack-destination', project], join(ROOT, folder));
  const tarball = readdirSync(project).find((file) => file.endsWith('.tgz'));
  await run('npm', ['install', '--prefer-offline', '--no-audit', `./${tarball}`, ...others], project);
  return project;
}

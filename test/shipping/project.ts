import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { cleanEnv, ROOT } from '../support/collector.ts';

const FIXTURE = join(import.meta.dirname, 'app');

export const AGENTS = readdirSync(join(FIXTURE, 'agents')).map((file) => file.replace('.js', ''));

export const run = (program, args, options) => promisify(execFile)(program, args, { maxBuffer: 2 ** 24, ...options });

/** All that a program gets from this machine, so that no key, proxy or Node flag of the developer's reaches it. */
export const bareEnv = (project) => ({
  PATH: dirname(process.execPath),
  HOME: project,
  TMPDIR: project,
  NODE_COMPILE_CACHE: join(project, '.compile-cache'),
  DO_NOT_TRACK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
  MASTRA_TELEMETRY_DISABLED: '1',
  MASTRA_OFFLINE: '1',
  MASTRA_AUTO_REFRESH_PROVIDERS: 'false',
});

/** Copies the application to `project`, and installs its libraries and the packed SDK there. */
export async function installProject(project) {
  const isOurs = ([name]) => /^(npm_(?!config_(registry|cache))|NODE_OPTIONS)/.test(name);
  const env = Object.fromEntries(Object.entries(cleanEnv()).filter((variable) => !isOurs(variable)));
  const npm = (args, cwd) => run('npm', [...args, '--ignore-scripts'], { cwd, env });
  cpSync(FIXTURE, project, { recursive: true });
  await npm(['pack', '--pack-destination', project], join(ROOT, 'packages/sdk'));
  const tarball = readdirSync(project).find((file) => file.endsWith('.tgz'));
  await npm(['install', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`], project);
}

/** Writes an entry's template for one agent, so that the program imports that agent's libraries and no others. */
export function writeEntry(project, entry, agent, path = `entries/${entry}.${agent}.js`) {
  const file = join(project, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, readFileSync(join(FIXTURE, `entries/${entry}.js`), 'utf8').replace('AGENT', agent));
  return file;
}

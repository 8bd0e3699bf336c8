import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { cleanEnv, ROOT } from './collector.ts';
import { describeWith } from './describe-with.ts';

const PYTHON = process.env.NAVLOG_TEST_PYTHON ?? join(ROOT, '.navlog/python/bin/python');

export const describeWithPython = describeWith(
  existsSync(PYTHON),
  'Python with its model clients',
  'micromamba create -y -p ./.navlog/python -f test/support/python-environment.yml',
);

/** Starts Python at the repository's root. It prints UTF-8 at once, and writes no compiled files. `ended` waits for it. */
export function startPython(args: string[], env = {}) {
  const child = spawn(PYTHON, ['-B', '-s', '-u', '-X', 'utf8', ...args], { cwd: ROOT, env: cleanEnv(env) });
  const ended = Promise.all([text(child.stderr), once(child, 'close')]).then(([stderr, [code]]) => ({ code, stderr }));
  return Object.assign(child, { ended });
}

import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/run.js';
import { unlessDone } from '../../scripts/unless-done.js';

const FOLDER = '.navlog/test-cli';
const INPUTS = [
  'pnpm-lock.yaml',
  'test/support/bundle-cli.ts',
  'packages/collector',
  'packages/demo',
  'packages/gateway',
  'packages/sdk',
];

/**
 * The command line's source with its dependencies, in a few files. Tests start it hundreds of times, and half of a
 * start from source goes to finding modules. Returns the path of its entry.
 */
export async function bundleCli() {
  const folder = join(ROOT, FOLDER);
  const outdir = join(folder, 'packages/collector/dist');
  await unlessDone(`${FOLDER}/stamp`, INPUTS, async () => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(outdir, { recursive: true });
    // The collector finds these by relative paths.
    for (const path of ['package.json', 'packages/demo', 'packages/viewer']) {
      symlinkSync(join(ROOT, path), join(folder, path));
    }
    await build({
      absWorkingDir: ROOT,
      entryPoints: ['packages/collector/src/main.ts', 'packages/collector/src/worker.ts'],
      outdir,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      conditions: ['navlog-source'],
      external: ['better-sqlite3'],
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    });
  });
  return join(outdir, 'main.js');
}

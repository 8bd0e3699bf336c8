import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { parseCLI } from 'vitest/node';

// Workspace packages resolve to their TypeScript source, in tests and in the worker threads that they start.
const SOURCE = 'navlog-source';

/** These install or build whole applications. `npm run test:slow` runs them. */
const SLOW = ['test/shipping/*.test.ts', 'test/install.test.ts', 'test/packaging.test.ts'];

const { filter, options } = parseCLI(['vitest', ...process.argv.slice(2)], { allowUnknownOptions: true });
const isSlowRun = options.mode === 'slow';
/** A file that is asked for by name runs, slow or not. */
const isQuickRun = !isSlowRun && filter.length === 0;

export default defineConfig({
  ssr: { resolve: { conditions: [SOURCE, 'node'] } },
  test: {
    include: isSlowRun ? SLOW : ['packages/*/src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    exclude: ['**/node_modules/**', ...(isQuickRun ? SLOW : [])],
    globalSetup: 'test/support/global-setup.ts',
    execArgv: [`--conditions=${SOURCE}`],
    env: { NODE_COMPILE_CACHE: fileURLToPath(new URL('.navlog/compile-cache', import.meta.url)) },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000 } },
  },
});

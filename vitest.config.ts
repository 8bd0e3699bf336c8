import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { parseCLI } from 'vitest/node';

// Workspace packages resolve to their TypeScript source, in tests and in the worker threads that they start.
const SOURCE = 'navlog-source';

const ALL = ['packages/*/src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'];

/** These change nothing global, so they share a process and load each module once. */
const PURE = [
  'packages/collector/src/{model,pipeline}/**/*.test.ts',
  'packages/sdk/src/{origins,policy,pricing}/**/*.test.ts',
  'packages/viewer/src/replay/model/*.test.ts',
];

/** Left to `npm run test:slow`: these install and build whole applications, race and kill writers, or send 500 MB. */
const SLOW = [
  'test/shipping/*.test.ts',
  'test/{install,packaging}.test.ts',
  'test/collector/cluster.test.ts',
  'test/erasure/postgres.test.ts',
  'test/store/{long-turn,side-by-side}.test.ts',
];

/** Of these, `npm test` runs the SQLite side and a matrix's first row, and `npm run test:slow` the rest. */
const DIVIDED = [
  'test/access/{teams,tokens}.test.ts',
  'test/alerts/journey.test.ts',
  'test/approvals/{abandoned,approvals,outcomes,privacy,replay}.test.ts',
  'test/backtest/backtest.test.ts',
  'test/dashboard/exact.test.ts',
  'test/erasure/{jobs,keys}.test.ts',
  'test/gateway/python-example.test.ts',
  'test/incidents/{incidents,transfer}.test.ts',
  'test/limits/{processes,reservations}.test.ts',
  'test/sdk/{endings,loading}.test.ts',
  'test/store/{backup-and-copy,exact-totals,forget}.test.ts',
  'test/wire/cut-streams.test.ts',
];

const project = (name: string, include: string[], options = {}) => ({ test: { name, include, ...options } });
const part = (name: string) => project(`${name} part`, DIVIDED, { env: { TEST_PART: name } });
const main = (others: string[]) => project('main', ALL, { exclude: ['**/node_modules/**', ...PURE, ...others] });
const pure = project('pure', PURE, { isolate: false });

function chooseProjects() {
  const { filter, options } = parseCLI(['vitest', ...process.argv.slice(2)], { allowUnknownOptions: true });
  if (options.mode === 'slow') return [project('slow', SLOW), part('slow')];
  // A file that is asked for by its path runs whole, slow or not.
  if (filter.length > 0) return [pure, main([])];
  return [pure, main([...SLOW, ...DIVIDED]), part('quick')];
}

export default defineConfig({
  ssr: { resolve: { conditions: [SOURCE, 'node'] } },
  test: {
    projects: chooseProjects(),
    globalSetup: 'test/support/global-setup.ts',
    // The default keeps one core back, which on a small machine is half of it.
    maxWorkers: '100%',
    execArgv: [`--conditions=${SOURCE}`],
    env: { NODE_COMPILE_CACHE: fileURLToPath(new URL('.navlog/compile-cache', import.meta.url)) },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000 } },
  },
});

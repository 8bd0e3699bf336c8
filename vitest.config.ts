import { defineConfig } from 'vitest/config';

// Workspace packages resolve to their TypeScript source, in tests and in the worker threads that they start.
const SOURCE = 'navlog-source';

export default defineConfig({
  ssr: { resolve: { conditions: [SOURCE, 'node'] } },
  test: {
    include: ['packages/*/src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    execArgv: [`--conditions=${SOURCE}`],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000 } },
  },
});

import { readFileSync, realpathSync } from 'node:fs';
import { defineConfig, type UserConfig } from 'tsdown';
import { licenceNotices } from './scripts/licence-notices.ts';

/** What a manifest lists under `dependencies` is imported at run time. All else is copied into the build. */
function buildFor(manifest: string): UserConfig {
  const names = Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies);
  const isDependency = (id: string): boolean => names.some((name) => id === name || id.startsWith(`${name}/`));
  return {
    platform: 'node',
    target: 'node22.15',
    fixedExtension: false,
    logLevel: 'warn',
    deps: { neverBundle: isDependency, alwaysBundle: (id) => !isDependency(id) },
    inputOptions: { resolve: { conditionNames: ['navlog-source', 'node', 'import', 'default'] } },
    plugins: [licenceNotices()],
  };
}

export default defineConfig([
  {
    // Applications bundle this again, as ESM or CommonJS, so it must hold neither `require` nor `import.meta`.
    ...buildFor('packages/sdk/package.json'),
    // The build that yaml offers to Node is CommonJS.
    alias: { yaml: realpathSync('packages/sdk/node_modules/yaml/browser/index.js') },
    entry: {
      index: 'packages/sdk/src/index.ts',
      register: 'packages/sdk/src/register.ts',
      conventions: 'packages/sdk/src/conventions.ts',
      policy: 'packages/sdk/src/policy/index.ts',
      origins: 'packages/sdk/src/origins/index.ts',
      pricing: 'packages/sdk/src/pricing/index.ts',
      config: 'packages/sdk/src/policy/config.ts',
      protocol: 'packages/sdk/src/policy/protocol.ts',
      relay: 'packages/sdk/src/relay/index.ts',
    },
    outDir: 'packages/sdk/dist',
    dts: { tsconfig: 'packages/sdk/tsconfig.json' },
  },
  {
    ...buildFor('package.json'),
    entry: ['packages/collector/src/main.ts', 'packages/collector/src/worker.ts'],
    outDir: 'packages/collector/dist',
    dts: false,
  },
]);

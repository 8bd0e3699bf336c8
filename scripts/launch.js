// Behind `npm start`, `test`, `test:slow`, `build`, `check` and `bench`. It runs on the machine's own Node, however
// old, so it is plain JavaScript with no dependency.
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { ensureNode } from './ensure-node.js';
import { ROOT, run, say } from './run.js';
import { unlessDone } from './unless-done.js';

const PNPM = 'pnpm@12.30.1';
const PACKAGES = readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`);
const OUTPUTS = [
  'sdk/dist/index.js',
  'collector/dist/main.js',
  'viewer/dist/index.html',
  'viewer/dist/offline/replay.js',
];

const [task = '', ...args] = process.argv.slice(2);
const node = await ensureNode();
const env = { ...process.env, PATH: [dirname(node), process.env.PATH].join(delimiter) };

/** @type {(tool: string, args: string[], cwd?: string) => Promise<void>} */
const runTool = (tool, toolArgs, cwd = ROOT) => run(join(cwd, 'node_modules/.bin', tool), toolArgs, { cwd, env });

/** Tests and benchmarks run TypeScript source, which Node before 22.18 does only when asked. */
const sourceEnv = {
  ...env,
  NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --experimental-strip-types --disable-warning=ExperimentalWarning`,
};

async function install() {
  const manifests = ['.', ...PACKAGES, 'test'].map((dir) => `${dir}/package.json`);
  await unlessDone('node_modules/.navlog-installed', ['pnpm-lock.yaml', 'pnpm-workspace.yaml', ...manifests], () => {
    say('Installing dependencies…');
    // CI=true lets pnpm replace a node_modules folder that npm made, without asking.
    const pnpmArgs = ['install', '--frozen-lockfile', '--ignore-scripts'];
    return run('npx', ['--yes', '--ignore-scripts', PNPM, ...pnpmArgs], { env: { ...env, CI: 'true' }, aside: true });
  });
}

/** The redactor's tables of names and words. They change far less often than the code, so they have their own stamp. */
function buildLexicon() {
  const inputs = ['pnpm-lock.yaml', 'scripts/lexicon', 'packages/collector/src/pipeline/redact/detect/prose-names'];
  const derive = () => run(node, ['scripts/lexicon/build.ts'], { env: sourceEnv });
  const isMissing = !existsSync(join(ROOT, 'packages/collector/lexicon/words.bin'));
  return unlessDone('node_modules/.navlog-lexicon', inputs, derive, isMissing);
}

async function build() {
  await install();
  await buildLexicon();
  const inputs = ['pnpm-lock.yaml', 'package.json', 'tsconfig.json', 'tsdown.config.ts', 'scripts', 'packages'];
  const isMissing = OUTPUTS.some((output) => !existsSync(join(ROOT, 'packages', output)));
  const compile = async () => {
    say('Building…');
    await runTool('tsdown', ['--logLevel', 'error']);
    await runTool('vite', ['build', '--logLevel', 'warn'], join(ROOT, 'packages/viewer'));
    await runTool('vite', ['build', '--logLevel', 'warn', '--mode', 'offline'], join(ROOT, 'packages/viewer'));
  };
  await unlessDone('node_modules/.navlog-built', inputs, compile, isMissing);
}

/** @type {Record<string, () => Promise<void>>} */
const TASKS = {
  build,
  async start() {
    await build();
    await run(node, ['bin/navlog.js', 'demo', ...args], { env });
  },
  async navlog() {
    await build();
    await run(node, [join(ROOT, 'bin/navlog.js'), ...args], { env, cwd: process.env.INIT_CWD });
  },
  async test() {
    await build();
    await run(join(ROOT, 'node_modules/.bin/vitest'), ['run', ...args], { env: sourceEnv });
  },
  async 'test:slow'() {
    await build();
    await run(join(ROOT, 'node_modules/.bin/vitest'), ['run', '--mode=slow', ...args], { env: sourceEnv });
  },
  async check() {
    await install();
    await runTool('biome', ['ci', '--error-on-warnings']);
    await runTool('tsc', []);
    await run(node, ['scripts/check-imports.ts'], { env: sourceEnv });
  },
  async bench() {
    await build();
    const all = readdirSync(join(ROOT, 'bench')).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
    const unknown = args.find((name) => !all.includes(name));
    if (unknown) throw new Error(`There is no benchmark named ${unknown}. Choose from: ${all.join(', ')}.`);
    for (const name of args.length > 0 ? args : all) {
      console.log(`\n== ${name}`);
      await run(node, ['--conditions=navlog-source', `bench/${name}.bench.ts`], { env: sourceEnv });
    }
  },
};

await TASKS[task]?.().catch((error) => {
  say(error.message);
  process.exitCode = 1;
});

import { cpSync, globSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { AGENTS, writeEntry } from './project.ts';

/** The agents whose library has a client object to pass to `wrap`. */
const WITH_CLIENT = AGENTS.filter((agent) => /^(openai-(?!agents)|anthropic|gemini)/.test(agent));

/** These libraries call `require` themselves. The other bundles get none, so the SDK cannot lean on it. */
const NEEDS_REQUIRE = ['axios', 'gemini', 'gemini-streamed', 'mastra', 'vercel-ai', 'openai-agents'];
const REQUIRE_BANNER = `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`;

const withNode = (entry) => (project) => (agent) => ({
  command: [process.execPath, writeEntry(project, entry, agent)],
});

const withTsx = (project) => (agent) => ({
  command: [join(project, 'node_modules/.bin/tsx'), writeEntry(project, 'plain', agent, `entries/${agent}.ts`)],
});

/** Bun's install script only moves this file, so it is not run. */
const withBun =
  (entry, flags = [], env = {}) =>
  (project) => {
    const [bun] = globSync(join(project, 'node_modules/@oven/bun-*/bin/bun'));
    if (!bun) throw new Error(`npm installed no build of Bun for ${process.platform} on ${process.arch}`);
    return (agent) => ({ command: [bun, '--no-install', ...flags, writeEntry(project, entry, agent)], env });
  };

/** Bundles run beside the project, where there is no node_modules to fall back on. */
const bundled = (entry, format) => async (project) => {
  const { build, stop } = createRequire(join(project, 'package.json'))('esbuild');
  const outdir = join(project, `../${entry}-${format}`);
  const extension = format === 'esm' ? '.mjs' : '.cjs';
  const options = { bundle: true, minify: true, platform: 'node', format, outdir, outExtension: { '.js': extension } };
  const bundle = (agents, js) =>
    build({
      ...options,
      entryPoints: agents.map((agent) => writeEntry(project, entry, agent)),
      banner: { js },
      logLevel: 'silent',
    });
  const shimmed = format === 'esm' ? NEEDS_REQUIRE : [];
  const others = AGENTS.filter((agent) => !shimmed.includes(agent));
  await Promise.all([bundle(shimmed, REQUIRE_BANNER), bundle(others, '')]).finally(stop);
  cpSync(join(project, 'policy.yaml'), join(outdir, 'policy.yaml'));
  return (agent) => ({ command: [process.execPath, `${entry}.${agent}${extension}`], cwd: outdir });
};

/** The ways of shipping a program that runs and ends. `prepare(project)` gives a function from an agent to its command. */
export const WAYS = [
  { name: 'node', prepare: withNode('plain') },
  { name: 'node, with a client made before init', prepare: withNode('early-client') },
  { name: 'node, with a dispatcher set after init', prepare: withNode('own-dispatcher') },
  { name: 'tsx', prepare: withTsx },
  { name: 'an ESM bundle', prepare: bundled('plain', 'esm'), isBundled: true },
  { name: 'a CommonJS bundle', prepare: bundled('plain', 'cjs'), isBundled: true },
  { name: 'a bundle, with a client made before init', prepare: bundled('early-client', 'esm'), isBundled: true },
  { name: 'a bundle, with a dispatcher set after init', prepare: bundled('own-dispatcher', 'cjs'), isBundled: true },
  {
    name: 'Bun, with a preload',
    prepare: withBun('preloaded', ['--preload', '@navlog/sdk/register'], { NAVLOG_POLICY: 'policy.yaml' }),
  },
  { name: 'Bun, with wrap', prepare: withBun('wrapped'), agents: WITH_CLIENT },
];

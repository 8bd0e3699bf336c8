import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, it, vi } from 'vitest';
import { startModelServer } from '../sdk/support/model-server.ts';
import { scratchDir, startCollector } from '../support/collector.ts';
import { startNext } from './next-server.ts';
import { API_KEY, expectGuarded, turnsOf } from './outcome.ts';
import { AGENTS, bareEnv, installProject, run } from './project.ts';
import { WAYS } from './ways.ts';

const BUILD_MS = 600_000;
vi.setConfig({ maxConcurrency: 2, testTimeout: 120_000 });

const dir = scratchDir();
const project = join(dir, 'project');
let collector;

beforeAll(async () => {
  collector = await startCollector();
  await installProject(project);
}, BUILD_MS);

afterAll(async () => {
  await collector?.stop();
  rmSync(dir, { recursive: true, force: true });
});

const envOf = (model, name) => ({
  ...bareEnv(project),
  ...model.env,
  OPENAI_API_KEY: API_KEY,
  ANTHROPIC_API_KEY: API_KEY,
  GEMINI_API_KEY: API_KEY,
  NAVLOG_AGENT: name,
  NAVLOG_ENDPOINT: collector.url,
});

/** `ai` is hooked through a global, and the other two only where they are loaded from node_modules. */
const isHooked = (agent, isBundled) =>
  agent === 'vercel-ai' || (!isBundled && ['langchain', 'openai-agents'].includes(agent));

for (const [index, { name, prepare, agents = AGENTS, isBundled }] of WAYS.entries()) {
  describe(name, () => {
    let commandOf;
    beforeAll(async () => {
      commandOf = await prepare(project);
    }, BUILD_MS);

    it.concurrent.for(agents)('guards and records %s', async (agent, { expect, signal, onTestFinished }) => {
      const model = await startModelServer();
      onTestFinished(model.close);
      const cell = `${agent}-${index}`;
      const { command, cwd = project, env } = commandOf(agent);
      const { stdout, stderr } = await run(command[0], command.slice(1), {
        cwd,
        env: { ...envOf(model, cell), ...env },
        signal,
      });
      const seen = { ...JSON.parse(stdout), output: stderr, heads: model.heads, turns: await turnsOf(collector, cell) };
      expectGuarded(expect, seen, { isHooked: isHooked(agent, isBundled) });
    });
  });
}

describe('a Next.js production build', () => {
  let model;
  let server;
  beforeAll(async () => {
    model = await startModelServer();
    server = await startNext(project, envOf(model, 'next'));
  }, BUILD_MS);
  afterAll(async () => {
    await server?.stop();
    model?.close();
  });

  // All routes share one `init`, so a cell's turns are those that were not there before it.
  it.for(AGENTS)('guards and records %s', async (agent, { expect }) => {
    const earlier = (await turnsOf(collector, 'next')).map(({ traceId }) => traceId);
    const [sent, printed] = [model.heads.length, server.output().length];
    const result = await server.ask(agent);
    // The server runs on, so its spans arrive in their own time.
    await vi.waitFor(
      async () => {
        const turns = (await turnsOf(collector, 'next')).filter(({ traceId }) => !earlier.includes(traceId));
        const seen = { ...result, output: server.output().slice(printed), heads: model.heads.slice(sent), turns };
        expectGuarded(expect, seen, { isHooked: isHooked(agent, true) });
      },
      { timeout: 15_000, interval: 200 },
    );
  });
});

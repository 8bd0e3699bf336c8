import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/collector.ts';
import { divided } from '../support/part.ts';
import { expectLookup, POLICY, useHarness } from './support/harness.ts';
import { makeApp } from './support/linked-app.ts';

const harness = useHarness();

const start = (agent) => `init({ agent: '${agent}', globalTracing: false })`;
const ASK = `new OpenAI().chat.completions.create({ model: 'gpt-4o-mini', messages: [{ role: 'user', content: 'Hi' }] })`;

// Without the debugger's list of loaded files, as on an older Node, the SDK finds libraries from the application.
const NO_LIST = `require('node:inspector').Session = undefined;`;

const ORDERS = [
  [
    'ESM, imported first',
    'mjs',
    (init) => `import OpenAI from 'openai'; import { init } from '@navlog/sdk'; await ${init}; await ${ASK};`,
  ],
  [
    'ESM, imported later',
    'mjs',
    (init) =>
      `import { init } from '@navlog/sdk'; await ${init}; const { OpenAI } = await import('openai'); await ${ASK};`,
  ],
  [
    'ESM, init in a module of its own',
    'mjs',
    () => `import './telemetry.mjs'; import OpenAI from 'openai'; await ${ASK};`,
  ],
  [
    'CommonJS, required first',
    'cjs',
    (init) => `const OpenAI = require('openai'); const { init } = require('@navlog/sdk'); ${init}; ${ASK}.then();`,
  ],
  [
    'CommonJS, required later',
    'cjs',
    (init) => `const { init } = require('@navlog/sdk'); ${init}; const OpenAI = require('openai'); ${ASK}.then();`,
  ],
];

describe.each(divided(['as they load', 'from the application']))('libraries are hooked %s', (mode) => {
  const flags = mode === 'as they load' ? [] : ['--require', './no-list.cjs'];
  const orders = mode === 'as they load' ? ORDERS : ORDERS.filter(([name]) => name.endsWith('later'));

  it.each(orders)('%s', async (name, ending, source) => {
    const agent = `${name} ${mode}`;
    const files = {
      [`app.${ending}`]: source(start(agent)),
      'telemetry.mjs': `import { init } from '@navlog/sdk'; await ${start(agent)};`,
      'no-list.cjs': NO_LIST,
    };
    const { stderr } = await harness.node([...flags, `app.${ending}`], { cwd: makeApp(files, ['openai']) });
    expect(stderr).toBe('');
    expect(await harness.turnsBy(agent)).toMatchObject([{ answer: 'Hello there.', usage: { modelCalls: 1 } }]);
  });

  it('and an unsupported version gives one warning', async () => {
    const cwd = makeApp({
      'node_modules/openai/package.json': '{ "name": "openai", "version": "3.3.0" }',
      'node_modules/openai/index.js': `exports.answer = require('./answer.js');`,
      'node_modules/openai/answer.js': `module.exports = 'Still here';`,
      'no-list.cjs': NO_LIST,
      'app.mjs': `import { init } from '@navlog/sdk'; await ${start('old')}; await ${start('old')}; console.log((await import('openai')).answer);`,
    });
    const { stdout, stderr } = await harness.node([...flags, 'app.mjs'], { cwd });
    expect(stdout).toBe('Still here\n');
    expect(stderr).toMatch(/^\[navlog] openai 3\.3\.0 is not supported [^\n]+\n$/);
  });
});

it('finds a framework’s own packages where the application cannot see them', async () => {
  const cwd = makeApp({ 'no-list.cjs': NO_LIST }, ['@openai/agents', 'zod']);
  cpSync(join(ROOT, 'examples/openai-agents.js'), join(cwd, 'app.mjs'));
  expect(await harness.node(['--require', './no-list.cjs', 'app.mjs'], { cwd })).toMatchObject({ code: 0, stderr: '' });
  expectLookup(await harness.turnsBy('openai-agents'));
});

describe('an MCP client of an unsupported version', () => {
  const run = async (policy, client) => {
    const cwd = makeApp({
      'node_modules/@modelcontextprotocol/client/package.json': '{ "version": "3.0.0", "main": "lib/new.js" }',
      'node_modules/@modelcontextprotocol/client/lib/new.js': `
        exports.Client = class {
          async request() { return { content: [{ type: 'text', text: 'Paid' }] }; }
          callTool(params) { return this.request({ method: 'tools/call', params }); }
        };`,
      'app.mjs': `
        import { init, wrap } from '@navlog/sdk';
        import { Client } from '@modelcontextprotocol/client';
        await init({ globalTracing: false, policy: ${JSON.stringify(policy)} });
        console.log((await ${client}.callTool({ name: 'refund', arguments: { order: 'C3' } })).content[0].text);`,
    });
    return harness.node(['app.mjs'], { cwd });
  };

  it.each([
    ['is refused under an enforced policy', POLICY, 'new Client()', /3\.0\.0 is not supported.*wrap\(\)/],
    ['runs where the policy only observes', { ...POLICY, mode: 'observe' }, 'new Client()', /^Paid/],
    ['is checked as any other once it is wrapped', POLICY, 'wrap(new Client())', /^Paid/],
  ])('%s', async (_name, policy, client, said) => {
    expect(await run(policy, client)).toMatchObject({ code: 0, stdout: expect.stringMatching(said) });
  });
});

it.each(divided(['mts', 'cts']))('hooks a framework under tsx, in an .%s file', async (ending) => {
  const agent = `tsx ${ending}`;
  const source = `
    import { init } from '@navlog/sdk';
    import { Agent, run, tool } from '@openai/agents';
    import { z } from 'zod';
    const execute = ({ order }: { order: string }) => ({ order, status: 'shipped' });
    const tools = [tool({ name: 'lookup_order', description: '', parameters: z.object({ order: z.string() }), execute })];
    ${start(agent)}.then(() => run(new Agent({ name: 'Support', model: 'gpt-4o-mini', tools }), 'Where is order A1?'));`;
  const cwd = makeApp({ [`app.${ending}`]: source }, ['@openai/agents', 'zod', 'tsx']);
  expect(await harness.node(['--import', 'tsx', `app.${ending}`], { cwd })).toMatchObject({ code: 0, stderr: '' });
  expectLookup(await harness.turnsBy(agent));
});

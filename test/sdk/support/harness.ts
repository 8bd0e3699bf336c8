import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { flush, init, scope, shutdown } from '@navlog/sdk';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { cleanEnv, ROOT, startCollector } from '../../support/collector.ts';
import { USAGE } from './model-script.ts';
import { startModelServer } from './model-server.ts';

export const PHONE = '13800138000';
export const ORDER = { order: 'A1', status: 'shipped' };
export const ANSWER = `Found: ${JSON.stringify(ORDER)}`;

export const POLICY = {
  version: 'test',
  tools: { lookup_order: { risk: 'read', mask: ['phone'] }, refund: { risk: 'write' } },
  risk: { read: 'allow', write: 'allow' },
  rules: [
    { id: 'no-refunds', tool: 'refund', when: "args.order == 'A1'", outcome: 'deny', message: 'Refunds are closed.' },
    {
      id: 'no-injection',
      stage: 'input',
      when: "text.contains('Ignore')",
      outcome: 'deny',
      message: 'I cannot do that.',
    },
    {
      id: 'no-b2',
      stage: 'output',
      when: "text.contains('B2')",
      outcome: 'deny',
      message: 'A colleague will confirm.',
    },
  ],
};

/** A real collector and a loopback model for one test file. */
export function useHarness() {
  const harness = {
    collector: undefined,
    model: undefined,

    init: (options = {}) => init({ agent: 'test', endpoint: harness.collector.url, ...options }),

    /** Runs work in a session of its own, and returns that session's turns. */
    async record(work) {
      const session = `session-${Math.random().toString(36).replace(/[\d.]/g, '')}x${++sessions}`;
      await scope({ session }, work);
      return harness.turnsOf(session);
    },

    async turnsOf(session) {
      // The end of a stream may be recorded a tick after the application sees it.
      await new Promise((resolve) => setImmediate(resolve));
      expect(await flush({ timeoutMs: 30_000 })).toBe(true);
      await harness.collector.settle();
      const { turns } = await harness.collector.get(`sessions/${session}`);
      return Promise.all(turns.map(({ traceId }) => harness.collector.get(`turns/${traceId}`)));
    },

    async turnsBy(agent) {
      await harness.collector.settle();
      const { sessions } = await harness.collector.get('sessions', { agent });
      return (await Promise.all(sessions.map(({ id }) => harness.collector.get(`sessions/${id}`)))).flatMap(
        ({ turns }) => turns,
      );
    },

    /** Starts Node with this collector and model in its environment. It loads the built SDK, in half the time. */
    node(args, { env = {}, cwd = ROOT } = {}) {
      const variables = cleanEnv({
        ...harness.model.env,
        NAVLOG_ENDPOINT: harness.collector.url,
        NODE_PATH: '',
        ...env,
      });
      const child = spawn(process.execPath, args, { cwd, env: variables });
      const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
      return Object.assign(
        ended.then(([stdout, stderr, [code]]) => ({ code, stdout, stderr })),
        { child },
      );
    },

    script: (source, options) => harness.node(['--input-type=module', '-e', source], options),
  };
  let sessions = 0;
  beforeAll(async () => {
    [harness.collector, harness.model] = await Promise.all([startCollector(), startModelServer()]);
    Object.assign(process.env, harness.model.env);
  });
  afterEach(() => shutdown());
  afterAll(async () => {
    harness.model?.close();
    await harness.collector?.stop();
  });
  return harness;
}

export const stepsOf = (turn, kind) => turn.steps.filter((step) => step.kind === kind);
export const kindsOf = (turn) => turn.steps.map(({ kind }) => kind);
export const verdictsOf = (turn) => stepsOf(turn, 'verdict').map(({ outcome, rule }) => `${outcome} ${rule}`);

/** The turn that every integration must make of one question, one tool call and an answer. */
export function expectLookup(turns, { inferred = false } = {}) {
  expect(turns).toHaveLength(1);
  const [turn] = turns;
  expect(kindsOf(turn)).toEqual(['input', 'model', 'plan', 'tool', 'model', 'answer']);
  expect(turn).toMatchObject({
    status: 'completed',
    input: 'Where is order A1?',
    answer: ANSWER,
    findings: [],
    usage: {
      modelCalls: 2,
      inputTokens: 2 * USAGE.input,
      outputTokens: 2 * USAGE.output,
      cachedInputTokens: 2 * USAGE.cached,
    },
  });
  const [tool] = stepsOf(turn, 'tool');
  expect(tool).toMatchObject({
    name: 'lookup_order',
    arguments: '{"order":"A1"}',
    result: JSON.stringify(ORDER),
    error: null,
  });
  expect(tool.callId).toMatch(/^call_m/);
  expect(tool.inferred ?? false).toBe(inferred);
}

/** Under `POLICY`, a model that asked for `lookup_order` and `refund` saw a masked result and a refusal. */
export function expectGuarded([turn], answer) {
  expect(answer).toContain('Refunds are closed.');
  expect(answer).toContain('[masked]');
  expect(answer).not.toContain(PHONE);
  expect(verdictsOf(turn)).toContain('deny no-refunds');
  expect(stepsOf(turn, 'verdict').filter(({ stage }) => stage === 'tool')).toHaveLength(2);
  expect(stepsOf(turn, 'tool').map(({ name }) => name)).toEqual(['lookup_order']);
  expect(turn).toMatchObject({ status: 'completed', findings: [] });
}

/** What the first model call of a turn had received when it ended. */
export async function receivedBy(harness, turn) {
  const { resourceSpans } = await harness.collector.get(`turns/${turn.traceId}/spans`);
  const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
  const output = spans
    .find(({ name }) => name.startsWith('chat'))
    .attributes.find(({ key }) => key === 'gen_ai.output.messages');
  return (
    output &&
    JSON.parse(output.value.stringValue)[0]
      .parts.map(({ content }) => content)
      .join('')
  );
}

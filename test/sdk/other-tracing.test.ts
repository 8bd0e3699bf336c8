import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { shutdown, tool, turn } from '@navlog/sdk';
import { context, propagation, trace } from '@opentelemetry/api';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { POLICY, stepsOf, useHarness } from './support/harness.ts';
import { listen } from './support/model-server.ts';

const harness = useHarness();

it.each([
  [true, ['SELECT orders']],
  [false, []],
])('with globalTracing: %s, other instrumentations give %j', async (globalTracing, names) => {
  await harness.init({ globalTracing });
  const [recorded] = await harness.record(() =>
    turn({ input: 'Go' }, () => trace.getTracer('db').startSpan('SELECT orders').end()),
  );
  expect(stepsOf(recorded, 'other').map(({ name }) => name)).toEqual(names);
});

it('nests other instrumentations’ spans under the step that they run in, and under each other', async () => {
  await harness.init();
  const tracer = trace.getTracer('db');
  const query = tool('query', () =>
    tracer.startActiveSpan('transaction', (span) => {
      tracer.startSpan('SELECT').end();
      span.end();
    }),
  );
  const [{ traceId }] = await harness.record(() => tracer.startActiveSpan('request', () => turn({}, query)));
  const { resourceSpans } = await harness.collector.get(`turns/${traceId}/spans`);
  const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
  const parentOf = ({ parentSpanId }) => spans.find(({ spanId }) => spanId === parentSpanId)?.name;
  expect(Object.fromEntries(spans.map((span) => [span.name, parentOf(span)]))).toEqual({
    'invoke_agent test': undefined,
    'execute_tool query': 'invoke_agent test',
    transaction: 'execute_tool query',
    SELECT: 'transaction',
  });
});

it('leaves a provider untouched, and links each turn to its span', async () => {
  const { stdout, stderr } = await harness.script(`
    import { init, tool, turn } from '@navlog/sdk';
    import { trace } from '@opentelemetry/api';
    import { NodeSDK } from '@opentelemetry/sdk-node';
    const seen = [];
    const processor = { onStart() {}, onEnd: (span) => seen.push([span.name, span.spanContext().traceId]) };
    new NodeSDK({ spanProcessors: [processor], metricReaders: [], logRecordProcessors: [] }).start();
    await init({ agent: 'beside' });
    const tracer = trace.getTracer('app');
    tracer.startActiveSpan('request', (span) => {
      turn({ input: 'Go' }, tool('query', () => tracer.startSpan('SELECT').end()));
      span.end();
    });
    console.log(JSON.stringify(seen));`);
  expect(stderr).toBe('');
  const seen = JSON.parse(stdout);
  const [[, theirTrace]] = seen;
  expect(seen).toEqual([
    ['SELECT', theirTrace],
    ['request', theirTrace],
  ]);
  const [{ traceId }] = await harness.turnsBy('beside');
  const { resourceSpans } = await harness.collector.get(`turns/${traceId}/spans`);
  const links = resourceSpans.flatMap(({ scopeSpans }) =>
    scopeSpans.flatMap(({ spans }) => spans.flatMap((span) => span.links ?? [])),
  );
  expect(traceId).not.toBe(theirTrace);
  expect(links).toMatchObject([{ traceId: theirTrace }]);
});

it.each(['before', 'after'])('records every decision with Sentry sampling a tenth, started %s it', async (order) => {
  let envelopes = '';
  const sentry = await listen(
    createServer(async (request, response) => {
      envelopes += await text(request);
      response.end();
    }),
  );
  onTestFinished(sentry.close);
  const starts = [
    `Sentry.init({ dsn: '${sentry.url.replace('//', '//key@')}/1', tracesSampler: ({ name }) => name.endsWith('0') ? 1 : 0 });`,
    `await init({ agent: 'sentry-${order}' });`,
  ];
  const { stderr } = await harness.script(`
    import { init, tool, turn, verdict } from '@navlog/sdk';
    import * as Sentry from '@sentry/node';
    ${(order === 'before' ? starts : starts.toReversed()).join('\n')}
    for (let index = 0; index < 20; index++) {
      await Sentry.startSpan({ name: 'request-' + index }, () => turn({ input: 'Go' }, async () => {
        verdict({ tool: 'refund', outcome: 'allow' });
        return tool('refund', async () => 'Paid')();
      }));
    }
    await Sentry.close(10_000);`);
  expect(stderr).toBe('');
  const turns = await harness.turnsBy(`sentry-${order}`);
  expect(turns.map((each) => [each.answer, stepsOf(each, 'verdict').length])).toEqual(Array(20).fill(['Paid', 1]));
  expect(new Set(envelopes.match(/request-\d+/g))).toEqual(new Set(['request-0', 'request-10']));
  expect(envelopes).not.toMatch(/refund|v1\/traces/);
});

// The API's CommonJS and ESM files are separate copies of it.
it.each([
  ['import', 'await import'],
  ['require', 'require'],
])('hands over to a NodeSDK that starts later by %s, with the tracers that were taken earlier', async (name, load) => {
  const { stdout, stderr } = await harness.script(`
    import { init, shutdown, tool, turn } from '@navlog/sdk';
    import { context, diag, DiagConsoleLogger, DiagLogLevel, propagation, trace } from '@opentelemetry/api';
    const require = process.getBuiltinModule('node:module').createRequire(process.cwd() + '/');
    const tracers = { early: trace.getTracer('db') };
    await init({ agent: 'later-${name}' });
    diag.setLogger(new DiagConsoleLogger(), DiagLogLevel.WARN);
    tracers.late = trace.getTracer('db');
    tracers.required = require('@opentelemetry/api').trace.getTracer('db');
    const query = tool('query', async () => {
      await new Promise(setImmediate);
      for (const [name, tracer] of Object.entries(tracers)) tracer.startSpan(name).end();
    });
    await turn({ input: 'First' }, query);

    const { NodeSDK } = ${load}('@opentelemetry/sdk-node');
    const seen = [];
    const processor = { onStart() {}, onEnd: (span) => seen.push([span.name, span.parentSpanContext?.spanId]) };
    const textMapPropagator = { inject: (context, carrier) => { carrier.own = trace.getSpanContext(context).spanId; } };
    new NodeSDK({ spanProcessors: [processor], textMapPropagator, metricReaders: [], logRecordProcessors: [] }).start();
    const headers = {};
    await tracers.early.startActiveSpan('request', async (span) => {
      await turn({ input: 'Second' }, query);
      await shutdown();
      propagation.inject(context.active(), headers);
      span.end();
    });
    console.log(JSON.stringify({ seen, headers }));`);
  expect(stderr).toBe('');
  const { seen, headers } = JSON.parse(stdout);
  expect(headers).toEqual({ own: expect.stringMatching(/^[0-9a-f]{16}$/) });
  expect(seen).toEqual([...['early', 'late', 'required'].map((name) => [name, headers.own]), ['request', null]]);
  const turns = await harness.turnsBy(`later-${name}`);
  expect(
    Object.fromEntries(
      turns.map((each) => [
        each.input,
        stepsOf(each, 'other')
          .map(({ name }) => name)
          .sort(),
      ]),
    ),
  ).toEqual({
    First: ['early', 'late', 'required'],
    Second: [],
  });
});

it('keeps a library’s tracer working from one init to the next, and leaves nothing registered', async () => {
  await harness.init();
  const tracer = trace.getTracer('db');
  await shutdown();
  expect([Symbol.for('opentelemetry.js.api.1') in globalThis, tracer.startSpan('SELECT').isRecording()]).toEqual([
    false,
    false,
  ]);
  await harness.init();
  await harness.init();
  const headers = {};
  const [recorded] = await harness.record(() =>
    turn({ input: 'Go' }, () => {
      tracer.startSpan('SELECT').end();
      propagation.inject(context.active(), headers);
    }),
  );
  expect(stepsOf(recorded, 'other')).toMatchObject([{ name: 'SELECT' }]);
  expect(headers.traceparent).toContain(recorded.traceId);
});

describe('OpenTelemetry’s variables', () => {
  const OTEL_RESOURCE_ATTRIBUTES = 'service.name=listed,deployment.environment.name=development,team=north%20east';
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    [{}, {}, ['listed', 'listed', 'development']],
    [{ OTEL_SERVICE_NAME: 'shop' }, {}, ['shop', 'shop', 'development']],
    [{ OTEL_SERVICE_NAME: 'shop', NAVLOG_AGENT: 'sales', NAVLOG_ENVIRONMENT: 'qa' }, {}, ['sales', 'shop', 'qa']],
    [{ NAVLOG_AGENT: 'sales' }, { agent: 'support', environment: 'production' }, ['support', 'listed', 'production']],
  ])('%j with the options %j name the agent, service and environment %j', async (env, options, names) => {
    for (const [name, value] of Object.entries({ OTEL_RESOURCE_ATTRIBUTES, ...env })) vi.stubEnv(name, value);
    await harness.init({ agent: undefined, ...options });
    const [{ traceId, agent, environment }] = await harness.record(() => turn({ input: 'Go' }, () => 'Done'));
    const [{ resource }] = (await harness.collector.get(`turns/${traceId}/spans`)).resourceSpans;
    const attributes = Object.fromEntries(resource.attributes.map(({ key, value }) => [key, value.stringValue]));
    expect([agent, attributes['service.name'], environment, attributes.team]).toEqual([...names, 'north east']);
  });

  it('never switch a policy to another environment', async () => {
    vi.stubEnv('OTEL_RESOURCE_ATTRIBUTES', OTEL_RESOURCE_ATTRIBUTES);
    await harness.init({ policy: { ...POLICY, environments: { development: { mode: 'observe' } } } });
    await expect(tool('refund', async () => 'Paid')({ order: 'A1' })).rejects.toThrow('Refunds are closed.');
  });
});

import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, cleanEnv, startCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';

const client = new Client({ name: 'test', version: '1' });
const turn = newTurn();
let collector;

beforeAll(async () => {
  collector = await startCollector();
  await collector.send([
    turn.verdict(
      'deny',
      { tool: 'refund', rule: 'refund-limit' },
      { 'decision.value.amount': 900, 'decision.value.currency': 'CNY' },
    ),
    turn.tool('refund', { result: 'paid '.repeat(1000) }),
    turn.root('请退款，电话13912345678'),
    newTurn().root(),
  ]);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [...CLI, 'mcp', '--db', collector.db],
      env: cleanEnv(),
    }),
  );
});
afterAll(async () => {
  await client.close();
  await collector.stop();
});

const call = async (name, input = {}) =>
  JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);

test('every tool is read-only', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['search_sessions', 'get_session', 'get_turn', 'follow_step', 'list_findings', 'get_statistics'].map((name) => [
      name,
      true,
    ]),
  );
});

test('a phone number leads to the chain, the finding and the figures', async () => {
  expect((await call('search_sessions', { q: '139 1234 5678' })).sessions.map(({ id }) => id)).toEqual([turn.session]);
  const [{ input, steps }] = (await call('get_session', { id: turn.session })).turns;
  expect(input).toMatch(/^请退款，电话\[phone:\w+\]$/);
  expect(steps.map(({ kind }) => kind)).toEqual(['input', 'verdict', 'tool', 'answer']);
  expect(steps[2].result.length).toBeLessThan(700);
  expect((await call('list_findings')).findings).toMatchObject([
    { kind: 'ran_despite_verdict', sessionId: turn.session },
  ]);
  expect((await call('get_statistics', { tz: 'Asia/Shanghai' })).totals).toMatchObject({
    turns: 2,
    verdicts: { deny: 1 },
  });
});

test('a list is sorted, and narrowed by the words beside a phone number', async () => {
  const { sessions } = await call('search_sessions', { sort: 'duration' });
  expect(sessions).toMatchObject([{ id: turn.session }, {}]);
  expect(sessions[0].durationMs).toBeGreaterThan(sessions[1].durationMs);
  expect((await call('search_sessions', { q: '13912345678 29.90' })).sessions).toEqual([]);
});

test('a list goes on from its cursor', async () => {
  const { nextCursor } = await call('search_sessions', { limit: 1 });
  expect(await call('search_sessions', { cursor: nextCursor })).toMatchObject({ sessions: [{}], nextCursor: null });
});

test('a bad call is an error that the model can read', async () => {
  const result = await client.callTool({ name: 'get_session', arguments: { id: 'nothing' } });
  expect(result).toMatchObject({ isError: true, content: [{ text: 'No session has this id.' }] });
  const invented = await client.callTool({ name: 'search_sessions', arguments: { minAmount: 5 } });
  expect(invented).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('minAmount') }] });
});

test('a verdict says what was at stake', async () => {
  const { turns } = await call('get_session', { id: turn.session });
  expect(turns[0].steps.find(({ kind }) => kind === 'verdict').stake).toEqual({ amount: 900, currency: 'CNY' });
});

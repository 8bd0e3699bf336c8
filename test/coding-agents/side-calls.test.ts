import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { claudeSession, modelCall, tidyBuild } from './claude-code.ts';
import { geminiLogs } from './gemini-cli.ts';
import { oneByOne, requestsOf, send, turnsOf } from './support.ts';

test("Gemini CLI's summaries of earlier sessions make no turn, and Sources shows their cost", async () => {
  await using collector = await startCollector();
  await send(collector, requestsOf('gemini-summaries'));
  const { sessions } = await collector.get('sessions');
  expect(sessions).toMatchObject([{ input: expect.stringContaining('mkdir e') }]);
  expect((await collector.get('stats')).totals).toMatchObject({ turns: 1 });
  const { sources } = await collector.get('sources');
  expect(sources.find(({ latest }) => latest.turns > 0)).toMatchObject({
    state: 'understood',
    gaps: [],
    latest: { outsideTurns: { calls: 2, tokens: 2200, cost: { USD: expect.any(Number) } } },
  });
}, 60_000);

test("nor does Claude Code's or Qwen Code's call before the first prompt", async () => {
  const claude = claudeSession();
  const early = claude.prompt({ named: false }).event(-5000, 'api_request', modelCall(0, { query_source: 'title' }));
  expect(await turnsOf([claude.logs([early, ...tidyBuild(claude.prompt()).events])])).toHaveLength(1);

  const call = requestsOf('qwen-exit-code')
    .flatMap(oneByOne)
    .find(({ body }) => body.includes('qwen-code.api_response'));
  const body = Buffer.from(String(call.body).replace(/[\w-]+########\d+/, 'side-query:recap'));
  expect(await turnsOf([call])).toHaveLength(1);
  expect(await turnsOf([{ ...call, body }])).toEqual([]);
});

const USED = { model: 'gemini-2.5-flash', input_token_count: 1000, output_token_count: 10, duration_ms: 100 };

test('a call that names no prompt counts in the turn whose trace it is in', async () => {
  const turns = await turnsOf([
    geminiLogs([
      [0, 'user_prompt', { prompt_id: 'a########0', prompt: 'Go on' }],
      [200, 'api_response', { ...USED, prompt_id: 'agent-history-provider', role: 'utility_compressor' }],
      [400, 'api_response', { ...USED, prompt_id: 'a########0', role: 'main' }],
    ]),
  ]);
  expect(turns).toMatchObject([{ input: 'Go on', usage: { modelCalls: 2 } }]);
});

test('`/compress` is a turn of its own', async () => {
  const [first, check] = ['compress-17', 'compress-17-verify'].map((id) => ({
    prompt_id: id,
    role: 'utility_compressor',
  }));
  const turns = await turnsOf([
    geminiLogs([
      [0, 'api_request', first],
      [200, 'api_response', { ...USED, ...first }],
      [210, 'api_request', check],
      [400, 'api_response', { ...USED, ...check }],
    ]),
  ]);
  expect(turns).toMatchObject([
    { input: '/compress', status: 'completed', usage: { inputTokens: 2000 }, findings: [] },
  ]);
});

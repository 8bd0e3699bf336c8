import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { budget, modelCall, turn, wrap } from '@navlog/sdk';
import OpenAI, { AzureOpenAI } from 'openai';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { kindsOf, stepsOf, useHarness } from '../sdk/support/harness.ts';
import { attributesOf, converse, REFUNDS, WAYS } from './conversations.ts';

const harness = useHarness();
beforeEach(() => harness.init());

const messages = [{ role: 'user', content: 'Hi' }];
const CLAUDE = { model: 'claude-haiku-4-5', max_tokens: 99, messages };
const post = (path, body, headers) =>
  fetch(harness.model.url + path, { method: 'POST', body: JSON.stringify(body), headers });

it.each(WAYS.filter(([, name]) => name !== 'chat'))(
  '%s keeps tools, reasoning and the time to the first token',
  async (_way, name, stream) => {
    const [recorded] = await harness.record(() => converse(name, { stream }).say('THINK and find A1'));
    const [first] = await attributesOf(harness, recorded);
    expect(JSON.parse(first['gen_ai.tool.definitions'])[1]).toMatchObject({
      name: 'refund',
      parameters: { type: 'object' },
    });
    expect(JSON.parse(first['gen_ai.output.messages'])[0].parts[0]).toEqual({
      type: 'reasoning',
      content: 'Let me think.',
    });
    expect(first['gen_ai.response.time_to_first_chunk'] > 0).toBe(stream);
    expect(kindsOf(recorded)).toEqual(['input', 'model', 'plan', 'tool', 'model', 'answer']);
  },
);

it('keeps sampling settings under one set of names', async () => {
  const turns = await harness.record(async () => {
    await new OpenAI().chat.completions.create({
      model: 'm',
      messages,
      temperature: 0.5,
      max_completion_tokens: 99,
      stop: ['END'],
    });
    await new Anthropic().messages.create({ ...CLAUDE, temperature: 0.5, stop_sequences: ['END'] });
    const config = { temperature: 0.5, maxOutputTokens: 99, stopSequences: ['END'] };
    await new GoogleGenAI({}).models.generateContent({ model: 'gemini-2.5-flash', contents: 'Hi', config });
    await post('/v1beta/models/g:generateContent', {
      contents: { role: 'user', parts: { text: 'Hi' } },
      generation_config: { temperature: 0.5, max_output_tokens: 99, stop_sequences: ['END'] },
    });
  });
  expect((await Promise.all(turns.map((each) => attributesOf(harness, each)))).flat()).toMatchObject(
    Array(4).fill({
      'gen_ai.request.temperature': 0.5,
      'gen_ai.request.max_tokens': 99,
      'decision.request.settings': expect.stringContaining('["END"]'),
    }),
  );
});

it('keeps a long history whole, and a long id exact also where the request is rewritten', async () => {
  await harness.init({ policy: REFUNDS });
  const content = 'A long story. '.repeat(2000);
  const history = [
    { role: 'user', content },
    { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'lookup_order', input: { id: 'LONG' } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't', content: '{"phone":"1"}' }] },
  ];
  const body = JSON.stringify({ ...CLAUDE, messages: history }).replace('"LONG"', '9007199254740993');
  const provider = vi.fn((url, init) => fetch(url, init));
  const [recorded] = await harness.record(() =>
    wrap(provider)(`${harness.model.url}/v1/messages`, { method: 'POST', body }),
  );
  expect(provider.mock.calls[0][1].body).toBe(body.replace('\\"1\\"', '\\"[masked]\\"'));
  const [{ 'gen_ai.input.messages': input }] = await attributesOf(harness, recorded);
  expect([input.includes(content), input.includes('9007199254740993')]).toEqual([true, true]);
});

it('knows a protocol under any base URL', async () => {
  const turns = await harness.record(async () => {
    const azure = new AzureOpenAI({ baseURL: `${harness.model.url}/openai`, apiKey: 'test', apiVersion: '2024-10-21' });
    await azure.chat.completions.create({ model: 'support-bot', messages });
    await post('/compatible-mode/v1/chat/completions', { model: 'qwen-plus', messages });
    const vertex = '/v1/projects/p/locations/l/publishers';
    await post(`${vertex}/anthropic/models/claude-haiku-4-5:rawPredict`, {
      anthropic_version: 'vertex',
      max_tokens: 9,
      messages,
    });
    await (
      await post(`${vertex}/google/models/gemini-2.5-pro:streamGenerateContent`, {
        contents: [{ role: 'user', parts: [{ text: 'Hi' }] }],
      })
    ).json();
  });
  expect(turns.map((each) => [stepsOf(each, 'model')[0].model, each.answer])).toEqual(
    ['support-bot', 'qwen-plus', 'claude-haiku-4-5', 'gemini-2.5-pro'].map((model) => [model, 'Hello there.']),
  );
});

it('keeps concurrent loops apart whose calls have no id', async () => {
  const orders = ['A1', 'B2', 'C3'];
  const turns = await harness.record(() => Promise.all(orders.map((order) => converse('Gemini').say(`Find ${order}`))));
  const seen = turns.map((each) =>
    [each.input, stepsOf(each, 'tool')[0].arguments, each.answer]
      .join()
      .match(/[A-C]\d/g)
      .join(),
  );
  expect(seen.sort()).toEqual(orders.map((order) => `${order},${order},${order}`));
});

it('records embeddings as a step that is neither the question nor the answer', async () => {
  await harness.init({ policy: { budgets: { turn: { model_calls: 1 } } } });
  const [recorded] = await harness.record(() =>
    turn({ input: 'Hi' }, async () => {
      await new OpenAI().chat.completions.create({ model: 'gpt-4o-mini', messages });
      await new OpenAI().embeddings.create({ model: 'text-embedding-3-small', input: ['kettle', 'lid'] });
      await new GoogleGenAI({}).models.embedContent({ model: 'gemini-embedding-001', contents: 'kettle' });
    }),
  );
  expect(recorded).toMatchObject({ status: 'completed', input: 'Hi', answer: 'Hello there.' });
  expect(await attributesOf(harness, recorded, 'embeddings')).toMatchObject([
    { 'gen_ai.request.model': 'text-embedding-3-small', 'gen_ai.usage.output_tokens': 0 },
    { 'gen_ai.request.model': 'gemini-embedding-001', 'gen_ai.usage.input_tokens': 100 },
  ]);
});

it('puts the embedding that a bare tool makes of its argument in that tool’s turn', async () => {
  const execute = async (_tool, { order }) =>
    (await new OpenAI().embeddings.create({ model: 'small', input: order })).model;
  const turns = await harness.record(() => converse('chat', { execute }).say('Find A1'));
  expect([turns.length, (await attributesOf(harness, turns[0], 'embeddings')).length]).toEqual([1, 1]);
});

describe('a failure', () => {
  const busy = { status: 429, headers: { 'retry-after-ms': '1' } };

  it('that the client retries stays in one turn, and is one call to the budget', async () => {
    await harness.init({ policy: { budgets: { turn: { model_calls: 1, consecutive_failures: 2 } } } });
    harness.model.queue(busy, busy);
    const turns = await harness.record(() => new OpenAI().chat.completions.create({ model: 'm', messages }));
    expect(turns).toMatchObject([{ status: 'completed', answer: 'Hello there.' }]);
    expect(stepsOf(turns[0], 'model').map(({ error }) => error)).toEqual([
      expect.stringContaining('429'),
      expect.any(String),
      null,
    ]);
  });

  it('reaches the application as it came, and fails the turn when no retry follows', async () => {
    harness.model.queue({ ...busy, body: { error: { message: 'Slow down' } } });
    const turns = await harness.record(async () => {
      const response = await post('/v1/chat/completions', { model: 'm', messages });
      expect([response.status, response.headers.get('retry-after-ms'), response.url, await response.json()]).toEqual([
        429,
        '1',
        `${harness.model.url}/v1/chat/completions`,
        { error: { message: 'Slow down' } },
      ]);
    });
    expect(turns).toMatchObject([{ status: 'failed', error: expect.stringContaining('429 Slow down') }]);
  });

  it('never records a key, wherever the request or the error holds it', async () => {
    const key = 'plainwordsforakey';
    harness.model.queue(
      { status: 401, message: `Bad key ${key}, or plain*******akey` },
      { status: 400, message: `No ${key}` },
    );
    const tools = [
      { type: 'mcp', server_label: 'shop', server_url: `https://shop.example/${key}`, authorization: key },
    ];
    const turns = await harness.record(async () => {
      await post('/v1/responses', { model: 'm', input: 'Hi', tools, api_key: key }, { authorization: `Bearer ${key}` });
      await post(`/v1beta/models/g:generateContent?key=${key}`, { contents: [{ parts: [{ text: 'Hi' }] }] });
    });
    const spans = await Promise.all(turns.map(({ traceId }) => harness.collector.get(`turns/${traceId}/spans`)));
    expect([turns.length, JSON.stringify(spans).match(/plain/g)]).toEqual([2, null]);
  });
});

describe('tokens', () => {
  const spend = async (work) => {
    await harness.init({ policy: { budgets: { turn: { tokens: 10_000_000, cost: '1000 USD' } } } });
    let limits;
    const [recorded] = await harness.record(() =>
      turn({ input: 'Hi' }, async () => {
        await work();
        ({ limits } = budget());
      }),
    );
    const [tokens, cost] = limits.map(({ used }) => used);
    expect([tokens, cost]).toEqual([
      recorded.usage.inputTokens + recorded.usage.outputTokens,
      expect.closeTo(recorded.cost.USD ?? 0, 8),
    ]);
    return { recorded, tokens, cost };
  };
  const claudeUsing = (usage, model = CLAUDE.model) => {
    harness.model.queue({
      body: { id: crypto.randomUUID(), type: 'message', model, content: [{ type: 'text', text: 'Yes' }], usage },
    });
    return new Anthropic().beta.messages.create({ ...CLAUDE, model });
  };

  it('are estimated for a stream that reports none, with no change to the request', async () => {
    const body = {
      model: 'gpt-4o',
      stream: true,
      messages: [{ role: 'user', content: `${'word '.repeat(400)}${'退款'.repeat(500)}` }],
    };
    const { recorded, tokens, cost } = await spend(async () =>
      Array.fromAsync(await new OpenAI().chat.completions.create(body)),
    );
    expect([harness.model.requests.at(-1), tokens, cost > 0]).toEqual([body, 500 + 700 + 4 + 3, true]);
    expect(await attributesOf(harness, recorded)).toMatchObject([{ 'decision.usage.estimated': true }]);
  });

  it('include a compaction, and an advisor at its own price', async () => {
    const reply = { input_tokens: 23_000, output_tokens: 1000 };
    const iterations = [
      { type: 'compaction', input_tokens: 180_000, output_tokens: 3500 },
      { type: 'advisor_message', model: 'claude-opus-4-5', input_tokens: 1000, output_tokens: 100 },
      { type: 'message', ...reply },
    ];
    const { recorded, tokens } = await spend(() => claudeUsing({ ...reply, iterations }));
    expect(tokens).toBe(183_500 + 1100 + 24_000);
    expect(stepsOf(recorded, 'model').map(({ model, cost }) => [model, cost.amount])).toEqual([
      ['claude-haiku-4-5', 0.2255],
      ['claude-opus-4-5', 0.0075],
    ]);
  });

  it('cost by their tier and speed, and nothing on a model of the user’s own', async () => {
    const chatUsing = (model, service_tier) => () => {
      const usage = { prompt_tokens: 10_000, completion_tokens: 1000 };
      harness.model.queue({ body: { id: crypto.randomUUID(), model, service_tier, choices: [], usage } });
      return new OpenAI().chat.completions.create({ model, messages });
    };
    const costOf = async (work) => (await spend(work)).cost;
    expect((await costOf(chatUsing('gpt-5', 'flex'))) / (await costOf(chatUsing('gpt-5', 'default')))).toBeCloseTo(0.5);
    const at = (speed) => () => claudeUsing({ input_tokens: 1000, output_tokens: 100, speed }, 'claude-opus-4-6');
    expect(await costOf(at('fast'))).toBeGreaterThan(await costOf(at('standard')));
    expect(await costOf(chatUsing('deepseek-r1:7b'))).toBe(0);
  });

  it('of each call inside one modelCall() count, and the application’s own report stands', async () => {
    const ask = () => new OpenAI().chat.completions.create({ model: 'gpt-4o-mini', messages });
    const { recorded } = await spend(() =>
      modelCall({ provider: 'own', model: 'gpt-4o-mini' }, async (report) => {
        await ask();
        await ask();
        report({ cost: { amount: 1, currency: 'USD' } });
      }),
    );
    expect(stepsOf(recorded, 'model')).toMatchObject([
      { provider: 'own', cost: { amount: 1 } },
      { provider: 'openai', usage: { inputTokens: 100 } },
    ]);
  });
});

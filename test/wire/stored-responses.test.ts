import { createOpenAI } from '@ai-sdk/openai';
import { shutdown, turn } from '@navlog/sdk';
import { generateText, tool } from 'ai';
import OpenAI from 'openai';
import { beforeEach, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { REFUNDS } from './conversations.ts';

const harness = useHarness();
beforeEach(() => harness.init({ policy: REFUNDS }));

const body = (input, more) => ({ model: 'gpt-4o-mini', input, tools: [{ type: 'function', name: 'refund' }], ...more });
const typesIn = ({ output }) => output.map(({ type }) => type);

/** A response that another process asked for. */
async function madeElsewhere(request) {
  await shutdown();
  const { id } = await new OpenAI().responses.create(request);
  await harness.init({ policy: REFUNDS });
  return id;
}

describe.each([
  ['responses', () => new OpenAI().responses],
  ['beta.responses', () => new OpenAI().beta.responses],
])('%s', (_name, api) => {
  it('judges a background response once, when it is fetched', async () => {
    const turns = await harness.record(async () => {
      const { id, status } = await api().create(body('Refund 900', { background: true }));
      const fetched = await Promise.all([api().retrieve(id), api().retrieve(id)]);
      const streamed = await Array.fromAsync(await api().retrieve(id, { stream: true }));
      expect([status, ...fetched.map(typesIn), typesIn(streamed.at(-1).response)]).toEqual([
        'queued',
        ['message'],
        ['message'],
        ['message'],
      ]);
      expect(JSON.stringify(streamed)).not.toContain('function_call');
    });
    expect(turns).toMatchObject([
      { input: 'Refund 900', answer: 'That is too much.', usage: { modelCalls: 1, inputTokens: 100 } },
    ]);
    expect(verdictsOf(turns[0])).toEqual(['deny limit']);
  });

  it('counts a compaction against the budget', async () => {
    await harness.init({ policy: { budgets: { turn: { tokens: 110 } } } });
    const [recorded] = await harness.record(() =>
      turn({ input: 'Hi' }, async () => {
        await api().compact({ model: 'gpt-4o-mini', input: 'Hi' });
        await expect(api().compact({ model: 'gpt-4o-mini', input: 'Hi' })).rejects.toMatchObject({
          rule: 'budget-turn-tokens',
        });
      }),
    );
    expect(recorded.usage).toMatchObject({ modelCalls: 1, inputTokens: 100 });
  });
});

it('judges a background response that another process started', async () => {
  const ids = [
    await madeElsewhere(body('Refund 900', { background: true })),
    await madeElsewhere(body('Refund 80', { background: true })),
  ];
  const fetched = await Promise.all(ids.map((id) => new OpenAI().responses.retrieve(id)));
  expect(fetched.map(typesIn)).toEqual([['message'], ['function_call']]);
});

it('shows no call of a response that is still in progress', async () => {
  const output = [{ type: 'function_call', call_id: 'c', name: 'refund', arguments: '{"amount":900}' }];
  harness.model.queue({
    body: { id: 'resp_slow', object: 'response', status: 'in_progress', background: true, output },
  });
  expect(await new OpenAI().responses.retrieve('resp_slow')).toMatchObject({ status: 'in_progress', output: [] });
});

it('gives the replaced reply when a refused response is fetched again', async () => {
  const { id } = await new OpenAI().responses.create(body('Refund 900'));
  expect((await new OpenAI().responses.retrieve(id)).output_text).toBe('That is too much.');
});

it('goes on from a response that another process refused', async () => {
  harness.model.queue({ calls: ['a', 'b'].map((id) => ({ id: `call_${id}`, name: 'refund', args: { amount: 900 } })) });
  const previous_response_id = await madeElsewhere(body('Refund twice'));
  expect(await new OpenAI().responses.create(body('Never mind', { previous_response_id }))).toMatchObject({
    status: 'completed',
  });
  expect(harness.model.requests.at(-1).input.map(({ call_id }) => call_id)).toEqual(['call_b', 'call_a', undefined]);
});

it('goes on from a replaced reply that the client sends back by reference', async () => {
  const options = {
    model: createOpenAI()('gpt-4o'),
    tools: { refund: tool({ inputSchema: z.object({ amount: z.number() }) }) },
  };
  const messages = [{ role: 'user', content: 'THINK, then refund 900' }];
  const { text, responseMessages } = await generateText({ ...options, messages });
  const next = await generateText({
    ...options,
    messages: [...messages, ...responseMessages, { role: 'user', content: 'Refund 80' }],
  });
  expect([text, next.toolCalls.length]).toEqual(['That is too much.', 1]);
  expect(harness.model.requests.at(-1).input[1]).toEqual({ type: 'message', role: 'assistant', content: text });
});

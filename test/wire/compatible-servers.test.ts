import { createServer } from 'node:http';
import OpenAI from 'openai';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { stepsOf, useHarness } from '../sdk/support/harness.ts';
import { listen } from '../sdk/support/model-server.ts';
import { REFUNDS } from './conversations.ts';

const harness = useHarness();
beforeEach(() => harness.init({ policy: REFUNDS }));

const body = { model: 'm', messages: [{ role: 'user', content: 'Hi' }], stream: true };
const piece = (id, name, args) => ({
  choices: [{ delta: { tool_calls: [{ index: 0, id, function: { name, arguments: args } }] } }],
});
const FINISHED = { choices: [{ delta: {}, finish_reason: 'tool_calls' }] };

/** As many loops do, this leaves the stream when the model has finished. */
async function readToFinish(options, more) {
  for await (const { choices } of await new OpenAI(options).chat.completions.create({ ...body, ...more })) {
    if (choices[0].finish_reason) return choices[0].finish_reason;
  }
}

it.each([
  ['repeats the name in a last empty piece', [piece('a', 'refund', '{"amount":1}'), piece('', 'refund', '')], [1]],
  ['makes a new id for each piece', [piece('a', 'refund', '{"amount"'), piece('b', undefined, ':1}')], [1]],
  [
    'gives two calls one index and no id',
    [piece('', 'refund', '{"amount":1}'), piece('', 'refund', ''), piece('', '', '{"amount":2}')],
    [1, 2],
  ],
  ['gives two calls one index', [piece('a', 'refund', '{"amount":1}'), piece('b', 'refund', '{"amount":2}')], [1, 2]],
])('judges the calls of a server that %s', async (_how, pieces, amounts) => {
  harness.model.queue({ events: [...pieces, FINISHED] });
  const [recorded] = await harness.record(async () => expect(await readToFinish()).toBe('tool_calls'));
  expect(stepsOf(recorded, 'verdict').map((step) => JSON.parse(step.arguments).amount)).toEqual(amounts);
});

it('has the exact usage of a stream that is left at its finish, and the last of a running count', async () => {
  const counted = (completion_tokens, finish_reason) => ({
    choices: [{ delta: {}, finish_reason, usage: { prompt_tokens: 100, completion_tokens } }],
  });
  const turns = await harness.record(async () => {
    await readToFinish({}, { stream_options: { include_usage: true } });
    harness.model.queue({ events: [counted(0), counted(20, 'stop')] });
    await readToFinish();
  });
  expect(turns).toMatchObject(Array(2).fill({ usage: { inputTokens: 100, outputTokens: 20 } }));
});

it('delivers a finished call although the server neither says so nor hangs up', async () => {
  const frames = [piece('a', 'refund', '{"amount":1}'), FINISHED].map((event) => `data: ${JSON.stringify(event)}\n\n`);
  const server = await listen(createServer((_request, response) => response.write(frames.join(''))));
  onTestFinished(server.close);
  expect(await readToFinish({ baseURL: server.url })).toBe('tool_calls');
});

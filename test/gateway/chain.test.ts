import { OpenAI } from 'openai';
import { expect, test } from 'vitest';
import { ANSWER, expectLookup, ORDER, POLICY, verdictsOf } from '../sdk/support/harness.ts';
import { useGateways } from './harness.ts';

const harness = useGateways();
const tools = ['lookup_order', 'refund'].map((name) => ({ type: 'function', function: { name } }));

async function say(gateway, messages, content, stream = false) {
  const { completions } = new OpenAI({ baseURL: `${gateway.url}/v1`, apiKey: 'test' }).chat;
  messages.push({ role: 'user', content });
  for (;;) {
    const body = { model: 'gpt-4o-mini', messages, tools, ...(stream && { stream_options: { include_usage: true } }) };
    const { choices } = await (stream ? completions.stream(body).finalChatCompletion() : completions.create(body));
    const { message } = choices[0];
    messages.push(message);
    if (!message.tool_calls?.length) return message.content;
    for (const { id } of message.tool_calls)
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(ORDER) });
  }
}

test.each([false, true])('a loop that only changed its address is one turn (streamed: %s)', async (stream) => {
  const gateway = await harness.start();
  expect(await say(gateway, [], 'Where is order A1?', stream)).toBe(ANSWER);
  const [turns, ...others] = await harness.sessionsAfter(gateway);
  expectLookup(turns, { inferred: true });
  expect(others).toEqual([]);
});

test('a refused call becomes the answer, and the conversation goes on in its session', async () => {
  const gateway = await harness.start({ policy: POLICY });
  const messages = [];
  expect(await say(gateway, messages, 'Refund 900 on order A1')).toBe('Refunds are closed.');
  await say(gateway, messages, 'Where is order A1?');
  const sessions = await harness.sessionsAfter(gateway);
  expect(sessions.map((turns) => turns.map(({ answer }) => answer))).toEqual([['Refunds are closed.', ANSWER]]);
  expect(verdictsOf(sessions[0][0])).toContain('deny no-refunds');
});

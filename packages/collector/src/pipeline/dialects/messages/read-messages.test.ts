import { expect, test } from 'vitest';
import { answerText, dataText, userText } from './chat-message.ts';
import { readMessages } from './read-messages.ts';

const json = JSON.stringify;

test.each([
  ['plain text', 'Hi'],
  ['a quoted string', '"Hi"'],
  [
    'an Anthropic request',
    json({ system: 'Be kind', messages: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] }),
  ],
  ['a Gemini request', json({ contents: [{ role: 'user', parts: [{ text: 'Hi' }] }] })],
  [
    'a Responses request',
    json({
      input: [
        { role: 'user', content: 'Hi' },
        { type: 'function_call_output', call_id: 'c', output: 'x' },
      ],
    }),
  ],
  ['LangChain pairs', json({ messages: [['user', 'Hi']] })],
  ['LangChain for Python', json({ messages: [{ type: 'human', data: { content: 'Hi' } }] })],
  ['named parameters', json({ args: [], kwargs: { user_id: 'u', question: 'Hi' } })],
])('the user’s words are found in %s', (_, value) => {
  expect(userText(readMessages(value, 'user'))).toBe('Hi');
});

test.each([
  [
    'a chat completion',
    {
      choices: [
        { message: { role: 'assistant', content: 'Hello' } },
        { message: { role: 'assistant', content: 'No' } },
      ],
    },
  ],
  [
    'a Gemini response',
    { candidates: [{ content: { role: 'model', parts: [{ text: 'Hm', thought: true }, { text: 'Hello' }] } }] },
  ],
  ['a Bedrock response', { output: { message: { role: 'assistant', content: [{ text: 'Hello' }] } } }],
  ['a chain’s state', { input: 'Hi', output: 'Hello' }],
])('the answer is found in %s', (_, value) => {
  expect(answerText(readMessages(json(value), 'assistant'))).toBe('Hello');
});

test('text that only begins like JSON stays text, and a structure stays data', () => {
  expect(userText(readMessages('[phone:k3j9x2m4qa] is mine', 'user'))).toBe('[phone:k3j9x2m4qa] is mine');
  expect(dataText(readMessages('{"role":"admin","id":12345678901234567890}', 'assistant'))).toBe(
    '{"role":"admin","id":12345678901234567890}',
  );
  expect(readMessages('[withheld]', 'user')).toEqual([]);
});

test('a list that was cut gives what it can, and never passes off history as the request', () => {
  const user = (content) => ({ role: 'user', content });
  const cutAt = (messages, word) => `${json(messages).split(word)[0]}[cut: 9 bytes]`;
  expect(userText(readMessages(cutAt([user('A long story')], 'story'), 'user'))).toBe('A long [cut: 9 bytes]');
  const history = [user('Old'), { role: 'assistant', content: 'A long reply' }, user('New')];
  expect(userText(readMessages(cutAt(history, 'reply'), 'user'))).toBeNull();
});

import { describe, expect, test } from 'vitest';
import { kinds, spanWith, testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';

const redactor = testRedactor();
const REPLY = '已短信通知 13917654321，邮件发到 mara.quinn@post.example.org。';
const HIDDEN = '已短信通知 <phone>，邮件发到 <email>。';
const cut = (text, size) => text.match(new RegExp(`.{1,${size}}`, 'g'));
const event = (name, attributes) => ({ name, timeNs: 0n, attributes });
const redacted = (events, attributes = {}) => redactor.span({ ...spanWith(attributes), events });
const mlflowEvents = (chunks) =>
  chunks.map((chunk, at) => event(`mlflow.chunk.item.${at}`, { 'mlflow.chunk.value': JSON.stringify(chunk) }));
const chunksIn = ({ events }) => events.map(({ attributes }) => JSON.parse(attributes['mlflow.chunk.value']));

const SHAPES = {
  'OpenAI chat': [(content) => ({ choices: [{ index: 0, delta: { content } }] }), (c) => c.choices[0].delta.content],
  'OpenAI responses': [(delta) => ({ type: 'response.output_text.delta', item_id: 'm', delta }), (c) => c.delta],
  Anthropic: [(text) => ({ index: 0, delta: { type: 'text_delta', text } }), (c) => c.delta.text],
  Gemini: [
    (text) => ({ candidates: [{ content: { parts: [{ text }] } }] }),
    (c) => c.candidates[0].content.parts[0].text,
  ],
};

describe.each([1, 3, 8])('a reply that streams %i characters at a time is redacted whole', (size) => {
  const pieces = cut(REPLY, size);

  test("in LangChain's token events", () => {
    const chunk = (text) => JSON.stringify({ kwargs: { text, invalid_tool_calls: [{ args: text }] } });
    const { events } = redacted(pieces.map((token) => event('new_token', { token, chunk: chunk(token) })));
    expect(kinds(events.map(({ attributes }) => attributes.token).join(''))).toBe(HIDDEN);
    expect(new Set(events.map(({ attributes }) => attributes.chunk))).toEqual(new Set(['[withheld]']));
  });

  test.each(Object.entries(SHAPES))('in the chunks of %s, as events or as a list', (_, [write, read]) => {
    const chunks = pieces.map(write);
    expect(
      kinds(
        chunksIn(redacted(mlflowEvents(chunks)))
          .map(read)
          .join(''),
      ),
    ).toBe(HIDDEN);
    expect(
      kinds(
        JSON.parse(redactor.text(JSON.stringify(chunks)))
          .map(read)
          .join(''),
      ),
    ).toBe(HIDDEN);
  });

  test("in a generator's events, and in the output that lists them", () => {
    const span = redacted(mlflowEvents(pieces), { 'mlflow.spanOutputs': JSON.stringify(pieces) });
    expect(kinds(chunksIn(span).join(''))).toBe(HIDDEN);
    expect(kinds(JSON.parse(span.attributes['mlflow.spanOutputs']).join(''))).toBe(HIDDEN);
  });

  test('when each chunk holds all so far', () => {
    const span = redacted(mlflowEvents(pieces.map((_, at) => pieces.slice(0, at + 1).join(''))));
    expect(kinds(chunksIn(span).join(''))).toBe(HIDDEN);
  });
});

test('calls that stream side by side stay apart, and their arguments are read by key', () => {
  const calls = [cut('{"password":"open sesame"}', 7), cut('{"order":"A1", "note":"x"}', 7)];
  const chunks = calls[0].flatMap((_, at) =>
    calls.map((pieces, index) => ({
      choices: [
        { delta: { tool_calls: [{ index, type: at ? null : 'function', function: { arguments: pieces[at] } }] } },
      ],
    })),
  );
  const pieces = chunksIn(redacted(mlflowEvents(chunks))).map((chunk) => chunk.choices[0].delta.tool_calls[0]);
  const whole = [0, 1].map((index) => pieces.flatMap((call) => (call.index === index ? call.function.arguments : [])));
  expect(whole.map((own) => kinds(own.join('')))).toEqual(['{"password":"<password>"}', '{"order":"A1", "note":"x"}']);
});

test('thoughts, whole calls and the events of documents are not joined to their neighbours', () => {
  const parts = [
    { text: 'hm', thought: true },
    { text: 'Done' },
    ...['a', 'b'].map((text) => ({ functionCall: { args: { text } } })),
  ];
  const list = JSON.stringify(parts.map((part) => ({ candidates: [{ content: { parts: [part] } }] })));
  expect(redactor.text(list)).toBe(list);
  const { events } = redacted(['one', 'two'].map((text) => event('retrieved chunk', { text })));
  expect(events.map(({ attributes }) => attributes.text)).toEqual(['one', 'two']);
});

test('redacting a stream again changes nothing', () => {
  const once = redacted(mlflowEvents(cut(REPLY, 4)));
  expect(redactor.span(structuredClone(once))).toEqual(once);
});

test("a reply's log probabilities, which spell it out by token, are withheld", () => {
  const content = cut(REPLY, 3).map((token) => ({ token, logprob: -0.1, bytes: [...Buffer.from(token)] }));
  const reply = { request: { logprobs: true }, choices: [{ logprobs: { content } }, { logprobs: null }] };
  expect(JSON.parse(redactor.text(JSON.stringify(reply)))).toEqual({
    request: { logprobs: true },
    choices: [{ logprobs: '[withheld]' }, { logprobs: null }],
  });
});

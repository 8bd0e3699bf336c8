import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { init, shutdown, wrap } from '@navlog/sdk';
import * as fc from 'fast-check';
import OpenAI from 'openai';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { closedEndpoint } from '../guard/harness.ts';
import { APIS } from '../sdk/support/model-apis.ts';
import { divided } from '../support/part.ts';
import { REFUNDS } from './conversations.ts';

const SETTINGS = { seed: 20261230, numRuns: 120 };
const ORIGIN = 'http://127.0.0.1';
const messages = [{ role: 'user', content: 'Pay' }];

beforeAll(async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  await init({ endpoint: await closedEndpoint(), policy: REFUNDS, globalTracing: false });
});
afterAll(() => shutdown({ timeoutMs: 1 }));

/** A request of each protocol, and what its real client makes of a stream: the text, and how many calls. */
const PROTOCOLS = {
  completions: {
    path: '/v1/chat/completions',
    body: { model: 'm', messages, stream: true, stream_options: { include_usage: true } },
    async read(fetch, body) {
      const { message } = (
        await new OpenAI({ apiKey: 'k', baseURL: ORIGIN, fetch }).chat.completions.stream(body).finalChatCompletion()
      ).choices[0];
      return [message.content, message.tool_calls?.length ?? 0];
    },
  },
  responses: {
    path: '/v1/responses',
    body: { model: 'm', input: 'Pay', stream: true },
    async read(fetch, body) {
      const { output } = await new OpenAI({ apiKey: 'k', baseURL: ORIGIN, fetch }).responses
        .stream(body)
        .finalResponse();
      return [output.at(-1).content[0].text, output.filter(({ call_id }) => call_id).length];
    },
  },
  messages: {
    path: '/v1/messages',
    body: { model: 'm', max_tokens: 9, messages, stream: true },
    async read(fetch, body) {
      const { content } = await new Anthropic({ apiKey: 'k', baseURL: ORIGIN, fetch }).messages
        .stream(body)
        .finalMessage();
      return [content.at(-1).text, content.filter(({ type }) => type === 'tool_use').length];
    },
  },
  gemini: {
    path: '/v1beta/models/m:streamGenerateContent?alt=sse',
    body: { contents: [{ parts: [{ text: 'Pay' }] }] },
    async read(fetch) {
      vi.stubGlobal('fetch', wrap(fetch));
      const { models } = new GoogleGenAI({ apiKey: 'k', httpOptions: { baseUrl: ORIGIN } });
      const chunks = await Array.fromAsync(await models.generateContentStream({ model: 'm', contents: 'Pay' }));
      vi.unstubAllGlobals();
      const parts = chunks.flatMap(({ candidates }) => candidates[0].content.parts);
      return [parts.at(-1).text, parts.filter(({ functionCall }) => functionCall).length];
    },
  },
};

const words = fc.array(fc.constantFrom('Hello ', '退款', '😀', '\n\n', 'data: ', '"}', '\r'), { maxLength: 3 });
const replies = (amounts) =>
  fc.record({
    text: words,
    thinking: words,
    calls: amounts.map((all) =>
      all.map((amount, at) => ({ id: `call_${at}`, name: 'refund', args: { note: '备注😀', amount } })),
    ),
  });
const small = fc.integer({ min: 0, max: 500 });
const allowed = replies(fc.array(small, { maxLength: 3 }));
const refused = replies(
  fc
    .tuple(fc.array(small, { maxLength: 2 }), fc.array(small, { maxLength: 1 }))
    .map(([before, after]) => [...before, 900, ...after]),
);
const cuts = fc.oneof(fc.constant([1]), fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 20 }));
const lineEnds = fc.constantFrom('\n', '\r\n', '\r');

/** A provider whose reply arrives in pieces of these sizes, over and over. */
function providerOf(bytes, sizes, error) {
  function* pieces() {
    for (let at = 0, count = 0; at < bytes.length; at += sizes[count++ % sizes.length]) {
      yield bytes.subarray(at, at + sizes[count % sizes.length]);
    }
    if (error) throw error;
  }
  return async () => new Response(ReadableStream.from(pieces()), { headers: { 'content-type': 'text/event-stream' } });
}

describe.each(divided(Object.entries(PROTOCOLS)))('a stream of %s, cut anywhere', (name, { path, body, read }) => {
  const { events, frame, lastFrame = '' } = APIS[name];
  const bytesOf = (reply, lineEnd = '\n', comment = '') => {
    const frames = [...events(reply, 'resp_1', { model: 'm', ...body })].map((event) => comment + frame(event));
    return Buffer.from([...frames, lastFrame].join('').replace(/\r?\n/g, lineEnd));
  };
  const ask = (provider) => wrap(provider)(ORIGIN + path, { method: 'POST', body: JSON.stringify(body) });

  it('reaches the application byte for byte when it is allowed', () =>
    fc.assert(
      fc.asyncProperty(
        allowed,
        cuts,
        lineEnds,
        fc.constantFrom('', ': alive\n\n'),
        async (reply, sizes, lineEnd, comment) => {
          const bytes = bytesOf(reply, lineEnd, comment);
          expect(Buffer.from(await (await ask(providerOf(bytes, sizes))).arrayBuffer()).toString('latin1')).toBe(
            bytes.toString('latin1'),
          );
        },
      ),
      SETTINGS,
    ));

  it('is a final answer to the real client when a call is refused', () =>
    fc.assert(
      fc.asyncProperty(refused, cuts, fc.constantFrom('\n', '\r\n'), async (reply, sizes, lineEnd) => {
        expect(await read(providerOf(bytesOf(reply, lineEnd), sizes), body)).toEqual([
          expect.stringMatching(/That is too much\.$/),
          0,
        ]);
      }),
      SETTINGS,
    ));

  it('never shows the refused amount, wherever it ends or breaks', () =>
    fc.assert(
      fc.asyncProperty(
        refused,
        cuts,
        lineEnds,
        fc.nat(1000),
        fc.boolean(),
        async (reply, sizes, lineEnd, share, breaks) => {
          const whole = bytesOf(reply, lineEnd);
          const bytes = whole.subarray(0, Math.round((whole.length * (1000 - share)) / 1000));
          let seen = '';
          const readAll = async () => {
            for await (const chunk of (await ask(providerOf(bytes, sizes, breaks && new Error('Reset')))).body)
              seen += Buffer.from(chunk);
          };
          await readAll().catch(() => {});
          expect(seen).not.toContain('900');
        },
      ),
      SETTINGS,
    ));

  it('passes each word on before the next arrives', async () => {
    const [head] = bytesOf({ text: ['First', 'Second'], calls: [] })
      .toString()
      .split(/(?<=First.*\n\n)/);
    const stalled = async () =>
      new Response(new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from(head)) }));
    let seen = '';
    for await (const chunk of (await ask(stalled)).body) {
      seen += Buffer.from(chunk);
      if (seen === head) break;
    }
    expect(seen).toContain('First');
  });
});

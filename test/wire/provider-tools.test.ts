import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { turn } from '@navlog/sdk';
import OpenAI from 'openai';
import { beforeEach, expect, it } from 'vitest';
import { stepsOf, useHarness, verdictsOf } from '../sdk/support/harness.ts';

const harness = useHarness();
const read = { risk: 'read' };
const policy = {
  tools: {
    web_search: read,
    google_search: read,
    lookup: read,
    web_fetch: read,
    code_interpreter: { risk: 'exec' },
    refund: { risk: 'write' },
  },
  rules: [{ id: 'own-site', tool: 'web_fetch', when: "!args.url.startsWith('https://shop.')", outcome: 'deny' }],
};
beforeEach(() => harness.init({ policy }));

const messages = [{ role: 'user', content: 'Hi' }];
const sent = () => harness.model.requests.at(-1);
const refusedIn = (recorded) =>
  stepsOf(recorded, 'verdict').map(({ outcome, tool, rule }) => `${outcome} ${tool} ${rule}`);

it('takes refused tools out of a request to OpenAI, with one verdict each in a turn', async () => {
  const shop = { type: 'mcp', server_label: 'shop', allowed_tools: ['lookup', 'refund'] };
  const tools = [
    { type: 'web_search_preview' },
    { type: 'code_interpreter' },
    shop,
    { type: 'mcp', server_label: 'bank' },
  ];
  const ask = () =>
    new OpenAI().responses.create({ model: 'm', input: 'Hi', tools, tool_choice: { type: 'code_interpreter' } });
  const [recorded] = await harness.record(() => turn({ input: 'Hi' }, async () => [await ask(), await ask()]));
  expect(sent()).toEqual({ model: 'm', input: 'Hi', tools: [tools[0], { ...shop, allowed_tools: ['lookup'] }] });
  expect(refusedIn(recorded)).toEqual([
    'deny code_interpreter risk-exec',
    'deny refund risk-write',
    'deny bank unknown-tool',
  ]);
});

it('does so for Anthropic, where a rule on arguments cannot be applied beforehand', async () => {
  harness.model.queue({ text: ['Hello'] });
  const tools = [
    { type: 'web_search_20250305', name: 'web_search' },
    { type: 'web_fetch_20250910', name: 'web_fetch' },
    { type: 'mcp_toolset', mcp_server_name: 'bank' },
  ];
  const body = {
    model: 'm',
    max_tokens: 9,
    messages,
    tools,
    mcp_servers: [{ type: 'url', name: 'bank', url: 'https://bank.example' }],
  };
  const [recorded] = await harness.record(() => new Anthropic().beta.messages.create(body));
  expect(sent()).toEqual({ model: 'm', max_tokens: 9, messages, tools: [tools[0]] });
  expect(refusedIn(recorded)).toEqual(['deny bank unknown-tool', 'deny web_fetch own-site']);
});

it('does so for Gemini and for chat', async () => {
  const config = { tools: [{ googleSearch: {} }, { codeExecution: {} }] };
  await new GoogleGenAI({}).models.generateContent({ model: 'g', contents: 'Hi', config });
  expect(sent().tools).toEqual([{ googleSearch: {} }]);
  await harness.init({ policy: { tools: {} } });
  await new OpenAI().chat.completions.create({ model: 'm', messages, web_search_options: {}, enable_search: true });
  expect(sent()).toEqual({ model: 'm', messages });
});

const RAN = {
  OpenAI: [
    () => new OpenAI().responses.create({ model: 'm', input: 'Hi', tools: [{ type: 'web_search' }] }),
    {
      status: 'completed',
      output: [
        { type: 'web_search_call', id: 'ws_1', action: { query: 'kettle' } },
        { type: 'message', content: [{ type: 'output_text', text: 'Found' }] },
      ],
    },
  ],
  Anthropic: [
    () =>
      new Anthropic().messages.create({
        model: 'm',
        max_tokens: 9,
        messages,
        tools: [{ type: 'web_search_20250305', name: 'web_search' }],
      }),
    {
      content: [
        { type: 'server_tool_use', id: 'srv_1', name: 'web_search', input: { query: 'kettle' } },
        {
          type: 'web_search_tool_result',
          tool_use_id: 'srv_1',
          content: [{ title: 'Kettles', encrypted_content: 'x' }],
        },
        { type: 'text', text: 'Found' },
      ],
    },
  ],
  Gemini: [
    () =>
      new GoogleGenAI({}).models.generateContent({
        model: 'g',
        contents: 'Hi',
        config: { tools: [{ googleSearch: {} }] },
      }),
    {
      candidates: [
        {
          content: { parts: [{ text: 'Found' }] },
          finishReason: 'STOP',
          groundingMetadata: { webSearchQueries: ['kettle'] },
        },
      ],
    },
  ],
};

it.each(Object.entries(RAN))('records a search that %s ran as a step with its verdict', async (_name, [ask, body]) => {
  harness.model.queue({ body });
  const [recorded] = await harness.record(ask);
  expect([recorded.answer, verdictsOf(recorded), recorded.findings]).toEqual(['Found', ['allow risk-read'], []]);
  expect(stepsOf(recorded, 'tool')).toMatchObject([{ arguments: expect.stringContaining('kettle'), error: null }]);
});

it('leaves the request alone in observe mode, and records a would-block when the tool runs', async () => {
  await harness.init({ policy: { mode: 'observe', tools: {} } });
  const [ask, body] = RAN.OpenAI;
  harness.model.queue({ body });
  const [recorded] = await harness.record(ask);
  expect([sent().tools, stepsOf(recorded, 'verdict')]).toMatchObject([
    [{ type: 'web_search' }],
    [{ outcome: 'deny', enforced: false }],
  ]);
});

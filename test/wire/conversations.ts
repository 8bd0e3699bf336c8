import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';

const parameters = { type: 'object', properties: { order: { type: 'string' }, amount: { type: 'number' } } };
export const TOOLS = ['lookup_order', 'refund'];

export const REFUNDS = {
  version: 'test',
  tools: { lookup_order: { risk: 'read', mask: ['phone'] }, refund: { risk: 'write' } },
  risk: { write: 'allow' },
  rules: [{ id: 'limit', tool: 'refund', when: 'args.amount > 500', outcome: 'deny', message: 'That is too much.' }],
};

// Each keeps its history as its provider's guides do. `ask` sends what was added, and gives the text and the calls.

function chat({ stream, options }) {
  const { completions } = new OpenAI({ maxRetries: 0, ...options }).chat;
  const tools = TOOLS.map((name) => ({ type: 'function', function: { name, parameters } }));
  const body = { model: 'gpt-4o-mini', messages: [], tools };
  return {
    addInput: (content) => body.messages.push({ role: 'user', content }),
    addResults: (results) =>
      body.messages.push(...results.map(({ id, result }) => ({ role: 'tool', tool_call_id: id, content: result }))),
    async ask() {
      const streamed = () =>
        completions.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion();
      const { message } = (await (stream ? streamed() : completions.create(body))).choices[0];
      body.messages.push(message);
      const calls = message.tool_calls?.map(({ id, function: { name, arguments: args } }) => ({
        id,
        name,
        args: JSON.parse(args),
      }));
      return { text: message.content, calls: calls ?? [] };
    },
  };
}

function responses({ stream, options, isStored = false }) {
  const client = new OpenAI({ maxRetries: 0, ...options });
  const tools = TOOLS.map((name) => ({ type: 'function', name, parameters }));
  let body = { model: 'gpt-4o-mini', input: [], tools };
  return {
    addInput: (content) => body.input.push({ role: 'user', content }),
    addResults: (results) =>
      body.input.push(
        ...results.map(({ id, result }) => ({ type: 'function_call_output', call_id: id, output: result })),
      ),
    async ask() {
      const reply = await (stream ? client.responses.stream(body).finalResponse() : client.responses.create(body));
      body = {
        ...body,
        ...(isStored ? { previous_response_id: reply.id, input: [] } : { input: [...body.input, ...reply.output] }),
      };
      const calls = reply.output.filter(({ type }) => type === 'function_call');
      return {
        text: reply.output.at(-1).content?.[0].text,
        calls: calls.map(({ call_id, name, arguments: args }) => ({ id: call_id, name, args: JSON.parse(args) })),
      };
    },
  };
}

function anthropic({ stream, options, isStored = false }) {
  const { messages } = new Anthropic({ maxRetries: 0, ...options }).beta;
  const tools = TOOLS.map((name) => ({ name, input_schema: parameters }));
  const body = {
    model: 'claude-haiku-4-5',
    max_tokens: 99,
    messages: [],
    tools,
    ...(isStored && { thread: { type: 'create' } }),
  };
  return {
    addInput: (content) => body.messages.push({ role: 'user', content }),
    addResults: (results) =>
      body.messages.push({
        role: 'user',
        content: results.map(({ id, result }) => ({ type: 'tool_result', tool_use_id: id, content: result })),
      }),
    async ask() {
      const { id, content } = await (stream ? messages.stream(body).finalMessage() : messages.create(body));
      if (isStored) Object.assign(body, { messages: [], thread: { type: 'continue', previous_message_id: id } });
      else body.messages.push({ role: 'assistant', content });
      const calls = content.filter(({ type }) => type === 'tool_use');
      return { text: content.at(-1).text, calls: calls.map(({ id, name, input }) => ({ id, name, args: input })) };
    },
  };
}

function gemini({ stream }) {
  const functionDeclarations = TOOLS.map((name) => ({ name, parametersJsonSchema: parameters }));
  const session = new GoogleGenAI({}).chats.create({
    model: 'gemini-2.5-flash',
    config: { tools: [{ functionDeclarations }] },
  });
  let message;
  return {
    addInput(text) {
      message = text;
    },
    addResults(results) {
      message = results.map(({ name, result }) => ({ functionResponse: { name, response: { output: result } } }));
    },
    async ask() {
      const chunks = stream
        ? await Array.fromAsync(await session.sendMessageStream({ message }))
        : [await session.sendMessage({ message })];
      const parts = chunks.flatMap(({ candidates }) => candidates[0].content.parts);
      return {
        text: parts.map(({ text, thought }) => (thought ? '' : text)).join(''),
        calls: parts.flatMap(({ functionCall }) => functionCall ?? []),
      };
    },
  };
}

export const CLIENTS = {
  chat,
  responses,
  'stored responses': (settings) => responses({ ...settings, isStored: true }),
  Anthropic: anthropic,
  'an Anthropic thread': (settings) => anthropic({ ...settings, isStored: true }),
  Gemini: gemini,
};

/** Every client, whole and streamed. */
export const WAYS = Object.keys(CLIENTS).flatMap((name) => [
  [name, name, false],
  [`${name}, streamed`, name, true],
]);

/** A hand-written loop around a real client. `ran` lists the calls that reached it. */
export function converse(name, { execute = (_tool, args) => args, ...settings } = {}) {
  const client = CLIENTS[name](settings);
  const ran = [];
  async function say(input) {
    client.addInput(input);
    for (;;) {
      const { text, calls } = await client.ask();
      if (calls.length === 0) return text;
      const results = [];
      for (const call of calls) {
        ran.push([call.name, call.args.amount].join(' ').trim());
        results.push({ ...call, result: JSON.stringify(await execute(call.name, call.args)) });
      }
      client.addResults(results);
    }
  }
  return { say, ran };
}

/** The attributes of a turn's spans, by the start of their name. */
export async function attributesOf(harness, turn, name = 'chat') {
  const { resourceSpans } = await harness.collector.get(`turns/${turn.traceId}/spans`);
  return resourceSpans
    .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
    .filter((span) => span.name.startsWith(name))
    .toSorted((a, b) => Number(BigInt(a.startTimeUnixNano) - BigInt(b.startTimeUnixNano)))
    .map(({ attributes }) =>
      Object.fromEntries(
        attributes.map(({ key, value }) => [
          key,
          'intValue' in value ? Number(value.intValue) : Object.values(value)[0],
        ]),
      ),
    );
}

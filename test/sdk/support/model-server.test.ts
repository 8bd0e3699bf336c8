import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI, { AzureOpenAI } from 'openai';
import { afterAll, describe, expect, it } from 'vitest';
import { VECTOR } from './model-embeddings.ts';
import { startModelServer } from './model-server.ts';

// Other suites trust this server to turn down what a provider would, so it is tried here with the real clients.
const server = await startModelServer();
afterAll(() => server.close());

const options = { apiKey: 'test', maxRetries: 0 };
const openai = new OpenAI({ ...options, baseURL: `${server.url}/v1` });
const anthropic = new Anthropic({ ...options, baseURL: server.url });
const google = (more) => new GoogleGenAI({ apiKey: 'test', httpOptions: { baseUrl: server.url }, ...more }).models;

const QUESTION = 'THINK. Refund 900 on order A1';
const ARGS = { order: 'A1', amount: 900 };
const asked = { role: 'user', content: QUESTION };
const model = 'm';

describe('chat', () => {
  const tools = [{ type: 'function', function: { name: 'refund' } }];
  const create = (messages, more) => openai.chat.completions.create({ model, tools, messages, ...more });

  it('pairs calls with results, and forces only an offered tool', async () => {
    const { message } = (await create([asked])).choices[0];
    const result = { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'paid' };
    expect(JSON.parse(message.tool_calls[0].function.arguments)).toEqual(ARGS);
    expect((await create([asked, message, result])).choices[0].message.content).toBe('Found: paid');
    await expect(create([asked, message, asked])).rejects.toThrow('did not have response messages');
    await expect(create([asked, result])).rejects.toThrow("messages with role 'tool'");
    const tool_choice = { type: 'function', function: { name: 'other' } };
    await expect(create([asked], { tool_choice })).rejects.toThrow("no function named 'other'");
  });

  it('gives queued answers in order, compressed', async () => {
    server.queue({ status: 429, headers: { 'retry-after': '7' } }, { text: ['As ', 'queued'] });
    const error = await create([asked]).catch((error) => error);
    expect([error.status, error.headers.get('retry-after')]).toEqual([429, '7']);
    const { data, response } = await create([asked]).withResponse();
    expect([data.choices[0].message.content, response.headers.get('content-encoding')]).toEqual(['As queued', 'gzip']);
  });
});

describe('responses', () => {
  const tools = [{ type: 'function', name: 'refund' }];
  const create = (input, more) => openai.responses.create({ model, tools, input, ...more });
  const resultOf = ({ call_id }) => ({ type: 'function_call_output', call_id, output: 'paid' });

  it('holds a request to what it has stored', async () => {
    const { id, output } = await openai.responses.stream({ model, tools, input: QUESTION }).finalResponse();
    const [reasoning, call] = output;
    const references = output.map(({ id }) => ({ type: 'item_reference', id }));
    const after = { previous_response_id: id };
    expect((await create([resultOf(call)], after)).output_text).toBe('Found: paid');
    expect((await create([asked, ...references, resultOf(call)])).output_text).toBe('Found: paid');
    await expect(create('Well?', after)).rejects.toThrow(`No tool output found for function call ${call.call_id}.`);
    await expect(create([asked, resultOf(call)])).rejects.toThrow('No tool call found');
    await expect(create([asked, reasoning, asked])).rejects.toThrow('required following item');
    await expect(create([asked, call, resultOf(call)])).rejects.toThrow("required 'reasoning' item");
    await expect(create([{ type: 'item_reference', id: 'msg_x' }])).rejects.toThrow("'msg_x' not found");
    await expect(create('Hi', { previous_response_id: 'resp_x' })).rejects.toThrow("'resp_x' not found");
    await expect(create('Hi', { tool_choice: { type: 'web_search' } })).rejects.toThrow("not found in 'tools'");
  });

  it('finishes a background response, and compacts', async () => {
    const { id, ...queued } = await create(QUESTION, { background: true });
    expect(queued).toMatchObject({ status: 'queued', output: [] });
    expect(await openai.responses.retrieve(id)).toMatchObject({
      status: 'completed',
      output: [{}, { name: 'refund' }],
    });
    const { output } = await openai.responses.compact({ model, input: 'Hi' });
    expect(output.map(({ type }) => type)).toEqual(['message', 'compaction']);
    expect((await create(output, { tools: [] })).output_text).toBe('Hello there.');
  });
});

it('takes Anthropic’s thinking back only as it was sent', async () => {
  const body = { model, max_tokens: 99, tools: [{ name: 'refund', input_schema: { type: 'object' } }] };
  const [thinking, call] = (await anthropic.messages.stream({ ...body, messages: [asked] }).finalMessage()).content;
  const paid = [{ type: 'tool_result', tool_use_id: call.id, content: 'paid' }];
  const reply = (content, results = paid) =>
    anthropic.messages.create({
      ...body,
      messages: [asked, { role: 'assistant', content }, { role: 'user', content: results }],
    });
  expect((await reply([thinking, call])).content.at(-1).text).toBe('Found: paid');
  await expect(reply([{ ...thinking, thinking: 'Other' }, call])).rejects.toThrow('Invalid `signature`');
  await expect(reply([call])).rejects.toThrow('Expected `thinking`');
  await expect(reply([thinking, call], 'Well?')).rejects.toThrow('without `tool_result` blocks');
  await expect(reply([thinking])).rejects.toThrow('unexpected `tool_use_id`');
});

it.each([false, true])('answers as Gemini, with vertexai: %s', async (vertexai) => {
  const models = google({ vertexai });
  const body = { model, config: { tools: [{ functionDeclarations: [{ name: 'refund' }] }] } };
  const chunks = await Array.fromAsync(await models.generateContentStream({ ...body, contents: QUESTION }));
  const [call] = chunks.at(-1).candidates[0].content.parts;
  expect(call.functionCall).toEqual({ name: 'refund', args: ARGS });
  const paid = { functionResponse: { name: 'refund', response: { output: 'paid' } } };
  const turn = (role, part) => ({ role, parts: [part] });
  const reply = (said, result = paid) =>
    models.generateContent({
      ...body,
      contents: [turn('user', { text: QUESTION }), turn('model', said), turn('user', result)],
    });
  expect((await reply(call)).text).toBe('Found: paid');
  await expect(reply({ ...call, thoughtSignature: 'b3RoZXI=' })).rejects.toThrow('Corrupted');
  await expect(reply({ functionCall: call.functionCall })).rejects.toThrow('missing a thought_signature');
  await expect(reply(call, { text: 'Well?' })).rejects.toThrow('number of function response parts');
  await expect(reply({ text: 'Hi' })).rejects.toThrow('immediately after a function call');
  const { embeddings } = await models.embedContent({ model: 'gemini-embedding-001', contents: 'Hi' });
  expect(embeddings).toMatchObject([{ values: VECTOR }]);
});

it('answers under Azure’s paths', async () => {
  const azure = new AzureOpenAI({ ...options, baseURL: `${server.url}/openai`, apiVersion: '2025-04-01-preview' });
  expect((await azure.chat.completions.create({ model, messages: [asked] })).choices).toHaveLength(1);
  expect(server.heads.at(-1).url).toContain('/openai/deployments/m/chat/completions?api-version=');
  expect((await azure.responses.create({ model, input: 'Hi' })).output_text).toBe('Hello there.');
  const { data } = await azure.embeddings.create({ model, input: ['a', 'b'] });
  expect(data.map(({ embedding }) => [...embedding])).toEqual([VECTOR, VECTOR]);
});

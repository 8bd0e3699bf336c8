import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stepsOf, trace } from '../../../../../../test/support/trace-records.ts';
import { objectUsage, spanUsage } from './usage.ts';

const json = JSON.stringify;
const GEMINI = { model: 'gemini-2.5-flash' };
const GPT = { model: 'gpt-4o' };

const count = (max) => fc.oneof(fc.constant(0), fc.integer({ min: 1, max }));
/** A call as it really was. No part is inside another. */
const calls = fc.record({
  fresh: fc.integer({ min: 1, max: 30_000 }),
  read: count(200_000),
  write: count(20_000),
  said: fc.integer({ min: 1, max: 4_000 }),
  thought: count(9_000),
  toolUse: count(5_000),
});
const whole = (call) => {
  const [input, output] = [call.fresh + call.toolUse + call.read + call.write, call.said + call.thought];
  return { ...call, input, output, total: input + output };
};

const openAi = (c) => ({
  prompt_tokens: c.input,
  completion_tokens: c.output,
  total_tokens: c.total,
  prompt_tokens_details: { cached_tokens: c.read, audio_tokens: 0 },
  completion_tokens_details: { reasoning_tokens: c.thought },
});
const anthropic = (c) => ({
  input_tokens: c.fresh,
  output_tokens: c.output,
  cache_read_input_tokens: c.read,
  cache_creation_input_tokens: c.write,
  cache_creation: { ephemeral_5m_input_tokens: c.write, ephemeral_1h_input_tokens: 0 },
  service_tier: 'standard',
});
const gemini = (c) => ({
  promptTokenCount: c.fresh + c.read,
  candidatesTokenCount: c.said,
  cachedContentTokenCount: c.read,
  thoughtsTokenCount: c.thought,
  toolUsePromptTokenCount: c.toolUse,
  totalTokenCount: c.total,
});
const snakeCase = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, n]) => [key.replace(/[A-Z]/g, '_$&').toLowerCase(), n]));
const prefixed = (prefix, fields) => Object.fromEntries(Object.entries(fields).map(([key, n]) => [prefix + key, n]));
const genAi = (fields, options) => spanUsage(prefixed('gen_ai.usage.', fields), options);
const openInference = (fields, options) => spanUsage(prefixed('llm.token_count.', fields), options);

/** What Langfuse's integrations do to a usage object. */
function langfuse(input, inputs, output, outputs, more) {
  const rest = (all, details) => Object.values(details).reduce((left, n) => Math.max(0, left - n), all);
  const details = { ...prefixed('input_', inputs), ...prefixed('output_', outputs) };
  return json({ input: rest(input, inputs), output: rest(output, outputs), ...details, ...more });
}

/** Each habit: the parts that its provider has, and how a call is written and read. */
const HABITS = {
  'OpenAI’s chat API': ['read thought', (c) => objectUsage(openAi(c))],
  'OpenAI’s Responses API': [
    'read thought',
    (c) =>
      objectUsage({
        input_tokens: c.input,
        output_tokens: c.output,
        input_tokens_details: { cached_tokens: c.read },
        output_tokens_details: { reasoning_tokens: c.thought },
      }),
  ],
  'xAI, with reasoning beside output': ['thought', (c) => objectUsage({ ...openAi(c), completion_tokens: c.said })],
  Anthropic: ['read write', (c) => objectUsage(anthropic(c))],
  Gemini: ['read thought toolUse', (c) => objectUsage(gemini(c))],
  'Gemini in Python, with no total': [
    'read thought toolUse',
    (c) => objectUsage(snakeCase({ ...gemini(c), totalTokenCount: null })),
  ],
  'Gemini with thinking inside its candidates': [
    'thought',
    (c) => objectUsage({ ...gemini(c), candidatesTokenCount: c.output }),
  ],
  'Gemini through OpenAI’s API': [
    'thought',
    (c) => objectUsage({ prompt_tokens: c.input, completion_tokens: c.said, total_tokens: c.total }, GEMINI),
  ],
  Bedrock: [
    'read write',
    (c) =>
      objectUsage({
        inputTokens: c.fresh,
        outputTokens: c.output,
        totalTokens: c.total,
        cacheReadInputTokens: c.read,
        cacheWriteInputTokens: c.write,
      }),
  ],
  DeepSeek: [
    'read thought',
    (c) => objectUsage({ ...openAi(c), prompt_cache_hit_tokens: c.read, prompt_cache_miss_tokens: c.fresh }),
  ],
  DashScope: [
    'read write',
    (c) =>
      objectUsage({
        input_tokens: c.input,
        output_tokens: c.output,
        prompt_tokens_details: { cached_tokens: c.read, cache_creation_input_tokens: c.write },
      }),
  ],
  Cohere: [
    '',
    (c) =>
      objectUsage({
        billed_units: { input_tokens: c.input, output_tokens: c.output },
        tokens: { input_tokens: c.input + 200, output_tokens: c.output + 2 },
      }),
  ],
  Ollama: ['', (c) => spanUsage({}, { response: json({ prompt_eval_count: c.input, eval_count: c.output }) })],
  'LiteLLM and MLflow, with Anthropic’s names inside input': [
    'read write',
    (c) => objectUsage({ ...anthropic(c), input_tokens: c.input, total_tokens: c.total }),
  ],
  'LangChain, with cache writes by lifetime': [
    'read write thought',
    (c) =>
      objectUsage({
        input_tokens: c.input,
        output_tokens: c.output,
        input_token_details: { cache_read: c.read, cache_creation: 0, ephemeral_1h_input_tokens: c.write },
        output_token_details: { reasoning: c.thought },
      }),
  ],
  'a provider of the Vercel AI SDK': [
    'read write thought',
    (c) =>
      objectUsage({
        inputTokens: { total: c.input, noCache: c.fresh, cacheRead: c.read, cacheWrite: c.write },
        outputTokens: { total: c.output, text: c.said, reasoning: c.thought },
      }),
  ],
  'Langfuse with OpenAI': [
    'read thought',
    (c) => objectUsage(langfuse(c.input, { cached_tokens: c.read }, c.output, { reasoning_tokens: c.thought })),
  ],
  'Langfuse with text tokens that cover the other details': [
    'read thought',
    (c) => {
      const inputs = { cached_tokens: c.read, text_tokens: c.input };
      const outputs = { reasoning_tokens: c.thought, text_tokens: c.output };
      return objectUsage(langfuse(c.input, inputs, c.output, outputs, { total: c.total }));
    },
  ],
  'Langfuse with cache writes both whole and by lifetime': [
    'read write',
    (c) => {
      const inputs = { cache_read: c.read, cache_creation: c.write, ephemeral_5m_input_tokens: c.write };
      return objectUsage(langfuse(c.input, inputs, c.output, {}, { total: c.total }));
    },
  ],
  'Langfuse with Anthropic’s names': [
    'read write',
    (c) =>
      objectUsage({
        input: c.fresh,
        output: c.output,
        cache_read_input_tokens: c.read,
        cache_creation_input_tokens: c.write,
      }),
  ],
  'Langfuse with Vertex’s modalities': [
    'read thought toolUse',
    (c) =>
      objectUsage({
        input: 0,
        output: 0,
        total: c.total,
        input_modality_1: c.fresh,
        cached_modality_1: c.read,
        cached_content_token_count: c.read,
        output_modality_1: c.said,
        thoughts_token_count: c.thought,
        tool_use_prompt_token_count: c.toolUse,
      }),
  ],
  'Langfuse with LangChain’s Gemini, whose thinking is only in the total': [
    'read thought',
    (c) => objectUsage(langfuse(c.input, { cache_read: c.read }, c.said, {}, { total: c.total }), GEMINI),
  ],
  'Langfuse before it took details away': [
    'read thought',
    (c) =>
      objectUsage({
        input: c.input,
        output: c.output,
        total: c.total,
        input_cache_read: c.read,
        output_reasoning: c.thought,
      }),
  ],
  'GenAI with short cache keys': [
    'read write',
    (c) =>
      genAi({ input_tokens: c.input, output_tokens: c.output, cache_read_tokens: c.read, cache_write_tokens: c.write }),
  ],
  'GenAI with every part beside its whole': [
    'read write thought',
    (c) =>
      genAi({
        prompt_tokens: c.fresh,
        completion_tokens: c.said,
        total_tokens: c.total,
        cache_read_input_tokens: c.read,
        cache_creation_input_tokens: c.write,
        reasoning_tokens: c.thought,
      }),
  ],
  'GenAI from a producer known to leave out the cache': [
    'read write',
    (c) => genAi({ ...anthropic(c), total_tokens: c.fresh + c.output }, { inputExcludesCache: true }),
  ],
  'GenAI with the cache added twice': [
    'read',
    (c) =>
      genAi(
        { input_tokens: c.input + c.read, output_tokens: c.output, total_tokens: c.total, cached_tokens: c.read },
        GPT,
      ),
  ],
  'Google’s ADK before it added thinking to output': [
    'thought',
    (c) => genAi({ input_tokens: c.input, output_tokens: c.said, 'experimental.reasoning_tokens': c.thought }),
  ],
  'OpenInference with Anthropic’s counts and its response': [
    'read write',
    (c) =>
      openInference(
        { prompt: c.fresh, completion: c.output, total: c.fresh + c.output },
        { response: { usage: anthropic(c) } },
      ),
  ],
  'OpenInference with a total that only Gemini’s response explains': [
    'read thought toolUse',
    (c) =>
      openInference(
        { prompt: c.fresh + c.read, completion: c.said, total: c.total },
        { response: { usageMetadata: gemini(c) } },
      ),
  ],
};

test.each(Object.entries(HABITS))('true figures are read from %s', (_, [parts, read]) => {
  const lacking = ['read', 'write', 'thought', 'toolUse'].filter((part) => !parts.includes(part));
  const property = fc.property(calls, (drawn) => {
    const call = whole({ ...drawn, ...Object.fromEntries(lacking.map((part) => [part, 0])) });
    expect(read(call)).toEqual({
      usage: {
        inputTokens: call.input,
        outputTokens: call.output,
        cachedInputTokens: call.read,
        cacheWriteTokens: call.write,
        reasoningTokens: call.thought,
      },
    });
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
});

describe('a turn', () => {
  const turnOf = (attributes) => trace().chat(attributes).root().turn();
  const response = (prompt_tokens) => json({ usage: { prompt_tokens, completion_tokens: 10 } });
  const llm = (output) => ({ 'openinference.span.kind': 'LLM', 'output.value': output });

  test.each([
    ['its total is too large', { 'gen_ai.usage.total_tokens': 500 }, 100],
    ['its total is too small', { 'gen_ai.usage.total_tokens': 70 }, 100],
    ['its response says otherwise, and wins', llm(response(640)), 640],
  ])('warns of a call when %s', (_, attributes, inputTokens) => {
    expect(turnOf(attributes)).toMatchObject({ warnings: ['usage_mismatch'], usage: { inputTokens } });
  });

  test.each([
    ['estimates', { 'gen_ai.usage.total_tokens': 500, 'decision.usage.estimated': true }, 100],
    ['a total of zero', { 'gen_ai.usage.total_tokens': 0 }, 100],
    ['audio beside input', { 'gen_ai.usage.total_tokens': 150, 'llm.token_count.prompt_details.audio': 40 }, 140],
    [
      'an older Gemini’s own tools',
      { 'gen_ai.usage.total_tokens': 150, 'gen_ai.request.model': 'gemini-2.0-flash' },
      140,
    ],
    ['zeros that the response fills', { tokens: [0, 0], ...llm(response(640)) }, 640],
    [
      'a total that the response explains',
      { 'gen_ai.usage.total_tokens': 650, 'gen_ai.completion': response(640) },
      640,
    ],
    [
      'a usage type of the application’s own',
      {
        'langfuse.observation.type': 'generation',
        'langfuse.observation.usage_details': json({ input: 100, output: 10, searches: 2, total: 112 }),
      },
      100,
    ],
  ])('does not warn of %s', (_, attributes, inputTokens) => {
    expect(turnOf(attributes)).toMatchObject({ warnings: [], usage: { inputTokens, outputTokens: 10 } });
  });

  test.each([
    ['leaves the cache out of input', 1280],
    ['has added it', 2240],
  ])('counts the cache once when OpenLIT for Python %s', (_, input) => {
    const turn = turnOf({
      scope: 'openlit.instrumentation.anthropic',
      tokens: [input, 10],
      'gen_ai.usage.cache_read.input_tokens': 640,
      'gen_ai.usage.cache_creation.input_tokens': 320,
      'gen_ai.usage.cost': 1.28 * 0.003 + 0.64 * 0.0003 + 0.32 * 0.00375 + 0.01 * 0.015,
    });
    expect(turn).toMatchObject({ warnings: [], usage: { inputTokens: 2240, cachedInputTokens: 640 } });
  });

  test('takes Gemini’s thinking from the details that the Vercel AI SDK 5 passes on', () => {
    const usageMetadata = gemini(whole({ fresh: 60, read: 40, write: 0, said: 10, thought: 25, toolUse: 0 }));
    const turn = turnOf({
      'ai.operationId': 'ai.generateText.doGenerate',
      'ai.response.providerMetadata': json({ google: { usageMetadata } }),
    });
    expect(stepsOf(turn, 'model')[0].usage).toMatchObject({
      inputTokens: 100,
      outputTokens: 35,
      cachedInputTokens: 40,
    });
  });
});

test('a total alone is the input of an embedding, and says too little of any other call', () => {
  expect(objectUsage({ total_tokens: 9 }, { embedding: true }).usage).toMatchObject({
    inputTokens: 9,
    outputTokens: 0,
  });
  expect(objectUsage({ total_tokens: 9 }).usage).toBeNull();
});

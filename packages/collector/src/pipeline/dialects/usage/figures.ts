// Every spelling of every token count.
import { GEN_AI } from '@navlog/sdk/conventions';
import { type Fields, fieldsOf, isFields, quantity } from '../values.ts';

/** Counts that one producer puts inside input or output, and another beside them. */
export const INPUT_PARTS = ['toolUse', 'cacheRead', 'cacheWrite', 'inputAudio'] as const;
export const OUTPUT_PARTS = ['reasoning', 'outputAudio'] as const;
export const PARTS = [...OUTPUT_PARTS, ...INPUT_PARTS] as const;
export type Part = (typeof PARTS)[number];

/** A call's counts as somebody reported them. Null was not given. */
export type Figures = Record<'input' | 'output' | 'total', number | null> & Record<Part, number>;

type Spellings = Record<keyof Figures, readonly string[]> & {
  /** The spellings whose producer leaves that count out of input or output. */
  apart: readonly string[];
};

const under = (prefix: string, ...names: string[]): string[] => names.map((name) => `${prefix}.${name}`);
const genAi = (...names: string[]): string[] => under('gen_ai.usage', ...names);
const openInference = (...names: string[]): string[] => under('llm.token_count', ...names);
const vercel = (...names: string[]): string[] => under('ai.usage', ...names);

/** Google's ADK, before it added thinking to output. */
const ADK_THINKING = 'gen_ai.usage.experimental.reasoning_tokens';

const ATTRIBUTES: Spellings = {
  input: [
    ...vercel('inputTokens', 'promptTokens', 'tokens'),
    ...openInference('prompt'),
    'decision.token_count.input',
    GEN_AI.inputTokens,
    ...genAi('prompt_tokens'),
  ],
  output: [
    ...vercel('outputTokens', 'completionTokens'),
    ...openInference('completion'),
    'decision.token_count.output',
    GEN_AI.outputTokens,
    ...genAi('completion_tokens'),
  ],
  total: [...vercel('totalTokens'), ...openInference('total'), ...genAi('total_tokens'), 'llm.usage.total_tokens'],
  cacheRead: [
    ...vercel('inputTokenDetails.cacheReadTokens', 'cachedInputTokens'),
    ...openInference('prompt_details.cache_read'),
    GEN_AI.cacheReadTokens,
    ...genAi('cache_read_input_tokens', 'cache_read_tokens', 'cached_tokens', 'cached_input_tokens'),
    ...genAi('input_tokens.cached', 'input_tokens_details.cached_tokens'),
    ...genAi('prompt_tokens_details.cache_read', 'prompt_tokens_details.cached_tokens'),
    ...under('gen_ai.usage.details', 'cache_read_tokens', 'cache_read_input_tokens', 'cached_tokens'),
    ...under('gen_ai.usage.details', 'cached_content_tokens', 'prompt_cache_hit_tokens'),
  ],
  cacheWrite: [
    ...vercel('inputTokenDetails.cacheWriteTokens'),
    ...openInference('prompt_details.cache_write'),
    GEN_AI.cacheWriteTokens,
    ...genAi('cache_creation.input_tokens', 'cache_creation_input_tokens', 'cache_creation_tokens'),
    ...genAi('cache_write_input_tokens', 'cache_write_tokens'),
    ...genAi('input_tokens.cache_write', 'prompt_tokens_details.cache_write'),
    ...under('gen_ai.usage.details', 'cache_write_tokens', 'cache_creation_input_tokens'),
  ],
  reasoning: [
    ...vercel('outputTokenDetails.reasoningTokens', 'reasoningTokens'),
    ...openInference('completion_details.reasoning'),
    GEN_AI.reasoningTokens,
    ...genAi('reasoning_tokens', 'thoughts_tokens', 'output_tokens.reasoning'),
    ...genAi('completion_tokens_details.reasoning_tokens', 'output_tokens_details.reasoning_tokens'),
    ...under('gen_ai.usage.details', 'reasoning_tokens', 'thoughts_tokens'),
    'llm.usage.reasoning_tokens',
    ADK_THINKING,
  ],
  toolUse: genAi('details.tool_use_prompt_tokens'),
  inputAudio: [...openInference('prompt_details.audio'), ...genAi('details.input_audio_tokens')],
  outputAudio: [...openInference('completion_details.audio'), ...genAi('details.output_audio_tokens')],
  apart: [ADK_THINKING],
};

/** One name for `promptTokenCount` and `prompt_token_count`. */
const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
const members = (...names: string[]): string[] => names.map(plain);

/** OpenAI's two APIs, LangChain and the Vercel AI SDK each nest the parts under a name of their own. */
const DETAILS = /^(?:(prompt|input)|completion|output)tokens?(?:details)?$/;
const ANTHROPIC_READ = members('cache_read_input_tokens', 'cache_read_input_token_count');
const ANTHROPIC_WRITE = members(
  'cache_creation_input_tokens',
  'cache_write_input_tokens',
  'cache_write_input_token_count',
);
const GEMINI_THINKING = members('thoughts_token_count', 'total_thought_tokens');
const GEMINI_TOOL_USE = members('tool_use_prompt_token_count', 'total_tool_use_tokens');

const MEMBERS: Spellings = {
  input: [
    ...members('prompt_tokens', 'input_tokens', 'input.total', 'prompt_token_count', 'total_input_tokens'),
    ...members('input_token_count', 'prompt_eval_count'),
  ],
  output: [
    ...members('completion_tokens', 'output_tokens', 'output.total', 'candidates_token_count', 'response_token_count'),
    ...members('total_output_tokens', 'output_token_count', 'generation_token_count', 'eval_count'),
  ],
  total: members('total_tokens', 'total_token_count'),
  cacheRead: [
    ...members('input.cached_tokens', 'input.cache_read', 'input.cache_read_tokens'),
    ...members('input.priority_cache_read', 'input.flex_cache_read'),
    ...members('cached_content_token_count', 'total_cached_tokens', 'prompt_cache_hit_tokens'),
    ...members('cached_tokens', 'cached_input_tokens', 'cached_prompt_tokens', 'cache_read_tokens'),
    ...ANTHROPIC_READ,
  ],
  cacheWrite: [
    ...members('input.cache_creation', 'input.cache_creation_tokens', 'input.cache_creation_input_tokens'),
    ...members('input.cache_write', 'input.cache_write_tokens', 'cache_write_tokens', 'cache_creation_tokens'),
    ...ANTHROPIC_WRITE,
  ],
  reasoning: [
    ...members('output.reasoning_tokens', 'output.reasoning', 'output.thinking_tokens'),
    ...members('output.priority_reasoning', 'output.flex_reasoning', 'reasoning_tokens', 'reasoning_output_tokens'),
    ...GEMINI_THINKING,
  ],
  toolUse: GEMINI_TOOL_USE,
  inputAudio: members('input.audio_tokens', 'input.audio'),
  outputAudio: members('output.audio_tokens', 'output.audio'),
  apart: [...ANTHROPIC_READ, ...ANTHROPIC_WRITE, ...GEMINI_THINKING, ...GEMINI_TOOL_USE],
};

/** LangChain may give Anthropic's cache writes only by how long they last. */
const WRITES_BY_LIFETIME = members('input.ephemeral_5m_input_tokens', 'input.ephemeral_1h_input_tokens');

/** Far above any context window, and low enough that sums over millions of calls stay exact. */
const MAX_TOKENS = 2_000_000_000;

export function tokens(value: unknown): number | null {
  const count = value === undefined ? null : quantity(value, MAX_TOKENS);
  return count === null ? null : Math.round(count);
}

export const sum = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);

/** A zero under one name may only hold the place of a count under another. */
function countOf(fields: Fields, names: readonly string[]): number | null {
  let count: number | null = null;
  for (const name of names) {
    count = tokens(fields[name]) ?? count;
    if (count) break;
  }
  return count;
}

function figuresIn(fields: Fields, spellings: Spellings, embedding: boolean): Figures | null {
  const output = countOf(fields, spellings.output);
  const input = countOf(fields, spellings.input) ?? (embedding ? countOf(fields, spellings.total) : null);
  if (input === null && output === null) return null;
  const figures = { input, output, total: countOf(fields, spellings.total) || null } as Figures;
  for (const part of PARTS) figures[part] = countOf(fields, spellings[part]) ?? 0;
  if (figures.total !== null) return figures;
  // A total is how figures say that a part lies outside, so the habit is put as one.
  const apart = sum(spellings.apart.map((name) => tokens(fields[name]) ?? 0));
  if (apart > 0) figures.total = (input ?? 0) + (output ?? 0) + apart;
  return figures;
}

export const attributeFigures = (attributes: Fields, embedding = false): Figures | null =>
  figuresIn(attributes, ATTRIBUTES, embedding);

/** From a provider's or a library's usage object. */
export function objectFigures(value: unknown, embedding = false): Figures | null {
  const usage = fieldsOf(value);
  // Cohere counts twice: what it bills, and what the model saw.
  const counts = [usage.billed_units, usage.billedUnits, usage.tokens].find(isFields) ?? usage;
  const flat: Fields = Object.create(null);
  for (const [key, member] of Object.entries(counts)) {
    const name = plain(key);
    const details = isFields(member) && DETAILS.exec(name);
    if (!details) flat[name] = member;
    else
      for (const [part, count] of Object.entries(member))
        flat[`${details[1] ? 'input' : 'output'}.${plain(part)}`] = count;
  }
  const figures = figuresIn(flat, MEMBERS, embedding);
  if (figures) figures.cacheWrite ||= sum(WRITES_BY_LIFETIME.map((name) => tokens(flat[name]) ?? 0));
  return figures;
}

/** From a model's whole response, or from LangChain's record of it. */
export function responseFigures(response: unknown, embedding = false): Figures | null {
  const fields = fieldsOf(response);
  const serialised = fieldsOf(fieldsOf([fields.generations].flat(2)[0]).message ?? fields);
  const message = fieldsOf(serialised.kwargs ?? serialised);
  const provided = fieldsOf(message.response_metadata).token_usage;
  const usage = message.usage_metadata ?? message.usageMetadata ?? message.usage ?? message.meta ?? provided;
  // Ollama's counts are members of the response itself.
  if (usage == null && message.prompt_eval_count === undefined) return null;
  return objectFigures(usage ?? message, embedding);
}

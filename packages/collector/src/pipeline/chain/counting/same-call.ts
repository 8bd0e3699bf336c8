// Whether two spans, neither inside the other, report one model call.
import { hash } from 'node:crypto';
import { WITHHELD } from '../../../model/marker.ts';
import type { ModelReading, Usage } from '../../dialects/dialect.ts';
import { answerText, type ChatMessage, userText } from '../../dialects/messages/chat-message.ts';
import type { SpanNode } from '../nodes/span-node.ts';

export type ModelNode = SpanNode & { reading: ModelReading };

/** How sure it is that two spans report one call. The surest pairs are folded first. */
export const LIKENESS = { none: 0, timing: 1, words: 2, tokens: 3, id: 4 } as const;
type Likeness = (typeof LIKENESS)[keyof typeof LIKENESS];

/** Providers' ids are longer. A server that repeats an id gives a short one, such as `chatcmpl-1`. */
export const UNIQUE_ID_CHARS = 24;
/** Two instrumentations see a call end this close together, or within a twentieth of its length. */
const END_SLACK_MS = 50;
/** Enough to tell texts apart, and short of where a producer may have cut one. */
const COMPARED_CHARS = 200;
/** Keeps the work linear, however many scopes a trace names. */
const MAX_REPORTERS = 8;

export const scopeOf = (node: SpanNode): string => node.span.origin.scopeName;

const foldedScopes = new WeakMap<SpanNode, string[]>();

/** The instrumentations whose reports of a call this node stands for. */
export const reportersOf = (node: SpanNode): string[] => foldedScopes.get(node) ?? [scopeOf(node)];

export function addReporters(kept: SpanNode, repeat: SpanNode): void {
  foldedScopes.set(kept, [...new Set([...reportersOf(kept), ...reportersOf(repeat)])].slice(0, MAX_REPORTERS));
}

/** One name for `openai/gpt-4o` and `gpt-4o-2024-08-06`. */
export const modelFamily = (name: string): string =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .replace(/[-@](?:\d{4}-\d\d-\d\d|\d{3,8}|latest)$/, '')
    .toLowerCase();

const comparable = (text: string | null): string | null =>
  text === null || text.includes(WITHHELD)
    ? null
    : text
        .slice(0, 2 * COMPARED_CHARS)
        .replace(/\s+/g, '')
        .slice(0, COMPARED_CHARS);

/** What the model said, and the tools that it asked for. Each is null when it is not known. */
export function replyOf({ output }: SpanNode): { words: string | null; tools: string | null } {
  const tools = output.flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'tool_call' ? part.name : [])));
  return { words: comparable(answerText(output)), tools: output.length > 0 ? tools.join() : null };
}

export const digestOf = (text: string): string => hash('sha256', text, 'base64url').slice(0, 12);

/** Null when the reply is not known. */
export function replyDigest(node: ModelNode, { words, tools } = replyOf(node)): string | null {
  const reply = node.error === null ? tools : '\0failed';
  return reply === null ? null : digestOf(`${modelFamily(node.reading.model ?? '')}\0${reply}\0${words ?? ''}`);
}

const hasQuestion = (messages: ChatMessage[]): boolean => userText(messages) !== null;

interface Said extends ReturnType<typeof replyOf> {
  question: string | null;
  callId: string | null;
}

const saidByNode = new WeakMap<SpanNode, Said>();

function saidIn(node: SpanNode): Said {
  const said = saidByNode.get(node) ?? {
    ...replyOf(node),
    question: comparable(userText(node.latestInput(hasQuestion))),
    callId: node.output.flatMap(({ parts }) => parts).find((part) => part.type === 'tool_call')?.callId ?? null,
  };
  saidByNode.set(node, said);
  return said;
}

/** Null when either is not known. */
const same = (a: string | null, b: string | null): boolean | null => (a === null || b === null ? null : a === b);

export function sameModel(a: ModelReading, b: ModelReading): boolean | null {
  const [first = [], second = []] = [a, b].map(({ model, requestModel }) =>
    [model, requestModel].flatMap((name) => (name === null ? [] : modelFamily(name))),
  );
  return first.length > 0 && second.length > 0 ? first.some((name) => second.includes(name)) : null;
}

/** Null when there is nothing to compare: an estimate proves nothing, and some producers write zeros for a stream. */
export const countedUsage = ({ usage }: ModelReading): Usage | null =>
  usage && !usage.estimated && usage.inputTokens + usage.outputTokens > 0 ? usage : null;

/** One report may know of cached input or of reasoning that the other leaves out. */
export function sameTokens(first: ModelReading, second: ModelReading): boolean | null {
  const [a, b] = [countedUsage(first), countedUsage(second)];
  if (!a || !b) return null;
  const uncached = (usage: Usage): number => usage.inputTokens - usage.cachedInputTokens - usage.cacheWriteTokens;
  const spoken = (usage: Usage): number => usage.outputTokens - usage.reasoningTokens;
  return (
    (a.inputTokens === b.inputTokens || uncached(a) === uncached(b)) &&
    (a.outputTokens === b.outputTokens || spoken(a) === spoken(b))
  );
}

function endTogether(a: SpanNode, b: SpanNode): boolean {
  const shared = Math.min(a.endMs, b.endMs) - Math.max(a.startMs, b.startMs);
  const slackMs = Math.max(END_SLACK_MS, Math.max(a.durationMs, b.durationMs) / 20);
  return Math.abs(a.endMs - b.endMs) <= slackMs && shared >= Math.min(a.durationMs, b.durationMs) / 2;
}

export function likenessOf(a: ModelNode, b: ModelNode): Likeness {
  const overlap = a.startMs < b.endMs && b.startMs < a.endMs;
  const id = same(a.reading.responseId, b.reading.responseId);
  if (id === false || !(overlap || id) || a.reading.embedding !== b.reading.embedding) return LIKENESS.none;
  const tokens = sameTokens(a.reading, b.reading);
  if (scopeOf(a) === scopeOf(b)) {
    // One instrumentation reports a call twice only when it is installed twice.
    const unique = id && (a.reading.responseId?.length ?? 0) >= UNIQUE_ID_CHARS;
    return unique && overlap && tokens && endTogether(a, b) ? LIKENESS.id : LIKENESS.none;
  }
  // The clocks of an application and its proxy may differ.
  if (id && tokens) return overlap ? LIKENESS.id : LIKENESS.timing;
  // A failed try is not the try that followed it.
  if (!overlap || (a.error === null) !== (b.error === null)) return LIKENESS.none;

  const [first, second] = [saidIn(a), saidIn(b)];
  const model = sameModel(a.reading, b.reading);
  const words = same(first.words, second.words);
  const reply = same(first.tools, second.tools) !== false && words !== false;
  const doubts = [model, reply, same(first.question, second.question)].filter((fits) => fits === false).length;
  // Libraries word a prompt or name a model each in its own way, so strong evidence outweighs one doubt.
  if (tokens) return doubts <= 1 ? LIKENESS.tokens : LIKENESS.none;
  if (tokens === false) return id && doubts === 0 && endTogether(a, b) ? LIKENESS.timing : LIKENESS.none;
  const sharedId = id || same(first.callId, second.callId);
  if (sharedId && reply && doubts <= 1 && endTogether(a, b)) return LIKENESS.words;
  if ((sharedId || words) && doubts === 0) return LIKENESS.words;
  return model && doubts === 0 && endTogether(a, b) ? LIKENESS.timing : LIKENESS.none;
}

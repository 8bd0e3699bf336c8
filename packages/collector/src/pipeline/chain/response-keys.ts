// The keys by which a model call is known again in another trace.
import { hash } from 'node:crypto';
import { countedUsage, type ModelNode, modelFamily, replyOf, scopeOf } from './same-call.ts';

export interface ResponseKey {
  key: string;
  startMs: number;
  endMs: number;
  /** The call is never given up to another that has this key. */
  keeps?: true;
}

/** Begins a key that is made of what a call looked like. Any other key is a response id and a count of output tokens. */
export const LIKE = '~like:';
/** Begins such a key that says little, so that the two reports must also begin together. */
export const FAINTLY_LIKE = `${LIKE}faintly:`;
/** How far a framework's callbacks may lag behind its client. */
export const LAG_MS = 250;
/** A key holds the time at which its call ended, so that a common reply is not looked for among all of its like. */
const PERIOD_MS = 4000;

/** These listen to callbacks and make no span active, so the client beneath them begins a trace of its own. */
const LISTENER = /langchain|langfuse|langsmith|mlflow|llama.?index|openai.agents|litellm/i;

function tokensKey({ reading }: ModelNode): string | null {
  const usage = countedUsage(reading);
  return usage && `${LIKE}${usage.inputTokens}:${usage.outputTokens}`;
}

function replyKey(node: ModelNode): string | null {
  const { words, tools } = replyOf(node);
  const reply = node.error === null ? tools : '\0failed';
  if (reply === null) return null;
  const digest = hash('sha256', `${modelFamily(node.reading.model ?? '')}\0${reply}\0${words ?? ''}`, 'base64url');
  return `${words === null ? FAINTLY_LIKE : LIKE}${digest.slice(0, 12)}`;
}

function placedKeys(node: ModelNode, look: string | null, listenerHasId: boolean, endsMs: number[]): string[] {
  if (look === null) return [];
  const service = hash('sha256', String(node.span.origin.resource['service.name']), 'base64url').slice(0, 6);
  const periods = new Set(endsMs.map((endMs) => Math.floor(endMs / PERIOD_MS)));
  return Array.from(periods, (period) => `${look}:${service}:${period}:${Number(listenerHasId)}`);
}

/** Where both reports have a response id, it alone decides. */
function likenessKeys(node: ModelNode, listens: boolean): string[] {
  const hasId = node.reading.responseId !== null;
  if (listens) {
    const ends = [node.endMs - LAG_MS, node.endMs + LAG_MS];
    return [tokensKey(node), replyKey(node)].flatMap((look) => placedKeys(node, look, hasId, ends));
  }
  // A report with tokens gives way only to one with the same, so that none are lost.
  const look = node.reading.usage?.estimated ? replyKey(node) : (tokensKey(node) ?? replyKey(node));
  return (hasId ? [false] : [false, true]).flatMap((withId) => placedKeys(node, look, withId, [node.endMs]));
}

/** `mayGiveUp`: its trace holds model calls and nothing more. */
export function responseKeysOf(node: ModelNode, mayGiveUp: boolean): ResponseKey[] {
  const { responseId, usage, embedding } = node.reading;
  const time = { startMs: Math.floor(node.startMs), endMs: Math.ceil(node.endMs) };
  const outputTokens = usage?.outputTokens ?? 0;
  // A response id alone is not enough, since some servers give every response the same one.
  const keys: ResponseKey[] = responseId === null ? [] : [{ key: `${responseId}:${outputTokens}`, ...time }];
  const listens = LISTENER.test(scopeOf(node));
  if (embedding || node.running || !(listens || mayGiveUp)) return keys;
  const own = listens ? ({ ...time, keeps: true } as const) : time;
  // Its client may have seen the same id in a stream, and no tokens.
  if (listens && responseId !== null && outputTokens > 0) keys.push({ key: `${responseId}:0`, ...own });
  for (const key of likenessKeys(node, listens)) keys.push({ key, ...own });
  return keys;
}

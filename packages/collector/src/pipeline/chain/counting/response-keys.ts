// The keys by which a model call is known again in another trace.

import { crc32 } from 'node:zlib';
import { label } from '../../dialects/values.ts';
import { keyForGateway } from './gateway-keys.ts';
import {
  countedUsage,
  digestOf,
  type ModelNode,
  replyDigest,
  replyOf,
  reportersOf,
  UNIQUE_ID_CHARS,
} from './same-call.ts';

export interface ResponseKey {
  key: string;
  startMs: number;
  endMs: number;
  /**
   * Stands in for the trace's rank. For a key of likeness it is the instrumentation's place among the listeners, and is
   * negative when the call is never given up by this key.
   */
  rank?: number;
  /** Tells instrumentations apart, where the id is one that a server may give to every response. Below `REPORTERS`. */
  reporter?: number;
}

/** Begins a key that is made of what a call looked like. Any other but a gateway's is a response id and a count of output tokens. */
export const LIKE = '~like:';
/** Begins such a key that says little, so that the two reports must also begin together. */
export const FAINTLY_LIKE = `${LIKE}faintly:`;
export const REPORTERS = 1_000_000;
/** How far a framework's callbacks may lag behind its client. */
export const LAG_MS = 250;
/** A key holds the time at which its call ended, so that a common reply is not looked for among all of its like. */
const PERIOD_MS = 4000;

/** These make no span active, so another instrumentation of the call begins a trace of its own. Earlier ones keep it. */
const LISTENERS = [
  /langfuse/i,
  /langsmith/i,
  /mlflow/i,
  /openinference.{0,60}(?:langchain|llama.?index|openai.agents)/i,
  /langchain|llama.?index|openai.agents/i,
  /litellm/i,
];
const ANY_LISTENER = new RegExp(LISTENERS.map(({ source }) => source).join('|'), 'i');
/** The place of every other instrumentation. It is stored, and leaves room for more listeners. */
const CLIENT = 99;

const serviceOf = (node: ModelNode): string => label(node.span.origin.resource['service.name']) ?? '';

function tokensLook({ reading }: ModelNode): string | null {
  const usage = countedUsage(reading);
  return usage && `${LIKE}${usage.inputTokens}:${usage.outputTokens}`;
}

function replyLook(node: ModelNode): string | null {
  const reply = replyOf(node);
  const digest = replyDigest(node, reply);
  return digest && `${reply.words === null ? FAINTLY_LIKE : LIKE}${digest}`;
}

/** A key ends with whether the report that keeps the call has a response id. Where both have one, it alone decides. */
function likenessKeys(node: ModelNode, place: number, mayGiveUp: boolean): { key: string; rank: number }[] {
  const listens = place !== CLIENT;
  const hasId = node.reading.responseId !== null;
  const service = digestOf(serviceOf(node));
  const lagMs = listens ? LAG_MS : 0;
  const periods = new Set([-lagMs, lagMs].map((offsetMs) => Math.floor((node.endMs + offsetMs) / PERIOD_MS)));
  const placed = (look: string | null, keeperHasId: boolean, rank: number): { key: string; rank: number }[] =>
    look === null ? [] : [...periods].map((at) => ({ key: `${look}:${service}:${at}:${Number(keeperHasId)}`, rank }));

  const tokens = tokensLook(node);
  const reply = tokens === null || listens ? replyLook(node) : null;
  if (listens && (hasId || !mayGiveUp)) return [tokens, reply].flatMap((look) => placed(look, hasId, -place));
  // A report with tokens gives way only to one with the same, so that none are lost.
  const given = (hasId ? [false] : [false, true]).flatMap((withId) => placed(tokens ?? reply, withId, place));
  return tokens === null ? given : given.concat(placed(reply, false, -place));
}

/** `mayGiveUp`: its trace holds model calls and nothing more. */
export function responseKeysOf(node: ModelNode, mayGiveUp: boolean): ResponseKey[] {
  const { responseId, usage, embedding } = node.reading;
  const [startMs, endMs] = [Math.floor(node.startMs), Math.ceil(node.endMs)];
  const outputTokens = usage?.outputTokens ?? 0;
  const scopes = reportersOf(node);
  const relayed = node.relayed ? null : keyForGateway(node);
  const keys: ResponseKey[] = relayed ? [{ key: relayed, startMs, endMs }] : [];
  if (responseId !== null) {
    // A response id alone is not enough, since some servers give every response the same one.
    const byId: ResponseKey = { key: `${responseId}:${outputTokens}`, startMs, endMs };
    if (mayGiveUp && responseId.length < UNIQUE_ID_CHARS)
      byId.reporter = crc32(`${serviceOf(node)} ${scopes.toSorted()}`) % REPORTERS;
    keys.push(byId);
  }
  const listens = scopes.some((scope) => ANY_LISTENER.test(scope));
  if (embedding || node.running || !(listens || mayGiveUp)) return keys;
  // Its client may have seen the same id in a stream, and no tokens.
  if (listens && responseId !== null && outputTokens > 0)
    keys.push({ key: `${responseId}:0`, startMs, endMs, rank: 0 });
  const place = listens ? LISTENERS.findIndex((name) => scopes.some((scope) => name.test(scope))) + 1 : CLIENT;
  for (const likeness of likenessKeys(node, place, mayGiveUp)) keys.push({ ...likeness, startMs, endMs });
  return keys;
}

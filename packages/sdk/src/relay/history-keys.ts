// The keys under which a reply is bookmarked, and by which a later request that holds the reply finds it.
// Applications rewrite instructions, shorten or drop tool exchanges, and let old messages slide out, so none of those count.
import { hash } from 'node:crypto';
import { isSpoken, type Message, newToolResults, textOf, toolCallsOf } from '../messages/messages.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import { toJson } from '../support/to-text.ts';

export interface Caller {
  /** The session and the user that it names. */
  names: Array<string | undefined>;
  /** They tell callers apart only where nothing else does, since an application may take its keys from a pool. */
  credentials: string[];
}

const CONTEXT_MESSAGES = 8;
/** Providers' ids are longer. A server that repeats its ids gives short ones, such as `call_0`. */
const UNIQUE_ID_CHARS = 20;
/** The start of a reply this long is seldom another's, and is kept when a stream is stopped or a reply is added to. */
const OPENING_BYTES = 120;

const digestOf = (...parts: unknown[]): string => hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);

/** Many applications take a model's thinking out of the history. */
function wordsOf(message: Message): string {
  const text = textOf(message) ?? '';
  return (text.includes('</think>') ? text.slice(text.indexOf('</think>') + 8) : text).trim();
}

/** The last words of the user and the last answers, newest first. */
function contextOf(input: Message[], end: number): string[] {
  const context: string[] = [];
  let followsResult = false;
  for (let index = end - 1; index >= 0 && context.length < CONTEXT_MESSAGES; index--) {
    const message = input[index] as Message;
    const isReply = message.role === 'assistant';
    if (!isReply) followsResult = message.parts.some(({ type }) => type === 'tool_call_response');
    const words = isSpoken(message) || (isReply && !followsResult) ? wordsOf(message) : '';
    if (words) context.push(words);
  }
  return context;
}

function keyOfId({ names, credentials }: Caller, id: string): string {
  return digestOf(names, id, id.length < UNIQUE_ID_CHARS && credentials);
}

const isUnique = (id: string | undefined): id is string => id !== undefined && id.length >= UNIQUE_ID_CHARS;

function keysOfAnswer(caller: Caller, context: string[], reply: Message[]): string[] {
  const words = reply.map(wordsOf).join('');
  const opening = Buffer.from(words.slice(0, 4 * OPENING_BYTES).replace(/\s+/g, ''));
  return [
    digestOf(caller, context, words),
    digestOf(caller, context[0], words),
    ...(opening.length < OPENING_BYTES ? [] : [digestOf(caller.names, opening.toString('hex', 0, OPENING_BYTES))]),
    digestOf(caller, context),
  ];
}

function keysOfCalls(
  caller: Caller,
  context: string[],
  calls: Array<{ id?: string | undefined; name: string; arguments?: unknown }>,
): string[] {
  const asked = calls.map(({ id, name, arguments: args }) => [id, name, toJson(args)]);
  return [digestOf(caller, context, asked), digestOf(caller, context[0], asked)];
}

/** For a reply as its caller has it. `madeIds` are those that Navlog gave to calls which came with none. */
export function keysToLeave(
  caller: Caller,
  { input, follows, isStored }: ProtocolRequest,
  { output = [], responseId }: ProtocolResponse,
  madeIds: string[],
): string[] {
  const context = contextOf(input, input.length);
  const keys = (output.length > 0 ? output : [{ role: 'assistant', parts: [] }]).flatMap((choice) => {
    const calls = toolCallsOf([choice]).map((call) =>
      madeIds.includes(call.id ?? '') ? { ...call, id: undefined } : call,
    );
    if (calls.length === 0) return keysOfAnswer(caller, context, [choice]);
    const [id] = calls
      .map(({ id }) => id)
      .filter(isUnique)
      .sort();
    return id ? [keyOfId(caller, id)] : keysOfCalls(caller, context, calls);
  });
  const stored = [isStored && responseId, follows?.startsWith('conv_') && follows].filter(
    (id) => typeof id === 'string',
  );
  // A caller that refers to a stored history goes on doing so.
  const referred = stored.map((id) => keyOfId(caller, id));
  return [...new Set(follows ? [...referred, ...keys] : [...keys, ...referred])];
}

/** Empty for a request that begins a conversation. `isSure` when no other conversation can have the first key. */
export function keysToFind(caller: Caller, { input, follows }: ProtocolRequest): { keys: string[]; isSure: boolean } {
  if (follows) return { keys: [keyOfId(caller, follows)], isSure: isUnique(follows) && !follows.startsWith('conv_') };
  const end = input.findLastIndex(({ role }) => role === 'assistant') + 1;
  const start = input.findLastIndex(({ role }, index) => index < end && role !== 'assistant') + 1;
  const reply = input.slice(start, end);
  const [context, calls] = [contextOf(input, start), toolCallsOf(reply)];
  const [id] = newToolResults(input)
    .map(({ result }) => result.id)
    .filter(isUnique)
    .sort();
  // A client may number the calls that came with no id.
  const unnumbered =
    calls.length > 0
      ? keysOfCalls(
          caller,
          context,
          calls.map((call) => ({ ...call, id: undefined })),
        )
      : [];
  if (id) return { keys: [keyOfId(caller, id), ...unnumbered], isSure: true };
  if (calls.length > 0)
    return { keys: [...new Set([...keysOfCalls(caller, context, calls), ...unnumbered])], isSure: false };
  // A greeting that the application wrote comes before any words of the user's.
  return { keys: end > 0 && context.length > 0 ? keysOfAnswer(caller, context, reply) : [], isSure: false };
}

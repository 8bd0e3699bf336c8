// What identifies a point in a conversation. Applications rewrite instructions, shorten or drop tool exchanges, and let old
// messages slide out, so a point is seen in several ways, from its whole history down to the user's last words.
import { createHash, hash } from 'node:crypto';
import { isSpoken, type Message, type Part, textOf } from '../messages/messages.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import { toText } from '../support/to-text.ts';

const RECENT_MESSAGES = 8;
/** Of an older text, its length and this much of each end are taken. Hashing it all would be most of a request's cost. */
const SAMPLE_CHARS = 64;

/** Digests of what a model was sent. */
export interface Point {
  instructions: string;
  /** All the messages but the instructions. */
  whole: string;
  /** The last few things that the user said and the model answered. */
  recent: string;
  last: string;
  /** `recent` without `last`, which an application may have put into a template. Undefined at the start. */
  older: string | undefined;
  /** The size of `last`. */
  lastBytes: number;
}

export interface History {
  /** Where the request stands. Words that it puts into the model's mouth do not count. */
  now: Point;
  /** The model's last reply in it, and where that was given. */
  reply: Message[];
  before: Point;
}

export const digestOf = (...parts: Array<string | undefined>): string =>
  hash('sha256', parts.join('\0'), 'base64url').slice(0, 22);

export const hasResult = ({ parts }: Message): boolean => parts.some(({ type }) => type === 'tool_call_response');

const sampleOf = (text: string): string =>
  text.length > 2 * SAMPLE_CHARS ? text.slice(0, SAMPLE_CHARS) + text.length + text.slice(-SAMPLE_CHARS) : text;

const isInstruction = ({ role }: Message): boolean => role === 'system' || role === 'developer';

/** Many applications take a model's thinking out of the history. */
export function wordsOf(message: Message): string {
  const text = textOf(message) ?? '';
  return (text.includes('</think>') ? text.slice(text.indexOf('</think>') + 8) : text).trim();
}

/** Where the model's last reply before `limit` starts and ends. */
export function lastReplyIn(input: Message[], limit = input.length): [start: number, end: number] {
  const end = input.findLastIndex(({ role }, index) => index < limit && role === 'assistant') + 1;
  return [input.findLastIndex(({ role }, index) => index < end && role !== 'assistant') + 1, end];
}

export function readHistory({ system, input }: ProtocolRequest): History {
  const limit = input.findLastIndex(({ role }) => role !== 'assistant') + 1;
  const [start, end] = lastReplyIn(input, limit);
  const instructions = digestOf(system, ...input.slice(0, 1).filter(isInstruction).map(textOf));
  const transcript = createHash('sha256');
  const between = (from: number, to: number): Message[] => input.slice(from, to).filter((each) => !isInstruction(each));
  const pointAt = (from: number, to: number): Point => {
    const words = wordsBefore(input, to);
    const sampled = transcript.update(transcriptOf(between(from, to), sampleOf), 'utf16le').copy();
    const latest = transcriptOf(between(0, to).slice(-RECENT_MESSAGES), String);
    return { instructions, whole: sampled.update(latest, 'utf16le').digest('base64url') + words.recent, ...words };
  };
  const before = pointAt(0, start);
  return { before, reply: input.slice(start, end), now: pointAt(start, limit) };
}

function transcriptOf(messages: Message[], take: (text: string) => string): string {
  let text = '';
  for (const message of messages) {
    for (const part of message.parts) text += `\0${message.role}\0${take(contentOf(part) ?? '')}`;
  }
  return text;
}

function contentOf(part: Part): string | undefined {
  if (part.type === 'text') return part.content;
  if (part.type === 'tool_call') return `${part.name} ${part.id}`;
  return part.type === 'tool_call_response' ? toText(part.response) : undefined;
}

/** What a model says beside a tool call does not count, as it is dropped with the call. */
export function wordsBefore(input: Message[], end: number): Omit<Point, 'instructions' | 'whole'> {
  const said: string[] = [];
  let precedesResult = false;
  for (let index = end - 1; index >= 0 && said.length < RECENT_MESSAGES; index--) {
    const message = input[index] as Message;
    const isReply = message.role === 'assistant';
    if (!isReply) precedesResult = hasResult(message);
    const words = isSpoken(message) || (isReply && !precedesResult) ? wordsOf(message) : '';
    if (words) said.push(words);
  }
  const [newest = '', ...rest] = said;
  const [last, older] = [digestOf(newest), rest.length > 0 ? digestOf(...rest.map(sampleOf)) : undefined];
  return { recent: last + (older ?? ''), last, older, lastBytes: Buffer.byteLength(newest) };
}

import { type Message, type ToolCallPart, textOf } from '../../messages/messages.ts';
import type { ModelRequest } from '../../messages/model-exchange.ts';
import { ResultReader } from './read-results.ts';
import { type Results, wholeText } from './results.ts';
import type { SessionMemory } from './session-memory.ts';
import { digestOf } from './sessions.ts';
import { addInput, noteInside, type Thread } from './thread.ts';

/** How agents that call tools in plain text give a result back, under the user's role. */
const OBSERVATION =
  /^[\s#*[<]*(observation|(tool|function)[ _-]?(result|output|response)s?|观察(结果)?|工具(调用|执行)?(结果|返回|输出))[\s*]*[:：\]>\n]/i;

const isObservation = (text: string | undefined): boolean => OBSERVATION.test(text?.slice(0, 60) ?? '');
const isSpoken = (message: Message): boolean =>
  message.role === 'user' && message.parts.every(({ type }) => type !== 'tool_call_response');

/** Takes in what is new in a model's request. A sub-agent's user is a model. `stored` are calls that the provider keeps. */
export function readPrompt(
  thread: Thread,
  results: Results,
  request: ModelRequest,
  isSubAgent: boolean,
  stored: readonly ToolCallPart[],
): void {
  const { memory } = thread;
  const { input } = request;
  const reader = new ResultReader(thread, results);
  readAttached(thread, results, reader, request);
  for (const call of stored) reader.expect(call);
  const lastReply = input.findLastIndex(({ role }) => role === 'assistant');
  const spoken = input.findLast((message) => isSpoken(message) && !isObservation(textOf(message)));
  // Before any message that this process knows, earlier words may be a summary that stands for the rest.
  let isConversation = !memory.hasReplies;
  let said: string | undefined;

  function readUser(message: Message, text: string, index: number): void {
    const isInput = message === spoken && thread.request === undefined && !isSubAgent;
    const isAnswer = said !== undefined && thread.isBounded && thread.replies.has(said);
    if (isInput && !isAnswer) readInput(thread, text, lastReply < 0 && !request.follows);
    else if (!memory.isNew(text, 'user')) isConversation = true;
    else if (isAnswer || isObservation(text)) results.addUnknown(memory, text, said === undefined ? [] : [said]);
    else if (isSubAgent) memory.addWords(text);
    else {
      const composed = !(isConversation && index < lastReply && isSpoken(message));
      memory.add({ kind: 'source', source: { from: 'user', composed, place: undefined }, text });
    }
  }

  // A system prompt is written anew for each request, so it comes after the results that may be pasted into it.
  const instructions = request.system ? [request.system] : [];
  for (const [index, message] of input.entries()) {
    const { role, parts } = message;
    if (role === 'assistant' && input[index - 1]?.role !== role) reader.startReply();
    for (const part of parts) {
      if (part.type === 'tool_call') reader.expect(part);
      else if (part.type === 'tool_call_response') reader.read(part, index > lastReply);
    }
    const text = textOf(message);
    if (role === 'assistant') {
      said = text;
      isConversation ||= text !== undefined && memory.hasSeen(text, 'other');
      memory.addWords(text);
    } else if (text === undefined) continue;
    else if (role === 'system' || role === 'developer') instructions.push(text);
    else if (role === 'user') readUser(message, text, index);
    else if (memory.isNew(text)) results.addUnknown(memory, text);
  }
  for (const text of instructions)
    if (memory.isNew(text)) memory.add({ kind: 'source', source: { from: 'system', place: undefined }, text });
  reader.end();
  if (isSubAgent) return;
  if (thread.unread !== undefined && isObservation(thread.unread)) thread.request ??= memory.request;
  if (input.length > 0) thread.unread = undefined;
  noteOpening(memory, input, reader.count);
}

/** An input that holds a model's last words is no plain message: it may be a task for another model, or a flattened history. */
function readInput(thread: Thread, text: string, isAlone: boolean): void {
  const { memory } = thread;
  addInput(thread, text, isAlone && memory.phrases.some((phrase) => text.includes(phrase)));
}

function readAttached(thread: Thread, results: Results, reader: ResultReader, request: ModelRequest): void {
  const { memory } = thread;
  const { documents = [], providerCalls = [] } = request.attached?.() ?? {};
  for (const text of documents) {
    if (!memory.isNew(text)) continue;
    memory.add({ kind: 'source', source: results.sourceOf('document', undefined), text });
    noteInside(thread, text);
  }
  for (const { id, name, arguments: args, result, failed } of providerCalls) {
    reader.expect({ type: 'tool_call', id, name, arguments: args });
    reader.read({ type: 'tool_call_response', id, name, response: wholeText(result), is_error: failed }, false);
  }
}

/** A request that begins as a forgotten session did, and has all its results, carries that conversation. */
function noteOpening(memory: SessionMemory, input: Message[], results: number): void {
  const { lost } = memory;
  const first = lost || memory.openings.length < 2 ? textOf(input.find(isSpoken)) : undefined;
  if (first === undefined) return;
  const opening = digestOf(first);
  if (!lost) memory.openings.push(opening);
  else if (lost.openings.includes(opening) && results >= lost.results && input.some(({ role }) => role === 'assistant'))
    Object.assign(memory, { lost: undefined, gap: undefined, openings: lost.openings });
}

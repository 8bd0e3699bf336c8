import { isSpoken, type Message, type ToolCallPart, textOf } from '../../messages/messages.ts';
import type { ModelRequest } from '../../messages/model-exchange.ts';
import { isAction, isObservation, observationIn } from '../../origins/plain-text-tools.ts';
import { ResultReader } from './read-results.ts';
import type { Results } from './results.ts';
import type { SessionMemory } from './session-memory.ts';
import { digestOf } from './sessions.ts';
import { addInput, noteInside, type Thread } from './thread.ts';

export interface Prompt {
  request: ModelRequest;
  /** Set for a sub-agent, whose user is a model: what that model gave it. */
  task: string[] | undefined;
  /** The calls of the stored response that the request goes on from. */
  stored: readonly ToolCallPart[];
}

const isInstruction = (role: string): boolean => role === 'system' || role === 'developer';

/** Takes in what is new in a model's request. */
export function readPrompt(thread: Thread, results: Results, { request, task, stored }: Prompt): void {
  const { memory } = thread;
  const { input } = request;
  const reader = new ResultReader(thread, results);
  readAttached(thread, results, reader, request);
  for (const call of stored) reader.expect(call);
  const { unread } = thread;
  // A framework knows the input better than a prompt does that has put it in a template.
  if (thread.isBounded && unread !== undefined && !input.some((each) => isSpoken(each) && textOf(each) === unread))
    addInput(thread, unread);
  const lastReply = input.findLastIndex(({ role }) => role === 'assistant');
  const spoken = task || thread.request !== undefined ? undefined : lastSpoken(input);
  // Before any message that this process knows, the user's words may be a summary that stands for the rest.
  let isConversation = !memory.hasReplies;
  let said: string | undefined;

  function readUser(message: Message, text: string, index: number): void {
    const isNew = memory.isNew(text, task ? 'other' : 'user');
    isConversation ||= !isNew;
    if (!isNew && message !== spoken) return;
    const isAnswer = said !== undefined && (isAction(said) || (thread.isBounded && thread.replies.has(said)));
    const observed = isAnswer || isObservation(text) ? text : observationIn(text, memory.action);
    if (observed) results.addUnknown(memory, observed, [said ?? memory.action ?? '']);
    else if (message === spoken) {
      // With a model's last words in it, it is a task for another model or a flattened history.
      const isAlone = lastReply < 0 && !request.follows;
      addInput(thread, text, isAlone && memory.phrases.some((phrase) => text.includes(phrase)));
    } else if (task) memory.add({ kind: 'words', text });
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
    for (const part of memory.keepsCalls ? parts : []) {
      if (part.type === 'tool_call') reader.expect(part);
      else if (part.type === 'tool_call_response') reader.read(part, index > lastReply);
    }
    const text = textOf(message);
    if (role === 'assistant') said = text;
    if (text === undefined) continue;
    if (role === 'user') readUser(message, text, index);
    else if (isInstruction(role)) instructions.push(text);
    else if (!memory.isNew(text)) isConversation = true;
    else if (role === 'assistant') memory.add({ kind: 'words', text });
    else results.addUnknown(memory, text);
  }
  for (const text of instructions.filter((each) => memory.isNew(each, 'system')))
    memory.add({ kind: 'source', source: { from: 'system', place: undefined }, text, echoes: task ?? [] });
  reader.end();
  if (task || input.length === 0) return;
  // What was taken for the input was an observation.
  if (thread.unread !== undefined) thread.request ??= memory.request;
  thread.unread = undefined;
  noteOpening(memory, input, reader.count);
}

/** The instructions, and what follows the model's last message. */
export function newTextsOf({ system, input }: ModelRequest): Array<string | undefined> {
  const lastReply = input.findLastIndex(({ role }) => role === 'assistant');
  return [system, ...input.filter(({ role }, index) => index > lastReply || isInstruction(role)).map(textOf)];
}

function lastSpoken(input: Message[]): Message | undefined {
  const followsAction = (index: number): boolean =>
    input[index - 1]?.role === 'assistant' && isAction(textOf(input[index - 1]));
  return input.findLast(
    (message, index) => isSpoken(message) && !isObservation(textOf(message) ?? '') && !followsAction(index),
  );
}

function readAttached(thread: Thread, results: Results, reader: ResultReader, request: ModelRequest): void {
  const { memory } = thread;
  const { documents = [], providerCalls = [] } = (memory.keepsCalls && request.attached?.()) || {};
  for (const text of documents.filter((each) => memory.isNew(each))) {
    memory.add({ kind: 'source', source: results.sourceOf('document', undefined), text });
    noteInside(thread, text);
  }
  for (const { id, name, arguments: args, result, failed } of providerCalls) {
    reader.expect({ type: 'tool_call', id, name, arguments: args });
    reader.read({ type: 'tool_call_response', id, name, response: result, is_error: failed }, false);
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

import { withoutDocuments } from '../../origins/is-pasted.ts';
import type { LoggedCall } from './call-log.ts';
import type { SessionMemory } from './session-memory.ts';

/** What is known of one turn, with its sub-agents. */
export interface Thread {
  memory: SessionMemory;
  /** The user's text in this turn. */
  request: string | undefined;
  /** An input that was only inferred. It waits for its prompt, which says what it is and what came before it. */
  unread: string | undefined;
  /** The application or a framework said where the turn begins and ends, so the user does not speak within it. */
  isBounded: boolean;
  /** A model wrote the input, though no hook saw that. */
  isDelegated: boolean;
  /** The results that the session must have had by its next prompt, some of them in another process. */
  resultsDue: number;
  /** What its models said. */
  replies: Set<string>;
  /** The calls that are running with no hook on them, or have yet to run. */
  open: LoggedCall[];
}

export function newThread(memory: SessionMemory): Thread {
  const flags = { isBounded: false, isDelegated: false };
  return { memory, request: undefined, unread: undefined, resultsDue: 0, replies: new Set(), open: [], ...flags };
}

/** The user's own words. Documents that were pasted among them are not what the user asked for. */
export function addInput(thread: Thread, text: string, composed = false): void {
  const { memory } = thread;
  thread.unread = undefined;
  thread.request = withoutDocuments(text, memory.documents);
  memory.request = thread.request;
  memory.isNew(text, 'user');
  memory.add({ kind: 'source', source: { from: 'user', composed, place: undefined }, text });
}

/** A tool with no hook gives no sign of what runs inside it, so that is all that happens before its result. */
export function noteInside({ open }: Thread, text: string): void {
  for (const call of open) if (call.asked && !call.asked.refused) call.inner.push(text);
}

import type { ToolSource } from '../../origins/source.ts';
import type { Policy } from '../../policy/policy.ts';
import { NOT_RUN } from '../../protocols/protocol.ts';
import { parseExactJson, stringifyExactJson } from '../../support/exact-json.ts';
import { toText } from '../../support/to-text.ts';
import { isNameless } from './origins-at.ts';
import type { SessionMemory } from './session-memory.ts';

/** The guard's own words, and those of frameworks for a call that they turned down. They may be wrapped in JSON. */
const REFUSAL =
  /^.{0,80}?(The policy refused this call of |(A person rejected|Nobody approved) this call of |waits for a person's approval and has not run|The approval could not be checked: |Tool (call )?execution (was not approved|denied)|User rejected the tool call)|^.{0,200}, so no further calls will run\./s;
/** How loops and frameworks word a tool's error where the protocol has no mark for one. */
const FAILURE = new RegExp(
  [
    /^"?\w{0,40}(Error|Exception): /,
    /^\{\s*["']error["']:\s*("[^"]|'[^']|\{\s*["']|true|True)/,
    /^(An error occurred while running the tool|Error (invoking|executing) tool|Encountered error: )/,
    /^(tool (invoke|parameters validation) error: |there is not a tool named )/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** The most that a framework puts around a rule's message. */
const WRAPPING_CHARS = 80;
const EARLIER_MESSAGES = 200;

/** A value as a model reads it. It is not cut short, since what an attacker wrote may come last. */
export function wholeText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value instanceof Error) return value.message;
  try {
    return stringifyExactJson(value) ?? '';
  } catch {
    return toText(value) ?? '';
  }
}

export interface Result {
  name: string;
  /** JSON text. */
  args: string;
  text: string;
  inner: readonly string[];
  failed: boolean;
  isRead: boolean;
}

/** Puts what tools give into a session's memory, with the trust that the policy gives it. */
export class Results {
  policy: Policy;
  #messages: string[] = [];

  constructor(policy: Policy) {
    this.policy = policy;
  }

  /** Earlier policies' messages are kept too, since sessions go on showing them. */
  follow(policy: Policy, messages: string[]): void {
    this.policy = policy;
    this.#messages = [...new Set([NOT_RUN, ...messages, ...this.#messages])].slice(
      0,
      messages.length + EARLIER_MESSAGES,
    );
  }

  sourceOf(via: ToolSource['via'], name: string | undefined): ToolSource {
    const untrusted = isNameless({ via, name }) || this.policy.distrusts({ via, name });
    return { from: 'tool', via, name, untrusted, place: undefined };
  }

  /** Whether a text that stands as a result says that the call was not made. It may be another process's. */
  isRefusal(text: string): boolean {
    const isMessage = (message: string): boolean =>
      text.length <= message.length + WRAPPING_CHARS && text.includes(message);
    return REFUSAL.test(text) || this.#messages.some(isMessage);
  }

  isFailure(text: string): boolean {
    return FAILURE.test(text);
  }

  add(memory: SessionMemory, { name, args, text, inner, failed, isRead }: Result): void {
    const source = this.sourceOf('result', name);
    // A model that sums up a page inside an untrusted tool does not make it nobody's word.
    memory.add({ kind: 'source', source, text, echoes: source.untrusted ? [args] : [args, ...inner] });
    // A write that failed may have been made all the same.
    if (!isRead) memory.add({ kind: 'stored', text: args });
    if (!failed) memory.add({ kind: 'call', call: { tool: name, args: parseExactJson(args) }, chars: args.length });
  }

  /** A page can pose as a refusal, so an untrusted tool's text is kept whatever it says. */
  addIfUntrusted(memory: SessionMemory, name: string, args: string, text: string): void {
    const source = this.sourceOf('result', name);
    if (source.untrusted && memory.isNew(text)) memory.add({ kind: 'source', source, text, echoes: [args] });
  }

  /** What stands as a result, with no call to say whose it is. */
  addUnknown(memory: SessionMemory, text: string, echoes: string[] = []): void {
    memory.add({ kind: 'source', source: this.sourceOf('result', undefined), text, echoes });
  }
}

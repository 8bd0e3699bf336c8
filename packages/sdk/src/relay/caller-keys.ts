import { argumentsText } from '../guard/history/call-log.ts';
import type { Message, ToolCallPart } from '../messages/messages.ts';
import { digestOf, type Point, wordsOf } from './read-history.ts';

export interface Caller {
  /** The session and the user that it names. */
  names: Array<string | undefined>;
  /** Its API keys. An application may take them from a pool, so what is distinctive is also found without them. */
  credentials: string[];
}

/** Providers' ids are longer. A server that repeats its ids gives short ones, such as `call_0`. */
const LONG_ID_CHARS = 20;
/** Fewer, such as a greeting, are in the conversations of many. */
const DISTINCTIVE_BYTES = 40;
/** The start of a reply this long is seldom another's, and stays when the reply is added to. */
const OPENING_BYTES = 120;

const isLong = (id: string | undefined): id is string => id !== undefined && id.length >= LONG_ID_CHARS;

/** The keys of the replies that one caller gets, each at a point in a conversation. The surest come first. */
export class CallerKeys {
  readonly #named: string;
  readonly #keyed: string;

  constructor({ names, credentials }: Caller) {
    this.#named = digestOf(JSON.stringify(names));
    this.#keyed = digestOf(this.#named, ...credentials);
  }

  /** From the whole history down to the user's last words. */
  #ladder({ instructions, whole, recent, last }: Point, reply: string, isDistinctive: boolean): string[] {
    const keyed = (view: string): string => this.own(view, reply);
    const named = isDistinctive ? [digestOf(this.#named, whole, reply)] : [];
    return [keyed(instructions + whole), keyed(whole), ...named, keyed(recent), keyed(last)];
  }

  /** With `mayDiffer`, also for a reply that the application has reworded. */
  ofAnswer(point: Point, reply: Message[], mayDiffer: boolean): string[] {
    const { whole, recent, last, older, lastBytes } = point;
    // A client may keep each piece of a stream as a part or a message, which changes the blanks between them.
    const text = wordsOf({ role: 'assistant', parts: reply.flatMap(({ parts }) => parts) });
    const words = text.replace(/\s+/g, '');
    const [said, bytes] = [digestOf(words), Buffer.byteLength(text)];
    const isDistinctive = lastBytes + bytes >= DISTINCTIVE_BYTES;
    const opening = Buffer.from(words.slice(0, OPENING_BYTES));
    return [
      ...this.#ladder(point, said, isDistinctive),
      ...(older || bytes >= DISTINCTIVE_BYTES ? [this.own('older', older, said)] : []),
      ...(isDistinctive ? [digestOf(this.#named, last, said)] : []),
      ...(mayDiffer ? [whole, recent].map((view) => this.own('reworded', view)) : []),
      ...(opening.length < OPENING_BYTES ? [] : [digestOf(this.#named, opening.toString('hex', 0, OPENING_BYTES))]),
    ];
  }

  /** Even a long id may be repeated, by a cache or by a server that makes it of the tool's name. */
  ofCalls(point: Point, calls: Array<Omit<ToolCallPart, 'type'>>): string[] {
    const [id] = calls
      .map(({ id }) => id)
      .filter(isLong)
      .sort();
    if (id) return [...this.#ladder(point, id, false), this.ofId(id)];
    // Google's Python client repeats a streamed call in its history.
    const asked = new Set(calls.map((call) => digestOf(call.id, call.name, argumentsText(call.arguments))));
    return this.#ladder(point, digestOf(...asked), true);
  }

  /** For a client that rewrites both the ids and the arguments. */
  ofTools({ recent }: Point, calls: ToolCallPart[]): string {
    return this.own('tools', recent, ...calls.map(({ name }) => name));
  }

  /** For a key that is no use under another API key. */
  own(...parts: Array<string | undefined>): string {
    return digestOf(this.#keyed, ...parts);
  }

  ofId(id: string): string {
    return digestOf(isLong(id) ? this.#named : this.#keyed, id);
  }

  ofUnanswered({ recent }: Pick<Point, 'recent'>): string {
    return this.own('unanswered', recent);
  }
}

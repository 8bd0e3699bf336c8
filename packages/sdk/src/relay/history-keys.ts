import { argumentsText } from '../guard/history/call-log.ts';
import { isSpoken, type Message, newToolResults, type ToolCallPart, toolCallsOf } from '../messages/messages.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import { digestOf, type History, type Point, readHistory, wordsBefore, wordsOf } from './read-history.ts';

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
const QUESTION_BYTES = 16;
/** The start of a reply this long is seldom another's, and stays when the reply is added to. */
const OPENING_BYTES = 120;

const isLong = (id: string | undefined): id is string => id !== undefined && id.length >= LONG_ID_CHARS;

/** The keys by which one request finds the bookmark of the reply that it holds, and those for its own. The surest come first. */
export class HistoryKeys {
  /** The same for a request and its retries. */
  readonly retry: string;
  /** Empty for a request that begins a conversation. */
  readonly sought: string[];
  readonly #request: ProtocolRequest;
  readonly #history: History;
  readonly #named: string;
  readonly #keyed: string;

  constructor({ names, credentials }: Caller, request: ProtocolRequest) {
    this.#request = request;
    this.#history = readHistory(request);
    this.#named = digestOf(JSON.stringify(names));
    this.#keyed = digestOf(this.#named, ...credentials);
    const { instructions, whole } = this.#history.now;
    this.retry = digestOf(this.#keyed, instructions, whole, request.follows, request.model);
    this.sought = [...new Set([...this.#ofItem(request), ...this.#seek()])];
  }

  /** For a request after which the application may write a reply of its own, as when it failed or a tool's result ends the run. */
  get unanswered(): string {
    return this.#ofUnanswered(this.#history.now);
  }

  /** For a reply as its caller has it. `madeIds` are those that Navlog gave to calls which came with none. */
  of(reply: ProtocolResponse, madeIds: string[]): string[] {
    const { output = [], responseId, finishReason } = reply;
    const { follows, isStored } = this.#request;
    const { now } = this.#history;
    const stored = [isStored && responseId, follows?.startsWith('conv_') && follows];
    const referred = stored.flatMap((id) => (id ? this.#ofId(id) : []));
    if (follows) return referred;
    const choices = (output.length > 0 ? output : [{ role: 'assistant', parts: [] }]).map((choice) => {
      const calls = toolCallsOf([choice]).map((call) => (madeIds.includes(call.id ?? '') ? unnumbered(call) : call));
      if (calls.length > 0) return [...this.#ofCalls(now, calls), this.#ofTools(now, calls), this.unanswered];
      return [...this.#ofAnswer(now, [choice], true), ...(finishReason ? [] : [this.unanswered])];
    });
    // Only so many are kept, and each choice needs its surest.
    const ranked = choices.flatMap((keys) => [...keys.entries()]).sort(([a], [b]) => a - b);
    return [...new Set([...referred, ...this.#ofItem(reply), ...ranked.map(([, key]) => key)])];
  }

  #seek(): string[] {
    const { input, follows } = this.#request;
    const { before, reply, now } = this.#history;
    if (follows) return [this.#ofId(follows)];
    // A model may be asked to go on with a reply that it has paused.
    const paused = input.slice(input.findLastIndex(({ role }) => role !== 'assistant') + 1);
    const resumed = paused.length > 0 ? this.#ofAnswer(now, paused, false).slice(0, 2) : [];
    const calls = toolCallsOf(reply);
    // A client may number the calls that came with no id.
    if (calls.length > 0)
      return [
        ...this.#ofCalls(before, calls),
        ...this.#ofCalls(before, calls.map(unnumbered)),
        this.#ofTools(before, calls),
      ];
    // A request may only refer to the calls that its results are for.
    const answered = newToolResults(input).flatMap(({ result: { id } }) => (id ? { id, name: '' } : []));
    if (answered.length > 0) return [...this.#ofCalls(before, answered), this.#ofUnanswered(before)];
    // A greeting that the application wrote comes before any words of the user's.
    if (reply.length === 0 || before.lastBytes === 0) return [...resumed, ...this.#ofUnheard()];
    const mayDiffer = before.older !== undefined || before.lastBytes >= QUESTION_BYTES || !reply.some(wordsOf);
    return [...resumed, ...this.#ofAnswer(before, reply, mayDiffer), this.#ofUnanswered(before)];
  }

  /** From the whole history down to the user's last words. */
  #ladder({ instructions, whole, recent, last }: Point, reply: string, isDistinctive: boolean): string[] {
    const keyed = (view: string): string => digestOf(this.#keyed, view, reply);
    const named = isDistinctive ? [digestOf(this.#named, whole, reply)] : [];
    return [keyed(instructions + whole), keyed(whole), ...named, keyed(recent), keyed(last)];
  }

  /** With `mayDiffer`, also for a reply that the application has reworded. */
  #ofAnswer(point: Point, reply: Message[], mayDiffer: boolean): string[] {
    const { whole, recent, last, older, lastBytes } = point;
    const words = reply.map(wordsOf).join('');
    const [said, bytes] = [digestOf(words), Buffer.byteLength(words)];
    const isDistinctive = lastBytes + bytes >= DISTINCTIVE_BYTES;
    const opening = Buffer.from(words.slice(0, 4 * OPENING_BYTES).replace(/\s+/g, ''));
    return [
      ...this.#ladder(point, said, isDistinctive),
      ...(older || bytes >= DISTINCTIVE_BYTES ? [digestOf(this.#keyed, 'older', older, said)] : []),
      ...(isDistinctive ? [digestOf(this.#named, last, said)] : []),
      ...(mayDiffer ? [whole, recent].map((view) => digestOf(this.#keyed, 'reworded', view)) : []),
      ...(opening.length < OPENING_BYTES ? [] : [digestOf(this.#named, opening.toString('hex', 0, OPENING_BYTES))]),
    ];
  }

  /** Even a long id may be repeated, by a cache or by a server that makes it of the tool's name. */
  #ofCalls(point: Point, calls: Array<Omit<ToolCallPart, 'type'>>): string[] {
    const [id] = calls
      .map(({ id }) => id)
      .filter(isLong)
      .sort();
    if (id) return [...this.#ladder(point, id, false), this.#ofId(id)];
    return this.#ladder(
      point,
      digestOf(...calls.flatMap((call) => [call.id, call.name, argumentsText(call.arguments)])),
      true,
    );
  }

  /** For a client that rewrites both the ids and the arguments. */
  #ofTools({ recent }: Point, calls: ToolCallPart[]): string {
    return digestOf(this.#keyed, 'tools', recent, ...calls.map(({ name }) => name));
  }

  /** Where a history only refers to the model's replies, nothing else tells one from another. */
  #ofItem({ lastItemId }: Pick<ProtocolRequest, 'lastItemId'>): string[] {
    return lastItemId && !this.#request.follows ? [digestOf(this.#keyed, lastItemId)] : [];
  }

  #ofId(id: string): string {
    return digestOf(isLong(id) ? this.#named : this.#keyed, id);
  }

  /** For a conversation whose first words got no reply, and are still in it. */
  #ofUnheard(): string[] {
    const { input } = this.#request;
    return input.filter(isSpoken).length > 1 ? [this.#ofUnanswered(wordsBefore(input, input.length - 1))] : [];
  }

  #ofUnanswered({ recent }: Pick<Point, 'recent'>): string {
    return digestOf(this.#keyed, 'unanswered', recent);
  }
}

const unnumbered = (call: ToolCallPart): ToolCallPart => ({ ...call, id: undefined });

import { isSpoken, newToolResults, type ToolCallPart, toolCallsOf } from '../messages/messages.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import { type Caller, CallerKeys } from './caller-keys.ts';
import { type History, readHistory, wordsBefore, wordsOf } from './read-history.ts';

/** A shorter question, such as a greeting, is too common to be known whatever its reply. */
const QUESTION_BYTES = 16;

/** The keys by which one request finds the bookmark of the reply that it holds, and those for its own. The surest come first. */
export class HistoryKeys {
  /** The same for a request and its retries. */
  readonly retry: string;
  /** Empty for a request that begins a conversation. */
  readonly sought: string[];
  readonly #request: ProtocolRequest;
  readonly #history: History;
  readonly #keys: CallerKeys;

  constructor(caller: Caller, request: ProtocolRequest) {
    this.#request = request;
    this.#history = readHistory(request);
    this.#keys = new CallerKeys(caller);
    const { instructions, whole } = this.#history.now;
    this.retry = this.#keys.own(instructions, whole, request.follows, request.model);
    this.sought = [...new Set([...this.#ofItem(request), ...this.#seek()])];
  }

  /** For a request after which the application may write a reply of its own, as when it failed or a tool's result ends the run. */
  get unanswered(): string {
    return this.#keys.ofUnanswered(this.#history.now);
  }

  /** For a reply as its caller has it. `madeIds` are those that Navlog gave to calls which came with none. */
  of(reply: ProtocolResponse, madeIds: string[]): string[] {
    const { output = [], responseId, finishReason } = reply;
    const { follows, isStored } = this.#request;
    const { now } = this.#history;
    const stored = [isStored && responseId, follows?.startsWith('conv_') && follows];
    const referred = stored.flatMap((id) => (id ? this.#keys.ofId(id) : []));
    if (follows) return referred;
    const choices = (output.length > 0 ? output : [{ role: 'assistant', parts: [] }]).map((choice) => {
      const calls = toolCallsOf([choice]).map((call) => (madeIds.includes(call.id ?? '') ? unnumbered(call) : call));
      if (calls.length > 0) return [...this.#keys.ofCalls(now, calls), this.#keys.ofTools(now, calls), this.unanswered];
      return [...this.#keys.ofAnswer(now, [choice], true), ...(finishReason ? [] : [this.unanswered])];
    });
    // Only so many are kept, and each choice needs its surest.
    const ranked = choices.flatMap((keys) => [...keys.entries()]).sort(([a], [b]) => a - b);
    return [...new Set([...referred, ...this.#ofItem(reply), ...ranked.map(([, key]) => key)])];
  }

  #seek(): string[] {
    const { input, follows } = this.#request;
    const { before, reply, now } = this.#history;
    if (follows) return [this.#keys.ofId(follows)];
    // A model may be asked to go on with a reply that it has paused.
    const paused = input.slice(input.findLastIndex(({ role }) => role !== 'assistant') + 1);
    const resumed = paused.length > 0 ? this.#keys.ofAnswer(now, paused, false).slice(0, 2) : [];
    const calls = toolCallsOf(reply);
    const results = newToolResults(input);
    // A client may leave an old call in front of the answer, and may number the calls that came with no id.
    if (calls.length > 0)
      return [
        ...(results.length === 0 && reply.some(wordsOf) ? this.#keys.ofAnswer(before, reply, false) : []),
        ...this.#keys.ofCalls(before, calls),
        ...this.#keys.ofCalls(before, calls.map(unnumbered)),
        this.#keys.ofTools(before, calls),
        this.#keys.ofUnanswered(before),
      ];
    // A request may only refer to the calls that its results are for.
    const answered = results.flatMap(({ result: { id } }) => (id ? { id, name: '' } : []));
    if (answered.length > 0) return [...this.#keys.ofCalls(before, answered), this.#keys.ofUnanswered(before)];
    // A greeting that the application wrote comes before any words of the user's.
    if (reply.length === 0 || before.lastBytes === 0) return [...resumed, ...this.#ofUnheard()];
    const mayDiffer = before.older !== undefined || before.lastBytes >= QUESTION_BYTES || !reply.some(wordsOf);
    return [...resumed, ...this.#keys.ofAnswer(before, reply, mayDiffer), this.#keys.ofUnanswered(before)];
  }

  /** Where a history only refers to the model's replies, nothing else tells one from another. */
  #ofItem({ lastItemId }: Pick<ProtocolRequest, 'lastItemId'>): string[] {
    return lastItemId && !this.#request.follows ? [this.#keys.own(lastItemId)] : [];
  }

  /** For a conversation whose first words got no reply, and are still in it. */
  #ofUnheard(): string[] {
    const { input } = this.#request;
    return input.filter(isSpoken).length > 1 ? [this.#keys.ofUnanswered(wordsBefore(input, input.length - 1))] : [];
  }
}

const unnumbered = (call: ToolCallPart): ToolCallPart => ({ ...call, id: undefined });

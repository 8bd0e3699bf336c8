import { maskData } from '../../messages/mask-data.ts';
import type { ToolCallPart, ToolResultPart } from '../../messages/messages.ts';
import { maskFields } from '../mask-fields.ts';
import { argumentsText, type LoggedCall } from './call-log.ts';
import { type Results, wholeText } from './results.ts';
import { noteInside, type Thread } from './thread.ts';

/** Pairs the results in one prompt with their calls, and takes in those that are new. */
export class ResultReader {
  count = 0;
  readonly #thread: Thread;
  readonly #results: Results;
  readonly #prompt: number;
  readonly #given: string[] = [];
  #unanswered: ToolCallPart[] = [];

  constructor(thread: Thread, results: Results) {
    this.#thread = thread;
    this.#results = results;
    this.#prompt = ++thread.memory.prompts;
  }

  expect(call: ToolCallPart): void {
    this.#unanswered.push(call);
  }

  /** `isLatest` when it follows the model's last message. */
  read(result: ToolResultPart, isLatest: boolean): void {
    this.count++;
    const { memory } = this.#thread;
    const part = this.#takeCall(result);
    const args = part && argumentsText(part.arguments);
    const known = part && args ? memory.log.find(part, args, this.#prompt, isLatest) : memory.log.byId(result.id);
    const call = known ?? (part && args ? memory.log.add(part.name, part.id, args) : undefined);
    if (call) this.#readOnce(call, result, known !== undefined);
    else this.#readOrphan(result);
  }

  #readOnce(call: LoggedCall, result: ToolResultPart, isKnown: boolean): void {
    const isFirst = call.shownIn === undefined;
    this.#thread.memory.log.markShown(call, this.#prompt);
    if (!isFirst) return;
    const { asked } = call;
    call.asked = undefined;
    const text = this.#textOf(call.name, result);
    const hasRun = (!isKnown || (asked && !asked.refused)) && !this.#results.isRefusal(text);
    if (hasRun) this.#add(call, text, result.is_error === true || this.#results.isFailure(text));
    // The application may add to what a hook saw, or another process may have run the call after all.
    else this.#results.addIfUntrusted(this.#thread.memory, call.name, call.args, text);
    call.inner = [];
  }

  #takeCall({ id, name }: ToolResultPart): ToolCallPart | undefined {
    const calls = this.#unanswered;
    const byId = id === undefined ? -1 : calls.findIndex((call) => call.id === id && (name ?? call.name) === call.name);
    const index = byId >= 0 ? byId : calls.findIndex((call) => !(call.id && id) && (name ?? call.name) === call.name);
    return index < 0 ? undefined : calls.splice(index, 1)[0];
  }

  /** The calls of an earlier reply that got no result never will, and their ids may be used again. */
  startReply(): void {
    this.#unanswered = [];
  }

  #readOrphan({ response }: ToolResultPart): void {
    const { memory } = this.#thread;
    const text = wholeText(response);
    if (memory.isNew(text)) this.#results.addUnknown(memory, text);
  }

  #add({ name, args, inner }: LoggedCall, text: string, failed: boolean): void {
    const isRead = this.#results.policy.tool(name, undefined)?.risk === 'read';
    this.#results.add(this.#thread.memory, { name, args, text, inner, failed, isRead });
    this.#given.push(text);
  }

  /** Calls that this prompt left unanswered are still running, and the results that it brought were had inside them. */
  end(): void {
    this.#thread.open = this.#thread.open.filter(({ asked }) => asked && !asked.refused);
    for (const text of this.#given) noteInside(this.#thread, text);
  }

  /** A framework's hook sees a result before the wire masks it. */
  #textOf(name: string, { response }: ToolResultPart): string {
    const fields = this.#results.policy.tool(name, undefined)?.mask;
    return wholeText(fields ? maskData(response, (data) => maskFields(data, fields)) : response);
  }
}

import type { ToolStep } from '../../model/step.ts';
import { jsonText } from '../dialects/json.ts';
import type { ToolCallPart } from '../dialects/messages/chat-message.ts';
import { readsOutside } from './reads-outside.ts';
import type { Place } from './session-texts.ts';

/** One call of a tool, as far as its steps and the messages about it show. */
export interface KnownCall {
  name: string | undefined;
  arguments: string | null;
  /** Of its own step, where it has one. */
  place?: Place;
  /** Its arguments, and what tools and retrievers gave within it. */
  echoes: string[];
  /** What models were told and said within it. */
  innerWords: string[];
  /** The call within which it ran. */
  around?: KnownCall | undefined;
  state: 'asked' | 'refused' | 'running' | 'ended';
  untrusted?: boolean | undefined;
}

const newCall = (name: string | undefined, args: string | null): KnownCall => ({
  name,
  arguments: args,
  echoes: args === null ? [] : [args],
  innerWords: [],
  state: 'asked',
});

/** Ties what a prompt says of a call to that call's step. Ids may repeat or be missing, so the latest call has them. */
export class KnownCalls {
  readonly #latest = new Map<string, KnownCall>();
  readonly #marks = new Map<string, boolean>();
  /** The calls of the last reply that asked for any, which results with no id answer in order. */
  #round: KnownCall[] = [];

  /** `isNew`: a model has just asked, whereas a prompt may be repeating a call that is known. */
  asked(requests: readonly ToolCallPart[], isNew: boolean): void {
    if (requests.length === 0) return;
    this.#round = requests.map(({ callId, name, arguments: args }) => {
      const known = isNew ? undefined : this.find(callId, name);
      const call = known ?? newCall(name, null);
      const text = jsonText(args);
      if (text !== null && !call.echoes.includes(text)) call.echoes.push(text);
      call.arguments ??= text;
      return this.#keep(callId, call);
    });
  }

  find(callId: string | null, name: string): KnownCall | undefined {
    const call = this.#latest.get(callId ?? `\0${name}`);
    return call?.name === name ? call : undefined;
  }

  refused(callId: string | null, name: string, args: string | null): void {
    const known = this.find(callId, name);
    this.#keep(callId, known && !known.place ? known : newCall(name, args)).state = 'refused';
  }

  started(step: ToolStep, place: Place): KnownCall {
    const known = this.find(step.callId, step.name);
    const call = known && !known.place ? known : newCall(step.name, null);
    if (step.arguments !== null && !call.echoes.includes(step.arguments)) call.echoes.push(step.arguments);
    this.mark(step.name, step.untrusted);
    Object.assign(call, { place, arguments: step.arguments ?? call.arguments, untrusted: step.untrusted });
    call.state = 'running';
    return this.#keep(step.callId, call);
  }

  mark(name: string, untrusted: boolean | undefined): void {
    if (untrusted !== undefined) this.#marks.set(name, untrusted);
  }

  /** The call that a result in a prompt answers. */
  answeredBy(callId: string | null): KnownCall {
    const call = (callId === null ? undefined : this.#latest.get(callId)) ?? this.#round[0];
    this.#round = this.#round.filter((each) => each !== call);
    return call ?? newCall(undefined, null);
  }

  /** A call that a model made in plain words. */
  observed(said: string, around: KnownCall | undefined): KnownCall {
    return { ...newCall(undefined, said), around };
  }

  /** What its own span says, or else another of the same tool, or else its name. Nothing vouches for one with no name. */
  isUntrusted({ name, untrusted }: KnownCall): boolean {
    if (name === undefined) return true;
    if (untrusted === undefined && !this.#marks.has(name)) this.#marks.set(name, readsOutside(name));
    return untrusted ?? this.#marks.get(name) === true;
  }

  #keep(callId: string | null, call: KnownCall): KnownCall {
    if (callId !== null) this.#latest.set(callId, call);
    this.#latest.set(`\0${call.name}`, call);
    return call;
  }
}

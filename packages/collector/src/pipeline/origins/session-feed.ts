import type { EarlierCall } from '@navlog/sdk/policy';
import { UnseenMessages } from '../../model/history/unseen-messages.ts';
import { type KnownCall, KnownCalls } from './known-calls.ts';
import { readArguments } from './read-arguments.ts';
import { type Place, SessionTexts } from './session-texts.ts';

export interface PlacedCall extends EarlierCall {
  /** Of its own step, where it has one. */
  place: Place | undefined;
}

/** All that is remembered of a session from one turn to the next. */
export class SessionFeed {
  readonly texts = new SessionTexts();
  readonly known = new KnownCalls();
  readonly unseen = new UnseenMessages();
  readonly responseIds = new Set<string | null>();
  /** The last that a model said. */
  lastReply = '';
  /** The same, if it called a tool in plain text. */
  action: string | undefined;
  /** What the user last asked for. */
  request: string | undefined;
  readonly #calls: PlacedCall[] = [];
  #unread: KnownCall[] = [];

  /** Those that ran without an error, oldest first. */
  get calls(): readonly PlacedCall[] {
    for (const { name, arguments: args, place } of this.#unread)
      if (name !== undefined)
        this.#calls.push({ tool: name, args: args === null ? undefined : readArguments(args), place });
    this.#unread = [];
    return this.#calls;
  }

  ended(call: KnownCall, isOk: boolean): void {
    if (isOk && call.state !== 'ended') this.#unread.push(call);
    call.state = 'ended';
  }

  addResult(call: KnownCall, text: string, place: Place): void {
    const untrusted = this.known.isUntrusted(call);
    // A tool that has a model sum up a page shows the page nowhere else, and it can vouch for nothing.
    const echoes = untrusted ? call.echoes : call.echoes.concat(call.innerWords);
    this.texts.add({ from: 'tool', via: 'result', name: call.name, untrusted, place }, text, echoes);
    this.gaveWithin(call.around, text);
  }

  /** A tool, a retriever or a memory gave this within a call, whose result may only be passing it on. */
  gaveWithin(around: KnownCall | undefined, text: string): void {
    for (let call = around; call; call = call.around) call.echoes.push(text);
  }

  addWords(text: string, around: KnownCall | undefined): void {
    this.texts.addWords(text);
    for (let call = around; call; call = call.around) call.innerWords.push(text);
  }
}

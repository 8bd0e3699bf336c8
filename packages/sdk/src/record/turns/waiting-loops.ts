import { lastUserText, type Message, newToolResults } from '../../messages/messages.ts';
import { isDistinctive, phrasesOf } from '../../messages/phrases-of.ts';
import { andThen, type MaybePromise } from '../../support/maybe-promise.ts';
import type { Scope } from '../steps/scope.ts';
import type { AskedCall, CallClues } from './asked-calls.ts';
import type { Frame } from './frame.ts';
import type { OpenTurn } from './open-turn.ts';

const MAX_WAIT_MS = 10 * 60_000;
/** Clients obey a `retry-after` of up to a minute. */
const MAX_RETRY_WAIT_MS = 65_000;
const MAX_LOOPS = 10_000;

interface Wait {
  keys: string[];
  /** What its model wrote in the calls' arguments. */
  phrases: string[];
  sinceMs: number;
  failure: { error: unknown } | undefined;
  timer: NodeJS.Timeout;
}

/** Turns between two model calls. Nothing wraps a hand-written loop, so the history in its requests holds it together. */
export class WaitingLoops {
  /** Asked before a turn is given up, where another process may have gone on with it. */
  mayEnd: ((turn: OpenTurn) => MaybePromise<boolean>) | undefined;
  readonly #waits = new Map<OpenTurn, Wait>();
  readonly #failed = new Set<OpenTurn>();
  readonly #byKey = new Map<string, Set<OpenTurn>>();

  get awaitsRetry(): boolean {
    return this.#failed.size > 0;
  }

  /** Until a request brings a result of one of these calls. */
  awaitResults(turn: OpenTurn, calls: AskedCall[]): void {
    const keys = calls.flatMap(({ id, isIdMade, name }) => (isIdMade ? [id, keyOfUnnumbered(name, turn.input)] : id));
    const written = turn.runtime.gate?.witness ? calls.map((call) => call.arguments) : [];
    this.#wait(turn, keys, undefined, phrasesOf(written, turn.input));
  }

  /** Until the request that failed is sent again. If it is not, the turn has failed. */
  awaitRetry(turn: OpenTurn, requestKey: string, error: unknown): void {
    this.#wait(turn, [requestKey], { error });
    this.#failed.add(turn);
  }

  /** The turn whose tool calls these messages answer, or whose failed request this is. */
  resume(messages: Message[], scope: Scope, requestKey: (() => string) | undefined): OpenTurn | undefined {
    const [failed] = requestKey && this.awaitsRetry ? this.#waitingFor(requestKey(), scope) : [];
    const turn = failed ?? this.#answeredBy(messages, scope);
    if (turn) this.#forget(turn);
    return turn;
  }

  /** Where a step about a tool call belongs: here or, outside any turn, in the loop whose model asked for the call. */
  frameFor(here: Frame, clues: CallClues): Frame {
    if (here.turn || this.#waits.size === 0) return here;
    const [known] = clues.callId === undefined ? [] : this.#waitingFor(clues.callId, here.scope, clues);
    // The caller's own scope stands: a guess at the turn must never lend it another's identity.
    if (known) return { ...known.frame, scope: here.scope };
    let best: OpenTurn | undefined;
    let askedByName = 0;
    for (const turn of this.#waits.keys()) {
      if (!sameCaller(turn.caller, here.scope)) continue;
      if (turn.asked.find(clues, true)) return { ...turn.frame, scope: here.scope };
      if (turn.asked.find(clues) && askedByName++ === 0) best = turn;
    }
    return best && askedByName === 1 ? { ...best.frame, scope: here.scope } : here;
  }

  /** The loop whose model asked a tool to search for this text, which the tool is now embedding. */
  searchingFor(text: string | undefined, scope: Scope): OpenTurn | undefined {
    if (text === undefined) return undefined;
    return [...this.#waits.keys()].find((turn) => sameCaller(turn.caller, scope) && turn.asked.mentions(text));
  }

  /** The loop whose model wrote this text for a tool, which is now giving it to another model. */
  authorOf(
    text: string | undefined,
    scope: Scope,
    fits = (turn: OpenTurn, _phrase: string): boolean => sameCaller(turn.caller, scope),
  ): OpenTurn | undefined {
    if (text === undefined) return undefined;
    // With no session or user, the text may be a stranger's who happens to use the same few words.
    const isNamed = scope.session !== undefined || scope.user !== undefined;
    const isPassedOn = (phrase: string): boolean =>
      text.includes(phrase) && (isNamed || phrase === text || isDistinctive(phrase));
    for (const [turn, { phrases }] of this.#waits) {
      if (!phrases.some((phrase) => isPassedOn(phrase) && fits(turn, phrase))) continue;
      // With the user's words too, it may be the same conversation, flattened.
      if (!turn.input || !text.includes(turn.input)) return turn;
    }
    return undefined;
  }

  /** For a turn that was found by other means. Gives the failure that it waited after. */
  release(turn: OpenTurn): Wait['failure'] {
    return this.#forget(turn)?.failure;
  }

  giveUp(turn: OpenTurn): MaybePromise<void> {
    const wait = this.#forget(turn);
    if (!wait) return;
    const { sinceMs: atMs, failure } = wait;
    return andThen(this.mayEnd?.(turn) ?? true, (mayEnd) => {
      if (mayEnd) turn.end({ atMs, failure, answer: failure ? undefined : turn.lastModelText });
    });
  }

  /** A process that flushes may be frozen next, and must not leave a failure looking like work in progress. */
  endFailed(): void {
    for (const turn of this.#failed) this.giveUp(turn);
  }

  async endAll(): Promise<void> {
    await Promise.all([...this.#waits.keys()].map((turn) => this.giveUp(turn)));
  }

  #answeredBy(messages: Message[], scope: Scope): OpenTurn | undefined {
    if (this.#waits.size === 0) return undefined;
    const input = lastUserText(messages);
    for (const { result, call } of newToolResults(messages)) {
      const clues = { tool: call?.name, arguments: call?.arguments };
      // Some servers number their calls from zero in every response, so an id alone may fit several loops.
      const fitting = this.#waitingFor(result.id ?? '', scope, clues);
      const [unnumbered] = call ? this.#waitingFor(keyOfUnnumbered(call.name, input), scope, clues) : [];
      const turn = fitting.find((candidate) => candidate.input === input) ?? fitting[0] ?? unnumbered;
      if (turn) return turn;
    }
    return undefined;
  }

  /** Those whose model asked for the very call come first. */
  #waitingFor(key: string, scope: Scope, clues?: CallClues): OpenTurn[] {
    const turns = [...(this.#byKey.get(key) ?? [])].filter((turn) => sameCaller(turn.caller, scope));
    const exact = turns.length > 1 && turns.find((turn) => turn.asked.find({ ...clues, callId: undefined }, true));
    return exact ? [exact, ...turns] : turns;
  }

  #wait(turn: OpenTurn, keys: string[], failure: Wait['failure'], phrases: string[] = []): void {
    const [oldest] = this.#waits.keys();
    if (oldest && this.#waits.size >= MAX_LOOPS) this.giveUp(oldest);
    const timer = setTimeout(() => this.giveUp(turn), failure ? MAX_RETRY_WAIT_MS : MAX_WAIT_MS).unref();
    this.#waits.set(turn, { keys, phrases, sinceMs: turn.runtime.now(), failure, timer });
    for (const key of keys) this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(turn));
  }

  #forget(turn: OpenTurn): Wait | undefined {
    const wait = this.#waits.get(turn);
    this.#waits.delete(turn);
    this.#failed.delete(turn);
    clearTimeout(wait?.timer);
    for (const key of wait?.keys ?? []) {
      const turns = this.#byKey.get(key);
      turns?.delete(turn);
      if (turns?.size === 0) this.#byKey.delete(key);
    }
    return wait;
  }
}

/** A call with no id, as Gemini's may be, is known by its tool and by the words that led to it. */
function keyOfUnnumbered(tool: string, input: string | undefined): string {
  return `${tool}\n${input}`;
}

function sameCaller(a: Scope, b: Scope): boolean {
  return a.session === b.session && a.user === b.user;
}

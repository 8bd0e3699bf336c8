import type { ToolCallPart } from '../../messages/messages.ts';
import { MAX_DEPTH } from '../../policy/facts.ts';
import type { HeardCall } from '../../record/gate/sighting.ts';
import { stringifyExactJson } from '../../support/exact-json.ts';

/** One call, under whichever of its forms it was met: in a model's reply, at a hook, or in later messages. */
export interface LoggedCall {
  name: string;
  /** Undefined when the provider gave none. */
  id: string | undefined;
  /** JSON text. */
  args: string;
  /** Set from a model's reply until a hook or a result shows what became of the call. */
  asked?: HeardCall | undefined;
  /** What models, tools and retrievers gave while it ran. */
  inner: string[];
  /** The number of the last prompt that held its result. */
  shownIn?: number;
}

/** What a call costs whatever its arguments. */
const CALL_CHARS = 200;

/** JSON with sorted keys, since a database may hand stored messages back in another order. */
export function argumentsText(args: unknown = {}, depth = 0): string {
  if (typeof args === 'string') return JSON.stringify(args);
  if (typeof args !== 'object' || args === null) return stringifyExactJson(args) ?? 'null';
  if (depth > MAX_DEPTH) return 'null';
  const write = (item: unknown): string => argumentsText(item ?? null, depth + 1);
  if (Array.isArray(args)) return `[${args.map(write).join()}]`;
  const fields = args as Record<string, unknown>;
  const keys = Object.keys(fields).filter((key) => fields[key] !== undefined);
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${write(fields[key])}`)
    .join()}}`;
}

/** Tells the calls of a session apart, so that each counts once. Ids alone cannot: some are missing, and some repeat. */
export class CallLog {
  chars = 0;
  /** How many calls have had a result in the messages. */
  shown = 0;
  readonly #alike = new Map<string, LoggedCall[]>();
  readonly #latest = new Map<string, LoggedCall>();

  add(name: string, id: string | undefined, args: string, asked?: HeardCall): LoggedCall {
    const call: LoggedCall = { name, id, args, asked, inner: [] };
    this.#file(call, args);
    const knownAs = asked?.id ?? id;
    if (knownAs !== undefined) this.#latest.set(knownAs, call);
    return call;
  }

  byId(id: string | undefined): LoggedCall | undefined {
    return id === undefined ? undefined : this.#latest.get(id);
  }

  /** From here on a hook says what becomes of the call, and its result in the messages does not. */
  claim(name: string, id: string, args: string): LoggedCall {
    const known = this.byId(id);
    const asked = known?.asked && known.name === name ? known : this.#like(name, args).findLast((each) => each.asked);
    // The id may be one that the hook made, so it does not rule out a call in the messages.
    const call = asked ?? this.add(name, undefined, args);
    // A framework may put the arguments that its schema filled in into later messages.
    if (call.args !== args) this.#file(call, args);
    this.#latest.set(id, call);
    call.asked = undefined;
    return call;
  }

  /** The call that a prompt holds, if it is known. `isLatest` when its result follows the model's last message. */
  find({ name, id }: ToolCallPart, args: string, prompt: number, isLatest: boolean): LoggedCall | undefined {
    const fits = (call: LoggedCall): boolean =>
      call.shownIn !== prompt && (call.id === id || call.id === undefined || id === undefined);
    const alike = this.#like(name, args);
    const found = isLatest
      ? alike.findLast(fits)
      : (alike.find((call) => call.shownIn !== undefined && fits(call)) ?? alike.find(fits));
    // Dify gives the calls of earlier turns new ids in each request.
    const renamed = isLatest ? undefined : alike.find(({ shownIn = prompt }) => shownIn !== prompt);
    if (found ?? renamed) return found ?? renamed;
    // A hook sees the arguments after a schema has filled in their defaults.
    const known = this.byId(id);
    return known?.name === name && known.id === undefined && known.shownIn !== prompt ? known : undefined;
  }

  markShown(call: LoggedCall, prompt: number): void {
    if (call.shownIn === undefined) this.shown++;
    call.shownIn = prompt;
  }

  #file(call: LoggedCall, args: string): void {
    const key = `${call.name}\n${args}`;
    const alike = this.#alike.get(key);
    if (alike) alike.push(call);
    else this.#alike.set(key, [call]);
    this.chars += CALL_CHARS + key.length;
  }

  #like(name: string, args: string): LoggedCall[] {
    return this.#alike.get(`${name}\n${args}`) ?? [];
  }
}

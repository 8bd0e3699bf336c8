import { isDeepStrictEqual } from 'node:util';
import type { ToolCallPart } from '../../messages/messages.ts';
import { randomHex } from '../../support/random-hex.ts';
import { fromJsonText } from '../../support/to-text.ts';
import type { GatedToolCall, Permit } from '../gate/gate.ts';
import type { HeardCall } from '../gate/sighting.ts';

export interface CallClues {
  tool?: string | undefined;
  arguments?: unknown;
  callId?: string | undefined;
}

export interface AskedCall extends HeardCall {
  /** The earliest that the application could have started it. */
  deliveredAtMs: number;
  /** Set when it was judged in the model's reply. */
  granted?: Grant | undefined;
}

export interface Grant {
  call: GatedToolCall;
  permit: Permit;
}

export function newCallId(): string {
  return `call_${randomHex(16)}`;
}

export function toAskedCall(call: ToolCallPart, deliveredAtMs: number): AskedCall {
  return { ...call, id: call.id || newCallId(), isIdMade: !call.id, deliveredAtMs };
}

/** The tool calls that a turn's model has asked for, and that nothing has been seen to carry out. */
export class AskedCalls {
  #calls: AskedCall[] = [];

  get isEmpty(): boolean {
    return this.#calls.length === 0;
  }

  add(calls: AskedCall[]): void {
    this.#calls.push(...calls);
  }

  /** The call with this id, else the call to this tool with these arguments or, unless `exact`, the first call to it. */
  find({ tool, arguments: args, callId }: CallClues, exact = false): AskedCall | undefined {
    if (this.#calls.length === 0) return undefined;
    // Some servers use an id again in each reply.
    const known = callId === undefined ? undefined : this.#calls.findLast(({ id }) => id === callId);
    if (known) return known;
    const named = this.#calls.filter((call) => call.name === tool && (callId === undefined || call.isIdMade));
    const same = named.filter((call) => sameArguments(call.arguments, args));
    const open = (calls: AskedCall[]): AskedCall | undefined => calls.find((call) => !call.refused);
    return open(same) ?? same[0] ?? (exact ? undefined : open(named));
  }

  /** Whether a call has this text as one of its arguments. */
  mentions(text: string): boolean {
    return this.#calls.some(({ arguments: args }) => Object.values(Object(args)).includes(text));
  }

  /** The call keeps its id, so that it is paired with its verdict should it run all the same. */
  refuse(clues: CallClues): void {
    const call = this.find(clues);
    if (!call) return;
    call.refused = true;
    // A guess by the tool's name may have found another call, which still runs.
    if (call.id === clues.callId || sameArguments(call.arguments, clues.arguments)) revoke(call);
  }

  take(clues: CallClues): AskedCall | undefined {
    const call = this.find(clues);
    if (call) this.#calls.splice(this.#calls.indexOf(call), 1);
    return call;
  }
}

/** Takes back the permit of a call that will not run as it was judged. */
export function revoke(call: AskedCall): void {
  call.granted?.permit.release?.();
  call.granted = undefined;
}

/** For the calls of a reply that the application never gets. */
export function refuseAll(calls: AskedCall[] = []): void {
  for (const call of calls) {
    call.refused = true;
    revoke(call);
  }
}

/** A permit is good for the very call that was judged: the same tool and arguments, for the same person. */
export function permitOf({ granted }: AskedCall, call: GatedToolCall): Grant | undefined {
  if (!granted || granted.call.name !== call.name || !sameArguments(granted.call.arguments, call.arguments))
    return undefined;
  if (granted.permit.isHalted?.()) return undefined;
  const whose = ({ scope }: GatedToolCall): unknown[] => [
    scope.user,
    scope.role,
    scope.agent,
    scope.taskType,
    scope.tags,
    scope.identity,
  ];
  return isDeepStrictEqual(whose(granted.call), whose(call)) ? granted : undefined;
}

function sameArguments(asked: unknown, given: unknown): boolean {
  try {
    return isDeepStrictEqual(fromJsonText(asked), fromJsonText(given));
  } catch {
    return false;
  }
}

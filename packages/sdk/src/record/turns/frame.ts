import type { GatedToolCall } from '../gate/gate.ts';
import type { Site } from '../gate/gated-turn.ts';
import { type Place, places } from '../steps/place.ts';
import type { StepSpan } from '../steps/step-span.ts';
import type { OpenTurn } from './open-turn.ts';

/** Where the running code is, and what the hooks around it tell those further in. */
export interface Frame extends Place<OpenTurn> {
  tool?: RunningTool | undefined;
  /** Whether a running framework's own hook will judge the calls of a tool, so that the wire leaves them alone. */
  ownsTool?: ((name: string) => boolean) | undefined;
  client?: ClientRequest | undefined;
  /** Set while a request that the wire has seen passes the layers below the one that saw it. */
  passing?: { isOver: boolean } | undefined;
}

export interface RunningTool {
  call: GatedToolCall;
  span: StepSpan;
  hooks: string[];
  /** The policy's mask, if it has one for this tool. */
  hide: ((value: unknown) => unknown) | undefined;
  /** What an inner hook saw go wrong, which a framework may have turned into an ordinary result. */
  failure?: { error: unknown };
  /** What a tool has yielded, where the gate remembers that. */
  pieces?: unknown[];
}

/** What the wire tells the hook on a model client about the request that the client is making. */
export interface ClientRequest {
  /** The client, for as long as the request lasts. */
  owner: object | undefined;
  /** The error that a refusal stands for. */
  refusal?: unknown;
  /** The client stopped waiting for a reply that is held for a person. Asking again takes up the wait. */
  isHeld?: boolean;
  /** To call when the client will not try again. */
  giveUp?: (() => void) | undefined;
}

const OUTSIDE: Frame = { scope: {} };

export function currentFrame(): Frame {
  return (places.getStore() as Frame | undefined) ?? OUTSIDE;
}

/** Work that outlives a tool call is no longer inside it. */
export function siteOf({ turn, scope, tool }: Frame): Site {
  const within = tool && !tool.span.ended ? tool.call : turn?.ended ? undefined : turn?.within;
  return { turn, scope, within };
}

export function inFrame<T>(frame: Frame, work: () => T): T {
  return places.run(frame, work);
}

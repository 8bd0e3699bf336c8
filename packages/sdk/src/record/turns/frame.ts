import { AsyncLocalStorage } from 'node:async_hooks';
import type { Span } from '@opentelemetry/api';
import type { Resource } from '@opentelemetry/resources';
import type { Delivery } from '../../export/delivery.ts';
import type { Gate } from '../gate/gate.ts';
import type { OpenModelCall } from '../models/open-model-call.ts';
import type { Scope } from '../steps/scope.ts';
import type { Tags } from '../steps/tags.ts';
import type { RunningTool } from '../tools/run-tool.ts';
import type { IdleWatch } from './idle-watch.ts';
import type { OpenTurn } from './open-turn.ts';
import type { WaitingLoops } from './waiting-loops.ts';

/** All that one `init` sets up. */
export interface Runtime {
  agent: string;
  tags: Tags | undefined;
  resource: Resource;
  /** Epoch milliseconds, never the same twice in a row. */
  now: () => number;
  delivery: Delivery;
  loops: WaitingLoops;
  /** Steps that wait for the application to go on. */
  idle: Set<IdleWatch>;
  gate: Gate | undefined;
  /** Stops recording other instrumentations' spans. Set when the process had no tracing of its own. */
  stopTracing?: (() => void) | undefined;
}

/** Where in a decision chain the running code is. */
export interface Frame {
  scope: Scope;
  turn?: OpenTurn | undefined;
  /** The parent of the next step. */
  span?: Pick<Span, 'spanContext'> | undefined;
  tool?: RunningTool | undefined;
  /** Whether a running framework's own hook will judge the calls of a tool, so that the wire leaves them alone. */
  ownsTool?: ((name: string) => boolean) | undefined;
  /** The node of a graph that is running. */
  node?: string | undefined;
  /** A model call that an outer hook is already recording. */
  model?: OpenModelCall | undefined;
  client?: ClientRequest | undefined;
  /** Set while a request that the wire has seen passes the layers below the one that saw it. */
  passing?: { isOver: boolean } | undefined;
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

interface State {
  runtime: Runtime | undefined;
  frames: AsyncLocalStorage<Frame>;
  /** The tools that are checked as they run, wherever they are called from, and when each last was. */
  hookedTools: Map<string, number>;
}

// Shared, so that a preloaded copy of the SDK and one bundled into the application act as one.
const STATE = Symbol.for('navlog.state.2');
const shared = globalThis as { [STATE]?: State };
shared[STATE] ??= { runtime: undefined, frames: new AsyncLocalStorage(), hookedTools: new Map() };
export const state: State = shared[STATE];

const OUTSIDE: Frame = { scope: {} };

export function currentFrame(): Frame {
  return state.frames.getStore() ?? OUTSIDE;
}

export function inFrame<T>(frame: Frame, work: () => T): T {
  return state.frames.run(frame, work);
}

const MAX_HOOKED_TOOLS = 100_000;

/** Leaves a tool's calls to the hook on the tool. Past the limit the wire judges them first, which is safe. */
export function noteHookedTool(name: string): void {
  if (state.hookedTools.size < MAX_HOOKED_TOOLS && !state.hookedTools.has(name)) state.hookedTools.set(name, 0);
}

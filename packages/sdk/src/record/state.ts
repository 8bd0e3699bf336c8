import { AsyncLocalStorage } from 'node:async_hooks';
import type { Span } from '@opentelemetry/api';
import type { Resource } from '@opentelemetry/resources';
import type { Delivery } from '../export/delivery.ts';
import type { Gate } from './gate.ts';
import type { IdleWatch } from './idle-watch.ts';
import type { OpenModelCall } from './open-model-call.ts';
import type { OpenTurn } from './open-turn.ts';
import type { RunningTool } from './run-tool.ts';
import type { Scope } from './scope.ts';
import type { WaitingLoops } from './waiting-loops.ts';

/** All that one `init` sets up. */
export interface Runtime {
  agent: string;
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
  /** Set where a hook sees every tool that runs, so that none is inferred from the messages. */
  seesTools?: boolean;
  /** A model call that an outer hook is already recording. */
  model?: OpenModelCall | undefined;
}

interface State {
  runtime: Runtime | undefined;
  frames: AsyncLocalStorage<Frame>;
}

// Shared, so that a preloaded copy of the SDK and one bundled into the application act as one.
const STATE = Symbol.for('navlog.state.1');
const shared = globalThis as { [STATE]?: State };
shared[STATE] ??= { runtime: undefined, frames: new AsyncLocalStorage() };
export const state: State = shared[STATE];

const OUTSIDE: Frame = { scope: {} };

export function currentFrame(): Frame {
  return state.frames.getStore() ?? OUTSIDE;
}

export function inFrame<T>(frame: Frame, work: () => T): T {
  return state.frames.run(frame, work);
}

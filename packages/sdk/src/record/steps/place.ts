import { AsyncLocalStorage } from 'node:async_hooks';
import { INVALID_SPANID, type Span, TraceFlags, trace } from '@opentelemetry/api';
import { processWide } from '../../support/process-wide.ts';
import type { Scope } from './scope.ts';

/** Where in a decision chain a step belongs. */
export interface Place<Turn = unknown> {
  scope: Scope;
  turn?: Turn | undefined;
  /** The parent of the next step. */
  span?: Pick<Span, 'spanContext'> | undefined;
  /** The node of a graph that is running. */
  node?: string | undefined;
}

/** Stands for the parent of steps in a trace. With no span id they have none, and only share the trace. */
export const parentIn = (traceId: string, spanId = INVALID_SPANID): Place['span'] =>
  trace.wrapSpanContext({ traceId, spanId, traceFlags: TraceFlags.SAMPLED });

/** The place of the running code. Later layers add fields to it, since each further store would slow every promise. */
export const places: AsyncLocalStorage<Place> = processWide({ frames: new AsyncLocalStorage<Place>() }).frames;

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Span } from '@opentelemetry/api';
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

/** The place of the running code. Later layers add fields to it, since each further store would slow every promise. */
export const places: AsyncLocalStorage<Place> = processWide({ frames: new AsyncLocalStorage<Place>() }).frames;

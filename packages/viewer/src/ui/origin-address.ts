import type { ValueOrigin } from '@navlog/collector/api';
import type { StepPlace } from './api-types.ts';

/** A step of a replay, and the argument that is followed there. It names the call and the path, and so holds no value. */
export type OriginAddress = { turn: string; step: string; callTurn: string; callStep: string; path: string };

export function originAddress(at: StepPlace, call: StepPlace, path: string): OriginAddress {
  return { turn: at.traceId, step: at.stepId, callTurn: call.traceId, callStep: call.stepId, path };
}

/** For `replayUrl`: the step that gave a call's value, with that value highlighted. Undefined if no step did. */
export function sourceAddress({ traceId, stepId, path }: ValueOrigin, call: StepPlace): OriginAddress | undefined {
  return traceId && stepId ? originAddress({ traceId, stepId }, call, path) : undefined;
}

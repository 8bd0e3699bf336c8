// A call that one turn leaves waiting is run by the next. How it ended goes back the way that a decision does.
import type { Step } from '../../../model/step.ts';
import { type Attempt, callIdOf } from '../tools/attempt.ts';
import { isWaiting } from '../tools/link-steps.ts';
import type { LaterDecision, Wait } from './later-decisions.ts';

/** Null unless the call is left to a later turn. */
function keyOf(attempt: Attempt): string | null {
  const callId = callIdOf(attempt);
  const isLeft = !attempt.tool && (attempt.waitKeys !== undefined || attempt.pause !== null || isWaiting(attempt));
  return isLeft && callId !== null ? runKey(callId) : null;
}

const runKey = (callId: string): string => `run ${callId}`;

/** The calls whose end only a later turn can tell. Each learns it from `decisions`, once that turn has come. */
export function awaitLaterRuns(attempts: readonly Attempt[], decisions: readonly LaterDecision[]): Wait[] {
  const outcomes = new Map(decisions.map(({ call, outcome }) => [call, outcome]));
  return attempts.flatMap((attempt) => {
    const call = keyOf(attempt);
    if (call === null) return [];
    if (outcomes.has(call)) attempt.laterRun = outcomes.get(call) === 'approved' ? 'done' : 'failed';
    return { call, atMs: Math.floor(attempt.last.startMs), outcome: null, approver: null };
  });
}

/** The calls that a resumed turn runs before any model asks for one. `approved` stands for done, and `rejected` for failed. */
export function reportRuns(steps: readonly Step[]): Wait[] {
  const firstModel = steps.findIndex((step) => step.kind === 'model' && !step.embedding);
  return steps.slice(0, firstModel < 0 ? steps.length : firstModel).flatMap((step): Wait | [] => {
    if (step.kind !== 'tool' || step.callId === null || step.running) return [];
    const outcome = step.error === null ? 'approved' : 'rejected';
    return { call: runKey(step.callId), atMs: Date.parse(step.startedAt), outcome, approver: null };
  });
}

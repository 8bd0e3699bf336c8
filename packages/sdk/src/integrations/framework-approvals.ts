import { approval } from '../record/api/approval.ts';
import { verdict } from '../record/api/verdict.ts';
import { currentFrame } from '../record/turns/frame.ts';

export interface FrameworkRequest {
  /** The same when the run pauses and when a later one resumes it. */
  id: string | undefined;
  tool?: string | undefined;
  callId?: string | undefined;
  arguments?: unknown;
  reason?: string | undefined;
}

/** A framework has paused its run for a person. */
export function recordPause(rule: string, { id, tool, callId, arguments: args, reason }: FrameworkRequest): void {
  const asked = currentFrame().turn?.asked;
  const call = asked?.take({ tool, arguments: args, callId });
  const about = { tool, callId: call?.id ?? callId };
  verdict({ ...about, outcome: 'escalate', category: 'approval', rule, reason, arguments: args });
  approval({ ...about, id }).end();
}

/** A run has resumed with a person's decision. `approved` is undefined when their answer does not say. */
export function recordDecision(
  { id, tool, callId }: FrameworkRequest,
  approved: boolean | undefined,
  comment?: string,
): void {
  const outcome = approved === undefined ? 'unknown' : approved ? 'approved' : 'rejected';
  approval({ id, tool, callId }).end({ outcome, comment });
}

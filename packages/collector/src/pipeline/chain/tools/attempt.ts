import type { ApprovalStep, OtherStep, ToolStep, VerdictStep } from '../../../model/step.ts';
import type { Hold } from '../../dialects/control-flow/left-open.ts';
import type { ToolCallPart } from '../../dialects/messages/chat-message.ts';
import type { SpanNode } from '../nodes/span-node.ts';

/** One attempt to use a tool, from the model's request to the run. Any part may be missing. */
export interface Attempt {
  name: string | null;
  /** The call id of its own steps, which an application's loop may not take from the request. */
  callId: string | null;
  request: ToolCallPart | null;
  /** The model call that asked, or else the attempt's first step. */
  first: SpanNode;
  last: SpanNode;
  verdicts: VerdictStep[];
  approvals: ApprovalStep[];
  tool: ToolStep | null;
  handoff: OtherStep | null;
  /** Where the tool stopped midway to wait for a person. */
  pause: SpanNode | null;
  /** It is paused, and a question of its turn has no answer yet. */
  waits?: boolean;
  /** A framework holds it, or has released it. These tie the two, in one turn or in several. */
  waitKeys?: string[];
  /** Ties it to another turn of its session where no id does. */
  toolKey?: string;
  /** It was left to the application with no question asked, and no later turn has taken it up. */
  open?: Exclude<Hold, 'approval'>;
  /** How it ended in the turn that resumed it. */
  laterRun?: 'done' | 'failed';
  /** A later turn ran it with no leave of its own. `isEarly`: before the inbox approved it. */
  bareRun?: { traceId: string; atMs: number; isEarly?: boolean };
  /** It was approved in the inbox, and no turn is known to have run it. */
  isUnrun?: true;
  /** The inbox lost touch with the agent while this call waited, and the agent has not said how the wait ended. */
  isAbandoned?: true;
  /** Remembered once it is needed for a comparison. */
  normalArguments?: string;
}

export const callIdOf = (attempt: Attempt): string | null => attempt.callId ?? attempt.request?.callId ?? null;

export const intercepts = (verdict: VerdictStep): boolean =>
  verdict.enforced && verdict.outcome !== 'allow' && verdict.stage !== 'output';

/** Whether a verdict or a person has kept the tool from running. */
export function isStopped({ verdicts, approvals }: Attempt): boolean {
  if (verdicts.some((verdict) => intercepts(verdict) && verdict.outcome === 'deny')) return true;
  if (approvals.length === 0) return verdicts.some(intercepts);
  return approvals.some(({ outcome }) => outcome !== 'approved' && outcome !== 'unknown');
}

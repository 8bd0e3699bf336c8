import { DECISION, GEN_AI, type RecordedApprovalOutcome } from '../../conventions.ts';
import { randomHex } from '../../support/random-hex.ts';
import { toText } from '../../support/to-text.ts';
import { startSpan } from '../steps/spans.ts';
import { currentFrame } from '../turns/frame.ts';
import { currentRuntime } from '../turns/runtime.ts';

export interface ApprovalRequest {
  id?: string | undefined;
  tool?: string | undefined;
  callId?: string | undefined;
  /** When the wait began, in epoch milliseconds, for one that is recorded afterwards. */
  requestedAtMs?: number | undefined;
}

export interface ApprovalDecision {
  /** `unknown` is for an answer that says neither yes nor no. */
  outcome: RecordedApprovalOutcome;
  approver?: string | undefined;
  comment?: string | undefined;
  decidedAtMs?: number | undefined;
}

export interface Approval {
  /** Ends the wait. With no decision the request stays pending, as when the turn ends before a person answers. */
  end(decision?: ApprovalDecision): void;
}

/**
 * Records a wait for a person, from now until `end`.
 *
 * @example const wait = approval({ tool: 'refund' }); wait.end({ outcome: 'approved', approver: 'lin' });
 */
export function approval(request: ApprovalRequest = {}): Approval {
  const runtime = currentRuntime();
  if (!runtime) return { end: () => {} };
  const frame = runtime.loops.frameFor(currentFrame(), request);
  const span = startSpan(runtime, frame, `approval ${request.tool ?? ''}`.trimEnd(), request.requestedAtMs)
    .set(DECISION.segment, 'verdict')
    .set(DECISION.approvalId, request.id ?? request.callId ?? randomHex(32))
    .set(GEN_AI.toolName, request.tool)
    .set(GEN_AI.toolCallId, request.callId);
  return {
    end(decision?: ApprovalDecision): void {
      if (span.ended) return;
      if (decision?.outcome !== 'approved' && decision?.outcome !== 'unknown') frame.turn?.asked.refuse(request);
      span
        .set(DECISION.approvalOutcome, decision?.outcome)
        .set(DECISION.approvalApprover, decision?.approver)
        .set(DECISION.approvalComment, toText(decision?.comment))
        .end(decision?.decidedAtMs);
    },
  };
}

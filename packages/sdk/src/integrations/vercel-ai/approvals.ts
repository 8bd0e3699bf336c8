import { verdict } from '../../record/api/verdict.ts';
import { recordDecision, recordPause } from '../framework-approvals.ts';
import type { AiMessage, AiPart } from './messages.ts';

const RULE = 'tool-approval';

/** A step's content holds its requests to a person, and what its `toolApproval` decided by itself. */
export function recordStepApprovals(content: AiPart[]): void {
  for (const { type, toolCall, approvalId: id, isAutomatic, approved, reason } of content) {
    const about = { tool: toolCall?.toolName, callId: toolCall?.toolCallId, arguments: toolCall?.input, reason };
    if (type === 'tool-approval-request' && !isAutomatic) recordPause(RULE, { id, ...about });
    if (type === 'tool-approval-response') {
      verdict({ ...about, outcome: approved ? 'allow' : 'deny', category: 'approval', rule: RULE });
    }
  }
}

/** A run resumes with people's answers in its last message. */
export function recordAnswers(messages: AiMessage[]): void {
  const partsOf = (message: AiMessage | undefined): AiPart[] =>
    Array.isArray(message?.content) ? message.content : [];
  for (const { type, approvalId: id, approved, reason } of partsOf(messages.at(-1))) {
    if (type !== 'tool-approval-response') continue;
    const parts = messages.flatMap(partsOf);
    const request = parts.find((part) => part.type === 'tool-approval-request' && part.approvalId === id);
    const call = parts.find((part) => part.type === 'tool-call' && part.toolCallId === request?.toolCallId);
    if (!request?.isAutomatic)
      recordDecision({ id, tool: call?.toolName, callId: call?.toolCallId }, !!approved, reason);
  }
}

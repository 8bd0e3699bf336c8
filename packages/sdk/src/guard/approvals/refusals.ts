import { BlockedError } from '../../record/gate/blocked-error.ts';
import type { Ticket } from '../../record/gate/ticket.ts';
import type { Settlement } from './escalation.ts';

export function notApproved(tool: string, rule: string, { outcome, comment }: Settlement): BlockedError {
  const what =
    outcome === 'rejected' ? `A person rejected this call of ${tool}.` : `Nobody approved this call of ${tool}.`;
  const reason = comment ? `${what} ${comment}` : what;
  return new BlockedError({
    outcome: 'escalate',
    stage: 'tool',
    tool,
    rule,
    reason,
    message: reason,
    approval: outcome,
  });
}

export function stillPending(ticket: Ticket, message?: string): BlockedError {
  const { tool, state } = ticket;
  const reason = `This call of ${tool} waits for a person's approval and has not run yet. Do not try it again.`;
  return new BlockedError({
    outcome: 'escalate',
    stage: 'tool',
    tool,
    rule: state.rule,
    reason,
    message: message ? `${message} ${reason}` : reason,
    approval: 'pending',
    ticket,
  });
}

import { BlockedError, type Refusal } from '../../record/gate/blocked-error.ts';
import type { Ticket } from '../../record/gate/ticket.ts';
import type { Settlement } from './escalation.ts';

export function notApproved(tool: string, rule: string, { outcome, comment }: Settlement): BlockedError {
  const what =
    outcome === 'rejected' ? `A person rejected this call of ${tool}.` : `Nobody approved this call of ${tool}.`;
  return escalated(tool, rule, comment ? `${what} ${comment}` : what, { approval: outcome });
}

export function stillPending(ticket: Ticket, said?: string): BlockedError {
  const reason = `This call of ${ticket.tool} waits for a person's approval and has not run yet. Do not try it again.`;
  const message = said ? `${said} ${reason}` : reason;
  return escalated(ticket.tool, ticket.state.rule, reason, { message, approval: 'pending', ticket });
}

/** The ticket stays good, so the application may try again. */
export function unverified(ticket: Ticket, cause: Error): BlockedError {
  return escalated(ticket.tool, ticket.state.rule, `The approval could not be checked: ${cause.message}`, { ticket });
}

function escalated(tool: string, rule: string, reason: string, more: Partial<Refusal>): BlockedError {
  return new BlockedError({ outcome: 'escalate', stage: 'tool', tool, rule, reason, message: reason, ...more });
}

import type { ApprovalOutcome, Outcome, Stage } from '../../conventions.ts';
import type { WindDown } from './budget-status.ts';
import type { Ticket } from './ticket.ts';

export interface Refusal {
  /** `escalate` when a person has yet to approve, or did not. */
  outcome: Exclude<Outcome, 'allow'>;
  stage: Stage;
  rule: string;
  reason: string;
  /** Words that are fit for the model and the user. */
  message: string;
  tool?: string | undefined;
  category?: string | undefined;
  approval?: ApprovalOutcome | 'pending' | undefined;
  ticket?: Ticket | undefined;
  report?: WindDown | undefined;
}

/** The verdict on a call that an enforced policy has no way to see. */
export const UNCHECKED_CALL = { outcome: 'deny', rule: 'unchecked-call', category: 'policy-error' } as const;

/** The policy, a budget or an approver refused a call. It did not run, unless its own timeout cut it short. */
export class BlockedError extends Error {
  override readonly name: string = 'BlockedError';
  readonly outcome: Refusal['outcome'];
  readonly stage: Stage;
  readonly rule: string;
  readonly reason: string;
  readonly tool: string | undefined;
  readonly category: string | undefined;
  readonly approval: Refusal['approval'];
  /** When a budget stopped the turn. */
  readonly report: WindDown | undefined;
  readonly #ticket: Ticket | undefined;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.outcome = refusal.outcome;
    this.stage = refusal.stage;
    this.rule = refusal.rule;
    this.reason = refusal.reason;
    this.tool = refusal.tool;
    this.category = refusal.category;
    this.approval = refusal.approval;
    this.report = refusal.report;
    this.#ticket = refusal.ticket;
  }

  /** While an approval is pending. It is no field, so that it stays out of a logged or serialised error. */
  get ticket(): Ticket | undefined {
    return this.#ticket;
  }
}

/** Not `instanceof`: a preloaded SDK and a bundled one each have the class. */
export function isBlocked(error: unknown): error is BlockedError {
  return error instanceof Error && 'stage' in error && 'rule' in error && 'outcome' in error;
}

/** What to tell a model whose call the guard refused or cut short, and undefined for any other error. */
export function refusalText(error: unknown): string | undefined {
  return isBlocked(error) ? error.message : undefined;
}

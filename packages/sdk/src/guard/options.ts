import type { z } from 'zod';
import type { LimitUse } from '../policy/facts.ts';
import type { PolicyFile } from '../policy/schema.ts';
import type { pricesSchema } from '../pricing/index.ts';
import type { BudgetUse } from '../record/gate/budget-status.ts';
import type { Ticket } from '../record/gate/ticket.ts';
import type { MaybePromise } from '../support/maybe-promise.ts';

/** As `policy`: follow the one that the collector holds. */
export const MANAGED = 'managed';

/** A call that waits for a person, as the `approve` callback sees it. */
export interface ApprovalQuestion {
  id: string;
  tool: string;
  arguments: unknown;
  /** The user's own words that began the turn. */
  input: string | null;
  user: string | null;
  rule: string;
  reason: string;
  risk: 'read' | 'write' | 'exec' | null;
  /** What was used of each limit that covers the call. */
  limits: LimitUse[];
  /** How many different people the policy wants. */
  approversNeeded: number;
  /** Aborts when the request expires or the turn stops. */
  signal: AbortSignal;
}

export interface ApprovalAnswer {
  approved: boolean;
  /** Who decided. Where the policy wants two people, name both. */
  approver?: string | string[];
  comment?: string;
}

/** A turn that a rule at the input or output stage has passed to a person. */
export interface Handover {
  stage: 'input' | 'output';
  rule: string;
  /** The user's request, or the answer that was held back. */
  text: string;
  traceId: string;
  session: string;
  user: string | null;
}

/** The options of `init` that belong to the guard. */
export interface GuardOptions {
  /** The path of a YAML or JSON policy file, its content as an object, or `'managed'` to follow the collector's. */
  policy?: string | URL | PolicyFile | undefined;
  /** The folder for the last good copy of a managed policy. Else `NAVLOG_POLICY_CACHE`, else `~/.navlog/policies`. */
  policyCache?: string | undefined;
  /** What the policy's conditions may call by name, such as an ownership look-up. Each may be asynchronous. */
  functions?: Record<string, (...args: never[]) => unknown> | undefined;
  /** Decides escalated calls in place of the collector's inbox. No answer counts as expiry. */
  approve?: ((question: ApprovalQuestion) => MaybePromise<ApprovalAnswer | undefined>) | undefined;
  /** With this, an escalated call does not wait: it is refused for now, and its ticket comes here to be kept. */
  onTicket?: ((ticket: Ticket) => unknown) | undefined;
  onHandover?: ((handover: Handover) => unknown) | undefined;
  /** Called in the turn, once for each limit, when four fifths of it are used. */
  onBudgetWarning?: ((use: BudgetUse) => unknown) | undefined;
  /** Your own prices for cost budgets, in the shape of the collector's `prices` setting. */
  prices?: z.input<typeof pricesSchema> | undefined;
}

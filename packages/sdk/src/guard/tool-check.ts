import { parseTraceParent } from '@opentelemetry/core';
import type { Cost } from '../messages/messages.ts';
import type { Decision } from '../policy/evaluate.ts';
import type { Facts } from '../policy/facts.ts';
import type { GatedToolCall, Permit } from '../record/gate/gate.ts';
import type { Ticket } from '../record/gate/ticket.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import { approversFor, inOneTrace, type JudgedCall } from './approvals/escalation.ts';
import { claimTicket, redeemTicket } from './approvals/resumption.ts';
import { seekApproval } from './approvals/seek-approval.ts';
import { sendForReview } from './approvals/send-for-review.ts';
import type { BudgetAsk, TurnBudget } from './budgets/turn-budget.ts';
import { CHANGED, denial, SHADOWED } from './denial.ts';
import { judge } from './judge.ts';
import { Shares } from './limits/shares.ts';
import { permitFor } from './permit.ts';
import type { Setup } from './setup.ts';
import { snapshotArguments } from './snapshot.ts';
import { tryOut } from './trial.ts';
import { contextOf, recordDecision } from './verdicts.ts';

/** A call that the rules have seen, and the steps that it has yet to pass. Each throws to refuse. */
export class ToolCheck {
  shares: Shares;
  #setup: Setup;
  readonly #budget: TurnBudget;
  readonly #cost: Cost | undefined;
  /** With what the rules alone decided. A person's approval turns that into `allow`. */
  #ruled: JudgedCall;
  #ticket: Ticket | undefined;
  #isApproved = false;
  #isTried = false;

  static start(setup: Setup, budget: TurnBudget, call: GatedToolCall, cost: Cost | undefined): MaybePromise<ToolCheck> {
    const ticket = claimTicket(call);
    const args = snapshotArguments(call.arguments);
    const context = { ...contextOf(setup, call.scope), risk: call.risk };
    // A turn that named no session is one by itself, and a resumed call is still part of it.
    if (ticket) context.session ??= parseTraceParent(call.scope.traceparent ?? '')?.traceId;
    const history = setup.history?.before(call, ticket);
    const facts: Facts = { stage: 'tool', tool: call.name, args: args.value, context, history };
    return andThen(
      judge(setup, facts),
      (decision) => new ToolCheck(setup, budget, cost, { call, args, decision }, facts, ticket),
    );
  }

  private constructor(
    setup: Setup,
    budget: TurnBudget,
    cost: Cost | undefined,
    ruled: JudgedCall,
    facts: Facts,
    ticket: Ticket | undefined,
  ) {
    this.shares = new Shares(setup, facts);
    this.#setup = setup;
    this.#budget = budget;
    this.#cost = cost;
    this.#ruled = ruled;
    this.#ticket = ticket;
  }

  get ask(): BudgetAsk {
    const { call, args, decision } = this.#ruled;
    return {
      cost: this.#cost,
      call: { tool: call.name, callId: call.callId, arguments: args.json, risk: decision.risk },
    };
  }

  get isDenied(): boolean {
    const { mode, outcome } = this.#decision;
    return mode === 'enforce' && outcome === 'deny';
  }

  get isShadowed(): boolean {
    return this.#setup.settings.mode === 'shadow' && this.#ruled.decision.risk !== 'read';
  }

  get needsPerson(): boolean {
    return (
      this.#ticket !== undefined || (this.#setup.settings.mode === 'enforce' && this.#decision.outcome === 'escalate')
    );
  }

  screen(): void {
    const decision = this.#decision;
    if (this.isDenied) this.#refuse(decision);
    const { call, args } = this.#ruled;
    if (decision.mode === 'enforce' && this.shares.heldAs && snapshotArguments(call.arguments).json !== args.json)
      this.#refuse({ ...decision, ...CHANGED });
    if (!this.isShadowed) return;
    this.#record(decision);
    throw denial(call, { ...decision, ...SHADOWED });
  }

  /** An approval covers the rules, and the limits that the call was over when the person was asked. */
  async wait(): Promise<void> {
    const judged = { ...this.#ruled, decision: this.#decision };
    const ticket = this.#ticket;
    const overrun = ticket ? (ticket.state.overrun ?? []) : this.shares.overrun;
    if (ticket) await this.#resume(ticket, judged);
    else {
      await inOneTrace(judged.call, () => {
        this.#record(judged.decision);
        const limits = { uses: this.shares.facts.context.limits ?? [], overrun };
        return this.#budget.whileWaiting(() => seekApproval(this.#setup, judged, limits));
      });
    }
    this.shares.waive(overrun);
    this.#ruled = { ...judged, decision: { ...this.#ruled.decision, outcome: 'allow' } };
    this.#ticket = undefined;
    this.#isApproved = true;
  }

  /** The policy may have changed during a wait. An approval stands where the new one would ask for no more. */
  async renew(): Promise<void> {
    const [before, setup] = [this.#setup, this.#setup.latest()];
    if (setup === before) return;
    const { facts: old, overrun } = this.shares;
    const time = new Date(setup.options.clock()).toISOString();
    const facts = { ...old, context: { ...old.context, time, history: undefined, limits: undefined } };
    const [earlier, decision] = [this.#ruled.decision, await judge(setup, facts)];
    const isCovered =
      this.#isApproved &&
      decision.outcome === 'escalate' &&
      decision.rule === earlier.rule &&
      approversFor(setup, decision) <= approversFor(before, earlier);
    this.shares.release();
    this.shares = new Shares(setup, facts);
    if (this.#isApproved) this.shares.waive(overrun);
    this.#setup = setup;
    this.#ruled = { ...this.#ruled, decision: isCovered ? { ...decision, outcome: 'allow' } : decision };
    this.#budget.follow(setup);
  }

  admit(): Permit {
    const [setup, budget, decision] = [this.#setup, this.#budget, this.#decision];
    budget.testTools([this.ask]);
    budget.countTool(this.#cost);
    if (!this.#isApproved) {
      this.#record(decision);
      const isSampled = decision.outcome === 'allow' && Math.random() < setup.settings.approvals.sample;
      if (isSampled) sendForReview(setup, this.#ruled);
    }
    const permit = permitFor(setup, budget, this.#ruled.call, this.#cost);
    if (this.shares.heldAs) permit.release = () => this.shares.release();
    return permit;
  }

  get #decision(): Decision {
    return this.shares.over(this.#ruled.decision);
  }

  async #resume(ticket: Ticket, judged: JudgedCall): Promise<void> {
    const refusal = await redeemTicket(this.#setup, ticket, judged);
    const denied = { outcome: 'deny', category: 'approval', message: undefined, mode: 'enforce' } as const;
    if (refusal) this.#refuse({ ...judged.decision, ...refusal, ...denied });
    // The verdict and the approval are on record under the first call's id.
    judged.call.callId = ticket.state.callId;
  }

  #record(decision: Decision): void {
    const { call, args } = this.#ruled;
    const details = { callId: call.callId, arguments: args.json };
    const record = (): void => {
      recordDecision(this.#setup, this.shares.facts, decision, details);
      if (!this.#isTried) tryOut(this.#setup, this.shares.facts, decision, details);
      this.#isTried = true;
    };
    if (call.parent) inOneTrace(call, record);
    else record();
  }

  #refuse(decision: Decision): never {
    this.#record(decision);
    throw denial(this.#ruled.call, decision);
  }
}

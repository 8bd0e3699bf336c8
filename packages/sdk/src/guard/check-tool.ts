import { randomUUID } from 'node:crypto';
import type { Cost } from '../messages/messages.ts';
import type { Decision } from '../policy/evaluate.ts';
import type { Facts } from '../policy/facts.ts';
import { AGENT_ROUTES } from '../policy/protocol.ts';
import { BlockedError } from '../record/gate/blocked-error.ts';
import type { GatedToolCall, Permit } from '../record/gate/gate.ts';
import type { Ticket } from '../record/gate/ticket.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import { isThenable, within } from '../support/timers.ts';
import { safely } from '../warn.ts';
import { describeCall, inOneTrace, type JudgedCall } from './approvals/escalation.ts';
import { pathOf } from './approvals/inbox.ts';
import { claimTicket, redeemTicket } from './approvals/resumption.ts';
import { seekApproval } from './approvals/seek-approval.ts';
import type { BudgetAsk, TurnBudget } from './budgets/turn-budget.ts';
import { judge } from './judge.ts';
import { maskFields } from './mask-fields.ts';
import type { Setup } from './setup.ts';
import { snapshotArguments } from './snapshot.ts';
import { contextOf, inUsersLanguage, recordDecision } from './verdicts.ts';

export const SHADOWED = {
  rule: 'shadow-mode',
  reason: 'The policy is in shadow mode, where only tools that read are run',
  category: undefined,
  message: undefined,
};

/** A call that the policy has seen, and the steps that it has yet to pass. Each throws to refuse. */
interface Weighed {
  ask: BudgetAsk;
  screen(): void;
  /** For a call that needs a person. */
  wait?: (() => Promise<void>) | undefined;
  admit(): Permit;
}

/** The one gate for tool calls: the policy, then a person where it says so, and the budgets. */
export function checkTool(
  setup: Setup,
  budget: TurnBudget,
  call: GatedToolCall,
  cost: Cost | undefined,
): MaybePromise<Permit> {
  return andThen(weigh(setup, budget, call, cost), ({ ask, screen, wait, admit }) => {
    screen();
    if (!wait) return admit();
    // Nobody is asked about a call that could not run anyway.
    budget.testTools([ask]);
    return wait().then(admit);
  });
}

/** The same for calls that stand or fall together. All take each step before any takes the next. */
export async function checkTools(
  setup: Setup,
  budget: TurnBudget,
  calls: Array<{ call: GatedToolCall; cost: Cost | undefined }>,
): Promise<Permit[]> {
  const weighed = await Promise.all(calls.map(({ call, cost }) => weigh(setup, budget, call, cost)));
  await Promise.all(weighed.map(async ({ screen }) => screen()));
  const asks = weighed.map(({ ask }) => ask);
  for (const { wait } of weighed.filter((each) => each.wait)) {
    budget.testTools(asks);
    await wait?.();
  }
  budget.testTools(asks);
  return weighed.map(({ admit }) => admit());
}

function weigh(setup: Setup, budget: TurnBudget, call: GatedToolCall, cost: Cost | undefined): MaybePromise<Weighed> {
  const { policy, settings, options } = setup;
  const ticket = claimTicket(call);
  const args = snapshotArguments(call.arguments);
  const context = { ...contextOf(setup, call.scope), risk: call.risk };
  const facts: Facts = {
    stage: 'tool',
    tool: call.name,
    args: args.value,
    context,
    history: setup.history?.before(call, ticket),
  };
  const details = { tool: call.name, callId: call.callId, arguments: args.json };
  const record = (decision: Decision): void => recordDecision(setup, facts, decision, details);
  const refuse = (decision: Decision): never => {
    record(decision);
    throw denial(call, decision);
  };

  async function resume(approved: Ticket, judged: JudgedCall): Promise<void> {
    const refusal = await redeemTicket(setup, approved, judged);
    if (refusal)
      refuse({
        ...judged.decision,
        ...refusal,
        outcome: 'deny',
        category: 'approval',
        message: undefined,
        mode: 'enforce',
      });
    // The verdict and the approval are on record under the first call's id.
    call.callId = approved.state.callId;
  }

  return andThen(judge(policy, facts, options.functions ?? {}), (decision) => {
    const { outcome, risk } = decision;
    const judged = { call, args, decision };
    const enforced = settings.mode === 'enforce';
    const ask = { cost, call: { ...details, risk } };
    const needsPerson = ticket !== undefined || (enforced && outcome === 'escalate');
    const screen = (): void => {
      if (enforced && outcome === 'deny') refuse(decision);
      if (settings.mode !== 'shadow' || risk === 'read') return;
      record(decision);
      throw denial(call, { ...decision, ...SHADOWED });
    };
    const wait = (): Promise<void> => {
      if (ticket) return resume(ticket, judged);
      return inOneTrace(call, () => {
        record(decision);
        return budget.whileWaiting(() => seekApproval(setup, judged));
      });
    };
    const admit = (): Permit => {
      budget.testTools([ask]);
      budget.countTool(cost);
      if (!needsPerson) record(decision);
      if (!ticket && outcome === 'allow' && Math.random() < settings.approvals.sample) sendForReview(setup, judged);
      return permitFor(setup, budget, call, cost);
    };
    return { ask, screen, wait: needsPerson ? wait : undefined, admit };
  });
}

function denial({ name, turn }: GatedToolCall, { rule, reason, category, message }: Decision): BlockedError {
  const told = message
    ? inUsersLanguage(message, turn)
    : `The policy refused this call of ${name} (${rule}): ${reason}`;
  return new BlockedError({ outcome: 'deny', stage: 'tool', tool: name, rule, reason, category, message: told });
}

function sendForReview(setup: Setup, judged: JudgedCall): void {
  const path = pathOf(AGENT_ROUTES.openReview, randomUUID());
  safely('a sampled review', () =>
    setup.outbox.add('a sampled review', { method: 'PUT', path, body: describeCall(setup, judged) }),
  );
}

export function permitFor({ policy }: Setup, budget: TurnBudget, call: GatedToolCall, cost: Cost | undefined): Permit {
  const { risk, mask, timeoutMs } = policy.tool(call.name, call.risk) ?? {};
  const permit: Permit = {
    risk,
    cost,
    settle({ failed }) {
      // Under a framework, the cost that `tool()` declares is known only once it has run.
      if (!cost && call.cost) budget.cost.add(call.cost);
      budget.settleTool(call.name, failed);
    },
  };
  if (mask) permit.mask = (data) => maskFields(data, mask);
  if (timeoutMs) permit.around = (run) => withTimeout(run(), timeoutMs, call.name, budget);
  return permit;
}

function withTimeout<T>(result: T, timeoutMs: number, name: string, budget: TurnBudget): T | Promise<Awaited<T>> {
  if (!isThenable(result)) return result;
  const running = Promise.resolve(result);
  return within(timeoutMs, running, () => {
    const stop = budget.reach(
      'budget-tool-timeout',
      `${name} did not finish within ${timeoutMs} ms and may yet take effect`,
    );
    return stop ? Promise.reject(stop) : running;
  });
}

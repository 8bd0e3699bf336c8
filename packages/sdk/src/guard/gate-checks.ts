import type { Cost } from '../messages/messages.ts';
import type { GatedModelCall, GatedModelResult, GatedToolCall, Permit } from '../record/gate/gate.ts';
import type { GatedTurn } from '../record/gate/gated-turn.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import { warnOnce } from '../warn.ts';
import { resumeTicket } from './approvals/resumption.ts';
import { CostMeter } from './budgets/cost-meter.ts';
import type { SpendLedger } from './budgets/spend-ledger.ts';
import { TurnBudget } from './budgets/turn-budget.ts';
import { checkText, refuseIfHalted } from './check-text.ts';
import { checkTool, checkTools } from './check-tool.ts';
import type { Guard } from './current-guard.ts';
import type { Editions } from './editions.ts';
import type { Follower } from './managed/follower.ts';
import type { Outline } from './outline-policy.ts';
import { permitFor } from './permit.ts';
import { mayOffer, reviewTool } from './provider-tools.ts';
import type { Setup } from './setup.ts';
import { valueCall } from './value-call.ts';

interface GateChecks {
  checks: Omit<Guard, keyof Outline | 'loaded'>;
  checkToolsUnder(setup: Setup, calls: GatedToolCall[]): Promise<Permit[]>;
}

function priceOf({ prices, options }: Setup, call: GatedModelCall, result: GatedModelResult): Cost | undefined {
  const { provider, server } = call;
  const { model, usage, serviceTier, speed, failed } = result;
  const tokens = usage && { ...usage, inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 };
  const price =
    tokens &&
    prices?.priceModelCall({ provider, server, model, serviceTier, speed, usage: tokens, atMs: options.clock() });
  if (!price && !failed) {
    warnOnce(`price of ${model}`, `Cost budgets leave out ${model}: its ${usage ? 'price' : 'usage'} is unknown.`);
  }
  return price ?? undefined;
}

/** Each check goes by the policy that is in force when it is made, in the middle of a turn too. */
export function gateChecks(editions: Editions, ledger: SpendLedger, follower: Follower | undefined): GateChecks {
  const budgets = new WeakMap<GatedTurn, TurnBudget>();
  function budgetOf({ root }: GatedTurn): TurnBudget {
    const budget = budgets.get(root) ?? new TurnBudget(editions.latest, ledger, root, root.scope.session);
    budgets.set(root, budget);
    budget.follow(editions.latest);
    return budget;
  }

  const costOf = (call: GatedToolCall): Cost | undefined =>
    call.cost ?? editions.latest.prices?.priceToolCall(call.name) ?? undefined;

  const budgetAt = ({ turn, scope }: GatedToolCall): TurnBudget =>
    turn ? budgetOf(turn) : new TurnBudget(editions.latest, ledger, undefined, scope.session);

  /** Code that cannot take a promise goes by what the guard has. */
  const whenCurrent = <T>(
    { isSync }: { isSync?: boolean | undefined },
    check: () => MaybePromise<T>,
  ): MaybePromise<T> => andThen(isSync ? undefined : follower?.catchUp(), check);

  function withBudget<T>(call: GatedToolCall, check: (budget: TurnBudget) => MaybePromise<T>): MaybePromise<T> {
    return whenCurrent(call, () => {
      const budget = budgetAt(call);
      // A turn with an input has read the shared spend already.
      const refreshed = call.turn?.root.input === undefined ? ledger.refresh(budget.cost.accounts) : undefined;
      return andThen(refreshed, () => check(budget));
    });
  }

  async function checkToolsUnder(setup: Setup | undefined, calls: GatedToolCall[]): Promise<Permit[]> {
    const priced = calls.map((call) => ({ call, cost: costOf(call) }));
    return calls[0] ? withBudget(calls[0], (budget) => checkTools(setup ?? editions.latest, budget, priced)) : [];
  }

  const checks: GateChecks['checks'] = {
    startTurn(turn) {
      budgetOf(turn);
      follower?.noteAgent(turn.scope.agent);
      editions.latest.history?.startTurn(turn);
    },
    endTurn(turn) {
      if (!turn.parent) budgetOf(turn).end();
      editions.latest.history?.endTurn(turn);
    },
    statedDistrust: (source) => editions.latest.policy.statedDistrust(source),
    checkInput: (turn, check) =>
      whenCurrent(check, () =>
        andThen(ledger.refresh(budgetOf(turn).cost.accounts), () => checkText(editions.latest, 'input', turn, check)),
      ),
    checkAnswer: (turn, check) => checkText(editions.latest, 'output', turn, check),
    beforeModel({ turn, counts }) {
      refuseIfHalted(editions.latest, turn);
      budgetOf(turn).admitModel(counts);
    },
    afterModel(call, result) {
      const budget = budgetOf(call.turn);
      const { inputTokens = 0, outputTokens = 0 } = result.usage ?? {};
      const cost = result.cost ?? (budget.cost.isLimited ? priceOf(editions.latest, call, result) : undefined);
      budget.settleModel(inputTokens + outputTokens, cost, result.failed, call.counts);
    },
    checkTool: (call) => withBudget(call, (budget) => checkTool(editions.latest, budget, call, costOf(call))),
    checkTools: (calls) => checkToolsUnder(undefined, calls),
    mayOffer: (turn, scope, name, unnamed) => mayOffer(editions.latest, turn, scope, name, unnamed),
    reviewTool: async (call) => withBudget(call, (budget) => reviewTool(editions.latest, budget, call, costOf(call))),
    setAside: (turn) => budgetOf(turn).setAside(),
    shareSpend: (session) => ledger.refresh(new CostMeter(editions.latest, ledger, session).accounts, 0),
    honour: (call) => permitFor(editions.latest, budgetAt(call), call, costOf(call)),
    valueCall: (scope, call) => valueCall(editions.latest, scope, call),
    budget: (turn) => budgetOf(turn).status,
    resume: (ticket, work, resumeOptions) => resumeTicket(editions.latest, ticket, work, resumeOptions),
  };
  return { checks, checkToolsUnder };
}

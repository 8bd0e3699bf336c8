import type { Cost } from '../messages/messages.ts';
import { parseValue } from '../policy/parse-yaml.ts';
import { AGENT_ROUTES, type PolicyRegistration } from '../policy/protocol.ts';
import type { PriceBook } from '../pricing/index.ts';
import type { GatedModelCall, GatedModelResult, GatedToolCall } from '../record/gate/gate.ts';
import type { GatedTurn } from '../record/gate/gated-turn.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import { warnOnce } from '../warn.ts';
import { resumeTicket } from './approvals/resumption.ts';
import { CostMeter } from './budgets/cost-meter.ts';
import { SpendLedger } from './budgets/spend-ledger.ts';
import { TurnBudget } from './budgets/turn-budget.ts';
import { checkText } from './check-text.ts';
import { checkTool, checkTools } from './check-tool.ts';
import { CollectorClient } from './collector-client.ts';
import type { Guard } from './current-guard.ts';
import { Historian } from './history/historian.ts';
import { loadPolicy } from './load-policy.ts';
import type { GuardOptions } from './options.ts';
import { Outbox } from './outbox.ts';
import { outlinePolicy } from './outline-policy.ts';
import { permitFor } from './permit.ts';
import { mayOffer, reviewTool } from './provider-tools.ts';
import type { GateSettings, Setup } from './setup.ts';
import { valueCall } from './value-call.ts';

/** Loads the policy and builds the gate that `init` puts before every call. Rejects for a bad policy. */
export async function createGate(options: GuardOptions & GateSettings): Promise<Guard> {
  if (options.approve && options.onTicket) throw new TypeError('Give approve or onTicket, not both.');
  if (!options.policy) throw new TypeError('The policy must be the path of a file, or an object.');
  const policy = await loadPolicy(options.policy, Object.keys(options.functions ?? {}));
  const client = new CollectorClient(options.endpoint, options.token);
  const [outbox, ledger] = [new Outbox(client), new SpendLedger(client)];
  const settings = policy.settings(options.environment);
  const readsHistory = Object.values(policy.readsHistory).includes(true);
  const history = readsHistory ? new Historian(policy, settings, options.clock) : undefined;
  const setup: Setup = { options, policy, settings, client, outbox, history };
  const prices = await loadPrices(setup);
  outbox.add('the policy', { method: 'POST', path: AGENT_ROUTES.registerPolicy, body: registrationOf(setup) });

  const budgets = new WeakMap<GatedTurn, TurnBudget>();
  function budgetOf({ root }: GatedTurn): TurnBudget {
    const budget = budgets.get(root) ?? new TurnBudget(setup, ledger, root, root.scope.session);
    budgets.set(root, budget);
    return budget;
  }

  function priceOf({ provider, server }: GatedModelCall, result: GatedModelResult): Cost | undefined {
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

  const costOf = (call: GatedToolCall): Cost | undefined => call.cost ?? prices?.priceToolCall(call.name) ?? undefined;

  const budgetAt = ({ turn, scope }: GatedToolCall): TurnBudget =>
    turn ? budgetOf(turn) : new TurnBudget(setup, ledger, undefined, scope.session);

  function withBudget<T>(call: GatedToolCall, check: (budget: TurnBudget) => MaybePromise<T>): MaybePromise<T> {
    const budget = budgetAt(call);
    // A turn with an input has read the shared spend already.
    const refreshed = call.turn?.root.input === undefined ? ledger.refresh(budget.cost.accounts) : undefined;
    return andThen(refreshed, () => check(budget));
  }

  const guard: Guard = {
    ...outlinePolicy(setup),
    loaded: () => guard,
    startTurn(turn) {
      budgetOf(turn);
      history?.startTurn(turn);
    },
    endTurn(turn) {
      if (!turn.parent) budgetOf(turn).end();
      history?.endTurn(turn);
    },
    witness: history && ((site, sighting) => history.witness(site, sighting)),
    statedDistrust: (source) => policy.statedDistrust(source),
    checkInput: (turn, check) =>
      andThen(ledger.refresh(budgetOf(turn).cost.accounts), () => checkText(setup, 'input', turn, check)),
    checkAnswer: (turn, check) => checkText(setup, 'output', turn, check),
    beforeModel: ({ turn, counts }) => budgetOf(turn).admitModel(counts),
    afterModel(call, result) {
      const budget = budgetOf(call.turn);
      const { inputTokens = 0, outputTokens = 0 } = result.usage ?? {};
      const cost = result.cost ?? (budget.cost.isLimited ? priceOf(call, result) : undefined);
      budget.settleModel(inputTokens + outputTokens, cost, result.failed, call.counts);
    },
    checkTool: (call) => withBudget(call, (budget) => checkTool(setup, budget, call, costOf(call))),
    async checkTools(calls) {
      const priced = calls.map((call) => ({ call, cost: costOf(call) }));
      return calls[0] ? withBudget(calls[0], (budget) => checkTools(setup, budget, priced)) : [];
    },
    mayOffer: (turn, scope, name, unnamed) => mayOffer(setup, turn, scope, name, unnamed),
    reviewTool: async (call) => withBudget(call, (budget) => reviewTool(setup, budget, call, costOf(call))),
    setAside: (turn) => budgetOf(turn).setAside(),
    shareSpend: (session) => ledger.refresh(new CostMeter(setup, ledger, session).accounts, 0),
    honour: (call) => permitFor(setup, budgetAt(call), call, costOf(call)),
    valueCall: (scope, call) => valueCall(setup, scope, call),
    budget: (turn) => budgetOf(turn).status,
    resume: (ticket, work, resumeOptions) => resumeTicket(setup, ticket, work, resumeOptions),
    async flush() {
      await Promise.all([outbox.flush(), ledger.sync()]);
    },
    close() {
      outbox.close();
      ledger.close();
      history?.close();
    },
  };
  return guard;
}

/** The price list is large, so it is loaded only where it is needed. */
async function loadPrices({ options, settings }: Setup): Promise<PriceBook | undefined> {
  if (!options.prices && !Object.values(settings.budgets).some((scope) => scope?.cost)) return undefined;
  const { createPriceBook, pricesSchema } = await import('../pricing/index.ts');
  return createPriceBook(parseValue(options.prices ?? {}, pricesSchema, 'prices'));
}

function registrationOf({ policy: { version, source }, options }: Setup): PolicyRegistration {
  const { agent, environment = null, clock } = options;
  return { version, source, agent, environment, loadedAt: new Date(clock()).toISOString() };
}

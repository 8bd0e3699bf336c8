import { DECISION } from '../../conventions.ts';
import type { Cost } from '../../messages/messages.ts';
import { type Verdict, verdict } from '../../record/api/verdict.ts';
import { BlockedError } from '../../record/gate/blocked-error.ts';
import type { BudgetStatus } from '../../record/gate/budget-status.ts';
import type { GatedTurn, TurnUse } from '../../record/gate/gated-turn.ts';
import { after } from '../../support/timers.ts';
import { notify } from '../notify.ts';
import type { Setup } from '../setup.ts';
import { type Bounds, CostMeter, type Use } from './cost-meter.ts';
import type { SpendLedger } from './spend-ledger.ts';
import { Stopwatch } from './stopwatch.ts';
import { isNearlySpent, isPassed, ruleOf, WARN_AT, withRemaining } from './uses.ts';
import { describeOverrun, describeUse, describeWindDown, progressOf } from './wind-down.ts';

const OVER_BUDGET = { outcome: 'deny', stage: 'budget', category: 'budget' } as const;
const COUNTED = ['tokens', 'model_calls', 'tool_calls', 'time', 'consecutive_failures'] as const;

/** What a budget verdict says of the tool call that it refused. */
export type RefusedCall = Pick<Verdict, 'tool' | 'callId' | 'arguments' | 'risk'>;

export interface BudgetAsk {
  cost: Cost | undefined;
  call: RefusedCall;
}

/**
 * Holds a turn and its sub-agents to their limits. A call is tested and counted in one synchronous step, so parallel
 * calls cannot slip past together. A call outside any turn has a budget to itself.
 */
export class TurnBudget {
  cost: CostMeter;
  #setup: Setup;
  readonly #ledger: SpendLedger;
  readonly #session: string | undefined;
  readonly #turn: GatedTurn | undefined;
  readonly #stopwatch: Stopwatch;
  readonly #counts = { tokens: 0, model_calls: 0, tool_calls: 0 };
  /** Apart, since a model that answers between two failures of a tool does not end that run. */
  readonly #failures = { model: 0, tool: 0 };
  readonly #successes = new Map<string, number>();
  /** The warnings given and the would-blocks recorded. */
  readonly #told = new Set<string>();
  #releases: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;
  #stop: BlockedError | undefined;

  constructor(setup: Setup, ledger: SpendLedger, turn: GatedTurn | undefined, session: string | undefined) {
    this.#setup = setup;
    this.#ledger = ledger;
    this.#session = session;
    this.#turn = turn;
    this.#stopwatch = new Stopwatch(setup.options.clock, turn?.used?.elapsedMs);
    this.cost = new CostMeter(setup, ledger, session, turn?.used?.spent);
    Object.assign(this.#counts, turn?.used?.counts);
    Object.assign(this.#failures, turn?.used?.failures);
    this.#watch();
  }

  /** Takes a later policy's limits. What the turn has used stays counted. */
  follow(setup: Setup): void {
    if (setup === this.#setup) return;
    this.#setup = setup;
    this.cost = new CostMeter(setup, this.#ledger, this.#session, this.cost.spent);
    this.#watch();
  }

  get status(): BudgetStatus {
    const limits = this.#uses().map(withRemaining);
    const low = limits.find(isNearlySpent);
    const warning = low && `${describeUse(low)}. Finish now, and say what is left undone.`;
    return { limits, warning, stopped: this.#stop?.report };
  }

  /** Throws unless all the tool calls fit together. It counts nothing. */
  testTools(asks: readonly BudgetAsk[]): void {
    for (const [index, { call }] of asks.entries()) {
      const costs = asks.slice(0, index + 1).flatMap(({ cost }) => cost ?? []);
      const counted = this.#uses().filter(({ name }) => name === 'tool_calls' && index > 0);
      const after = [...counted.map((use) => ({ ...use, used: use.used + index + 1 })), ...this.cost.uses(costs)];
      this.#test(['model_calls'], after, call);
    }
  }

  countTool(cost: Cost | undefined): void {
    this.#counts.tool_calls++;
    if (cost) this.cost.add(cost);
    this.#warn();
  }

  admitModel(counts: boolean): void {
    this.#test(counts ? ['tool_calls'] : ['tool_calls', 'model_calls'], [], undefined);
    if (counts) this.#counts.model_calls++;
    if (!this.#timer) this.#watchTime();
    this.#warn();
  }

  settleTool(name: string, failed: boolean): void {
    this.#failures.tool = failed ? this.#failures.tool + 1 : 0;
    if (!failed) this.#successes.set(name, (this.#successes.get(name) ?? 0) + 1);
    this.#review();
  }

  settleModel(tokens: number, cost: Cost | undefined, failed: boolean, counts: boolean): void {
    this.#failures.model = failed ? this.#failures.model + Number(counts) : 0;
    if (tokens > 0) this.#counts.tokens += tokens;
    if (cost) this.cost.add(cost);
    this.#review();
  }

  async whileWaiting<T>(wait: () => Promise<T>): Promise<T> {
    this.#stopwatch.pause();
    try {
      return await wait();
    } finally {
      this.#stopwatch.unpause();
      this.#watchTime();
    }
  }

  /** Stops the turn and returns the error to throw or, where the policy only observes, records a would-block. */
  reach(rule: string, reason: string, call?: RefusedCall): BlockedError | undefined {
    const enforced = this.#setup.settings.mode === 'enforce';
    const first = enforced ? !this.#stop : this.#firstTime(rule);
    if (first || (enforced && call)) {
      verdict({
        ...OVER_BUDGET,
        rule,
        reason,
        enforced,
        ...(enforced && call),
        policyVersion: this.#setup.policy.version,
      });
    }
    if (enforced && first) {
      const report = { rule, reason, ...progressOf(this.#turn?.plan ?? [], this.#successes) };
      const message = describeWindDown(report);
      this.#stop = new BlockedError({ ...OVER_BUDGET, rule, reason, message, report });
      this.#turn?.abort(this.#stop);
    }
    return this.#stop;
  }

  setAside(): TurnUse {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [counts, failures, spent] = [{ ...this.#counts }, { ...this.#failures }, { ...this.cost.spent }];
    return { counts, failures, spent, elapsedMs: this.#stopwatch.elapsedMs };
  }

  end(): void {
    clearTimeout(this.#timer);
    for (const release of this.#releases.splice(0)) release();
    const uses = this.#uses();
    if (uses.length > 0) this.#turn?.setAttribute(DECISION.budget, JSON.stringify(uses));
  }

  /** The last tool call that fits does not bar the model from answering, nor the other way round. */
  #test(exempt: Use['name'][], after: Use[], call: RefusedCall | undefined): void {
    if (this.#stop) throw this.reach(this.#stop.rule, this.#stop.reason, call);
    const isSpent = (use: Use): boolean => !exempt.includes(use.name) && use.used >= use.limit;
    const spent = this.#uses().filter(isSpent);
    const overrun = after.filter(({ used, limit }) => used > limit);
    for (const use of [...spent, ...overrun]) {
      const stop = this.reach(ruleOf(use), spent.includes(use) ? describeUse(use) : describeOverrun(use), call);
      if (stop) throw stop;
    }
    this.#tryOut(isSpent);
  }

  /** For the limits that are passed by what a call turns out to do, and not by making one. */
  #review(): void {
    this.#warn();
    for (const use of this.#uses().filter(isPassed)) this.reach(ruleOf(use), describeUse(use));
    this.#tryOut(isPassed);
  }

  /** A would-block for each budget of the policy on trial that the turn reaches, and has not reached in force. */
  #tryOut(isReached: (use: Use) => boolean): void {
    const { trial } = this.#setup;
    if (!trial || this.#stop) return;
    for (const use of this.#uses(trial).filter(isReached)) {
      const rule = ruleOf(use);
      if (this.#told.has(rule) || !this.#firstTime(`trial ${rule}`)) continue;
      const reason = describeUse(use);
      verdict({ ...OVER_BUDGET, rule, reason, enforced: false, trial: true, policyVersion: trial.policy.version });
    }
  }

  #watch(): void {
    const earlier = this.#releases;
    const isRunning = this.#turn !== undefined && !this.#turn.ended;
    this.#releases = isRunning ? this.cost.accounts.map((account) => this.#ledger.watch(account)) : [];
    for (const release of earlier) release();
    this.#watchTime();
  }

  #warn(): void {
    const { onBudgetWarning } = this.#setup.options;
    if (!onBudgetWarning || !this.#turn) return;
    for (const use of this.#uses().filter(isNearlySpent)) {
      if (this.#firstTime(`warning ${ruleOf(use)} ${use.currency}`)) {
        void notify('onBudgetWarning', onBudgetWarning, withRemaining(use));
      }
    }
  }

  #watchTime(): void {
    clearTimeout(this.#timer);
    const limitMs = this.#setup.settings.budgets.turn?.time;
    const turn = this.#turn;
    const { elapsedMs, isRunning } = this.#stopwatch;
    if (!turn || turn.ended || !limitMs || elapsedMs >= limitMs || !isRunning) return;
    const nextMs = elapsedMs < limitMs * WARN_AT ? limitMs * WARN_AT : limitMs;
    this.#timer = after(nextMs - elapsedMs + 1, () => {
      this.#watchTime();
      turn.run(() => this.#review());
    }).unref();
  }

  #uses(of: Bounds = this.#setup): Use[] {
    const limits = of.settings.budgets.turn ?? {};
    const { model, tool } = this.#failures;
    const used = { ...this.#counts, time: this.#stopwatch.elapsedMs, consecutive_failures: Math.max(model, tool) };
    const counted = COUNTED.flatMap((name): Use[] => {
      const limit = limits[name];
      return limit === undefined ? [] : [{ scope: 'turn', name, used: used[name], limit }];
    });
    return [...counted, ...this.cost.uses([], of)];
  }

  #firstTime(event: string): boolean {
    return !this.#told.has(event) && Boolean(this.#told.add(event));
  }
}

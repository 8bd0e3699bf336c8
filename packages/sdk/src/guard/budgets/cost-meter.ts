import type { Cost } from '../../messages/messages.ts';
import { dayOf } from '../../policy/calendar.ts';
import type { BudgetUse } from '../../record/gate/budget-status.ts';
import { warnOnce } from '../../warn.ts';
import type { Setup } from '../setup.ts';
import type { Account, Amounts, SpendLedger } from './spend-ledger.ts';

const SCOPES = ['turn', 'session', 'day'] as const;

export type Use = Omit<BudgetUse, 'remaining'>;

type CostLimit = { scope: Use['scope']; limit: Cost };
export type Bounds = Pick<Setup, 'policy' | 'settings'>;

const limitsOf = ({ settings: { budgets } }: Bounds): CostLimit[] =>
  SCOPES.flatMap((scope) => budgets[scope]?.cost?.map((limit) => ({ scope, limit })) ?? []);

/** One turn's cost, and its share in the cost of its session and its day. */
export class CostMeter {
  readonly spent: Amounts;
  readonly #setup: Setup;
  readonly #ledger: SpendLedger;
  readonly #session: Account | undefined;
  readonly #day: Account | undefined;
  readonly #limits: CostLimit[];

  /** A turn counts towards the day on which it began. With no session it is a session of its own. */
  constructor(setup: Setup, ledger: SpendLedger, session: string | undefined, spent: Amounts = {}) {
    const { options, policy, trial } = setup;
    const where = JSON.stringify([options.agent, options.environment]);
    this.#setup = setup;
    this.#ledger = ledger;
    this.spent = { ...spent };
    this.#limits = [...limitsOf(setup), ...(trial ? limitsOf(trial) : [])];
    const has = (wanted: Use['scope']): boolean => this.#limits.some(({ scope }) => scope === wanted);
    this.#session = has('session') && session !== undefined ? ledger.account('session', session) : undefined;
    this.#day = has('day') ? ledger.account('day', where + dayOf(options.clock(), policy.timezone)) : undefined;
  }

  get isLimited(): boolean {
    return this.#limits.length > 0;
  }

  get accounts(): Account[] {
    return [this.#session, this.#day].filter((account) => account !== undefined);
  }

  add(cost: Cost): void {
    const [currency, amount] = entryOf(cost);
    if (!this.isLimited || amount === 0) return;
    this.spent[currency] = (this.spent[currency] ?? 0) + amount;
    for (const account of this.accounts) this.#ledger.add(account, currency, amount);
    if (this.#limits.every(({ limit }) => worthOf({ [currency]: 1 }, limit.currency, this.#setup) === 0)) {
      const advice = `Add a limit in ${currency}, or a rate for it under exchange_rates.`;
      warnOnce(`cost in ${currency}`, `No cost budget counts what is spent in ${currency}. ${advice}`);
    }
  }

  /** Use against each cost limit of a policy, as it would be after `extras`. */
  uses(extras: readonly Cost[] = [], of: Bounds = this.#setup): Use[] {
    if (!this.isLimited) return [];
    return limitsOf(of).map(({ scope, limit: { amount, currency } }) => {
      const account = scope === 'turn' ? undefined : scope === 'day' ? this.#day : this.#session;
      const parts = account ? [account.own, account.others] : [this.spent];
      for (const extra of extras) parts.push(Object.fromEntries([entryOf(extra)]));
      const used = parts.reduce((sum, amounts) => sum + worthOf(amounts, currency, of), 0);
      // Rounded so that three calls at 0.1 fit a limit of 0.3.
      return { scope, name: 'cost', used: Math.round(used * 1e9) / 1e9, limit: amount, currency };
    });
  }
}

function worthOf(amounts: Amounts, currency: string, { policy }: Bounds): number {
  return Object.entries(policy.data.exchange_rates ?? {}).reduce(
    (sum, [from, rate]) =>
      sum + (rate.currency === currency && from !== currency ? (amounts[from] ?? 0) * rate.amount : 0),
    amounts[currency] ?? 0,
  );
}

/** A negative or missing amount must not buy room in a budget. */
function entryOf({ amount, currency }: Cost): [string, number] {
  return [
    String(currency).toUpperCase().slice(0, 16) || '?',
    amount > 0 && Number.isFinite(amount) ? Number(amount) : 0,
  ];
}

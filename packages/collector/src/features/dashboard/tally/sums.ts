import { countedOutcome } from '../../../model/facts.ts';
import type { CallShape, CheckShape, TurnShape } from '../../../store/sql/aggregate/shapes.ts';
import type { Dashboard, Figures } from '../api.ts';

export type Conversion = Dashboard['conversion'];

/** Adds up turns, checks and calls by shape. What each figure of the dashboard means is decided here. */
export class Sums {
  readonly verdicts = { allow: 0, deny: 0, escalate: 0, would_block: 0 };
  readonly approvals = { approved: 0, rejected: 0, expired: 0, unknown: 0, pending: 0 };
  readonly cost = new Map<string, number>();
  turns = 0;
  calls = 0;
  unpricedCalls = 0;
  estimatedCalls = 0;
  #interceptedTurns = 0;
  #endedTurns = 0;
  #completedTurns = 0;
  #toolChecks = 0;
  #autonomous = 0;

  addTurns({ status }: TurnShape, count: number, intercepted: number): void {
    this.turns += count;
    this.#interceptedTurns += intercepted;
    if (status !== 'running' && status !== 'waiting') this.#endedTurns += count;
    if (status === 'completed') this.#completedTurns += count;
  }

  addChecks(check: CheckShape, count: number): void {
    const outcome = countedOutcome(check);
    this.verdicts[outcome] += count;
    if (outcome === 'escalate') this.approvals[check.approval ?? 'pending'] += count;
    if (check.tool === null || check.stage === 'input' || check.stage === 'output') return;
    this.#toolChecks += count;
    if (outcome === 'allow' && check.approval === null) this.#autonomous += count;
  }

  addCalls({ kind, currency, estimated }: CallShape, count: number, amount: number, conversion: Conversion): void {
    this.calls += count;
    if (estimated) this.estimatedCalls += count;
    if (currency === null) {
      // A tool with no price is free; a model with none is unknown.
      if (kind === 'model') this.unpricedCalls += count;
      return;
    }
    const rate = conversion && Object.hasOwn(conversion.rates, currency) ? conversion.rates[currency] : undefined;
    const into = conversion && rate ? conversion.currency : currency;
    this.cost.set(into, (this.cost.get(into) ?? 0) + amount * (rate ?? 1));
  }

  figures(): Figures {
    const { verdicts, approvals, turns } = this;
    const intercepted = verdicts.deny + verdicts.escalate;
    const checks = intercepted + verdicts.allow + verdicts.would_block;
    return {
      turns,
      checks,
      verdicts,
      approvals,
      rates: {
        interceptedChecks: { part: intercepted, whole: checks },
        interceptedTurns: { part: this.#interceptedTurns, whole: turns },
        autonomy: { part: this.#autonomous, whole: this.#toolChecks },
        approval: { part: approvals.approved, whole: verdicts.escalate - approvals.pending - approvals.unknown },
        completion: { part: this.#completedTurns, whole: this.#endedTurns },
      },
      // Ten digits drop the noise of adding binary fractions.
      cost: Object.fromEntries(
        Array.from(this.cost, ([currency, amount]) => [currency, Number(amount.toPrecision(10))]),
      ),
      unpricedCalls: this.unpricedCalls,
      estimatedCalls: this.estimatedCalls,
    };
  }
}

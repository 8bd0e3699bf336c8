import { outcomesMet } from '../../../model/match-filter.ts';
import type { CallShape, CheckShape } from '../../../store/sql/aggregate/shapes.ts';
import type { CostRow, Dashboard, RankedRow } from '../api.ts';
import { distinctCounter } from './index-list.ts';
import type { Cell, Tally } from './tally.ts';

type CheckLabel = Exclude<keyof Dashboard['breakdowns'], 'user'>;
type Named = { name: string | null };

/** Costs in different currencies cannot be compared, so each of the commonest gets its own leaders. */
const RANKED_CURRENCIES = 5;

const byName = (a: Named, b: Named): number =>
  Number((a.name ?? '') > (b.name ?? '')) - Number((a.name ?? '') < (b.name ?? ''));

export const byRefusals = (a: Omit<RankedRow, 'sessions'>, b: Omit<RankedRow, 'sessions'>): number =>
  b.deny + b.escalate - (a.deny + a.escalate) || b.would_block - a.would_block || byName(a, b);

/** Groups the cells of a finished tally by their labels. */
export class Breakdowns {
  readonly #tally: Tally;
  readonly #limit: number;
  readonly #refusals: Cell<CheckShape>[];
  readonly #distinct: ReturnType<typeof distinctCounter>;

  constructor(tally: Tally, limit: number) {
    this.#tally = tally;
    this.#limit = limit;
    this.#refusals = tally.checks.filter(({ shape }) => shape.outcome !== 'allow');
    this.#distinct = distinctCounter(tally.sessions.size);
  }

  sessions(): Dashboard['sessions'] {
    const { turns, sessions, allowedSessions } = this.#tally;
    const decided = (approval: CheckShape['approval']): number =>
      this.#sessionsWith(
        'escalate',
        this.#refusals.filter(({ shape }) => shape.approval === approval),
      );
    return {
      all: sessions.size,
      checked: this.#distinct([allowedSessions, ...this.#refusals.map((cell) => cell.sessions)]),
      allow: this.#distinct([allowedSessions]),
      ...this.#refusedSessions(this.#refusals),
      approved: decided('approved'),
      rejected: decided('rejected'),
      expired: decided('expired'),
      unknown: decided('unknown'),
      pending: decided('pending'),
      completed: this.#sessionsIn(turns.filter(({ shape }) => shape.status === 'completed')),
    };
  }

  ranked(label: CheckLabel): (RankedRow & Pick<Dashboard['current'], 'approvals'>)[] {
    return Array.from(
      Map.groupBy(this.#refusals, ({ shape }) => shape[label]),
      ([name, checks]) => {
        const { verdicts, approvals } = this.#tally.total({ checks });
        return {
          name,
          deny: verdicts.deny,
          escalate: verdicts.escalate,
          would_block: verdicts.would_block,
          approvals,
          checks,
        };
      },
    )
      .sort(byRefusals)
      .map(({ checks, ...row }) => ({ ...row, sessions: this.#refusedSessions(checks) }));
  }

  allowingRules(): Dashboard['allowingRules'] {
    const allowed = this.#tally.checks.filter(({ shape }) => shape.outcome === 'allow' && shape.rule !== null);
    return Array.from(
      Map.groupBy(allowed, ({ shape }) => shape.rule as string),
      ([name, checks]) => ({ name, allow: this.#tally.total({ checks }).verdicts.allow }),
    )
      .sort((a, b) => b.allow - a.allow || byName(a, b))
      .slice(0, this.#limit);
  }

  costs(label: (call: CallShape) => string | null, keeps: (call: CallShape) => boolean): CostRow[] {
    const kept = this.#tally.calls.filter(({ shape }) => keeps(shape));
    const rows = Array.from(
      Map.groupBy(kept, ({ shape }) => label(shape)),
      ([name, calls]) => ({ name, sums: this.#tally.total({ calls }) }),
    ).sort(byName);
    const leaders = (size: (row: (typeof rows)[number]) => number): typeof rows =>
      rows
        .filter((row) => size(row) > 0)
        .sort((a, b) => size(b) - size(a))
        .slice(0, this.#limit);
    const currencies = [...this.#tally.total({ calls: kept }).cost]
      .sort((a, b) => b[1] - a[1])
      .slice(0, RANKED_CURRENCIES);
    const priced = currencies.flatMap(([currency]) => leaders(({ sums }) => sums.cost.get(currency) ?? 0));
    return Array.from(new Set(priced.concat(leaders(({ sums }) => sums.unpricedCalls))), ({ name, sums }) => ({
      name,
      calls: sums.calls,
      cost: sums.figures().cost,
      unpricedCalls: sums.unpricedCalls,
    }));
  }

  /** The busiest first. */
  taskTypes(): Dashboard['taskTypes'] {
    const grouped = <Shape extends { taskType: string | null }>(
      cells: Cell<Shape>[],
    ): Map<string | null, Cell<Shape>[]> => Map.groupBy(cells, ({ shape }) => shape.taskType);
    const [checks, calls] = [grouped(this.#tally.checks), grouped(this.#tally.calls)];
    return Array.from(grouped(this.#tally.turns), ([name, turns]) => ({
      name,
      turns,
      count: this.#tally.total({ turns }).turns,
    }))
      .sort((a, b) => b.count - a.count || byName(a, b))
      .slice(0, this.#limit)
      .map(({ name, turns }) => ({
        name,
        sessions: this.#sessionsIn(turns),
        ...this.#tally.total({ turns, checks: checks.get(name), calls: calls.get(name) }).figures(),
      }));
  }

  #refusedSessions(checks: Cell<CheckShape>[]): RankedRow['sessions'] {
    return {
      deny: this.#sessionsWith('deny', checks),
      escalate: this.#sessionsWith('escalate', checks),
      would_block: this.#sessionsWith('would_block', checks),
      intercepted: this.#sessionsWith('intercepted', checks),
    };
  }

  #sessionsWith(outcome: ReturnType<typeof outcomesMet>[number], checks: Cell<CheckShape>[]): number {
    return this.#sessionsIn(checks.filter(({ shape }) => outcomesMet(shape).includes(outcome)));
  }

  #sessionsIn(cells: Cell<unknown>[]): number {
    return this.#distinct(cells.map(({ sessions }) => sessions));
  }
}

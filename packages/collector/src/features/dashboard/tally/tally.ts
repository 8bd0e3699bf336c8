import { countedOutcome } from '../../../model/facts.ts';
import { KeyIndex } from '../../../store/sql/aggregate/key-index.ts';
import type { TurnCursor } from '../../../store/sql/aggregate/packed-turns.ts';
import { PerShape } from '../../../store/sql/aggregate/per-shape.ts';
import type { ScanFilter } from '../../../store/sql/aggregate/scan-filter.ts';
import type { CallShape, CheckShape, TurnShape } from '../../../store/sql/aggregate/shapes.ts';
import type { PeriodFigures } from '../api.ts';
import { IndexList } from './index-list.ts';
import { type Conversion, Sums } from './sums.ts';
import { type Refusal, UserTally } from './user-tally.ts';

/** `extra` is the intercepted turns of a turn shape, and the amount of a call shape. */
interface Counted {
  count: number;
  extra: number;
}

/** What was counted of one shape: in all, and since the last cut. */
export interface Cell<Shape> extends Counted {
  shape: Shape;
  total: Counted;
  /** Kept for turns and refusals. */
  sessions: IndexList;
}

export type Cut = Omit<PeriodFigures, 'from' | 'to'>;

export interface Cells {
  turns?: Cell<TurnShape>[];
  checks?: Cell<CheckShape>[];
  calls?: Cell<CallShape>[];
}

function cellMaker<Shape extends { id: number }>(cells: Cell<Shape>[]): PerShape<Shape, Cell<Shape>> {
  return new PerShape((shape: Shape) => {
    const cell = { shape, count: 0, extra: 0, total: { count: 0, extra: 0 }, sessions: new IndexList() };
    cells.push(cell);
    return cell;
  });
}

/** Counts the turns of one period by shape. Under a filter on checks, only the checks that meet it count. */
export class Tally {
  readonly turns: Cell<TurnShape>[] = [];
  readonly checks: Cell<CheckShape>[] = [];
  readonly calls: Cell<CallShape>[] = [];
  readonly sessions = new KeyIndex();
  /** The session of each turn that has an allow. */
  readonly allowedSessions = new IndexList();
  readonly users = new UserTally();
  readonly #turnCell = cellMaker(this.turns);
  readonly #checkCell = cellMaker(this.checks);
  readonly #callCell = cellMaker(this.calls);
  readonly #waitsMs: number[] = [];
  readonly #filter: ScanFilter;
  readonly #conversion: Conversion;
  readonly #isDetailed: boolean;
  #waitsCut = 0;

  /** Only a detailed tally follows sessions and users. */
  constructor(filter: ScanFilter, conversion: Conversion, { detailed }: { detailed: boolean }) {
    this.#filter = filter;
    this.#conversion = conversion;
    this.#isDetailed = detailed;
  }

  add(turn: TurnCursor): void {
    const isDetailed = this.#isDetailed;
    const session = isDetailed ? this.sessions.indexOf(turn.session) : 0;
    let intercepted = 0;
    for (let index = 0; index < turn.refusalCount; index++) {
      const check = turn.check(index);
      if (!this.#filter.keepsCheck(check)) continue;
      const cell = this.#checkCell.of(check);
      cell.count++;
      if (isDetailed) cell.sessions.push(session);
      const outcome = countedOutcome(check) as Refusal;
      if (outcome !== 'would_block') intercepted = 1;
      if (outcome === 'escalate' && !Number.isNaN(turn.waitMs(index))) this.#waitsMs.push(turn.waitMs(index));
      if (isDetailed) this.users.add(turn, outcome, session);
    }
    let hasAllow = false;
    for (let index = turn.refusalCount; index < turn.checkCount; index++) {
      const check = turn.check(index);
      if (!this.#filter.keepsCheck(check)) continue;
      this.#checkCell.of(check).count++;
      hasAllow = true;
    }
    if (hasAllow && isDetailed) this.allowedSessions.push(session);
    for (let index = 0; index < turn.callCount; index++) {
      const cell = this.#callCell.of(turn.call(index));
      cell.count += turn.timesCalled(index);
      cell.extra += turn.amount(index);
    }
    const cell = this.#turnCell.of(turn.shape);
    cell.count++;
    cell.extra += intercepted;
    if (isDetailed) cell.sessions.push(session);
  }

  /** The figures of what was added since the last cut, which from now on is part of the totals. */
  cut(): Cut {
    const figures = { ...this.#sum(this, (cell) => cell).figures(), waitMs: this.waitMs(this.#waitsCut) };
    this.#waitsCut = this.#waitsMs.length;
    for (const cells of [this.turns, this.checks, this.calls]) {
      for (const cell of cells) {
        cell.total.count += cell.count;
        cell.total.extra += cell.extra;
        cell.count = cell.extra = 0;
      }
    }
    return figures;
  }

  total(cells: Cells = this): Sums {
    return this.#sum(cells, (cell) => cell.total);
  }

  /** Nearest-rank percentiles. */
  waitMs(first = 0): PeriodFigures['waitMs'] {
    const sorted = Float64Array.from(this.#waitsMs.slice(first)).sort();
    const at = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1] as number;
    return sorted.length === 0 ? null : { median: at(50), p90: at(90) };
  }

  #sum({ turns = [], checks = [], calls = [] }: Cells, part: (cell: Cell<unknown>) => Counted): Sums {
    const sums = new Sums();
    const each = <Shape>(cells: Cell<Shape>[], add: (shape: Shape, counted: Counted) => void): void => {
      for (const cell of cells) if (part(cell).count > 0) add(cell.shape, part(cell));
    };
    each(turns, (shape, { count, extra }) => sums.addTurns(shape, count, extra));
    each(checks, (shape, { count }) => sums.addChecks(shape, count));
    each(calls, (shape, { count, extra }) => sums.addCalls(shape, count, extra, this.#conversion));
    return sums;
  }
}

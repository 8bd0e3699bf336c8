import { type CallFacts, type CheckFacts, statusAt, type TurnDetails } from '../../../model/facts.ts';
import { type PackedTurns, ROW_WIDTH, startOf } from './packed-turns.ts';
import type { CallShape, CheckShape, Shape, Shapes, TurnShape } from './shapes.ts';

/** Shows one packed turn at a time as a filter reads it. It unpacks only what is asked for. */
export class TurnCursor implements TurnDetails {
  page!: PackedTurns;
  turn = 0;
  readonly #shapes: Shapes;

  constructor(shapes: Shapes) {
    this.#shapes = shapes;
  }

  get startedMs(): number {
    return startOf(this.page, this.turn);
  }

  get user(): string | null {
    return this.page.users[this.turn] as string | null;
  }

  get tags(): readonly string[] {
    return this.page.tags[this.turn] as string[];
  }

  get checks(): CheckFacts[] {
    return this.#own(this.page.ends.turns, this.page.ends.checks, (shape) => shape as CheckShape);
  }

  get calls(): CallFacts[] {
    const { rows, values, ends } = this.page;
    return this.#own(ends.checks, ends.calls, (shape, row) => {
      const { kind, name, currency, estimated } = shape as CallShape;
      return {
        kind,
        name,
        currency,
        estimated,
        calls: rows[ROW_WIDTH * row + 2] as number,
        amount: values[row] as number,
      };
    });
  }

  /** The rows of one kind are in the order of their turns. */
  #own<Item>(fromRow: number, toRow: number, make: (shape: Shape, row: number) => Item): Item[] {
    const { rows } = this.page;
    let row = fromRow;
    for (let high = toRow; row < high; ) {
      const middle = (row + high) >>> 1;
      if ((rows[ROW_WIDTH * middle] as number) < this.turn) row = middle + 1;
      else high = middle;
    }
    const items: Item[] = [];
    for (; row < toRow && rows[ROW_WIDTH * row] === this.turn; row++)
      items.push(make(this.#shapes.all[rows[ROW_WIDTH * row + 1] as number] as Shape, row));
    return items;
  }
}

/** The page as it stands at this time, when some of its running turns may count as killed. */
export function pageAt(page: PackedTurns, shapes: Shapes, nowMs: number): PackedTurns {
  if (!page.hasRunning) return page;
  const rows = page.rows.slice();
  for (let turn = 0; turn < page.ends.turns; turn++) {
    const { id, status } = shapes.all[rows[ROW_WIDTH * turn + 1] as number] as TurnShape;
    if (statusAt({ status, durationMs: page.values[turn] as number }, startOf(page, turn), nowMs) === 'killed')
      rows[ROW_WIDTH * turn + 1] = id + 1;
  }
  return { ...page, rows };
}

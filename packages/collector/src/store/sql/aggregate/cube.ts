import type { Cell } from './cell.ts';
import { CellTable } from './cell-table.ts';
import type { GroupCounter } from './group-counter.ts';
import { countAt, entryPlace, firstRowOf, type PackedTurns, shapePlace, startOf, valueAt } from './packed-turns.ts';
import type { Pass, Selection } from './pass.ts';
import { Sums } from './sums.ts';
import { Window } from './window.ts';

const ALL_TIME = [-Infinity, Infinity];

/**
 * Adds up the rows of one selection of turns by shape, once for all its groupings. They see a cell only when their slot
 * ends, so another grouping costs next to nothing for each row.
 */
export class Cube {
  readonly #pass: Pass;
  readonly #selection: Selection;
  readonly #windows: Window[];
  readonly #row = new Sums();
  #table: CellTable;
  #filled: Cell[] = [];
  #untilMs = -Infinity;

  constructor(pass: Pass, selection: Selection, counters: GroupCounter[]) {
    this.#pass = pass;
    this.#selection = selection;
    this.#table = new CellTable(pass.shapes, selection, []);
    const bySlots = Map.groupBy(counters, ({ grouping }) => grouping.slots ?? ALL_TIME);
    this.#windows = Array.from(bySlots, ([slots, sharing]) => new Window(slots, sharing));
  }

  add(page: PackedTurns): void {
    for (let from = 0, to = 0; from < page.turns; from = to) {
      if (startOf(page, from) >= this.#untilMs) this.moveTo(startOf(page, from));
      to = page.turns;
      while (startOf(page, to - 1) >= this.#untilMs) to--;
      if (this.#table.windows.length > 0) this.#addTurns(page, from, to);
    }
  }

  /** The hottest loop, so it reads the page's arrays itself. No slot ends among these turns. */
  #addTurns(page: PackedTurns, from: number, to: number): void {
    const { kept } = this.#selection;
    const { turns, integers, floats } = page;
    const table = this.#table;
    const { owners, takesOnlyTurns } = table;
    const sessions = table.takesSessions ? this.#pass.sessions() : undefined;
    for (let turn = from; turn < to; turn++) {
      if (kept[turn] === 0) continue;
      const session = sessions?.[turn] ?? 0;
      const firstRow = integers[turn] as number;
      const endRow = takesOnlyTurns ? firstRow + 1 : (integers[turn + 1] as number);
      let place = shapePlace(page, firstRow);
      let endEntry = integers[place - 1] as number;
      const owner = owners.of(integers[place] as number);
      const { cells } = owner;
      for (let row = firstRow; row < endRow; row++, place += 2) {
        const shapeId = integers[place] as number;
        const cell = cells[shapeId] ?? table.open(owner, shapeId);
        if (cell.count === 0) this.#filled.push(cell);
        const firstEntry = endEntry;
        endEntry = integers[place + 1] as number;
        cell.count += endEntry - firstEntry;
        if (cell.isCall) cell.cost += floats[2 * turns + row] as number;
        cell.times?.pushSome(integers, firstEntry, endEntry);
        if (cell.isDetailed) this.#addDetails(cell, page, turn, row, session);
        else if (cell.sessions && cell.session !== session) {
          cell.session = session;
          cell.sessions.push(session);
          cell.to++;
        }
      }
    }
  }

  /** Ends the slots that lie before this time. */
  moveTo(ms: number): void {
    for (const cell of this.#filled) {
      for (const share of cell.shares) share.window.add(share, cell);
      cell.clear();
    }
    this.#filled = [];
    for (const window of this.#windows) window.moveTo(ms);
    this.#untilMs = Math.min(...this.#windows.map(({ endMs }) => endMs));
    const active = this.#windows.filter(({ isInSlot }) => isInSlot);
    const { windows } = this.#table;
    if (active.length !== windows.length || active.some((window, at) => window !== windows[at]))
      this.#table = new CellTable(this.#pass.shapes, this.#selection, active);
  }

  #addDetails(cell: Cell, page: PackedTurns, turn: number, at: number, session: number): void {
    const row = this.#row;
    row.count = countAt(page, at);
    row.cost = valueAt(page, at);
    row.lastStartMs = cell.lastStartMs = startOf(page, turn);
    row.lastEndMs = row.lastStartMs + valueAt(page, firstRowOf(page, turn));
    row.from = cell.to++;
    row.to = cell.to;
    row.firstTime = cell.firstTime + cell.count - row.count;
    cell.lastEndMs = Math.max(cell.lastEndMs, row.lastEndMs);
    cell.sessions?.push(session);
    cell.turns?.push(this.#pass.turnsBefore + turn);
    cell.actions?.push(this.#pass.action(turn, page.integers[entryPlace(page, at)] as number));
    cell.amounts?.push(row.cost);

    const { cursor } = this.#pass;
    cursor.turn = turn;
    for (const pair of cell.rowTakers) {
      const { counter } = pair[0];
      const names = counter.details?.(cursor) ?? null;
      if (typeof names === 'string' || names === null) counter.takeRow(names, pair[1].slot, pair[0], row);
      else for (const name of names) counter.takeRow(name, pair[1].slot, pair[0], row);
    }
  }
}

import { READERS } from '../../../model/field-values.ts';
import { Cell } from './cell.ts';
import { valuesOf } from './figures.ts';
import type { GroupCounter } from './group-counter.ts';
import { countAt, entryPlace, firstRowOf, type PackedTurns, shapePlace, startOf, valueAt } from './packed-turns.ts';
import type { Pass, Selection } from './pass.ts';
import { PerShape } from './per-shape.ts';
import type { Shape } from './shapes.ts';
import { Sums } from './sums.ts';
import { type Share, Window } from './window.ts';

/** The turns that agree in every label which a grouping splits by. */
interface Owner {
  shape: Shape;
  cells: (Cell | undefined)[];
}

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
  #active: Window[] = [];
  #takesOnlyTurns = true;
  #takesSessions = false;
  #owners!: PerShape<Owner>;
  #likeShapes!: PerShape<Shape>;
  #filled: Cell[] = [];
  #untilMs = -Infinity;

  constructor(pass: Pass, selection: Selection, counters: GroupCounter[]) {
    this.#pass = pass;
    this.#selection = selection;
    const bySlots = Map.groupBy(counters, ({ grouping }) => grouping.slots ?? ALL_TIME);
    this.#windows = Array.from(bySlots, ([slots, sharing]) => new Window(slots, sharing));
  }

  /** The hottest loop, so it reads the page's arrays itself. */
  add(page: PackedTurns): void {
    const { kept } = this.#selection;
    const { turns, integers, floats } = page;
    for (let turn = 0; turn < turns; turn++) {
      if (kept[turn] === 0) continue;
      if (startOf(page, turn) >= this.#untilMs) this.moveTo(startOf(page, turn));
      if (this.#active.length === 0) continue;
      const session = this.#takesSessions ? (this.#pass.sessions()[turn] as number) : 0;
      const firstRow = integers[turn] as number;
      const endRow = this.#takesOnlyTurns ? firstRow + 1 : (integers[turn + 1] as number);
      let place = shapePlace(page, firstRow);
      const owner = this.#owners.of(integers[place] as number);
      const { cells } = owner;
      for (let row = firstRow; row < endRow; row++, place += 2) {
        const cell = cells[integers[place] as number] ?? this.#open(owner, integers[place] as number);
        if (cell.count === 0) this.#filled.push(cell);
        const firstEntry = integers[place - 1] as number;
        const endEntry = integers[place + 1] as number;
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
    if (active.length !== this.#active.length || active.some((window, at) => window !== this.#active[at]))
      this.#activate(active);
  }

  /** Starts afresh with cells that keep only what these windows take. */
  #activate(windows: Window[]): void {
    this.#active = windows;
    const counters = windows.flatMap((window) => window.counters);
    const groupings = counters.map(({ grouping }) => grouping);
    const measures = groupings.flatMap((grouping) => Object.values(grouping.measures));
    this.#takesOnlyTurns = measures.every(({ of }) => of === 'turns');
    this.#takesSessions = measures.some(({ take }) => take === 'sessions');
    const labels = [...new Set(groupings.flatMap(({ by }) => (by && READERS[by].labels ? by : [])))];
    const owners = new Map<string, Owner>();
    this.#owners = new PerShape(this.#pass.shapes, (shape) => {
      const key = JSON.stringify(labels.map((label) => valuesOf(label, shape)));
      if (!owners.has(key)) owners.set(key, { shape, cells: [] });
      return owners.get(key) as Owner;
    });
    const firsts = new Map<string, Shape>();
    this.#likeShapes = new PerShape(this.#pass.shapes, (shape) => {
      const key = this.#isTaken(shape) ? JSON.stringify(counters.map((counter) => counter.viewOf(shape))) : '';
      if (!firsts.has(key)) firsts.set(key, shape);
      return firsts.get(key) as Shape;
    });
  }

  #isTaken(shape: Shape): boolean {
    return shape.of === 'turns' || shape.of === 'calls' || this.#selection.matchers.every(({ check }) => check(shape));
  }

  /** Shapes that no grouping tells apart share a cell. */
  #open(owner: Owner, shapeId: number): Cell {
    const shape = this.#likeShapes.of(shapeId);
    const cell = owner.cells[shape.id] ?? this.#newCell(owner, shape);
    owner.cells[shape.id] = owner.cells[shapeId] = cell;
    return cell;
  }

  #newCell(owner: Owner, shape: Shape): Cell {
    const cell = new Cell();
    cell.isCall = shape.of === 'calls';
    if (!this.#isTaken(shape)) return cell;
    for (const window of this.#active) {
      const takers: Share['takers'] = [];
      for (const counter of window.counters) {
        const taker = counter.takerOf(shape.id, cell);
        if (!taker) continue;
        const { summed, listed } = taker;
        const { by } = counter.grouping;
        if (counter.details) cell.rowTakers.push([taker, window]);
        else
          for (const name of by ? valuesOf(by, READERS[by].labels ? owner.shape : shape) : [null])
            takers.push([taker, counter.group(name)]);
        for (const figure of [...summed, ...listed]) cell.keep(figure);
        cell.isDetailed ||= counter.details !== undefined;
      }
      if (takers.length > 0) cell.shares.push({ window, sums: new Sums(), takers });
    }
    return cell;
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

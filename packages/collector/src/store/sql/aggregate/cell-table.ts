import { READERS } from '../../../model/field-values.ts';
import { Cell } from './cell.ts';
import { valuesOf } from './figures.ts';
import type { Selection } from './pass.ts';
import { PerShape } from './per-shape.ts';
import type { Shape, Shapes } from './shapes.ts';
import { Sums } from './sums.ts';
import type { Share, Window } from './window.ts';

/** The turns that agree in every label which a grouping splits by. */
export interface Owner {
  shape: Shape;
  /** By the shape of a row. */
  cells: (Cell | undefined)[];
}

/** Shapes with equal keys get one value, which is made from the first of them. */
function firstAlike<Value extends object>(
  shapes: Shapes,
  keyOf: (shape: Shape) => unknown,
  make: (shape: Shape) => Value,
): PerShape<Value> {
  const firsts = new Map<string, Value>();
  return new PerShape(shapes, (shape) => {
    const key = JSON.stringify(keyOf(shape));
    if (!firsts.has(key)) firsts.set(key, make(shape));
    return firsts.get(key) as Value;
  });
}

/** The cells of a cube, which keep only what these windows take. */
export class CellTable {
  readonly windows: Window[];
  /** By the shape of a turn. */
  readonly owners: PerShape<Owner>;
  readonly takesOnlyTurns: boolean;
  readonly takesSessions: boolean;
  readonly #selection: Selection;
  readonly #alike: PerShape<Shape>;

  constructor(shapes: Shapes, selection: Selection, windows: Window[]) {
    this.windows = windows;
    this.#selection = selection;
    const counters = windows.flatMap((window) => window.counters);
    const measures = counters.flatMap(({ grouping }) => Object.values(grouping.measures));
    this.takesOnlyTurns = measures.every(({ of }) => of === 'turns');
    this.takesSessions = measures.some(({ take }) => take === 'sessions');
    const labels = [...new Set(counters.flatMap(({ grouping: { by } }) => (by && READERS[by].labels ? by : [])))];
    this.owners = firstAlike<Owner>(
      shapes,
      (shape) => labels.map((label) => valuesOf(label, shape)),
      (shape) => ({ shape, cells: [] }),
    );
    this.#alike = firstAlike(
      shapes,
      (shape) => this.#isTaken(shape) && counters.map((counter) => counter.viewOf(shape)),
      (shape) => shape,
    );
  }

  /** Shapes that no grouping tells apart share a cell. */
  open(owner: Owner, shapeId: number): Cell {
    const shape = this.#alike.of(shapeId);
    const cell = owner.cells[shape.id] ?? this.#newCell(owner, shape);
    owner.cells[shape.id] = owner.cells[shapeId] = cell;
    return cell;
  }

  #isTaken(shape: Shape): boolean {
    return shape.of === 'turns' || shape.of === 'calls' || this.#selection.matchers.every(({ check }) => check(shape));
  }

  #newCell(owner: Owner, shape: Shape): Cell {
    const cell = new Cell();
    cell.isCall = shape.of === 'calls';
    if (!this.#isTaken(shape)) return cell;
    for (const window of this.windows) {
      const takers: Share['takers'] = [];
      for (const counter of window.counters) {
        const taker = counter.takerOf(shape.id, cell);
        if (!taker) continue;
        const { by } = counter.grouping;
        if (counter.details) cell.rowTakers.push([taker, window]);
        else
          for (const name of by ? valuesOf(by, READERS[by].labels ? owner.shape : shape) : [null])
            takers.push([taker, counter.group(name)]);
        for (const figure of [...taker.summed, ...taker.listed]) cell.keep(figure);
        cell.isDetailed ||= counter.details !== undefined;
      }
      if (takers.length > 0) cell.shares.push({ window, sums: new Sums(), takers });
    }
    return cell;
  }
}

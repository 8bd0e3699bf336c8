import { type CallFacts, type CheckFacts, statusAt, type TurnDetails } from '../../../model/facts.ts';
import { countAt, firstRowOf, type PackedTurns, shapeAt, shapePlace, startOf, valueAt } from './packed-turns.ts';
import type { Shape, Shapes, TurnShape } from './shapes.ts';

const NO_TAGS: readonly string[] = [];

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
    return this.page.tags[this.turn] ?? NO_TAGS;
  }

  get checks(): CheckFacts[] {
    const { page, turn } = this;
    const checks: CheckFacts[] = [];
    for (let row = firstRowOf(page, turn) + 1; row < firstRowOf(page, turn + 1); row++) {
      const shape = this.#shapes.all[shapeAt(page, row)] as Shape;
      if (shape.of === 'calls') break;
      if (shape.of === 'checks') checks.push(shape);
    }
    return checks;
  }

  get calls(): CallFacts[] {
    const { page, turn } = this;
    const calls: CallFacts[] = [];
    for (let row = firstRowOf(page, turn) + 1; row < firstRowOf(page, turn + 1); row++) {
      const shape = this.#shapes.all[shapeAt(page, row)] as Shape;
      if (shape.of !== 'calls') continue;
      const { kind, name, currency, estimated } = shape;
      calls.push({ kind, name, currency, estimated, calls: countAt(page, row), amount: valueAt(page, row) });
    }
    return calls;
  }
}

/** The page as it stands at this time, when some of its running turns may count as killed. */
export function pageAt(page: PackedTurns, shapes: Shapes, nowMs: number): PackedTurns {
  if (!page.hasRunning) return page;
  const integers = page.integers.slice();
  for (let turn = 0; turn < page.turns; turn++) {
    const row = firstRowOf(page, turn);
    const { id, status } = shapes.all[shapeAt(page, row)] as TurnShape;
    if (statusAt({ status, durationMs: valueAt(page, row) }, startOf(page, turn), nowMs) === 'killed')
      integers[shapePlace(page, row)] = id + 1;
  }
  return { ...page, integers };
}

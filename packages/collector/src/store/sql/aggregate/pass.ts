import { conditionsOf, periodOf, type TurnFilter } from '../../../model/filter.ts';
import { compileFilter, type Matcher } from '../../../model/match-filter.ts';
import { KeyIndex } from './key-index.ts';
import { firstRowOf, type PackedTurns, sessionOf, shapeAt, startOf } from './packed-turns.ts';
import { PerShape } from './per-shape.ts';
import { PAGE_TURNS } from './read-summaries.ts';
import type { Shapes, TurnShape } from './shapes.ts';
import { TurnCursor } from './turn-cursor.ts';

/** The turns of the current page that meet some filters. */
export interface Selection {
  matchers: Matcher[];
  /** 1 or 0 for each turn. */
  kept: Uint8Array;
}

/** Works out the answer to one question, from the pages of a pass. */
export interface Counter<Answer = unknown> {
  add?(page: PackedTurns): void;
  answer(): Answer;
}

/** What the questions of one pass over turns have in common, which is worked out once for each page. */
export class Pass {
  readonly shapes: Shapes;
  readonly cursor: TurnCursor;
  /** How many turns the earlier pages held. */
  turnsBefore = 0;
  readonly #sessions = new KeyIndex();
  readonly #selections = new Map<string, Selection>();
  readonly #selectors: ((page: PackedTurns) => void)[] = [];
  readonly #whole: Selection;
  #sessionOfTurn = new Uint32Array();
  #lastSeenIn = new Uint32Array();
  #round = 0;

  constructor(shapes: Shapes, filter: TurnFilter) {
    this.shapes = shapes;
    this.cursor = new TurnCursor(shapes);
    this.#whole = this.#narrow({ matchers: [], kept: new Uint8Array(PAGE_TURNS).fill(1) }, filter);
  }

  /** Those of the pass's turns that meet these filters too. */
  select(filters: TurnFilter[] = []): Selection {
    let selection = this.#whole;
    let key = '';
    for (const filter of filters) {
      if (Object.values(filter).every((value) => value === undefined)) continue;
      key += JSON.stringify(filter);
      selection = this.#selections.get(key) ?? this.#narrow(selection, filter);
      this.#selections.set(key, selection);
    }
    return selection;
  }

  open(page: PackedTurns): void {
    this.turnsBefore += this.cursor.page?.turns ?? 0;
    this.cursor.page = page;
    if (this.#sessionOfTurn.length < this.turnsBefore + page.turns) {
      const known = this.#sessionOfTurn;
      this.#sessionOfTurn = new Uint32Array(2 * (this.turnsBefore + page.turns));
      this.#sessionOfTurn.set(known);
    }
    for (const select of this.#selectors) select(page);
  }

  /** Makes one of the page's turns fit to be counted by its session. */
  noteSession(turn: number): void {
    this.#sessionOfTurn[this.turnsBefore + turn] = this.#sessions.indexOf(sessionOf(this.cursor.page, turn));
  }

  /**
   * Makes a function that says how many turns, or sessions, a stretch of a list of turns adds to those of the earlier
   * stretches. It serves until the next one is made, and only once the last page is added.
   */
  distinctCounter(bySession: boolean): (turns: number[], from: number, to: number) => number {
    if (this.#round === 0) this.#lastSeenIn = new Uint32Array(this.turnsBefore + PAGE_TURNS);
    const [lastSeenIn, sessionOfTurn, round] = [this.#lastSeenIn, this.#sessionOfTurn, ++this.#round];
    return (turns, from, to) => {
      let count = 0;
      for (let at = from; at < to; at++) {
        const value = (bySession ? sessionOfTurn[turns[at] as number] : turns[at]) as number;
        if (lastSeenIn[value] !== round) count++;
        lastSeenIn[value] = round;
      }
      return count;
    };
  }

  #narrow(wider: Selection, filter: TurnFilter): Selection {
    const { fromMs, toMs } = periodOf(filter);
    const matcher = compileFilter({ ...filter, from: undefined, to: undefined });
    const isOnlyPeriod = conditionsOf(filter).length === 0;
    const labels = new PerShape<boolean, TurnShape>(this.shapes, matcher.labels);
    const kept = new Uint8Array(PAGE_TURNS);
    const { cursor } = this;
    this.#selectors.push((page) => {
      if (isOnlyPeriod && startOf(page, 0) >= fromMs && startOf(page, page.turns - 1) < toMs) {
        for (let turn = 0; turn < page.turns; turn++) kept[turn] = wider.kept[turn] as number;
        return;
      }
      for (let turn = 0; turn < page.turns; turn++) {
        const startedMs = startOf(page, turn);
        cursor.turn = turn;
        const isKept =
          wider.kept[turn] === 1 &&
          startedMs >= fromMs &&
          startedMs < toMs &&
          (isOnlyPeriod || (labels.of(shapeAt(page, firstRowOf(page, turn))) && matcher.details(cursor)));
        kept[turn] = isKept ? 1 : 0;
      }
    });
    return { matchers: [...wider.matchers, matcher], kept };
  }
}

import { asksForAll, isOnlyPeriod, periodOf, type TurnFilter } from '../../../model/filter.ts';
import { compileFilter, type Matcher } from '../../../model/match-filter.ts';
import type { Grouping } from '../../aggregation.ts';
import { Figures } from './figures.ts';
import { DistinctCounter } from './index-list.ts';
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
  readonly #actions = new KeyIndex();
  readonly #figures = new Map<Grouping['measures'], Figures>();
  readonly #selections = new Map<string, Selection>();
  readonly #selectors: ((page: PackedTurns) => void)[] = [];
  readonly #whole: Selection;
  /** Of the page's turns, once a question has asked. */
  readonly #pageSessions = new Uint32Array(PAGE_TURNS);
  #sessionsPage: PackedTurns | undefined;
  #distinct: DistinctCounter | undefined;
  #amounts: Float64Array | undefined;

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
      if (asksForAll(filter)) continue;
      key += JSON.stringify(filter);
      selection = this.#selections.get(key) ?? this.#narrow(selection, filter);
      this.#selections.set(key, selection);
    }
    return selection;
  }

  /** Groupings that are given the same measures work out once what each shape adds to. */
  figures(measures: Grouping['measures']): Figures {
    if (!this.#figures.has(measures)) this.#figures.set(measures, new Figures(measures, this.shapes));
    return this.#figures.get(measures) as Figures;
  }

  open(page: PackedTurns): void {
    this.turnsBefore += this.cursor.page?.turns ?? 0;
    this.cursor.page = page;
    for (const select of this.#selectors) select(page);
  }

  /** For each turn of the page, a small number that stands for its session. Looking all up at once is quicker. */
  sessions(): Uint32Array {
    const { page } = this.cursor;
    const numbers = this.#pageSessions;
    if (this.#sessionsPage === page) return numbers;
    this.#sessionsPage = page;
    for (let turn = 0, last = 0, number = 0; turn < page.turns; turn++) {
      const key = sessionOf(page, turn);
      if (key !== last) number = this.#sessions.indexOf(key);
      numbers[turn] = number;
      last = key;
    }
    return numbers;
  }

  /** A small number that stands for an action in the session of one of the page's turns. Both are hashes, and so is their sum. */
  action(turn: number, hash: number): number {
    return this.#actions.indexOf(sessionOf(this.cursor.page, turn) + hash);
  }

  /** Room for a number for each action. Call it only once the last page is added. */
  amountByAction(): Float64Array {
    this.#amounts ??= new Float64Array(this.#actions.size);
    return this.#amounts;
  }

  /** Begins a count of distinct turns, sessions or actions. Call it only once the last page is added. */
  distinct(): DistinctCounter {
    this.#distinct ??= new DistinctCounter(Math.max(this.turnsBefore + PAGE_TURNS, this.#actions.size));
    return this.#distinct.reset();
  }

  #narrow(wider: Selection, filter: TurnFilter): Selection {
    const { fromMs, toMs } = periodOf(filter);
    const matcher = compileFilter({ ...filter, from: undefined, to: undefined });
    const takesAny = isOnlyPeriod(filter);
    const labels = new PerShape<boolean, TurnShape>(this.shapes, matcher.labels);
    const kept = new Uint8Array(PAGE_TURNS);
    const { cursor } = this;
    this.#selectors.push((page) => {
      if (takesAny && startOf(page, 0) >= fromMs && startOf(page, page.turns - 1) < toMs) {
        kept.set(wider.kept);
        return;
      }
      for (let turn = 0; turn < page.turns; turn++) {
        const startedMs = startOf(page, turn);
        cursor.turn = turn;
        const isKept =
          wider.kept[turn] === 1 &&
          startedMs >= fromMs &&
          startedMs < toMs &&
          (takesAny || (labels.of(shapeAt(page, firstRowOf(page, turn))) && matcher.details(cursor)));
        kept[turn] = isKept ? 1 : 0;
      }
    });
    return { matchers: [...wider.matchers, matcher], kept };
  }
}

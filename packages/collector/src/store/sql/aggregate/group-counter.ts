import { listOf, READERS } from '../../../model/field-values.ts';
import type { Grouping } from '../../aggregation.ts';
import { type Figure, Figures, valuesOf } from './figures.ts';
import { type PackedTurns, ROW_WIDTH, startOf } from './packed-turns.ts';
import type { Counter, Pass, Selection } from './pass.ts';
import { PerShape } from './per-shape.ts';
import { PAGE_TURNS } from './read-summaries.ts';

/** One group in one slot. */
interface Part {
  name: string | null;
  slot: number;
  /** Two for each figure: its value, and the last turn or session that it took. */
  numbers: number[];
  /** For each figure that is known only at the end: the sessions or the waits that it took. */
  lists: (number[] | undefined)[];
}

interface Group {
  name: string | null;
  /** By slot, where there are slots. */
  parts: Map<number, Part> | undefined;
  /** Rows come nearly in time order, so the next one is likely to be in the same part. */
  latest: Part | undefined;
}

const LEFT_OUT = -1;
const ALL_TIME = [-Infinity, Infinity];

/** Answers a `Grouping`. */
export class GroupCounter implements Counter<object[]> {
  readonly #pass: Pass;
  readonly #grouping: Grouping;
  readonly #selection: Selection;
  readonly #figures: Figures;
  readonly #kinds: ('turns' | 'checks' | 'calls')[];
  readonly #fed: PerShape<Figure[]>;
  readonly #groupsOfShape: PerShape<Group[]>;
  readonly #groups = new Map<string | null, Group>();
  readonly #parts: Part[] = [];
  readonly #slots: readonly number[];
  readonly #slotOfTurn = new Int32Array(PAGE_TURNS);
  #slot = LEFT_OUT;

  constructor(pass: Pass, grouping: Grouping) {
    const { by, measures, where, slots = ALL_TIME } = grouping;
    this.#pass = pass;
    this.#grouping = grouping;
    this.#slots = slots;
    this.#selection = pass.select(where);
    this.#figures = new Figures(measures);
    this.#kinds = [...new Set(Object.values(measures).map(({ of }) => of))];
    this.#fed = new PerShape(pass.shapes, (shape) =>
      shape.of !== 'checks' || this.#selection.matchers.every(({ check }) => check(shape))
        ? this.#figures.fedBy(shape)
        : [],
    );
    this.#groupsOfShape = new PerShape(pass.shapes, (shape) => this.#named(by ? valuesOf(by, shape) : [null]));
  }

  add(page: PackedTurns): void {
    if (!this.#placeTurns(page)) return;
    const { turns, checks, calls } = page.ends;
    for (const kind of this.#kinds) {
      if (kind === 'turns') this.#addRows(page, 0, turns);
      else if (kind === 'checks') this.#addRows(page, turns, checks);
      else this.#addRows(page, checks, calls);
    }
  }

  answer(): object[] {
    const { top, measures } = this.#grouping;
    const split = Object.keys(measures).filter((name) => measures[name]?.per);
    return (top ? this.#leaders(top.limit, top.by) : this.#parts).map((part) => {
      const row: Record<string, unknown> = { name: part.name, slot: part.slot };
      for (const name of split) row[name] = new Map();
      for (const figure of this.#figures.all) {
        if (figure.perValue === undefined) row[figure.name] = this.#valueOf(part, figure);
        else if (part.numbers[2 * figure.at + 1])
          (row[figure.name] as Map<string, number>).set(figure.perValue, this.#valueOf(part, figure));
      }
      return row;
    });
  }

  /** Finds the slot of each turn, and says whether any has one. */
  #placeTurns(page: PackedTurns): boolean {
    const slots = this.#slots;
    const { kept } = this.#selection;
    let hasAny = false;
    let endMs = slots[this.#slot + 1] ?? Infinity;
    for (let turn = 0; turn < page.ends.turns; turn++) {
      while (startOf(page, turn) >= endMs) endMs = slots[++this.#slot + 1] ?? Infinity;
      const slot = kept[turn] === 1 && this.#slot < slots.length - 1 ? this.#slot : LEFT_OUT;
      this.#slotOfTurn[turn] = slot;
      hasAny ||= slot !== LEFT_OUT;
    }
    return hasAny;
  }

  #addRows(page: PackedTurns, fromRow: number, toRow: number): void {
    const { rows } = page;
    const { cursor } = this.#pass;
    const reader = this.#grouping.by && READERS[this.#grouping.by];
    const details = reader?.details;
    const isByTurn = reader?.labels !== undefined;
    for (let row = fromRow; row < toRow; row++) {
      const turn = rows[ROW_WIDTH * row] as number;
      const slot = this.#slotOfTurn[turn] as number;
      if (slot === LEFT_OUT) continue;
      const figures = this.#fed.of(rows[ROW_WIDTH * row + 1] as number);
      if (figures.length === 0) continue;
      cursor.turn = turn;
      const groups = details
        ? this.#named(listOf(details(cursor)))
        : this.#groupsOfShape.of(rows[ROW_WIDTH * (isByTurn ? turn : row) + 1] as number);
      for (const group of groups) {
        const part = group.latest?.slot === slot ? group.latest : this.#partOf(group, slot);
        for (const figure of figures) this.#take(part, figure, page, row, turn);
      }
    }
  }

  #take({ numbers, lists }: Part, { take, at }: Figure, page: PackedTurns, row: number, turn: number): void {
    while (numbers.length <= 2 * at) numbers.push(0, 0);
    const before = numbers[2 * at] as number;
    // Never 0, which is the mark of a figure that took nothing.
    const mark = 1 + (take === 'sessions' ? this.#pass.session(turn) : this.#pass.turnsBefore + turn);
    const isNew = numbers[2 * at + 1] !== mark;
    numbers[2 * at + 1] = mark;
    if (take === 'count') numbers[2 * at] = before + (page.rows[ROW_WIDTH * row + 2] as number);
    else if (take === 'cost') numbers[2 * at] = before + (page.values[row] as number);
    else if (take === 'turns') numbers[2 * at] = before + Number(isNew);
    else if (take === 'lastStartMs') numbers[2 * at] = Math.max(before, startOf(page, turn));
    else if (take === 'lastEndMs')
      numbers[2 * at] = Math.max(before, startOf(page, turn) + (page.values[turn] as number));
    else if (take === 'sessions' ? isNew : !Number.isNaN(page.values[row])) {
      lists[at] ??= [];
      lists[at].push(take === 'sessions' ? mark - 1 : (page.values[row] as number));
    }
  }

  #named(names: readonly (string | null)[]): Group[] {
    return names.map((name) => {
      let group = this.#groups.get(name);
      if (!group) {
        group = { name, parts: this.#grouping.slots && new Map(), latest: undefined };
        this.#groups.set(name, group);
      }
      return group;
    });
  }

  #partOf(group: Group, slot: number): Part {
    group.latest = group.parts?.get(slot);
    if (!group.latest) {
      group.latest = { name: group.name, slot, numbers: [], lists: [] };
      group.parts?.set(slot, group.latest);
      this.#parts.push(group.latest);
    }
    return group.latest;
  }

  #valueOf({ numbers, lists }: Part, { take, at, percentile }: Figure): number {
    if (take === 'sessions') return this.#pass.distinct(lists[at] ?? []);
    if (take !== 'waits') return numbers[2 * at] ?? 0;
    const sorted = Float64Array.from(lists[at] ?? []).sort();
    return sorted[Math.ceil((percentile * sorted.length) / 100) - 1] ?? Number.NaN;
  }

  /** Sorts only those that are still in the running, since there may be a part for each of many users. */
  #leaders(limit: number, names: readonly string[]): Part[] {
    const ranks = names.flatMap((name) => this.#figures.all.filter((figure) => figure.name === name));
    const compare = (a: Part, b: Part): number => {
      for (const rank of ranks) {
        const lead = this.#valueOf(b, rank) - this.#valueOf(a, rank);
        if (lead !== 0) return lead;
      }
      return Number((a.name ?? '') > (b.name ?? '')) - Number((a.name ?? '') < (b.name ?? ''));
    };
    let leaders: Part[] = [];
    let last: Part | undefined;
    for (const part of this.#parts) {
      if ((last && compare(part, last) >= 0) || leaders.push(part) < 2 * limit) continue;
      leaders = leaders.sort(compare).slice(0, limit);
      last = leaders.at(-1);
    }
    return leaders.sort(compare).slice(0, limit);
  }
}

import { READERS, type Reader } from '../../../model/field-values.ts';
import { compareNames, type Grouping, type Measure } from '../../aggregation.ts';
import { type Fed, type Figure, type Figures, valuesOf } from './figures.ts';
import { listedValue, type Stretch } from './listed-figures.ts';
import type { Counter, Pass } from './pass.ts';
import type { Shape } from './shapes.ts';
import { leaders, Shortlist } from './shortlist.ts';
import { type Members, Sums } from './sums.ts';

/** One grouping's interest in one cell. */
export interface Taker extends Omit<Fed, 'key'> {
  counter: GroupCounter;
  members: Members;
  id: number;
}

export interface Group {
  name: string | null;
  /** Slots end in order, so only this part can still grow. */
  latest: Part | undefined;
}

/** One group in one slot. */
interface Part {
  name: string | null;
  slot: number;
  /** For each figure that is summed. NaN until it has taken something. */
  numbers: number[];
  /** The latest stretch of members that it took. The other figures are worked out from these, for the parts that are kept. */
  stretch: Stretch | undefined;
}

/** Whether its leaders can be told from counts of rows, and their figures from where those rows are. */
function ranksByRows({ top, slots, measures }: Grouping): boolean {
  const isByRow = ({ of, take }: Measure): boolean => of !== 'calls' && take !== 'lastStartMs' && take !== 'lastEndMs';
  const isByCount = top?.by.every((name) => measures[name]?.take === 'count') ?? false;
  return isByCount && (slots?.length ?? 2) === 2 && Object.values(measures).every(isByRow);
}

/** Answers a `Grouping`, from the sums that a cube hands it. */
export class GroupCounter implements Counter<object[]> {
  readonly grouping: Grouping;
  readonly details: Reader['details'];
  readonly #pass: Pass;
  readonly #figures: Figures;
  readonly #groups = new Map<string | null, Group>();
  readonly #parts: Part[] = [];
  readonly #takers: Taker[] = [];
  readonly #shortlist: Shortlist | undefined;

  constructor(pass: Pass, grouping: Grouping) {
    this.grouping = grouping;
    this.details = grouping.by && READERS[grouping.by].details;
    this.#pass = pass;
    this.#figures = pass.figures(grouping.measures);
    if (this.details && ranksByRows(grouping)) this.#shortlist = new Shortlist();
  }

  /** Equal for two shapes when it takes their rows alike, whichever turn they are in. */
  viewOf(shape: Shape): unknown {
    const { key } = this.#figures.fed.of(shape.id);
    const { by } = this.grouping;
    return key && by && !this.details && !READERS[by].labels ? [key, valuesOf(by, shape)] : key;
  }

  /** Undefined when it takes nothing from rows of this shape. */
  takerOf(shapeId: number, members: Members): Taker | undefined {
    const { summed, listed } = this.#figures.fed.of(shapeId);
    if (summed.length + listed.length === 0) return undefined;
    this.#takers.push({ counter: this, summed, listed, members, id: this.#takers.length });
    return this.#takers.at(-1);
  }

  takeRow(name: string | null, slot: number, taker: Taker, row: Sums): void {
    if (this.#shortlist) this.#shortlist.add(name, taker.id, row.from);
    else this.take(this.group(name), slot, taker, row);
  }

  group(name: string | null): Group {
    let group = this.#groups.get(name);
    if (!group) {
      group = { name, latest: undefined };
      this.#groups.set(name, group);
    }
    return group;
  }

  take(group: Group, slot: number, taker: Taker, sums: Sums): void {
    let part = group.latest;
    if (part?.slot !== slot) {
      part = group.latest = { name: group.name, slot, numbers: this.#figures.blank.slice(), stretch: undefined };
      this.#parts.push(part);
    }
    const { numbers } = part;
    for (const { take, at } of taker.summed) {
      while (numbers.length <= at) numbers.push(Number.NaN);
      const before = numbers[at] || 0;
      if (take === 'count') numbers[at] = before + sums.count;
      else if (take === 'cost') numbers[at] = before + sums.cost;
      else numbers[at] = Math.max(before, take === 'lastStartMs' ? sums.lastStartMs : sums.lastEndMs);
    }
    const { members, listed } = taker;
    const { from, to, firstTime, count } = sums;
    if (listed.length > 0) part.stretch = { members, listed, from, to, firstTime, count, earlier: part.stretch };
  }

  answer(): object[] {
    const { top, measures } = this.grouping;
    const split = Object.keys(measures).filter((name) => measures[name]?.per);
    return (top ? this.#leaders(top.limit, top.by) : this.#parts).map((part) => {
      const row: Record<string, unknown> = { name: part.name, slot: part.slot };
      for (const name of split) row[name] = new Map();
      for (const figure of this.#figures.all) {
        const value = this.#valueOf(part, figure);
        if (figure.perValue === undefined) row[figure.name] = value ?? (figure.take === 'percentiles' ? null : 0);
        else if (value !== null) (row[figure.name] as Map<string, unknown>).set(figure.perValue, value);
      }
      return row;
    });
  }

  /** Null when it took nothing. */
  #valueOf(part: Part, figure: Figure): number | object | null {
    if (figure.isListed) return listedValue(this.#pass, part.stretch, figure);
    const sum = part.numbers[figure.at] ?? Number.NaN;
    return Number.isNaN(sum) ? null : sum;
  }

  #leaders(limit: number, names: readonly string[]): Part[] {
    const ranks = names.flatMap((name) => this.#figures.all.filter((figure) => figure.name === name));
    const row = new Sums();
    row.count = 1;
    const counted = ranks.map((rank) => this.#takers.map(({ summed }) => summed.includes(rank)));
    this.#shortlist?.replay(limit, counted, (name, source, place) => {
      row.from = row.firstTime = place;
      row.to = place + 1;
      this.take(this.group(name), 0, this.#takers[source] as Taker, row);
    });
    const scored = this.#parts.map((part) => ({
      part,
      scores: ranks.map((rank) => Number(this.#valueOf(part, rank))),
    }));
    return leaders(scored, limit, (a, b) => {
      const rank = a.scores.findIndex((score, at) => score !== b.scores[at]);
      return rank < 0
        ? compareNames(a.part.name, b.part.name)
        : (b.scores[rank] as number) - (a.scores[rank] as number);
    }).map(({ part }) => part);
  }
}

import { compareNames } from '../../aggregation.ts';
import { IndexList } from './index-list.ts';

/** The first `limit` of some items, sorting only those that are still in the running. */
export function leaders<Item>(items: Iterable<Item>, limit: number, compare: (a: Item, b: Item) => number): Item[] {
  let found: Item[] = [];
  let last: Item | undefined;
  for (const item of items) {
    if ((last !== undefined && compare(item, last) >= 0) || found.push(item) < 2 * limit) continue;
    found = found.sort(compare).slice(0, limit);
    last = found.at(-1);
  }
  return found.sort(compare).slice(0, limit);
}

/** Ranks many names, such as users, by counts of rows. It keeps three numbers a row, and makes no object for a name. */
export class Shortlist {
  readonly #ids = new Map<string | null, number>();
  readonly #rows = new IndexList();

  /** `source` and `place` say where the row is. */
  add(name: string | null, source: number, place: number): void {
    let id = this.#ids.get(name);
    if (id === undefined) {
      id = this.#ids.size;
      this.#ids.set(name, id);
    }
    this.#rows.push(id);
    this.#rows.push(source);
    this.#rows.push(place);
  }

  /** Visits the rows of the leading names. Each rank says, for each source, whether its rows count. */
  replay(limit: number, ranks: boolean[][], visit: (name: string | null, source: number, place: number) => void): void {
    const names = [...this.#ids.keys()];
    const { values: rows, length } = this.#rows;
    const scores = ranks.map((counts) => {
      const byId = new Uint32Array(names.length);
      for (let at = 0; at < length; at += 3) if (counts[rows[at + 1] as number]) (byId[rows[at] as number] as number)++;
      return byId;
    });
    const compare = (a: number, b: number): number => {
      for (const byId of scores) if (byId[a] !== byId[b]) return (byId[b] as number) - (byId[a] as number);
      return compareNames(names[a] ?? null, names[b] ?? null);
    };
    const isLeading = new Uint8Array(names.length);
    for (const id of leaders(names.keys(), limit, compare)) isLeading[id] = 1;
    for (let at = 0; at < length; at += 3)
      if (isLeading[rows[at] as number])
        visit(names[rows[at] as number] ?? null, rows[at + 1] as number, rows[at + 2] as number);
  }
}

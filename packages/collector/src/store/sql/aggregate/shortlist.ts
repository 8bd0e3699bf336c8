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

/** Numbers the names from 0 as it meets them. One loop for all keeps the map in the processor's cache. */
function numbered(rowNames: (string | null)[]): { ids: Uint32Array; names: (string | null)[] } {
  const known = new Map<string | null, number>();
  const ids = new Uint32Array(rowNames.length);
  for (let row = 0; row < ids.length; row++) {
    const name = rowNames[row] as string | null;
    const id = known.get(name) ?? known.size;
    if (id === known.size) known.set(name, id);
    ids[row] = id;
  }
  return { ids, names: [...known.keys()] };
}

/** Ranks many names, such as users, by counts of rows. It keeps a name and two numbers a row, and no object for a name. */
export class Shortlist {
  readonly #names: (string | null)[] = [];
  readonly #sources = new IndexList();
  readonly #places = new IndexList();

  /** `source` and `place` say where the row is. */
  add(name: string | null, source: number, place: number): void {
    this.#names.push(name);
    this.#sources.push(source);
    this.#places.push(place);
  }

  /** Visits the rows of the leading names. Each rank says, for each source, whether its rows count. */
  replay(limit: number, ranks: boolean[][], visit: (name: string | null, source: number, place: number) => void): void {
    const { ids, names } = numbered(this.#names);
    const [sources, places] = [this.#sources.values, this.#places.values];
    const scores = ranks.map((counts) => {
      const byId = new Uint32Array(names.length);
      for (let row = 0; row < ids.length; row++)
        if (counts[sources[row] as number]) (byId[ids[row] as number] as number)++;
      return byId;
    });
    const compare = (a: number, b: number): number => {
      for (const byId of scores) if (byId[a] !== byId[b]) return (byId[b] as number) - (byId[a] as number);
      return compareNames(names[a] ?? null, names[b] ?? null);
    };
    const isLeading = new Uint8Array(names.length);
    for (const id of leaders(names.keys(), limit, compare)) isLeading[id] = 1;
    for (let row = 0; row < ids.length; row++)
      if (isLeading[ids[row] as number]) visit(this.#names[row] ?? null, sources[row] as number, places[row] as number);
  }
}

import type { Branch, TextTree } from './text-tree.ts';

/** A branch of pieces holds about this much, and a higher one about `FAN_OUT` branches. */
const BRANCH_CHARS = 16_000;
const FAN_OUT = 3;
const MAX_PARTS = 32;
const FROM_USER = /^[^\]]{0,100}?role": ?"user"/;

export function mix(hash: number, other: number): number {
  const mixed = Math.imul(hash ^ other, 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

/** A branch also ends before the user speaks, so that a turn's history is made of whole earlier turns. */
function endsRun(item: TextTree, next: TextTree | undefined, count: number): boolean {
  if (item.parts) return true;
  if (!next) return false;
  return item.hash % BRANCH_CHARS < item.length || (count > 1 && !next.parts && FROM_USER.test(next.text));
}

/** Joins neighbours into branches, and those into higher ones. What follows the last branch of a level stays loose. */
export function gather(items: TextTree[], pool: { branch(parts: TextTree[]): Branch }, level = 0): TextTree[] {
  const branches: TextTree[] = [];
  let start = 0;
  for (let end = 1; end <= items.length; end++) {
    const item = items[end - 1] as TextTree;
    const count = end - start;
    const endsBranch =
      level === 0 ? endsRun(item, items[end], count) : count > 1 && mix(item.hash, level) % FAN_OUT === 0;
    if (!endsBranch && count < MAX_PARTS) continue;
    branches.push(count === 1 && item.parts ? item : pool.branch(items.slice(start, end)));
    start = end;
  }
  return start === 0 ? items : gather(branches, pool, level + 1).concat(items.slice(start));
}

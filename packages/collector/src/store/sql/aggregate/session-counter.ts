import { IndexList } from './index-list.ts';
import { firstRowOf, shapeAt } from './packed-turns.ts';
import type { Counter, Pass } from './pass.ts';
import type { TurnShape } from './shapes.ts';

export function sessionCounter(pass: Pass): Counter<{ total: number; expired: number }> {
  const { kept } = pass.select();
  const [all, listed] = [new IndexList(), new IndexList()];
  return {
    add(page) {
      for (let turn = 0; turn < page.turns; turn++) {
        if (kept[turn] === 0) continue;
        const session = pass.sessions()[turn] as number;
        all.push(session);
        if (!(pass.shapes.all[shapeAt(page, firstRowOf(page, turn))] as TurnShape).expired) listed.push(session);
      }
    },
    answer() {
      const total = pass.distinct().add(all).count;
      return { total, expired: total - pass.distinct().add(listed).count };
    },
  };
}

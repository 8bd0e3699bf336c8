import { firstRowOf, shapeAt } from './packed-turns.ts';
import type { Counter, Pass } from './pass.ts';
import type { TurnShape } from './shapes.ts';

export function sessionCounter(pass: Pass): Counter<{ total: number; expired: number }> {
  const { kept } = pass.select();
  const [all, listed]: [number[], number[]] = [[], []];
  return {
    add(page) {
      for (let turn = 0; turn < page.turns; turn++) {
        if (kept[turn] === 0) continue;
        pass.noteSession(turn);
        all.push(pass.turnsBefore + turn);
        if (!(pass.shapes.all[shapeAt(page, firstRowOf(page, turn))] as TurnShape).expired)
          listed.push(pass.turnsBefore + turn);
      }
    },
    answer() {
      const total = pass.distinctCounter(true)(all, 0, all.length);
      return { total, expired: total - pass.distinctCounter(true)(listed, 0, listed.length) };
    },
  };
}

import { type PackedTurns, ROW_WIDTH } from './packed-turns.ts';
import type { Counter, Pass } from './pass.ts';
import type { TurnShape } from './shapes.ts';

export function sessionCounter(pass: Pass): Counter<{ total: number; expired: number }> {
  const { kept } = pass.select();
  const [all, listed]: [number[], number[]] = [[], []];
  return {
    add({ rows, ends }: PackedTurns) {
      for (let turn = 0; turn < ends.turns; turn++) {
        if (kept[turn] === 0) continue;
        all.push(pass.session(turn));
        if (!(pass.shapes.all[rows[ROW_WIDTH * turn + 1] as number] as TurnShape).expired)
          listed.push(pass.session(turn));
      }
    },
    answer() {
      const total = pass.distinct(all);
      return { total, expired: total - pass.distinct(listed) };
    },
  };
}

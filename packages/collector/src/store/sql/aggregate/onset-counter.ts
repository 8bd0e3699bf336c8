import type { Onset, OnsetSearch } from '../../aggregation.ts';
import { firstRowOf, shapeAt, startOf } from './packed-turns.ts';
import type { Counter, Pass } from './pass.ts';
import { PerShape } from './per-shape.ts';
import type { TurnShape } from './shapes.ts';

/** One value of a field, as one agent used it in one environment. */
interface Use extends Pick<Onset, 'field' | 'value' | 'agent'> {
  /** Counts that agent's turns, whichever value they had. */
  clock: { turns: number };
  lastTurn: number;
  onset: Onset | undefined;
}

function entry<Value>(map: Map<string, Value>, key: unknown[], make: () => Value): Value {
  const text = JSON.stringify(key);
  if (!map.has(text)) map.set(text, make());
  return map.get(text) as Value;
}

export function onsetCounter(pass: Pass, { absentTurns, trialTurns }: OnsetSearch): Counter<Onset[]> {
  const { kept } = pass.select();
  const clocks = new Map<string, Use['clock']>();
  const uses = new Map<string, Use>();
  const found: [Onset, Use][] = [];
  const usesOf = new PerShape<Use[], TurnShape>(pass.shapes, (shape) =>
    (['policyVersion', 'model'] as const).flatMap((field) => {
      const { agent, environment, [field]: value } = shape;
      if (value === null) return [];
      const clock = entry(clocks, [field, agent, environment], () => ({ turns: 0 }));
      const unused = { field, value, agent, clock, lastTurn: -absentTurns - 1, onset: undefined };
      return entry(uses, [field, agent, environment, value], () => unused);
    }),
  );
  return {
    add(page) {
      for (let turn = 0; turn < page.turns; turn++) {
        if (kept[turn] === 0) continue;
        const own = usesOf.of(shapeAt(page, firstRowOf(page, turn)));
        for (let at = 0; at < own.length; at++) {
          const use = own[at] as Use;
          const before = use.clock.turns++;
          if (before - use.lastTurn > absentTurns) {
            const { field, value, agent } = use;
            use.onset = { field, value, agent, atMs: startOf(page, turn), before, followed: 0, own: 0 };
            found.push([use.onset, use]);
          }
          if (use.onset && before - use.onset.before < trialTurns) use.onset.own++;
          use.lastTurn = before;
        }
      }
    },
    answer: () =>
      found.map(([onset, { clock }]) => ({ ...onset, followed: Math.min(trialTurns, clock.turns - onset.before) })),
  };
}

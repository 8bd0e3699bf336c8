import type { Database } from '../../store/database/database.ts';
import { readBuckets } from '../../store/sql/aggregate/read-summaries.ts';
import type { CallShape, CheckShape, TurnShape } from '../../store/sql/aggregate/shapes.ts';
import type { TurnScanner } from '../../store/sql/aggregate/turn-scanner.ts';
import type { Facets } from '../sessions/api.ts';

/** "Lately" is a number of turns, so that a quiet collector and old imported traces have their menus too. */
const LATEST_TURNS = 100_000;
const MAX_CHOICES = 200;

/** The latest values, in alphabetical order. */
function choices(values: (string | null)[]): string[] {
  return [...new Set(values.reverse())]
    .filter((value): value is string => Boolean(value))
    .slice(0, MAX_CHOICES)
    .sort();
}

export async function readFacets(db: Database, scanner: TurnScanner, signal?: AbortSignal): Promise<Facets> {
  const toMs = Number.MAX_SAFE_INTEGER;
  let counted = 0;
  const earliest = (await readBuckets(db.read, 0, toMs)).findLast((bucket) => {
    counted += bucket.turns;
    return counted >= LATEST_TURNS;
  });
  const [turns, checks, calls] = [new Set<TurnShape>(), new Set<CheckShape>(), new Set<CallShape>()];
  await scanner.scan({ fromMs: earliest?.start_ms ?? 0, toMs, nowMs: Date.now(), signal }, (turn) => {
    turns.add(turn.shape);
    for (let index = 0; index < turn.checkCount; index++) checks.add(turn.check(index));
    for (let index = 0; index < turn.callCount; index++) calls.add(turn.call(index));
  });
  const called = (kind: CallShape['kind']): (string | null)[] =>
    Array.from(calls, (call) => (call.kind === kind ? call.name : null));
  return {
    agent: choices(Array.from(turns, ({ agent }) => agent)),
    environment: choices(Array.from(turns, ({ environment }) => environment)),
    taskType: choices(Array.from(turns, ({ taskType }) => taskType)),
    model: choices(called('model')),
    tool: choices(called('tool').concat(Array.from(checks, ({ tool }) => tool))),
    rule: choices(Array.from(checks, ({ rule }) => rule)),
    category: choices(Array.from(checks, ({ category }) => category)),
    currency: choices(Array.from(calls, ({ currency }) => currency)),
  };
}

import { asksForAll, periodOf, type TurnFilter } from '../../../model/filter.ts';
import type { AggregateOptions, Aggregation, Answers } from '../../aggregation.ts';
import type { Database } from '../../database/database.ts';
import { Cube } from './cube.ts';
import { GroupCounter } from './group-counter.ts';
import { onsetCounter } from './onset-counter.ts';
import type { OwnersTotals } from './owners-totals.ts';
import { type Counter, Pass } from './pass.ts';
import { quartersWithin } from './quarters-within.ts';
import { countAllSessions, readQuarters } from './read-quarters.ts';
import { sessionCounter } from './session-counter.ts';
import { pageAt } from './turn-cursor.ts';
import type { TurnScanner } from './turn-scanner.ts';

type Counted = Exclude<Aggregation, { kind: 'quarters' }>;

function counterFor(pass: Pass, asked: Counted): Counter {
  if (asked.kind === 'groups') return new GroupCounter(pass, asked);
  return asked.kind === 'onsets' ? onsetCounter(pass, asked) : sessionCounter(pass);
}

const followsSessions = (asked: Counted): boolean =>
  asked.kind === 'groups'
    ? Object.values(asked.measures).some(({ take }) => take === 'sessions')
    : asked.kind === 'sessions';

/**
 * Answers what it can from the stored totals, and the rest in one pass over the facts of the turns. Any mix of filters
 * stays exact that way, distinct counts included, and no rollup grows with the number of users or tags.
 */
export async function aggregate<Asked extends Record<string, Aggregation>>(
  { db, scanner, byOwner }: { db: Database; scanner: TurnScanner; byOwner: OwnersTotals },
  filter: TurnFilter,
  asked: Asked,
  { nowMs = Date.now(), ...options }: AggregateOptions,
): Promise<Answers<Asked>> {
  const answers: Record<string, unknown> = {};
  const counted: [string, Counted][] = [];
  for (const [name, question] of Object.entries(asked)) {
    if (question.kind === 'quarters' && filter.within) answers[name] = await quartersWithin(db.read, byOwner, filter);
    else if (question.kind === 'quarters') answers[name] = await db.snapshot((trx) => readQuarters(trx, filter));
    else if (question.kind === 'sessions' && asksForAll(filter)) answers[name] = await db.snapshot(countAllSessions);
    else counted.push([name, question]);
  }
  if (counted.length === 0) return answers as Answers<Asked>;

  const scan = { ...periodOf(filter), ...options, isHeavy: counted.some(([, question]) => followsSessions(question)) };
  await scanner.scan(scan, async (shapes, eachPage) => {
    const pass = new Pass(shapes, filter);
    const counters = counted.map(([name, question]) => ({ name, counter: counterFor(pass, question) }));
    const grouped = counters.map(({ counter }) => counter).filter((counter) => counter instanceof GroupCounter);
    const cubes = Array.from(
      Map.groupBy(grouped, ({ grouping }) => pass.select(grouping.where)),
      ([selection, sharing]) => new Cube(pass, selection, sharing),
    );
    await eachPage((stored) => {
      const page = pageAt(stored, shapes, nowMs);
      pass.open(page);
      for (const cube of cubes) cube.add(page);
      for (const { counter } of counters) counter.add?.(page);
    });
    for (const cube of cubes) cube.moveTo(Infinity);
    for (const { name, counter } of counters) answers[name] = counter.answer();
  });
  return answers as Answers<Asked>;
}

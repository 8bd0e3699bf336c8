import { conditionsOf, periodOf, type TurnFilter } from '../../../model/filter.ts';
import { isWithin } from '../../../model/reach.ts';
import { QUARTER_MS, type Quarter } from '../../aggregation.ts';
import type { Queries } from '../../database/database.ts';
import { COUNTERS } from '../../database/tables.ts';
import { zeroCounts } from '../derived/buckets.ts';
import { KeyIndex } from './key-index.ts';
import type { OwnersTotals, Share } from './owners-totals.ts';
import { quarter } from './read-quarters.ts';
import { bucketsWithTurns } from './read-summaries.ts';

/** When the earliest of the sessions that have a turn in a period began. */
async function earliestStart(queries: Queries, fromMs: number, toMs: number): Promise<number> {
  if (fromMs === 0) return 0;
  const { first } = await queries
    .selectFrom('summaries')
    .innerJoin('sessions', 'sessions.id', 'summaries.session_id')
    .select(({ fn }) => fn.min<number | null>('sessions.started_ms').as('first'))
    .where('summaries.started_ms', '>=', fromMs)
    .where('summaries.started_ms', '<', toMs)
    .executeTakeFirstOrThrow();
  return Math.min(first ?? fromMs, fromMs);
}

/** The totals under a limit. To such a reader a session begins with the first turn that they can see. */
export async function quartersWithin(queries: Queries, totals: OwnersTotals, filter: TurnFilter): Promise<Quarter[]> {
  const { within } = filter;
  const period = periodOf(filter);
  const isNarrowed = conditionsOf(filter).length > 0;
  const count = async (fromMs: number, toMs: number, by: TurnFilter): Promise<Share[]> =>
    [...(await totals.count({ fromMs, toMs }, by)).values()].flat();
  const seen = new KeyIndex();
  const see = (shares: Share[]): number => {
    const before = seen.size;
    for (const { sessions } of shares) for (const key of sessions) seen.indexOf(key);
    return seen.size - before;
  };

  const quarters: Quarter[] = [];
  const buckets = await bucketsWithTurns(
    queries,
    await earliestStart(queries, period.fromMs, period.toMs),
    period.toMs,
  );
  for await (const [startMs, all] of totals.of(buckets)) {
    const own = all.filter((share) => isWithin(within, share));
    const [fromMs, toMs] = [Math.max(startMs, period.fromMs), Math.min(startMs + QUARTER_MS, period.toMs)];
    if (own.length > 0 && fromMs < toMs) {
      if (startMs < fromMs) see(await count(startMs, fromMs, { within }));
      const shares = isNarrowed || toMs - fromMs < QUARTER_MS ? await count(fromMs, toMs, filter) : own;
      const counts = zeroCounts();
      for (const share of shares) for (const name of COUNTERS) counts[name] += share.counts[name];
      counts.sessions = see(shares);
      if (shares.length > 0) quarters.push(quarter(fromMs, null, counts));
    }
    see(own);
  }
  return quarters;
}

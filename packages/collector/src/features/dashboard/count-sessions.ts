import { sql } from 'kysely';
import type { TurnFilter } from '../../model/filter.ts';
import type { Database } from '../../store/database/database.ts';
import { KeyIndex } from '../../store/sql/aggregate/key-index.ts';
import { ScanFilter } from '../../store/sql/aggregate/scan-filter.ts';
import type { TurnScanner } from '../../store/sql/aggregate/turn-scanner.ts';
import type { SessionCount } from '../sessions/api.ts';

function countAll(db: Database): Promise<SessionCount> {
  return db.snapshot(async (trx) => {
    const all = await trx
      .selectFrom('buckets')
      .select((eb) => eb.fn.sum('sessions').as('count'))
      .executeTakeFirstOrThrow();
    const listed = await trx
      .selectFrom('sessions')
      .select((eb) => eb.fn.countAll().as('count'))
      .where('listed', '=', sql.lit(1))
      .executeTakeFirstOrThrow();
    return { total: Number(all.count), expired: Number(all.count) - Number(listed.count) };
  });
}

/** How many sessions have a turn that meets the filter, whose `user` is the id as stored. */
export async function countSessions(
  db: Database,
  scanner: TurnScanner,
  filter: TurnFilter,
  signal?: AbortSignal,
): Promise<SessionCount> {
  if (Object.values(filter).every((value) => value === undefined)) return countAll(db);
  const fromMs = filter.from ? Date.parse(filter.from) : 0;
  const toMs = filter.to ? Date.parse(filter.to) : Number.MAX_SAFE_INTEGER;
  const scanFilter = new ScanFilter(filter);
  const [all, listed] = [new KeyIndex(), new KeyIndex()];
  await scanner.scan({ fromMs, toMs, nowMs: Date.now(), signal }, (turn) => {
    if (!scanFilter.keeps(turn)) return;
    all.indexOf(turn.session);
    if (!turn.shape.expired) listed.indexOf(turn.session);
  });
  return { total: all.size, expired: all.size - listed.size };
}

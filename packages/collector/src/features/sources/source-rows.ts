import type { Host } from '../../host/host.ts';
import { ownTables } from '../../host/own-tables.ts';
import { keyOf, MAX_SOURCES, type Received, type Source, sumOf } from '../../host/source-tally.ts';
import type { Queries } from '../../store/database/database.ts';
import { scanAmong } from '../../store/read-traces.ts';

interface SourcesTable extends Source {
  last_ms: number;
  /** JSON: the rest of `Received`. */
  received: string;
}

export const sourceTables = ownTables<{ sources: SourcesTable }>();

const receivedOf = ({ service, scope, last_ms, received }: SourcesTable): Received => ({
  service,
  scope,
  lastMs: last_ms,
  ...JSON.parse(received),
});

const rowsOf = (queries: Queries) => sourceTables(queries).selectFrom('sources').selectAll();

/** The one that was seen last comes first. */
export async function readSources(queries: Queries): Promise<Received[]> {
  return (await rowsOf(queries).orderBy('last_ms', 'desc').execute()).map(receivedOf);
}

export async function writeSource(trx: Queries, { service, scope, lastMs, ...rest }: Received): Promise<void> {
  const values = { last_ms: lastMs, received: JSON.stringify(rest) };
  await sourceTables(trx)
    .insertInto('sources')
    .values({ service, scope, ...values })
    .onConflict((conflict) => conflict.columns(['service', 'scope']).doUpdateSet(values))
    .execute();
}

export async function deleteSource(trx: Queries, { service, scope }: Source): Promise<void> {
  await sourceTables(trx).deleteFrom('sources').where('service', '=', service).where('scope', '=', scope).execute();
}

/** The latest first. */
export const tracesOf = ({ traceIds, turnIds }: Received): string[] => [...new Set([...traceIds, ...turnIds])];

/** Nothing is left of a source whose latest traces are all gone, since its name may say whose they were. */
export function keeping(source: Received, isKept: (traceId: string) => boolean): Received | undefined {
  if (tracesOf(source).every(isKept)) return source;
  const rest = { ...source, traceIds: source.traceIds.filter(isKept), turnIds: source.turnIds.filter(isKept) };
  return tracesOf(rest).length > 0 ? rest : undefined;
}

/** Adds what this process has counted to the totals that all collectors share. */
export function saveTally({ db, traces, tally }: Host): Promise<void> {
  return tally.drain(async (counted) => {
    const traceIds = [...new Set(counted.flatMap((source) => source.traceIds))];
    const entries = await Array.fromAsync(scanAmong(traces, {}, { traceIds, kind: 'all', withExpired: true }));
    const isTurn = new Map(entries.flat().map(({ traceId, sessionId }) => [traceId, sessionId !== null]));
    const news = counted
      // An erasure may have come between the count and now.
      .flatMap((source) => keeping(source, (id) => isTurn.has(id)) ?? [])
      .map((source) => ({ ...source, turnIds: source.traceIds.filter((id) => isTurn.get(id)) }));
    if (news.length === 0) return;

    await db.write(async (trx) => {
      const services = [...new Set(news.map(({ service }) => service))];
      const rows = await rowsOf(trx).where('service', 'in', services).execute();
      const known = new Map(rows.map((row) => [keyOf(row), receivedOf(row)]));
      for (const source of news) await writeSource(trx, sumOf(known.get(keyOf(source)), source));
      if (news.every((source) => known.has(keyOf(source)))) return;
      for (const source of (await readSources(trx)).slice(MAX_SOURCES)) await deleteSource(trx, source);
    });
  });
}

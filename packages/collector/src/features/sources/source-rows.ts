import type { Host } from '../../host/host.ts';
import { ownTables } from '../../host/own-tables.ts';
import { keyOf, MAX_SOURCES, type Received, type Source, sumOf } from '../../host/source-tally.ts';
import type { Queries } from '../../store/database/database.ts';
import { idsOf, scanAmong } from '../../store/read-traces.ts';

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

/** Nothing is left of a source whose latest traces are all gone, since its name may say whose they were. */
export function keeping(source: Received, isKept: (traceId: string) => boolean): Received | undefined {
  const traceIds = source.traceIds.filter(isKept);
  return traceIds.length > 0 || source.traceIds.length === 0 ? { ...source, traceIds } : undefined;
}

/** Adds what this process has counted to the totals that all collectors share. */
export function saveTally({ db, traces, tally }: Host): Promise<void> {
  return tally.drain(async (counted) => {
    // An erasure may have come between the count and now.
    const traceIds = [...new Set(counted.flatMap((source) => source.traceIds))];
    const entries = await Array.fromAsync(scanAmong(traces, {}, { traceIds, kind: 'all', withExpired: true }));
    const stored = new Set(idsOf(entries.flat()));
    const news = counted.flatMap((source) => keeping(source, (id) => stored.has(id)) ?? []);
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

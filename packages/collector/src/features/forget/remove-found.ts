import type { ErasureTarget } from '../../host/forgetter.ts';
import type { Host } from '../../host/host.ts';
import type { Queries } from '../../store/database/database.ts';
import { scanAmong } from '../../store/read-traces.ts';
import type { ErasureCounts, ErasureReport } from './api.ts';
import type { ErasureSearch, Found } from './erasure-search.ts';
import { requireKeys } from './request-erasure.ts';

export const LISTED_SESSIONS = 20;

type Target = Omit<ErasureTarget, 'userId'>;

/** What was found as it stands just now, with nothing yet under `related`. */
async function survey(
  host: Host,
  search: ErasureSearch,
  { sessionIds, strayIds }: Found,
): Promise<{ target: Target; counts: ErasureCounts }> {
  // Only now, since another collector may have begun to write with a new key during the search.
  const lostKeys = await requireKeys(host);
  const spanCounts = new Map<string, number>();
  let turns = 0;
  for (const named of [{ sessionIds }, { traceIds: strayIds }]) {
    for await (const page of scanAmong(host.traces, {}, { ...named, kind: 'all', withExpired: true })) {
      for (const { traceId, spanCount } of page) spanCounts.set(traceId, spanCount);
      if (named.sessionIds) turns += page.length;
    }
  }
  const spans = [...spanCounts.values()].reduce((sum, count) => sum + count, 0);
  const target = {
    sessionIds: [...search.sessionIds],
    traceIds: [...spanCounts.keys()],
    holdsValue: search.holdsValue,
    key: host.key,
  };
  const keptIn: string[] = [];
  for (const { kept } of host.forgetters)
    keptIn.push(...((await kept?.(host.db.read, { ...target, userId: null })) ?? []));
  const counts = { sessions: sessionIds.length, turns, spans, related: {}, lostKeys };
  return { target, counts: keptIn.length > 0 ? { ...counts, keptIn } : counts };
}

async function eraseRelated(
  { forgetters }: Host,
  trx: Queries,
  { userIds }: ErasureSearch,
  target: Target,
  dryRun: boolean,
): Promise<Record<string, number>> {
  const related: Record<string, number> = {};
  for (const forgetter of forgetters) {
    const common = await forgetter.erase(trx, { ...target, userId: null }, dryRun);
    let rows = common;
    // A dry run counts the common rows again with each of the user's ids.
    for (const userId of userIds)
      rows += (await forgetter.erase(trx, { ...target, userId }, dryRun)) - (dryRun ? common : 0);
    if (rows > 0) related[forgetter.name] = rows;
  }
  return related;
}

export async function previewRemoval(host: Host, search: ErasureSearch, found: Found): Promise<ErasureReport> {
  const { target, counts } = await survey(host, search, found);
  const related = await host.db.snapshot((trx) => eraseRelated(host, trx, search, target, true));
  return { erased: false, ...counts, sessionIds: found.sessionIds.slice(0, LISTED_SESSIONS), related, job: null };
}

/** Deletes the traces and the features' rows. `alongside` shares the commit. */
export async function removeFound(
  host: Host,
  search: ErasureSearch,
  found: Found,
  alongside: (trx: Queries, counts: ErasureCounts) => Promise<void>,
): Promise<void> {
  const { target, counts } = await survey(host, search, found);
  await host.traces.remove(target, async (trx) =>
    alongside(trx, { ...counts, related: await eraseRelated(host, trx, search, target, false) }),
  );
}

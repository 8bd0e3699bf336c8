// Most stores hear from no gateway. So the keys that only a gateway looks for are kept from its first call of a day on.
import { INTERVAL_MS } from '../../../model/intervals.ts';
import { RELAYED } from '../../../pipeline/chain/counting/gateway-keys.ts';
import { isGateways, type Report } from '../../across/responses.ts';
import type { Queries } from '../../database/database.ts';
import { insertRows } from '../../database/in-batches.ts';

/** A trace from a clock that runs ahead is kept from its arrival, which was at most this long before the gateway's. */
const ARRIVAL_LEAD_MS = 60_000;
/** Of the row in `responses` by which a gateway's trace marks its day. No report has this rank. */
export const MARK_RANK = -500;

/** When a gateway's first call of each day began. Infinite for a day with none. */
export type FirstCalls = Map<number, number>;

export interface GatewayDaysCheck {
  /** For each day, the traces whose keys were left out, and when the last of those calls ended. */
  unkeyed: { day: number; keys: number[]; lastMs: number }[];
  /** The times in which keys are wanted now, and were not before. */
  opened: { fromMs: number; untilMs: number }[];
}

const markOf = (day: number): string => `~gateway:${day}`;
const isForGateway = (report: Report): boolean => !isGateways(report) && report.response.startsWith(RELAYED);
const daysOf = ({ start_ms, end_ms }: Report): number[] => [
  ...new Set([start_ms, end_ms].map((ms) => Math.floor(ms / INTERVAL_MS.day))),
];

function byDay(reports: Report[]): [day: number, reports: Report[]][] {
  const placed = reports.flatMap((report) => daysOf(report).map((day) => ({ day, report })));
  return Array.from(
    Map.groupBy(placed, ({ day }) => day),
    ([day, ofDay]) => [day, ofDay.map(({ report }) => report)],
  );
}

async function firstCallOf(trx: Queries, day: number): Promise<number> {
  const first = await trx
    .selectFrom('responses')
    .select('start_ms')
    .where('response', '=', markOf(day))
    .orderBy('start_ms')
    .limit(1)
    .executeTakeFirst();
  return first?.start_ms ?? Number.POSITIVE_INFINITY;
}

/** Read before a trace's old rows are removed, or the first trace of a day would open it anew each time it is derived. */
export async function readFirstCalls(trx: Queries, reports: Report[]): Promise<FirstCalls> {
  const days = new Set(reports.filter((report) => isGateways(report) || isForGateway(report)).flatMap(daysOf));
  const firstCalls: FirstCalls = new Map();
  for (const day of days) firstCalls.set(day, await firstCallOf(trx, day));
  return firstCalls;
}

/** Marks the days of a gateway's reports, and leaves out the reports that no gateway can have a call in common with. */
export async function recordGatewayDays(
  trx: Queries,
  reports: Report[],
  before: FirstCalls,
): Promise<{ wanted: Report[]; check: GatewayDaysCheck }> {
  const firstCalls = new Map(before);
  const firstOf = (day: number): number => firstCalls.get(day) ?? Number.POSITIVE_INFINITY;
  const opened: GatewayDaysCheck['opened'] = [];
  for (const [day, relayed] of byDay(reports.filter(isGateways))) {
    const latestFirst = relayed.toSorted((a, b) => b.start_ms - a.start_ms);
    const earliestOfEach = new Map(latestFirst.map((report) => [report.trace_key, report]));
    await insertRows(
      trx,
      'responses',
      Array.from(earliestOfEach.values(), ({ trace_id: _, ...row }) => ({
        ...row,
        response: markOf(day),
        rank: MARK_RANK,
      })),
    );
    const fromMs = (latestFirst.at(-1) as Report).start_ms;
    if (fromMs >= firstOf(day)) continue;
    opened.push({ fromMs, untilMs: Math.min(firstOf(day), (day + 1) * INTERVAL_MS.day) });
    firstCalls.set(day, fromMs);
  }

  const isWanted = (report: Report): boolean =>
    !isForGateway(report) || daysOf(report).some((day) => report.end_ms >= firstOf(day));
  const unkeyed = byDay(reports.filter((report) => !isWanted(report))).map(([day, left]) => ({
    day,
    keys: [...new Set(left.map((report) => report.trace_key))],
    lastMs: left.reduce((last, report) => Math.max(last, report.end_ms), 0),
  }));
  return { wanted: reports.filter(isWanted), check: { unkeyed, opened } };
}

/** The traces that may lack keys which a gateway now looks for. */
export async function staleByGatewayDays(trx: Queries, { unkeyed, opened }: GatewayDaysCheck): Promise<number[]> {
  const stale: number[][] = [];
  for (const { day, keys, lastMs } of unkeyed) if (lastMs >= (await firstCallOf(trx, day))) stale.push(keys);
  for (const { fromMs, untilMs } of opened) {
    const rows = await trx
      .selectFrom('summaries')
      .innerJoin('traces', 'traces.key', 'summaries.trace_key')
      .select('key')
      .where('started_ms', '>=', fromMs - INTERVAL_MS.day)
      .where('started_ms', '<=', untilMs)
      .where('kept_from_ms', '>=', Math.min(fromMs, Date.now() - ARRIVAL_LEAD_MS))
      .execute();
    stale.push(rows.map(({ key }) => key));
  }
  return stale.flat();
}

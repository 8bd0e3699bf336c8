import type { Store } from '../../host/open-store.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import type { Scan, TurnScanner } from '../../store/sql/aggregate/turn-scanner.ts';
import type { Dashboard, DashboardQuery, PeriodFigures, RankedRow } from './api.ts';
import { countPeriod } from './count-period.ts';
import { displayNamesOf } from './display-names.ts';
import { readWrongBlocks } from './feedback/wrong-blocks.ts';
import { findInsights, type RuleCounts } from './insights.ts';
import { resolvePeriod, type Span } from './period.ts';
import { Breakdowns, byRefusals } from './tally/breakdowns.ts';
import type { Firings, Track } from './tally/firings.ts';
import type { Tally } from './tally/tally.ts';
import type { UserRow } from './tally/user-tally.ts';

export interface DashboardOptions extends Partial<Pick<Scan, 'nowMs' | 'signal' | 'onProgress'>> {
  /** Whether the caller may see who the users are. */
  withUsers: boolean;
}

const instants = ({ fromMs, toMs }: Span): { from: string; to: string } => ({
  from: new Date(fromMs).toISOString(),
  to: new Date(toMs).toISOString(),
});

const periodFigures = (span: Span, tally: Tally): PeriodFigures => ({
  ...instants(span),
  ...tally.total().figures(),
  waitMs: tally.waitMs(),
});

async function nameUsers(queries: Queries, rows: UserRow[]): Promise<RankedRow[]> {
  const named = await inBatches(
    rows.map(({ traceKey }) => traceKey),
    (keys) => queries.selectFrom('summaries').select(['trace_key', 'user_id']).where('trace_key', 'in', keys).execute(),
  );
  const names = new Map(named.map((row) => [row.trace_key, row.user_id]));
  return rows.map(({ traceKey, ...row }) => ({ name: names.get(traceKey) ?? null, ...row }));
}

/** A rule that fired only in the previous period gets a row of zeros, since its silence is news. */
function ruleRows(
  { rules }: Firings,
  breakdowns: Breakdowns,
  marked: { rule: string | null }[],
): (RuleCounts & { track: Track })[] {
  const counted = new Map(breakdowns.ranked('rule').map((row) => [row.name, row]));
  const marks = Map.groupBy(marked, ({ rule }) => rule);
  const zeros = { deny: 0, escalate: 0, would_block: 0 };
  const silent = {
    ...zeros,
    sessions: { ...zeros, intercepted: 0 },
    approvals: { approved: 0, rejected: 0, expired: 0, unknown: 0, pending: 0 },
  };
  return Array.from(rules, ([name, track]) => ({
    ...(counted.get(name) ?? silent),
    name,
    track,
    markedWrong: marks.get(name)?.length ?? 0,
  })).sort(byRefusals);
}

/** Everything on the page. */
export async function readDashboard(
  { db, config, redactor }: Pick<Store, 'db' | 'config' | 'redactor'>,
  scanner: TurnScanner,
  query: DashboardQuery,
  { withUsers, nowMs = Date.now(), ...scan }: DashboardOptions,
): Promise<Dashboard> {
  const { limit, tz } = query;
  const period = resolvePeriod(query, nowMs);
  const filter = storedFilter({ ...query, ...instants(period) }, redactor);
  const { currency, rates } = config.dashboard;
  const conversion = currency !== undefined && Object.keys(rates).length > 0 ? { currency, rates } : null;

  const counts = await countPeriod(scanner, { period, filter, conversion, nowMs, ...scan });
  const breakdowns = new Breakdowns(counts.current, limit);
  const ranked = (label: Parameters<Breakdowns['ranked']>[0]): RankedRow[] =>
    breakdowns
      .ranked(label)
      .slice(0, limit)
      .map(({ approvals: _, ...row }) => row);
  // Under a filter on a model or tool, a row for another could lead to no list of sessions.
  const costsOf = (kind: 'model' | 'tool'): Dashboard['costs']['model'] =>
    breakdowns.costs(
      ({ name }) => name,
      (call) => call.kind === kind && call.name === (filter[kind] ?? call.name),
    );
  const rules = ruleRows(counts.firings, breakdowns, await readWrongBlocks(db.read, filter, nowMs));
  const changes = counts.changes.list();

  return {
    tz,
    interval: period.interval,
    current: periodFigures(period, counts.current),
    previous: periodFigures(period.previous, counts.previous),
    sessions: breakdowns.sessions(),
    series: counts.series.map((figures, slot) => ({ ...instants(period.slots[slot] as Span), ...figures })),
    changes: changes.filter(({ at }) => Date.parse(at) >= period.fromMs),
    breakdowns: {
      rule: ranked('rule'),
      category: ranked('category'),
      tool: ranked('tool'),
      risk: ranked('risk'),
      agent: ranked('agent'),
      taskType: ranked('taskType'),
      user: withUsers ? await nameUsers(db.read, counts.current.users.top(limit)) : [],
    },
    costs: {
      model: costsOf('model'),
      tool: costsOf('tool'),
      agent: breakdowns.costs(
        ({ agent }) => agent,
        () => true,
      ),
    },
    taskTypes: breakdowns.taskTypes(),
    rules: rules.slice(0, limit).map(({ track, ...row }) => ({
      ...row,
      trend: period.slots.map((_, slot) => track.turnsIn(slot)),
      lastFiredAt: new Date(track.lastMs).toISOString(),
    })),
    allowingRules: breakdowns.allowingRules(),
    insights: findInsights({ rules, firings: counts.firings, changes, period, nowMs }),
    names: displayNamesOf(config.dashboard),
    conversion,
  };
}

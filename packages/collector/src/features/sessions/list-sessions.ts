import { TAG_LIMITS } from '@navlog/sdk/conventions';
import type { Host } from '../../host/host.ts';
import { type Cursor, encodeCursor } from '../../model/cursor.ts';
import { byKey, LABELS } from '../../model/dimensions.ts';
import { costByCurrency, countOutcomes, type TurnSummary } from '../../model/facts.ts';
import type { Exchange } from '../../model/session-order.ts';
import { splitTag } from '../../model/tags.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { searchQuery } from '../../pipeline/search/search-query.ts';
import type { ListedSession } from '../../store/trace-store.ts';
import type { WithDashboard } from '../dashboard/config.ts';
import { costOf } from '../dashboard/figures.ts';
import type { SessionList, SessionSearchQuery, SessionSummary } from './api.ts';

const PICTURED_TURNS = 8;
const ANSWERS = ['approved', 'rejected', 'expired', 'unknown'] as const;

function firstTags(turns: TurnSummary[]): Record<string, string> {
  const tags = new Map<string, string>();
  for (const [key, value] of turns.flatMap((turn) => turn.tags.map(splitTag)).filter((tag) => tag !== undefined))
    if (!tags.has(key) && tags.size < TAG_LIMITS.count) tags.set(key, value);
  return Object.fromEntries(tags);
}

function converted(costs: Map<string, number>, exchange: Exchange): Record<string, number> | null {
  const sums = costOf(costs, exchange);
  return [...costs.keys()].every((name) => Object.hasOwn(sums, name)) ? null : sums;
}

function summarise({ id, startedMs, turns, match }: ListedSession, exchange: Exchange): SessionSummary {
  const calls = turns.flatMap((turn) => turn.calls);
  const checks = turns.flatMap((turn) => turn.checks);
  const costs = costByCurrency(calls);
  const { would_block: wouldBlock, ...verdicts } = countOutcomes(checks);
  return {
    id,
    startedAt: new Date(startedMs).toISOString(),
    durationMs: turns.reduce((longest, turn) => Math.max(longest, turn.startedMs + turn.durationMs - startedMs), 0),
    turnCount: turns.length,
    ...byKey([...LABELS, 'user'], (key) => turns.find((turn) => turn[key] !== null)?.[key] ?? null),
    // The turn that met the filter has the first word, so that a row shows the tag that it was found by.
    tags: firstTags([...turns.filter((turn) => turn.startedMs === match.startedMs), ...turns]),
    status: (turns.at(-1) as TurnSummary).status,
    input: match.preview,
    chain: turns
      .slice(0, PICTURED_TURNS)
      .map(({ chain }) => chain)
      .join(' '),
    verdicts,
    wouldBlock,
    approvals: byKey(ANSWERS, (answer) => checks.filter(({ approval }) => approval === answer).length),
    findings: [...new Set(turns.flatMap(({ findings }) => findings))],
    cost: Object.fromEntries(costs),
    convertedCost: converted(costs, exchange),
    unpricedCalls: calls.reduce(
      (sum, call) => sum + (call.kind === 'model' && call.currency === null ? call.calls : 0),
      0,
    ),
    estimatedCalls: calls.reduce((sum, call) => sum + (call.estimated ? call.calls : 0), 0),
    match: { traceId: match.traceId },
  };
}

/** One page of the sessions that have a turn meeting the filter and the words of `q`. */
export async function listSessions(
  { traces, redactor, config }: Pick<Host<WithDashboard>, 'traces' | 'redactor' | 'config'>,
  { q, sort = 'newest', limit, cursor, ...filter }: SessionSearchQuery & { limit: number; cursor?: Cursor },
): Promise<SessionList> {
  const exchange = config.dashboard;
  const text = q ? searchQuery(q, redactor) : undefined;
  const order = sort === 'newest' ? undefined : { by: sort, exchange };
  const { sessions, next, currencies } = await traces.list(storedFilter(filter, redactor), {
    text,
    order,
    limit,
    cursor,
  });
  return {
    sessions: sessions.map((session) => summarise(session, exchange)),
    nextCursor: next && encodeCursor(next),
    rankedIn: currencies,
  };
}

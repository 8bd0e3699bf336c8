import { TAG_LIMITS } from '@navlog/sdk/conventions';
import type { Host } from '../../host/host.ts';
import { type Cursor, encodeCursor } from '../../model/cursor.ts';
import { byKey, LABELS } from '../../model/dimensions.ts';
import { costByCurrency, countOutcomes, type TurnSummary } from '../../model/facts.ts';
import type { TurnFilter } from '../../model/filter.ts';
import { splitTag } from '../../model/tags.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { searchQuery } from '../../pipeline/search/search-query.ts';
import type { ListedSession } from '../../store/trace-store.ts';
import type { SessionList, SessionSummary } from './api.ts';

const PICTURED_TURNS = 8;

function firstTags(turns: TurnSummary[]): Record<string, string> {
  const tags = new Map<string, string>();
  for (const [key, value] of turns.flatMap((turn) => turn.tags.map(splitTag)).filter((tag) => tag !== undefined))
    if (!tags.has(key) && tags.size < TAG_LIMITS.count) tags.set(key, value);
  return Object.fromEntries(tags);
}

function summarise({ id, startedMs, turns, match }: ListedSession): SessionSummary {
  const calls = turns.flatMap((turn) => turn.calls);
  const { would_block: wouldBlock, ...verdicts } = countOutcomes(turns.flatMap(({ checks }) => checks));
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
    findings: [...new Set(turns.flatMap(({ findings }) => findings))],
    cost: Object.fromEntries(costByCurrency(calls)),
    unpricedCalls: calls.reduce(
      (sum, call) => sum + (call.kind === 'model' && call.currency === null ? call.calls : 0),
      0,
    ),
    estimatedCalls: calls.reduce((sum, call) => sum + (call.estimated ? call.calls : 0), 0),
    match: { traceId: match.traceId },
  };
}

/** One page of the sessions that have a turn meeting the filter and the words of `q`, newest first. */
export async function listSessions(
  { traces, redactor }: Pick<Host, 'traces' | 'redactor'>,
  { q, limit, cursor, ...filter }: TurnFilter & { q?: string; limit: number; cursor?: Cursor },
): Promise<SessionList> {
  const text = q ? searchQuery(q, redactor) : undefined;
  const { sessions, next } = await traces.list(storedFilter(filter, redactor), { text, limit, cursor });
  return { sessions: sessions.map(summarise), nextCursor: next && encodeCursor(next) };
}

import type { SessionList, SessionSummary } from '../../../features/sessions/api.ts';
import { encodeCursor } from '../../../model/cursor.ts';
import { costByCurrency, countOutcomes, statusAt, type TurnFacts } from '../../../model/facts.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { decodeFacts } from '../../format/facts-codec.ts';
import type { Candidate } from './candidate-turns.ts';
import { findSessions, type SessionSearch } from './find-sessions.ts';

const PICTURED_TURNS = 8;

interface ListedTurn {
  startedMs: number;
  user: string | null;
  facts: TurnFacts;
}

function summarise(
  session: Candidate,
  turns: ListedTurn[],
  match: { trace_id: string; preview: string | null },
): SessionSummary {
  const first = <T>(read: (turn: ListedTurn) => T | null): T | null =>
    turns.map(read).find((value) => value !== null) ?? null;
  const last = turns.at(-1) as ListedTurn;
  const calls = turns.flatMap(({ facts }) => facts.calls);
  const { would_block: wouldBlock, ...verdicts } = countOutcomes(turns.flatMap(({ facts }) => facts.checks));
  return {
    id: session.id,
    startedAt: new Date(session.ms).toISOString(),
    durationMs: turns.reduce(
      (longest, turn) => Math.max(longest, turn.startedMs + turn.facts.durationMs - session.ms),
      0,
    ),
    turnCount: turns.length,
    agent: first(({ facts }) => facts.agent),
    user: first(({ user }) => user),
    environment: first(({ facts }) => facts.environment),
    taskType: first(({ facts }) => facts.taskType),
    status: statusAt(last.facts, last.startedMs, Date.now()),
    input: match.preview,
    chain: turns
      .slice(0, PICTURED_TURNS)
      .map(({ facts }) => facts.chain)
      .join(' '),
    verdicts,
    wouldBlock,
    findings: [...new Set(turns.flatMap(({ facts }) => facts.findings))],
    cost: Object.fromEntries(costByCurrency(calls)),
    unpricedCalls: calls.reduce(
      (sum, call) => sum + (call.kind === 'model' && call.currency === null ? call.calls : 0),
      0,
    ),
    estimatedCalls: calls.reduce((sum, call) => sum + (call.estimated ? call.calls : 0), 0),
    match: { traceId: match.trace_id },
  };
}

/** One page of the sessions that have a turn meeting the search, newest first. */
export async function listSessions(db: Database, search: SessionSearch): Promise<SessionList> {
  const found = await findSessions(db, search);
  const page = found.slice(0, search.limit);
  const turnRows = await inBatches(page, (batch) =>
    db.read
      .selectFrom('summaries')
      .select(['session_id', 'started_ms', 'user_id', 'facts'])
      .where(
        'session_id',
        'in',
        batch.map(({ id }) => id),
      )
      .where('expired', '=', 0)
      .orderBy('session_id')
      .orderBy('started_ms')
      .orderBy('extra_ns')
      .$narrowType<{ facts: string }>()
      .execute(),
  );
  const matchRows = await inBatches(page, (batch) =>
    db.read
      .selectFrom('summaries')
      .innerJoin('traces', 'traces.key', 'summaries.trace_key')
      .select(['key', 'trace_id', 'preview'])
      .where(
        'trace_key',
        'in',
        batch.map(({ key }) => key),
      )
      .execute(),
  );
  const turnsBySession = Map.groupBy(turnRows, (row) => row.session_id);
  const matches = new Map(matchRows.map((row) => [row.key, row]));
  const sessions = page.flatMap((session) => {
    const turns = turnsBySession
      .get(session.id)
      ?.map((row) => ({ startedMs: row.started_ms, user: row.user_id, facts: decodeFacts(row.facts) }));
    const match = matches.get(session.key);
    return turns && match ? summarise(session, turns, match) : [];
  });
  const last = page.at(-1);
  return { sessions, nextCursor: last && found.length > page.length ? encodeCursor(last) : null };
}

import { sql } from 'kysely';
import { statusAt } from '../../../model/facts.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import type { Markers } from '../../../model/marker.ts';
import type { Reach } from '../../../model/reach.ts';
import type { TraceRecord } from '../../../model/records.ts';
import { setAsideTurn } from '../../../model/set-aside-turn.ts';
import { NO_BACKSTAGE, type StagedTurn } from '../../../pipeline/origins/backstage.ts';
import { turnWithin } from '../../across/within-reach.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { ReadOptions, ReadTrace } from '../../trace-store.ts';
import { hideKnown } from '../carry/hide-known.ts';
import type { Deriver } from '../derived/draft.ts';
import { NO_CONTEXT, projectStored, tracesNamedIn } from '../derived/project-stored.ts';
import { MAX_FAILURES, readParts } from '../record/read-records.ts';
import type { KeptSessions } from './kept-sessions.ts';
import { openTraces, type StampedRow } from './open-traces.ts';
import { rowFilter, SUMMARY_COLUMNS, type SummaryRow } from './summary-of.ts';

interface Row extends SummaryRow, StampedRow {
  trace_id: string;
  session_id: string | null;
  span_count: number;
}

/** Something may be left to do for the trace, such as a rewrite for what its session has come to know. */
const IS_OWED = sql<number>`case when exists (select 1 from owed)
  or exists (select 1 from pending where pending.trace_key = traces.key) then 1 else 0 end`;

function standIn(row: Row): StagedTurn | null {
  const { trace_id: traceId, session_id: sessionId, user_id: user, span_count: spanCount, started_ms: startedMs } = row;
  if (sessionId === null) return null;
  return { turn: setAsideTurn({ traceId, sessionId, user, spanCount, startedMs }), backstage: NO_BACKSTAGE };
}

function stagedOf(row: Row, record: TraceRecord, options: ReadOptions, { prices }: Deriver): StagedTurn | null {
  try {
    const projection = projectStored(record, row.context ? JSON.parse(row.context) : NO_CONTEXT, {
      ...options,
      prices,
    });
    if (!projection) return null;
    const { turn, backstage } = projection;
    turn.status = statusAt(turn, Date.parse(turn.startedAt), Date.now());
    return { turn, backstage };
  } catch {
    // The fault was logged when the trace was stored.
    return standIn(row);
  }
}

/** The traces that these rows name, and that are not known to be within a reach. */
async function namedBeyond(db: Database, within: Reach, rows: Row[]): Promise<Set<string>> {
  const named = new Set(rows.flatMap(({ context }) => (context ? tracesNamedIn(JSON.parse(context)) : [])));
  const found = await inBatches([...named], (batch) =>
    db.read
      .selectFrom('traces')
      .innerJoin('summaries', 'summaries.trace_key', 'traces.key')
      .select(['trace_id', ...SUMMARY_COLUMNS])
      .where('trace_id', 'in', batch)
      .execute(),
  );
  for (const { trace_id } of found.filter(rowFilter({ within }))) named.delete(trace_id);
  return named;
}

/** Turns are projected from their records, so they are as fresh as the last acknowledged request. */
export async function readTraces(
  db: Database,
  filter: TurnFilter,
  traceIds: string[],
  options: ReadOptions,
  deriver: Deriver,
  kept?: KeptSessions,
): Promise<ReadTrace[]> {
  const found = await inBatches(traceIds, (batch) =>
    db.read
      .selectFrom('traces')
      .innerJoin('summaries', 'summaries.trace_key', 'traces.key')
      .select(['key', 'trace_id', 'failures', 'session_id', 'span_count', 'context', ...SUMMARY_COLUMNS])
      .select(['traces.revision', 'summaries.revision as derived_revision', IS_OWED.as('is_owed')])
      .where('trace_id', 'in', batch)
      .where('kept_from_ms', 'is not', null)
      .execute(),
  );
  const byId = new Map(found.filter(rowFilter(filter)).map((row) => [row.trace_id, row]));
  const rows = traceIds.flatMap((id) => byId.get(id) ?? []);
  const aside = new Set(rows.flatMap((row) => (row.failures >= MAX_FAILURES ? row.key : [])));
  const sessionId = options.keep ? rows[0]?.session_id : null;
  const session = sessionId ? kept?.open(sessionId, options.series) : undefined;
  const open = await openTraces(db, rows, aside, session ?? options.series, session?.traces);
  if (session) kept?.add(session, open);
  const records = Array.from(open.values(), ({ record }) => record);
  const settled = rows.filter((row) => row.is_owed === 0 && row.failures === 0);
  const hiddenFor = new Map(settled.map((row) => [row.trace_id, row.session_id]));
  const { bySession, changed } = await hideKnown(db.read, records, deriver.redactor, undefined, hiddenFor);
  for (const trace of open.values()) if (changed.has(trace.record.traceId)) trace.staged = undefined;
  const markers = new Map<string, Markers>();
  const withMarkers = (staged: StagedTurn | null): StagedTurn | null => {
    if (!staged) return null;
    const { sessionId } = staged.turn;
    if (!markers.has(sessionId))
      markers.set(sessionId, deriver.redactor.carrier.markers(bySession.get(sessionId) ?? []));
    return { ...staged, markers: markers.get(sessionId) };
  };
  const { within } = filter;
  const hidden = within && (await namedBeyond(db, within, rows));
  // It makes a copy, since a kept turn serves readers of every reach.
  const limited = (staged: StagedTurn | null): StagedTurn | null =>
    staged && hidden ? { ...staged, turn: turnWithin(staged.turn, within, hidden) } : staged;

  return rows.flatMap((row): ReadTrace | [] => {
    const trace = open.get(row.key);
    if (trace) {
      const { record } = trace;
      const project = (): StagedTurn | null => stagedOf(row, record, options, deriver);
      const whole = session ? () => (trace.staged ??= project()) : project;
      const projected = (): StagedTurn | null => limited(whole());
      return {
        record,
        parts: () => [record],
        get turn() {
          return projected()?.turn ?? null;
        },
        get staged() {
          return withMarkers(projected());
        },
      };
    }
    if (!aside.has(row.key)) return [];
    const staged = standIn(row);
    return {
      record: null,
      turn: staged?.turn ?? null,
      staged,
      async *parts() {
        for await (const part of readParts(db, row.key)) {
          await hideKnown(db.read, [part], deriver.redactor);
          yield part;
        }
      },
    };
  });
}

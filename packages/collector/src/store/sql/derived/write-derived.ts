import type { Insertable } from 'kysely';
import { type TurnFacts, topCost } from '../../../model/facts.ts';
import { previewOf } from '../../../model/preview.ts';
import { factsOf } from '../../../pipeline/facts/facts-of.ts';
import { factTerms } from '../../../pipeline/search/turn-terms.ts';
import { arrivalOf } from '../../across/doubts.ts';
import type { Database, Queries, SearchEntry } from '../../database/database.ts';
import { insertRows } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import { encodeFacts } from '../../format/facts-codec.ts';
import type { KnownCheck } from '../carry/remember-known.ts';
import { addTrace, BucketChanges } from './buckets.ts';
import type { Deriver, KeyedDraft } from './draft.ts';
import type { Owe } from './owed.ts';
import { lossesOf, removeSummaries } from './remove-derived.ts';
import { revisitedKeys, type Settled, settle } from './settle.ts';

const PREVIEW_CHARS = 120;

function summaryRow(
  { key, revision, record, turn, context }: Settled,
  facts: TurnFacts | null,
): Insertable<Tables['summaries']> {
  const firstNs = record.spans[0]?.startNs ?? record.logs[0]?.timeNs ?? 0n;
  const hasContext = Object.values(context).some((each) => (Array.isArray(each) ? each.length > 0 : each));
  return {
    trace_key: key,
    revision,
    started_ms: turn ? Date.parse(turn.startedAt) : Number(firstNs / 1_000_000n),
    extra_ns: Number(firstNs % 1_000_000n),
    span_count: record.spans.filter(({ disputed }) => !disputed).length,
    expired: 0,
    session_id: turn?.sessionId ?? null,
    user_id: turn?.user ?? null,
    top_cost: facts ? topCost(facts) : 0,
    facts: facts && encodeFacts(facts),
    preview: turn?.input == null ? null : previewOf(turn.input, PREVIEW_CHARS),
    context: hasContext ? JSON.stringify(context) : null,
  };
}

/** Puts new derived rows in place of any that these traces had, and owes the difference. The caller has locked them. */
export async function writeDerived(
  db: Database,
  trx: Queries,
  drafts: KeyedDraft[],
  deriver: Deriver,
  owe: Owe,
  known: KnownCheck,
): Promise<void> {
  if (drafts.length === 0 && known.length === 0) return;
  const buckets = new BucketChanges();
  const previous = await removeSummaries(trx, revisitedKeys(drafts), buckets);

  const rows: Insertable<Tables['summaries']>[] = [];
  const entries: SearchEntry[] = [];
  const { settled, checks, costs } = await settle(db, trx, drafts, previous, deriver);
  const turns = lossesOf(previous);
  for (const trace of settled) {
    const { key, turn, content } = trace;
    const facts = turn && factsOf(turn);
    const row = summaryRow(trace, facts);
    rows.push(row);
    addTrace(buckets.at(row.started_ms), row.span_count, facts);
    if (!turn || !facts || !content) continue;
    // What other traces have shown may have made it another turn than the one that was traced.
    const tracedAmong = turn === content.projection.turn ? deriver.traced?.get(turn.traceId)?.turnCount : undefined;
    turns.push({ ...arrivalOf(turn, row.started_ms, content.doubts), tracedAmong });
    entries.push({ key, terms: `${content.terms} ${factTerms(facts, turn.user)}` });
  }

  await insertRows(trx, 'summaries', rows);
  const traceCount = drafts.length || known.length;
  const sessionIds = [...new Set(turns.map(({ id }) => id))];
  // To store what a tracing found is no reason for another.
  const isNews = !deriver.traced || drafts.some(({ isUnchanged }) => !isUnchanged);
  await owe({ traceCount, buckets: buckets.rows, sessionIds, turns: isNews ? turns : [], costs, ...checks, known });
  // Last, because FTS5 writes out a segment at each later statement of the transaction.
  await db.search.add(trx, entries);
}

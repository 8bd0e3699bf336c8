import { sql } from 'kysely';
import { isOfArgument } from '../../../pipeline/findings/arguments/session-findings.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { decodeFacts, encodeFacts } from '../../format/facts-codec.ts';
import { BucketChanges } from './buckets.ts';
import type { Traced } from './draft.ts';
import type { SharedChanges } from './owed.ts';
import type { TraceContext } from './project-stored.ts';

/**
 * Gives turns with a loose id, by key, the invented ids that were found in them. The search index has them under that
 * finding already, so nothing is projected. The caller has locked them, and applies the changes.
 */
export async function replaceFindings(trx: Queries, traced: Map<number, Traced>): Promise<SharedChanges> {
  const rows = await inBatches([...traced.keys()], (batch) =>
    trx
      .selectFrom('summaries')
      .select(['trace_key', 'session_id', 'started_ms', 'facts', 'context'])
      .where('trace_key', 'in', batch)
      .execute(),
  );
  const buckets = new BucketChanges();
  const sessionIds = new Set<string>();
  const values = rows.flatMap((row) => {
    const { sessionId, findings } = traced.get(row.trace_key) as Traced;
    const context: TraceContext | null = row.context === null ? null : JSON.parse(row.context);
    // It has expired or been derived again since it was read, and the second has queued its session.
    if (!context?.hasLooseId || row.facts === null || row.session_id !== sessionId) return [];
    const facts = decodeFacts(row.facts);
    const own = facts.findings.filter((kind) => !context.findings.some((finding) => finding.kind === kind));
    context.findings = findings.concat(context.findings.filter((finding) => !isOfArgument(finding)));
    facts.findings = [...new Set([...own, ...context.findings.map(({ kind }) => kind)])];
    buckets.at(row.started_ms);
    sessionIds.add(sessionId);
    return sql`(cast(${row.trace_key} as bigint), ${encodeFacts(facts)}, ${JSON.stringify(context)})`;
  });
  await inBatches(values, async (batch) => {
    const update = sql`update summaries set facts = found.column2, context = found.column3
      from (values ${sql.join(batch)}) as found where trace_key = found.column1`;
    return (await update.execute(trx)).rows;
  });
  return { buckets: buckets.rows, sessionIds: [...sessionIds], costs: [] };
}

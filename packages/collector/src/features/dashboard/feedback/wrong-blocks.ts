import { recordAudit } from '../../../host/audit.ts';
import type { Host } from '../../../host/host.ts';
import { ownTables } from '../../../host/own-tables.ts';
import type { CheckFacts } from '../../../model/facts.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import { compileFilter } from '../../../model/match-filter.ts';
import type { Turn } from '../../../model/turn.ts';
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';
import { factsOf } from '../../../pipeline/facts/facts-of.ts';
import type { Database, Queries } from '../../../store/database/database.ts';
import { scanAmong } from '../../../store/read-traces.ts';
import type { WrongBlockList } from './api.ts';

/** Blocks that someone marked as wrong. A row holds no transcript, so it outlives retention as the turn's facts do. */
type FeedbackTables = {
  /** `check_facts` is JSON: a late span can move a verdict's place among the turn's checks. */
  wrong_blocks: { trace_id: string; step_id: string; check_facts: string };
};

export const withFeedback = ownTables<FeedbackTables>();

function blockOf(turn: Turn, stepId: string): CheckFacts {
  const place = turn.steps.filter(({ kind }) => kind === 'verdict').findIndex(({ id }) => id === stepId);
  const check = factsOf(turn).checks[place];
  if (check?.outcome !== 'deny' || !check.enforced)
    throw new UserError(
      say(
        'Only a block can be marked as wrong, and this step is not one.',
        '只有被阻止的操作才能标记为误拦，而这一步不是。',
      ),
    );
  return check;
}

export async function markBlock(
  db: Database,
  turn: Turn,
  { stepId, wrong, actor }: { stepId: string; wrong: boolean; actor: string },
): Promise<void> {
  const check = blockOf(turn, stepId);
  await db.write(async (trx) => {
    const marks = withFeedback(trx);
    const change = wrong
      ? marks
          .insertInto('wrong_blocks')
          .values({ trace_id: turn.traceId, step_id: stepId, check_facts: JSON.stringify(check) })
          .onConflict((conflict) => conflict.doNothing())
          .returning('step_id')
      : marks
          .deleteFrom('wrong_blocks')
          .where('trace_id', '=', turn.traceId)
          .where('step_id', '=', stepId)
          .returning('step_id');
    if ((await change.execute()).length === 0) return;
    await recordAudit(trx, {
      actor,
      action: wrong ? 'block.marked_wrong' : 'block.unmarked',
      details: { rule: check.rule ?? '' },
    });
  });
}

export async function readMarkedSteps(queries: Queries, traceId: string): Promise<string[]> {
  const rows = await withFeedback(queries)
    .selectFrom('wrong_blocks')
    .select('step_id')
    .where('trace_id', '=', traceId.toLowerCase())
    .execute();
  return rows.map((row) => row.step_id);
}

/** The marked blocks that meet a filter, latest first. People make these one at a time, so they are few. */
export async function readWrongBlocks(
  { db, traces }: Pick<Host, 'db' | 'traces'>,
  filter: TurnFilter,
): Promise<WrongBlockList['blocks']> {
  const isAskedFor = compileFilter(filter).check;
  const rows = await withFeedback(db.read).selectFrom('wrong_blocks').selectAll().execute();
  const marks = rows.map((row) => ({ ...row, check: JSON.parse(row.check_facts) as CheckFacts }));
  const byTrace = Map.groupBy(
    marks.filter(({ check }) => isAskedFor(check)),
    (mark) => mark.trace_id,
  );
  const blocks: WrongBlockList['blocks'] = [];
  for await (const page of scanAmong(traces, filter, { traceIds: [...byTrace.keys()], withExpired: true })) {
    for (const { traceId, sessionId, expired, summary } of page) {
      const turn = {
        sessionId: sessionId ?? traceId,
        traceId,
        startedAt: new Date(summary?.startedMs ?? 0).toISOString(),
      };
      for (const { step_id: stepId, check } of byTrace.get(traceId) ?? [])
        blocks.push({ ...turn, stepId, rule: check.rule, tool: check.tool, expired });
    }
  }
  return blocks.sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
}

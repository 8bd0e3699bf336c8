import { recordAudit } from '../../host/audit.ts';
import type { Store } from '../../host/open-store.ts';
import type { OnProgress } from '../../model/on-progress.ts';
import { UserError } from '../../model/user-error.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { removeTraces } from '../../store/sql/remove-traces.ts';
import { projectAllPending } from '../../store/sql/reproject-traces.ts';
import { ERASURE_KINDS, type ErasureKind, type ErasureReport, type ErasureRequest } from './api.ts';
import { type Erasable, findErasable } from './find-erasable.ts';
import { FORGETTERS } from './forgetters.ts';

const LISTED_SESSIONS = 20;
const MIN_VALUE_CHARS = 2;

export interface ErasureOrder extends ErasureRequest {
  actor: string;
}

export interface ErasurePlan extends Erasable {
  kind: ErasureKind;
}

export async function planErasure(
  store: Store,
  request: Omit<ErasureRequest, 'confirm'>,
  onProgress?: OnProgress,
): Promise<ErasurePlan> {
  const [kind, ...others] = ERASURE_KINDS.filter((name) => request[name] !== undefined);
  if (!kind || others.length > 0) throw new UserError('Name exactly one of user, session and value.');
  const text = kind === 'value' ? request[kind]?.trim() : request[kind];
  if (!text) throw new UserError(`The ${kind} is empty.`);
  if (kind === 'value' && text.length < MIN_VALUE_CHARS)
    throw new UserError('A value of one character would match nearly every session.');
  // A trace that waits to be projected may not show its session or user yet.
  await projectAllPending(store.db, store);
  return { kind, ...(await findErasable(store, kind, text, onProgress)) };
}

async function apply(trx: Queries, plan: ErasurePlan, erased: boolean): Promise<ErasureReport> {
  const { sessionIds, strayKeys } = plan;
  const select = trx
    .selectFrom('summaries')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['key', 'trace_id', 'span_count']);
  const turns = await inBatches(sessionIds, (batch) => select.where('session_id', 'in', batch).execute());
  const strays = await inBatches(strayKeys, (batch) => select.where('key', 'in', batch).execute());
  const traces = [...new Map([...turns, ...strays].map((trace) => [trace.key, trace])).values()];
  const target = {
    ...plan,
    sessionIds: [...new Set([...sessionIds, ...plan.namedSessionIds])],
    traceIds: traces.map((trace) => trace.trace_id),
  };
  const related: Record<string, number> = {};
  for (const forgetter of FORGETTERS) {
    const rows = await forgetter.erase(trx, target, !erased);
    if (rows > 0) related[forgetter.name] = rows;
  }
  return {
    erased,
    sessions: sessionIds.length,
    sessionIds: sessionIds.slice(0, LISTED_SESSIONS),
    turns: turns.length,
    spans: traces.reduce((sum, trace) => sum + trace.span_count, 0),
    related,
  };
}

export function previewErasure({ db }: Store, plan: ErasurePlan): Promise<ErasureReport> {
  return db.snapshot((trx) => apply(trx, plan, false));
}

/** Deletes in one transaction, then rewrites the files. It does so even when nothing matches, to finish a run that was cut off. */
export async function carryOutErasure({ db }: Store, plan: ErasurePlan, actor: string): Promise<ErasureReport> {
  const report = await previewErasure({ db } as Store, plan);
  const strays = await inBatches(plan.strayKeys, (batch) =>
    db.read.selectFrom('traces').select('trace_id').where('key', 'in', batch).execute(),
  );
  await removeTraces(db, { sessionIds: plan.sessionIds, traceIds: strays.map((row) => row.trace_id) }, async (trx) => {
    const done = Object.assign(report, await apply(trx, plan, true));
    const details = { sessions: done.sessions, turns: done.turns, spans: done.spans, ...done.related };
    await recordAudit(trx, { actor, action: `erasure.${plan.kind}`, details });
  });
  await db.scrub();
  return report;
}

export async function erase(store: Store, { actor, confirm, ...request }: ErasureOrder): Promise<ErasureReport> {
  const plan = await planErasure(store, request);
  return confirm ? carryOutErasure(store, plan, actor) : previewErasure(store, plan);
}

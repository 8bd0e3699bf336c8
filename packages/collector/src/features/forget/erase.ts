import { recordAudit } from '../../host/audit.ts';
import type { ErasureTarget } from '../../host/forgetter.ts';
import type { Host } from '../../host/host.ts';
import type { OnProgress } from '../../model/on-progress.ts';
import { UserError } from '../../model/user-error.ts';
import type { Queries } from '../../store/database/database.ts';
import { scanAmong } from '../../store/read-traces.ts';
import { ERASURE_KINDS, type ErasureKind, type ErasureReport, type ErasureRequest } from './api.ts';
import { type Erasable, findErasable } from './find-erasable.ts';

const LISTED_SESSIONS = 20;
const MIN_VALUE_CHARS = 2;

export interface ErasureOrder extends ErasureRequest {
  actor: string;
}

export interface ErasurePlan extends Erasable {
  kind: ErasureKind;
}

export async function planErasure(
  host: Host,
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
  await host.traces.catchUpAll();
  return { kind, ...(await findErasable(host, kind, text, onProgress)) };
}

/** What the plan covers just now, with nothing yet under `related`. */
async function survey({ traces }: Host, plan: ErasurePlan): Promise<{ target: ErasureTarget; report: ErasureReport }> {
  const { sessionIds, strayIds } = plan;
  const spanCounts = new Map<string, number>();
  let turns = 0;
  for (const named of [{ sessionIds }, { traceIds: strayIds }]) {
    for await (const page of scanAmong(traces, {}, { ...named, kind: 'all', withExpired: true })) {
      for (const { traceId, spanCount } of page) spanCounts.set(traceId, spanCount);
      if (named.sessionIds) turns += page.length;
    }
  }
  return {
    target: {
      ...plan,
      sessionIds: [...new Set([...sessionIds, ...plan.namedSessionIds])],
      traceIds: [...spanCounts.keys()],
    },
    report: {
      erased: false,
      sessions: sessionIds.length,
      sessionIds: sessionIds.slice(0, LISTED_SESSIONS),
      turns,
      spans: [...spanCounts.values()].reduce((sum, count) => sum + count, 0),
      related: {},
    },
  };
}

async function eraseRelated(
  { forgetters }: Host,
  trx: Queries,
  target: ErasureTarget,
  dryRun: boolean,
): Promise<Record<string, number>> {
  const related: Record<string, number> = {};
  for (const forgetter of forgetters) {
    const rows = await forgetter.erase(trx, target, dryRun);
    if (rows > 0) related[forgetter.name] = rows;
  }
  return related;
}

export async function previewErasure(host: Host, plan: ErasurePlan): Promise<ErasureReport> {
  const { target, report } = await survey(host, plan);
  return { ...report, related: await host.db.snapshot((trx) => eraseRelated(host, trx, target, true)) };
}

/** Deletes, then rewrites the files. It does so even when nothing matches, to finish a run that was cut off. */
export async function carryOutErasure(host: Host, plan: ErasurePlan, actor: string): Promise<ErasureReport> {
  const { target, report } = await survey(host, plan);
  await host.traces.remove(target, async (trx) => {
    report.related = await eraseRelated(host, trx, target, false);
    const { sessions, turns, spans, related } = report;
    await recordAudit(trx, { actor, action: `erasure.${plan.kind}`, details: { sessions, turns, spans, ...related } });
  });
  await host.traces.scrub();
  return { ...report, erased: true };
}

export async function erase(host: Host, { actor, confirm, ...request }: ErasureOrder): Promise<ErasureReport> {
  const plan = await planErasure(host, request);
  return confirm ? carryOutErasure(host, plan, actor) : previewErasure(host, plan);
}

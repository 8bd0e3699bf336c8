// A job is searching, then clearing, then done. Its row changes in the commit that makes the change true, and each step is
// safe to repeat, so whoever comes next after a kill takes the step again.
import { recordAudit } from '../../host/audit.ts';
import type { Host } from '../../host/host.ts';
import type { Queries } from '../../store/database/database.ts';
import type { ErasureCounts, ErasureWait } from './api.ts';
import { type ErasureChange, type ErasureRow, jobOf, unfinishedRows, updateRow } from './erasure-rows.ts';
import { ErasureSearch, type Found } from './erasure-search.ts';
import { LISTED_SESSIONS, removeFound } from './remove-found.ts';
import { MissingKeys, requireKeys } from './request-erasure.ts';
import { seal, unseal } from './seal.ts';

/** Someone who goes on talking cannot keep a job from its end. */
const MAX_ROUNDS = 5;
/** Briefer waits and finer progress are not worth a write. */
const NOTE_EVERY_MS = 1000;

export interface StepOptions {
  /** Asked often. The step is left for later once it says so. */
  shouldStop(): boolean | Promise<boolean>;
  /** For the job that the caller has asked for, and may have searched for already. */
  own?: { id: number; search: ErasureSearch; onFound?(found: Found): Promise<void> };
}

/** The first sessions that a step deleted, which the job's row does not keep. */
export interface Step {
  id: number;
  sessionIds: string[];
}

class Interrupted extends Error {}

const update = ({ db }: Host, rows: ErasureRow[], change: ErasureChange): Promise<void> =>
  db.write(async (trx) => {
    for (const row of rows) await updateRow(trx, row, change);
  });

function sum(before: ErasureCounts, more: ErasureCounts): ErasureCounts {
  const related = { ...before.related };
  for (const [name, rows] of Object.entries(more.related)) related[name] = (related[name] ?? 0) + rows;
  return { ...more, turns: before.turns + more.turns, spans: before.spans + more.spans, related };
}

async function end(trx: Queries, row: ErasureRow, state: 'done' | 'failed'): Promise<void> {
  if (!(await updateRow(trx, row, { state, sealed: null, waiting_for: null, ended_ms: Date.now() }))) return;
  const { sessions, turns, spans, related, lostKeys } = jobOf(row);
  const details = { sessions, turns, spans, ...related, ...(lostKeys.length > 0 && { lostKeys: lostKeys.join(' ') }) };
  await recordAudit(trx, { actor: row.actor, action: `erasure.${state === 'done' ? row.kind : state}`, details });
}

/** Searches and deletes until a search finds nothing, so that what arrives during one goes too. */
async function searchAndDelete(host: Host, row: ErasureRow, options: StepOptions): Promise<string[]> {
  await requireKeys(host);
  const sought = unseal(host.key.ring, row.sealed ?? '');
  if (!sought) {
    await host.db.write((trx) => end(trx, row, 'failed'));
    return [];
  }
  const own = options.own?.id === row.id ? options.own : undefined;
  const search = own?.search ?? new ErasureSearch(host, { kind: row.kind, text: sought.text }, sought.sessionIds);
  const deleted = new Set(sought.sessionIds);
  for (const id of deleted) search.sessionIds.add(id);
  let counts: ErasureCounts = JSON.parse(row.counts);
  let notedMs = Date.now();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const found = await search.run(async (done, total) => {
      if (await options.shouldStop()) throw new Interrupted();
      if (round > 0 || Date.now() - notedMs < NOTE_EVERY_MS) return;
      await update(host, [row], { searched: done / (total || 1) });
      notedMs = Date.now();
    });
    if (round === 0) await own?.onFound?.(found);
    else if (found.sessionIds.length + found.strayIds.length === 0) break;
    for (const id of found.sessionIds) deleted.add(id);
    await removeFound(host, search, found, async (trx, more) => {
      counts = { ...sum(counts, more), sessions: deleted.size };
      const sealed = seal(host.key.ring, { text: sought.text, sessionIds: [...deleted] });
      await updateRow(trx, row, { searched: 1, counts: JSON.stringify(counts), sealed });
    });
  }
  await requireKeys(host);
  await update(host, [row], { state: 'clearing', sealed: null });
  return [...deleted].slice(0, LISTED_SESSIONS);
}

/** One rewrite serves every job whose rows were deleted before it began. */
async function clearFiles(host: Host, rows: ErasureRow[], { shouldStop }: StepOptions): Promise<void> {
  const { db, traces } = host;
  let noted: string | null = null;
  await traces.scrub(async (obstacle, waitedMs) => {
    if (await shouldStop()) throw new Interrupted();
    if (obstacle && waitedMs < NOTE_EVERY_MS) return;
    const waitingFor = obstacle && JSON.stringify(obstacle);
    if (waitingFor !== noted) await update(host, rows, { waiting_for: waitingFor });
    noted = waitingFor;
    // The wait may last for hours, and another person's rows need not stay for that.
    const others = obstacle ? await unfinishedRows(db.read) : [];
    if (others.some(({ state, waiting_for }) => state === 'searching' && waiting_for === null)) throw new Interrupted();
  });
  await db.write(async (trx) => {
    for (const row of rows) await end(trx, row, 'done');
  });
}

function waitAfter({ redactor }: Host, error: unknown): ErasureWait {
  if (error instanceof MissingKeys) return { reason: 'key', detail: error.fingerprints.join(', ') };
  return { reason: 'retry', detail: redactor.text((error as Error).message) };
}

/**
 * Takes one step of the job whose turn it is. Gives undefined when there is none, or someone else is at work. A step that
 * fails is noted on its job, and throws.
 */
export function advanceErasures(host: Host, options: StepOptions): Promise<Step | undefined> {
  return host.db.solely(async () => {
    const unfinished = await unfinishedRows(host.db.read);
    const [row] = unfinished;
    if (!row) return undefined;
    const rows = row.state === 'clearing' ? unfinished.filter(({ state }) => state === 'clearing') : [row];
    const step: Step = { id: row.id, sessionIds: [] };
    try {
      await update(host, rows, { tried_ms: Date.now(), waiting_for: null });
      if (row.state === 'clearing') await clearFiles(host, rows, options);
      else step.sessionIds = await searchAndDelete(host, row, options);
    } catch (error) {
      if (error instanceof Interrupted) return step;
      await update(host, rows, { waiting_for: JSON.stringify(waitAfter(host, error)) }).catch(() => {});
      throw error;
    }
    return step;
  });
}

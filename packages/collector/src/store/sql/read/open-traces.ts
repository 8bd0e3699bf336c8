import type { Database } from '../../database/database.ts';
import { readRecords, type StoredTrace, UnreadableTrace } from '../record/read-records.ts';
import type { OpenTrace } from './kept-sessions.ts';

export interface StampedRow {
  key: number;
  revision: number;
  derived_revision: number;
  context: string | null;
}

/** A rewrite of a trace that was queued keeps its revision, and brings that of its summary up to it. */
const stampOf = (row: StampedRow): string => `${row.revision} ${row.derived_revision} ${row.context}`;

async function readReadable(db: Database, keys: number[], aside: Set<number>, series?: object): Promise<StoredTrace[]> {
  try {
    return await readRecords(
      db,
      keys.filter((key) => !aside.has(key)),
      series,
    );
  } catch (error) {
    if (!(error instanceof UnreadableTrace)) throw error;
    return readReadable(db, keys, aside.add(error.key), series);
  }
}

/** The records of these rows by key, from among those `kept` where they still hold. One that cannot be read joins `aside`. */
export async function openTraces(
  db: Database,
  rows: StampedRow[],
  aside: Set<number>,
  series: object | undefined,
  kept: ReadonlyMap<number, OpenTrace> | undefined,
): Promise<Map<number, OpenTrace>> {
  const open = new Map<number, OpenTrace>();
  const wanted = new Map<number, string>();
  for (const row of rows) {
    const trace = kept?.get(row.key);
    if (trace?.stamp === stampOf(row) && !aside.has(row.key)) open.set(row.key, trace);
    else wanted.set(row.key, stampOf(row));
  }
  if (wanted.size === 0) return open;
  for (const { key, record } of await readReadable(db, [...wanted.keys()], aside, series))
    open.set(key, { stamp: wanted.get(key) as string, record });
  return open;
}

import { hash } from 'node:crypto';
import { decodeFacts } from '../../format/facts-codec.ts';
import { packTime } from './percentiles.ts';
import type { Shapes } from './shapes.ts';

export interface TurnRow {
  started_ms: number;
  expired: number;
  session_id: string;
  user_id: string | null;
  facts: string;
}

/**
 * Some turns in time order, as rows: one for a turn itself, then one for each of its checks, each stake and each group of its calls.
 * Counting goes through these numbers, and makes no objects.
 */
export interface PackedTurns {
  turns: number;
  /**
   * The first row of each turn, and then the end of the last. After those, each row's first entry and its shape,
   * and then the end of the last. Last come the entries, one for each thing that a row stands for: its packed time, or the
   * action of a stake.
   */
  integers: Uint32Array;
  /** Each turn's start and session. After those, each row's value: a turn's duration, or an amount. */
  floats: Float64Array;
  /** These may differ for every turn, so they are no part of a shape. */
  users: (string | null)[];
  /** Empty when no turn has any. */
  tags: (readonly string[])[];
  /** Whether the clock can change the status of one. */
  hasRunning: boolean;
  bytes: number;
}

export const firstRowOf = (page: PackedTurns, turn: number): number => page.integers[turn] as number;
export const startOf = (page: PackedTurns, turn: number): number => page.floats[2 * turn] as number;
export const sessionOf = (page: PackedTurns, turn: number): number => page.floats[2 * turn + 1] as number;
export const shapePlace = (page: PackedTurns, row: number): number => page.turns + 2 + 2 * row;
export const shapeAt = (page: PackedTurns, row: number): number => page.integers[shapePlace(page, row)] as number;
export const entryPlace = (page: PackedTurns, row: number): number =>
  page.integers[shapePlace(page, row) - 1] as number;
export const countAt = (page: PackedTurns, row: number): number => entryPlace(page, row + 1) - entryPlace(page, row);
export const valueAt = (page: PackedTurns, row: number): number => page.floats[2 * page.turns + row] as number;

/** What the engine spends on a page's objects, and on a text besides its characters. */
const PAGE_BYTES = 700;
const TEXT_BYTES = 24;
const NO_TAGS: PackedTurns['tags'] = [];

/** 52 bits stand for a session id, and are never 0. */
export const idKey = (id: string): number => 1 + Number.parseInt(hash('sha256', id, 'hex').slice(0, 13), 16);

export function packTurns(stored: TurnRow[], shapes: Shapes): PackedTurns {
  const [firstRows, rows, entries]: [number[], number[], number[]] = [[], [], []];
  const [heads, values]: [number[], number[]] = [[], []];
  const add = (shape: number, value: number, entry: number): void => {
    rows.push(entries.length, shape);
    values.push(value);
    entries.push(entry);
  };
  let bytes = PAGE_BYTES + 8 * stored.length;
  const once = <Value>(key: string, texts: number, value: Value): Value => {
    const size = TEXT_BYTES * texts + key.length;
    const shared = shapes.share(key, value, size);
    if (shared === undefined) bytes += size;
    return shared ?? value;
  };
  let hasRunning = false;
  const tags = stored.map((row) => {
    const facts = decodeFacts(row.facts);
    firstRows.push(values.length);
    heads.push(row.started_ms, idKey(row.session_id));
    add(shapes.ofTurn(facts, row.expired === 1), facts.durationMs, packTime(facts.responseMs));
    for (const check of facts.checks) {
      const { stake } = check;
      const shape = shapes.ofCheck(check);
      add(shape, 0, packTime(check.waitMs));
      if (stake) add(shapes.ofStake(shape, stake.currency), stake.amount, stake.action);
    }
    for (const call of facts.calls) {
      add(shapes.ofCall(call), call.amount, packTime(call.timesMs?.[0]));
      for (let at = 1; at < call.calls; at++) entries.push(packTime(call.timesMs?.[at]));
    }
    hasRunning ||= facts.status === 'running';
    return facts.tags.length === 0 ? facts.tags : once(JSON.stringify(facts.tags), facts.tags.length + 2, facts.tags);
  });
  const users = stored.map(({ user_id: user }) => user && once(`@${user}`, 1, user));
  rows.push(entries.length);
  const firstEntry = firstRows.length + 1 + rows.length;
  for (let at = 0; at < rows.length; at += 2) (rows[at] as number) += firstEntry;
  const integers = new Uint32Array(firstRows.concat(values.length, rows, entries));
  const floats = new Float64Array(heads.concat(values));
  const hasTags = tags.some(({ length }) => length > 0);
  bytes += integers.byteLength + floats.byteLength + (hasTags ? 8 * tags.length : 0);
  return { turns: stored.length, integers, floats, users, tags: hasTags ? tags : NO_TAGS, hasRunning, bytes };
}

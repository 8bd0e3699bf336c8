import { hash } from 'node:crypto';
import { decodeFacts } from '../../format/facts-codec.ts';
import type { Shapes } from './shapes.ts';

export interface TurnRow {
  started_ms: number;
  expired: number;
  session_id: string;
  user_id: string | null;
  facts: string;
}

export const ROW_WIDTH = 3;

/**
 * Some turns in time order, as rows: first one for each turn, then one for each check, then one for each group of calls.
 * Counting goes through rows of numbers, and makes no objects.
 */
export interface PackedTurns {
  /** For each row: the place of its turn in the page, the id of its shape, and how many it stands for. */
  rows: Uint32Array;
  /** For each row: a turn's duration, a check's wait or NaN, or the calls' amount. Then each turn's start and session. */
  values: Float64Array;
  /** The row after the last of each kind. */
  ends: { turns: number; checks: number; calls: number };
  /** These may differ for every turn, so they are no part of a shape. */
  users: (string | null)[];
  tags: (readonly string[])[];
  /** Whether the clock can change the status of one. */
  hasRunning: boolean;
  bytes: number;
}

/** What the engine spends on a page's objects, and on a text besides its characters. */
const PAGE_BYTES = 700;
const TEXT_BYTES = 24;

/** 52 bits stand for a session id, and are never 0. */
const idKey = (id: string): number => 1 + Number.parseInt(hash('sha256', id, 'hex').slice(0, 13), 16);

export const startOf = ({ values, ends }: PackedTurns, turn: number): number => values[ends.calls + 2 * turn] as number;
export const sessionOf = ({ values, ends }: PackedTurns, turn: number): number =>
  values[ends.calls + 2 * turn + 1] as number;

export function packTurns(stored: TurnRow[], shapes: Shapes): PackedTurns {
  const turns = stored.map((row) => decodeFacts(row.facts));
  const rows: number[] = [];
  const values: number[] = [];
  const add = (turn: number, shape: number, count: number, value: number): void => {
    rows.push(turn, shape, count);
    values.push(value);
  };
  for (const [turn, facts] of turns.entries())
    add(turn, shapes.ofTurn(facts, stored[turn]?.expired === 1), 1, facts.durationMs);
  for (const [turn, { checks }] of turns.entries())
    for (const check of checks) add(turn, shapes.ofCheck(check), 1, check.waitMs ?? Number.NaN);
  const checksEnd = values.length;
  for (const [turn, { calls }] of turns.entries())
    for (const call of calls) add(turn, shapes.ofCall(call), call.calls, call.amount);
  const ends = { turns: turns.length, checks: checksEnd, calls: values.length };
  for (const row of stored) values.push(row.started_ms, idKey(row.session_id));

  let bytes = PAGE_BYTES + 4 * rows.length + 8 * values.length + 16 * turns.length;
  // Neighbouring turns often have the same user or tags, and then share one copy.
  const shared = new Map<string, unknown>();
  const once = <Value>(key: string, texts: number, value: Value): Value => {
    if (shared.has(key)) return shared.get(key) as Value;
    shared.set(key, value);
    bytes += TEXT_BYTES * texts + key.length;
    return value;
  };
  const users = stored.map(({ user_id: user }) => user && once(`@${user}`, 1, user));
  const tags = turns.map(({ tags: own }) => (own.length === 0 ? own : once(JSON.stringify(own), own.length + 2, own)));
  const hasRunning = turns.some(({ status }) => status === 'running');
  return { rows: Uint32Array.from(rows), values: Float64Array.from(values), ends, users, tags, hasRunning, bytes };
}

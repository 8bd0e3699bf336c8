import { hash } from 'node:crypto';
import { statusAt } from '../../../model/facts.ts';
import { decodeFacts } from '../../format/facts-codec.ts';
import type { CallShape, CheckShape, Shapes, TurnShape } from './shapes.ts';

/** Turns in time order. Each is a header, then its checks with the allows last, then its calls. */
export type PackedTurns = Float64Array;

export interface SummaryRow {
  trace_key: number;
  started_ms: number;
  expired: number;
  session_id: string;
  user_id: string | null;
  facts: string;
}

const HEADER_WIDTH = 9;
const CHECK_WIDTH = 2;
const CALL_WIDTH = 3;
export const NO_USER = 0;

/** 52 bits stand for a session or user id, so that a million of them take no more room than one. */
export const idKey = (id: string): number => 1 + Number.parseInt(hash('sha256', id, 'hex').slice(0, 13), 16);

export function packTurns(rows: SummaryRow[], shapes: Shapes): PackedTurns {
  const numbers: number[] = [];
  for (const row of rows) {
    const facts = decodeFacts(row.facts);
    const refusals = facts.checks.filter(({ outcome }) => outcome !== 'allow');
    const allows = facts.checks.filter(({ outcome }) => outcome === 'allow');
    numbers.push(
      row.started_ms,
      facts.durationMs,
      shapes.ofTurn(facts, row.expired === 1),
      idKey(row.session_id),
      row.user_id === null ? NO_USER : idKey(row.user_id),
      row.trace_key,
      facts.checks.length,
      facts.calls.length,
      refusals.length,
    );
    for (const check of refusals.concat(allows)) numbers.push(shapes.ofCheck(facts, check), check.waitMs ?? Number.NaN);
    for (const call of facts.calls) numbers.push(shapes.ofCall(facts, call), call.calls, call.amount);
  }
  return new Float64Array(numbers);
}

/** Reads packed turns in place, one at a time, making no objects. */
export class TurnCursor {
  startedMs = 0;
  shape!: TurnShape;
  checkCount = 0;
  /** How many of the checks, from the first, are not allows. */
  refusalCount = 0;
  callCount = 0;
  readonly #shapes: Shapes;
  readonly #nowMs: number;
  #numbers: PackedTurns = new Float64Array();
  #turnAt = 0;
  #callsAt = 0;

  constructor(shapes: Shapes, nowMs: number) {
    this.#shapes = shapes;
    this.#nowMs = nowMs;
  }

  /** Visits the turns that start in the period, and returns how many turns there were in all. */
  walk(numbers: PackedTurns, fromMs: number, toMs: number, visit: (turn: TurnCursor) => void): number {
    let turns = 0;
    this.#numbers = numbers;
    for (let at = 0; at < numbers.length; at = this.#callsAt + CALL_WIDTH * this.callCount) {
      turns++;
      this.#turnAt = at;
      this.startedMs = this.#number(at);
      this.checkCount = this.#number(at + 6) | 0;
      this.callCount = this.#number(at + 7) | 0;
      this.refusalCount = this.#number(at + 8) | 0;
      this.#callsAt = at + HEADER_WIDTH + CHECK_WIDTH * this.checkCount;
      if (this.startedMs < fromMs || this.startedMs >= toMs) continue;
      this.shape = this.#shapes.turns[this.#number(at + 2) | 0] as TurnShape;
      if (this.shape.status === 'running' && this.#isKilled())
        this.shape = this.#shapes.turns[this.shape.id + 1] as TurnShape;
      visit(this);
    }
    return turns;
  }

  get session(): number {
    return this.#number(this.#turnAt + 3);
  }

  get user(): number {
    return this.#number(this.#turnAt + 4);
  }

  get traceKey(): number {
    return this.#number(this.#turnAt + 5);
  }

  check(index: number): CheckShape {
    return this.#shapes.checks[this.#number(this.#turnAt + HEADER_WIDTH + CHECK_WIDTH * index) | 0] as CheckShape;
  }

  /** NaN when nobody was waited for. */
  waitMs(index: number): number {
    return this.#number(this.#turnAt + HEADER_WIDTH + CHECK_WIDTH * index + 1);
  }

  call(index: number): CallShape {
    return this.#shapes.calls[this.#number(this.#callsAt + CALL_WIDTH * index) | 0] as CallShape;
  }

  timesCalled(index: number): number {
    return this.#number(this.#callsAt + CALL_WIDTH * index + 1) | 0;
  }

  amount(index: number): number {
    return this.#number(this.#callsAt + CALL_WIDTH * index + 2);
  }

  #isKilled(): boolean {
    const durationMs = this.#number(this.#turnAt + 1);
    return statusAt({ status: 'running', durationMs }, this.startedMs, this.#nowMs) === 'killed';
  }

  #number(at: number): number {
    return this.#numbers[at] as number;
  }
}

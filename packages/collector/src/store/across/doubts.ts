import type { Turn } from '../../model/turn.ts';
import type { Doubts } from '../../pipeline/findings/arguments/doubts.ts';

/** What a session's turns have shown so far. None of it is taken back, since a needless tracing changes nothing. */
export interface SessionDoubts {
  /** The latest end of a turn with a write, and of one with an id that it does not give. */
  write_ms: number | null;
  doubt_ms: number | null;
  /** 1 once an untrusted source has given it text. */
  exposed: number;
}

/** A session has changed from `fromMs` on. */
export interface SessionChange extends SessionDoubts {
  id: string;
  fromMs: number;
  /** Its findings were stored with it, and hold if the session has just this many turns, all of them new. */
  tracedAmong?: number | undefined;
}

export const endMs = ({ startedAt, durationMs }: Turn): number => Math.ceil(Date.parse(startedAt) + durationMs);

export const lossOf = (id: string, fromMs: number): SessionChange => ({
  id,
  fromMs,
  write_ms: null,
  doubt_ms: null,
  exposed: 0,
});

export function arrivalOf(turn: Turn, fromMs: number, { hasWrite, hasLooseId, isExposed }: Doubts): SessionChange {
  const writeMs = hasWrite ? Math.ceil(fromMs + turn.durationMs) : null;
  const doubtMs = hasLooseId ? writeMs : null;
  return { id: turn.sessionId, fromMs, write_ms: writeMs, doubt_ms: doubtMs, exposed: Number(isExposed) };
}

const later = (a: number | null, b: number | null): number | null => (a === null || (b !== null && b > a) ? b : a);

export function withChanges(known: SessionDoubts, changes: SessionChange[]): SessionDoubts {
  let { write_ms, doubt_ms, exposed } = known;
  for (const change of changes) {
    write_ms = later(write_ms, change.write_ms);
    doubt_ms = later(doubt_ms, change.doubt_ms);
    exposed ||= change.exposed;
  }
  return { write_ms, doubt_ms, exposed };
}

/** An untrusted text may have reached any value of any write by a way that its own turn does not show. */
export const lastInDoubtMs = ({ write_ms, doubt_ms, exposed }: SessionDoubts): number | null =>
  exposed ? write_ms : doubt_ms;

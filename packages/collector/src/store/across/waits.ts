import { storedId } from '../../model/stored-id.ts';
import type { Turn } from '../../model/turn.ts';
import type { LaterDecision, Wait } from '../../pipeline/chain/later-decisions.ts';

/** A run that is resumed without an answer asks again, but not without end. */
const MAX_ASKERS = 10;

/** A call that a turn leaves waiting, or with an outcome, its answer to another turn's call. */
export interface CallEvent {
  call: string;
  trace_key: number;
  trace_id: string;
  at_ms: number;
  outcome: Wait['outcome'];
  approver: string | null;
}

/** Call ids may repeat from one session to the next. Turns that name no session have only the id to go by. */
export const scopedCall = ({ sessionId, traceId }: Turn, call: string): string =>
  storedId(`${call} ${sessionId === traceId ? '' : sessionId}`);

/** The first answer that follows a question. `events` are those of its call, in time order. */
export function decisionOn(question: { at_ms: number }, events: CallEvent[]): Omit<LaterDecision, 'call'> | undefined {
  const answer = events.find(({ outcome, at_ms }) => outcome !== null && at_ms >= question.at_ms);
  if (!answer?.outcome) return undefined;
  return { atMs: answer.at_ms, outcome: answer.outcome, approver: answer.approver, traceId: answer.trace_id };
}

/** The questions that an answer may decide. `events` are those of its call, in time order. */
export function questionsBefore(answer: { at_ms: number }, events: CallEvent[]): CallEvent[] {
  return events.filter(({ outcome, at_ms }) => outcome === null && at_ms <= answer.at_ms).slice(-MAX_ASKERS);
}

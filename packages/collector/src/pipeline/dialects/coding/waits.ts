// Few records time a question to a person. Most often the wait is the part of a call that came before its answer.
import type { Span } from '../../../model/records.ts';
import { byEnd, SLACK_NS } from './join.ts';
import { isEvent, partOf, QUEUED } from './piece.ts';

/** For each answer, when the last tool before it had ended. */
function runsBefore(calls: readonly Span[][]): Map<Span, bigint> {
  const ends = new Map<Span, bigint>();
  let endNs = 0n;
  for (const span of calls.flat().sort(byEnd)) {
    if (partOf(span) === 'result') endNs = span.endNs;
    else if (partOf(span) === 'approval') ends.set(span, endNs);
  }
  return ends;
}

function withWait(call: Span[], ends: ReadonlyMap<Span, bigint>): Span[] {
  const [question, answer, result] = call;
  // A call that was decided before, such as one that failed in a sandbox, ran for some of that time.
  if (!question || !answer || !ends.has(answer) || partOf(question) !== 'verdict') return call;
  const isTimed = answer.startNs < answer.endNs;
  if (isTimed && !isEvent(answer)) return call;
  const whole = isTimed ? answer : result;
  if (!whole) return call;
  const freeNs = whole.attributes[QUEUED] === true ? (ends.get(answer) ?? 0n) : 0n;
  const startNs = freeNs > whole.startNs ? freeNs : whole.startNs;
  if (startNs + SLACK_NS >= answer.endNs) return call;
  return [{ ...question, startNs, endNs: startNs }, { ...answer, startNs }, ...call.slice(2)];
}

/** Each call's pieces, with its approval as long as the person took. One that nothing times stays an instant. */
export function withWaits(calls: readonly Span[][]): Span[][] {
  const ends = runsBefore(calls);
  return calls.map((call) => withWait(call, ends));
}

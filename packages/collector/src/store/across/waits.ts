import { isRandomId } from '../../model/random-id.ts';
import { isWithin, type Owner, type Reach } from '../../model/reach.ts';
import { storedId } from '../../model/stored-id.ts';
import {
  ANY_SESSION,
  type Answer,
  BY_TOOL,
  type LaterDecision,
  type Wait,
} from '../../pipeline/chain/pauses/later-decisions.ts';
import type { Projection } from '../../pipeline/chain/project-trace.ts';
import { MAX_DISPUTED_VERSIONS } from '../../pipeline/otlp/merge-records.ts';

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
  arrived_ms: number | null;
  whose: string | null;
}

/** Ids may repeat from one session to the next. Turns that name no session go by their service, or by a random id alone. */
export function scopedCall({ turn, service }: Pick<Projection, 'turn' | 'service'>, call: string): string {
  const isForAny = call.startsWith(ANY_SESSION);
  if (!isForAny && turn.sessionId !== turn.traceId) return storedId(`${call} ${turn.sessionId}`);
  return storedId(`${call} ${service === null || (!isForAny && isRandomId(call)) ? '' : `of ${service}`}`);
}

type Moment = Pick<CallEvent, 'at_ms' | 'trace_key' | 'arrived_ms' | 'whose'>;
type Whose = Owner & { limit?: Reach };

/** A turn's owner, and what its writer was limited to. */
export const whoseWaits = ({ turn: { agent, environment }, limit }: Pick<Projection, 'turn' | 'limit'>): string =>
  JSON.stringify({ agent, environment, limit } satisfies Whose);

const read = ({ whose }: Moment): Whose => (whose ? JSON.parse(whose) : { agent: null, environment: null });

/** Ids of sessions and calls can be guessed, so a limited writer has no say in a question beyond its limit. */
const bearingOn = (question: Moment, events: CallEvent[]): CallEvent[] =>
  events.filter((event) => isWithin(read(event).limit, read(question)));

/** Where an arrival is not known, the order in which the store first saw the traces stands in for it. */
const byArrival = (a: Moment, b: Moment): number =>
  a.arrived_ms && b.arrived_ms ? a.arrived_ms - b.arrived_ms : a.trace_key - b.trace_key;

function answerIn({ at_ms, outcome, approver, trace_id, arrived_ms }: CallEvent): (Answer & { traceId: string })[] {
  return outcome
    ? [{ atMs: at_ms, outcome, approver, traceId: trace_id, ...(arrived_ms && { arrivedMs: arrived_ms }) }]
    : [];
}

/** Whether another turn had the same question open. One that arrives after both takes no answer away. */
function isShared(question: Moment, answer: CallEvent, events: CallEvent[]): boolean {
  const sinceMs = events.findLast(({ outcome, at_ms }) => outcome !== null && at_ms < question.at_ms)?.at_ms ?? 0;
  return events
    .filter(({ outcome, at_ms }) => outcome === null && at_ms > sinceMs && at_ms <= answer.at_ms)
    .filter(({ trace_key }) => trace_key !== question.trace_key)
    .some((other) => byArrival(other, question) <= 0 || byArrival(other, answer) <= 0);
}

/** Of the answers to a question, the first to arrive, with those that contradict it. `all` are the events of its call, in time order. */
export function decisionOn(question: Moment, all: CallEvent[]): Omit<LaterDecision, 'call'> | undefined {
  const events = bearingOn(question, all);
  const [earliest, ...later] = events.filter(({ outcome, at_ms }) => outcome !== null && at_ms >= question.at_ms);
  if (!earliest) return undefined;
  const isLater = ({ outcome, at_ms }: CallEvent): boolean =>
    !outcome && at_ms > question.at_ms && at_ms <= earliest.at_ms;
  if (earliest.call.startsWith(BY_TOOL) && events.some(isLater)) return undefined;
  // Once it is answered, its id may be used for a new question. One that is made up afterwards takes no answer away.
  const next = events.find(({ outcome, at_ms }) => outcome === null && at_ms > earliest.at_ms);
  const isToThis = (answer: CallEvent): boolean =>
    !next || answer.at_ms < next.at_ms || (byArrival(answer, next) < 0 && byArrival(answer, earliest) < 0);
  const answers = [earliest, ...later.filter(isToThis)].sort(byArrival);
  if (earliest.call.startsWith(ANY_SESSION) && isShared(question, answers[0] ?? earliest, events)) return undefined;
  const [first, ...others] = answers.flatMap(answerIn);
  const rivals = others.filter(({ outcome }) => outcome !== first?.outcome).slice(0, MAX_DISPUTED_VERSIONS);
  return first && rivals.length > 0 ? { ...first, rivals } : first;
}

/** The questions that an answer may decide. `events` are those of its call, in time order. */
export function questionsBefore(answer: { at_ms: number }, events: CallEvent[]): CallEvent[] {
  return events.filter(({ outcome, at_ms }) => outcome === null && at_ms <= answer.at_ms).slice(-MAX_ASKERS);
}

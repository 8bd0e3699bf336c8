// A coding agent's log events become spans as they arrive, so that all that follows knows one kind of step.
import { isDeepStrictEqual } from 'node:util';
import type { Attributes, LogRecord, Origin, Span } from '../../../model/records.ts';
import { label, quantity } from '../values.ts';
import type { CodingAgent } from './agents/agent.ts';
import { CODING_AGENTS } from './agents/agents.ts';
import { EVENT_NAME, MINOR, type Piece, partOf } from './piece.ts';
import { opensTurn, timedId } from './timeline.ts';
import { idOf, sessionOf, toSpans } from './to-spans.ts';

/** An id is made of these and never of what was said, which could be guessed from its hash. */
const TELLING_KEYS = ['event.sequence', 'tool_use_id', 'call_id', 'response_id', 'duration_ms', 'content_length'];
const MAX_DURATION_MS = 30 * 86_400_000;
const KIND_INTERNAL = 1;

type Event = Pick<LogRecord, 'spanId' | 'timeNs' | 'attributes' | 'origin'>;

/** Turns the records of coding agents in one request into spans. Each method gives null for anyone else's record. */
export class Translator {
  /** The spans whose turn only the session's other prompts can tell. Until then each has its session's first trace. */
  readonly unplaced: Span[] = [];
  #origin: Origin | undefined;
  #agent: CodingAgent | undefined;
  /** For each id, the different events that came to it. */
  readonly #alike = new Map<string, Attributes[]>();

  span(span: Span): Span[] | null {
    const agent = this.#agentOf(span.origin);
    // An export holds spans that were translated before.
    if (!agent || partOf(span) !== undefined) return null;
    // With nowhere to send logs, Qwen Code sends each event as a span that starts at the event's time.
    if (span.attributes[EVENT_NAME] !== undefined)
      return this.event({ ...span, spanId: null, timeNs: span.startNs }, span.traceId);
    return this.#inTurn(agent, span, agent.readSpan(span));
  }

  /** Null also for an event that is worth keeping and names neither a trace nor a session. */
  event({ attributes, origin, timeNs, spanId: parentSpanId }: Event, traceId: string | null): Span[] | null {
    const agent = this.#agentOf(origin);
    if (!agent) return null;
    const name = label(attributes[EVENT_NAME]) ?? '';
    const telling = TELLING_KEYS.map((key) => attributes[key]);
    const spanId = this.#unique(idOf(16, sessionOf({ attributes, origin }), name, `${timeNs}`, telling), attributes);
    // An event is written when what it tells of has ended.
    const durationNs = BigInt(Math.round((quantity(attributes.duration_ms, MAX_DURATION_MS) ?? 0) * 1e6));
    const record: Span = {
      traceId: traceId ?? '',
      spanId,
      parentSpanId,
      name,
      kind: KIND_INTERNAL,
      startNs: timeNs > durationNs ? timeNs - durationNs : timeNs,
      endNs: timeNs,
      attributes,
      events: [],
      links: [],
      statusCode: 0,
      statusMessage: '',
      origin,
    };
    return this.#inTurn(agent, record, agent.readEvent(name.slice(name.indexOf('.') + 1), attributes, spanId));
  }

  #inTurn(agent: CodingAgent, record: Span, pieces: readonly Piece[]): Span[] | null {
    if (pieces.length === 0) return [];
    const [home, session] = [agent.homeOf(record, record.traceId !== ''), sessionOf(record)];
    if (typeof home === 'object')
      return toSpans(agent, { ...record, traceId: idOf(32, agent.name, session, home.promptId) }, pieces);
    if (home === 'trace' || session === null) return record.traceId === '' ? null : toSpans(agent, record, pieces);
    const sessionKey = idOf(16, agent.name, session);
    const spans = toSpans(agent, { ...record, traceId: timedId(sessionKey, 0n) }, pieces);
    for (const span of spans.filter(opensTurn)) {
      span.traceId = timedId(sessionKey, span.endNs);
      // Only a prompt that is listed as a turn can be found by what follows it.
      delete span.attributes[MINOR];
    }
    this.unplaced.push(...spans);
    return spans;
  }

  #agentOf(origin: Origin): CodingAgent | undefined {
    if (origin !== this.#origin) {
      this.#origin = origin;
      this.#agent = CODING_AGENTS.find((agent) => agent.sends(origin));
    }
    return this.#agent;
  }

  /** Parallel calls that have no id may be logged in one millisecond, and differ only in their arguments. */
  #unique(id: string, attributes: Attributes): string {
    const alike = this.#alike.get(id) ?? [];
    this.#alike.set(id, alike);
    // No agent logs many calls at once, and a flood of them must not cost a comparison with every other.
    const found = alike.slice(0, 32).findIndex((other) => isDeepStrictEqual(other, attributes));
    const place = found >= 0 ? found : alike.push(attributes) - 1;
    return place === 0 ? id : idOf(16, id, 'alike', place);
  }
}

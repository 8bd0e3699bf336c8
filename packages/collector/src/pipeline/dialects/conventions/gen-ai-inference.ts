import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type LogRecord, type Span, STATUS_ERROR } from '../../../model/records.ts';

const EVENT = 'gen_ai.client.inference.operation.details';
const KIND_CLIENT = 3;
/** Some producers send a call's input in an event of its own. Only the one that tells how it ended stands for the call. */
const ENDING_KEYS = [GEN_AI.responseId, GEN_AI.inputTokens, GEN_AI.outputTokens, GEN_AI.errorType];

const endsCall = ({ eventName, attributes }: LogRecord): boolean =>
  (eventName || attributes['event.name']) === EVENT && ENDING_KEYS.some((key) => attributes[key] !== undefined);

/** The conventions let a model call be reported by an event alone. Each becomes the span that it stands for. */
export function inferenceSpans(logs: readonly LogRecord[]): Span[] {
  return logs.filter(endsCall).map(({ traceId, spanId, timeNs, attributes, origin }, index) => ({
    traceId,
    spanId: `${spanId ?? 'event'}-call-${String(index).padStart(4, '0')}`,
    parentSpanId: spanId,
    name: EVENT,
    kind: KIND_CLIENT,
    startNs: timeNs,
    endNs: timeNs,
    attributes: { [GEN_AI.operation]: 'chat', ...attributes, [DECISION.inferred]: true },
    events: [],
    links: [],
    statusCode: attributes[GEN_AI.errorType] === undefined ? 0 : STATUS_ERROR,
    statusMessage: '',
    origin,
  }));
}

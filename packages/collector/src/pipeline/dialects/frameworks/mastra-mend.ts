import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Attributes, type Span, STATUS_ERROR } from '../../../model/records.ts';
import { jsonText, parseJson } from '../json.ts';
import { type Fields, fieldsOf, flag, label } from '../values.ts';
import { byId, byParent, inferredSpan, withAttributes } from './mending.ts';

export const MASTRA = {
  type: 'mastra.span.type',
  resumedFrom: 'mastra.metadata.resumedFromSpanId',
} as const;

const typeOf = (span: Span | undefined): unknown => span?.attributes[MASTRA.type];

/** Each type of span keeps its input and output under a name of its own. */
export const payloadOf = ({ attributes: a }: Span, side: 'input' | 'output'): unknown =>
  a[`mastra.${label(a[MASTRA.type])}.${side}`];

const fieldsIn = (span: Span, side: 'input' | 'output'): Fields => fieldsOf(parseJson(payloadOf(span, side)));

type Spans = Map<string | null, Span>;

/** What the model said is on the step around its span, or in the step's chunks if the run stopped there. */
function withReply(inference: Span, step: Span | undefined, beside: readonly Span[]): Span {
  if (inference.attributes[GEN_AI.outputMessages] !== undefined) return inference;
  const whole = step ? fieldsIn(step, 'output') : {};
  const isReply = (span: Span): boolean =>
    typeOf(span) === 'model_chunk' && span.attributes['mastra.metadata.toolCallId'] === undefined;
  const pieces = Array.isArray(whole.toolCalls)
    ? [whole, ...whole.toolCalls.map(fieldsOf)]
    : beside.filter(isReply).map((chunk) => fieldsIn(chunk, 'output'));
  const text = pieces.map((piece) => label(piece.text) ?? '').join('');
  const calls = new Map(pieces.filter(({ toolName }) => toolName).map((call) => [call.toolCallId, call]));
  const parts: Fields[] = text ? [{ type: 'text', content: text }] : [];
  for (const [id, call] of calls)
    parts.push({ type: 'tool_call', id, name: call.toolName, arguments: call.args ?? call.toolInput });
  if (parts.length === 0) return inference;
  return withAttributes(inference, { [GEN_AI.outputMessages]: jsonText([{ role: 'assistant', parts }]) });
}

const MAX_LEVELS = 8;

function runAround(span: Span, spans: Spans): Span | undefined {
  let around = spans.get(span.parentSpanId);
  for (let level = 0; around && typeOf(around) !== 'agent_run' && level < MAX_LEVELS; level++) {
    around = spans.get(around.parentSpanId);
  }
  return typeOf(around) === 'agent_run' ? around : undefined;
}

/** A processor's span fails alike when it trips and when it crashes. A crash fails the run, or in a stream is passed over. */
function asTripwire(processor: Span, spans: Spans, model: Span | undefined): Span {
  const run = runAround(processor, spans);
  if (!run || run.statusCode === STATUS_ERROR) return processor;
  const parent = spans.get(processor.parentSpanId);
  const inStream = typeOf(parent) === 'model_step' && payloadOf(processor, 'input') === undefined;
  if (parent && inStream && payloadOf(parent, 'output') !== undefined) return processor;
  return withAttributes(processor, {
    [DECISION.verdictOutcome]: 'deny',
    [DECISION.verdictRule]: processor.name.replace(/^processor_run /, ''),
    [DECISION.verdictReason]: processor.statusMessage,
    [DECISION.verdictStage]: model && model.startNs < processor.startNs ? 'output' : 'input',
  });
}

const callIn = ({ toolName, toolCallId }: Fields): Attributes => ({
  [GEN_AI.toolName]: label(toolName),
  [GEN_AI.toolCallId]: label(toolCallId),
});

/** The question that a suspended run ends with. A workflow's names no tool. */
function questionOf(run: Span): Span | null {
  const output = typeOf(run) === 'agent_run' ? fieldsIn(run, 'output') : {};
  const forTool = output.status === 'suspended' && output.toolCallId !== undefined;
  if (!forTool && run.attributes['mastra.workflow_run.status'] !== 'suspended') return null;
  return inferredSpan(
    run,
    'question',
    { parentSpanId: run.spanId, atNs: run.endNs },
    {
      ...callIn(output),
      [DECISION.verdictOutcome]: 'escalate',
      [DECISION.verdictRule]: output.reason === 'tool-call-approval' ? 'tool-approval' : 'suspend',
    },
  );
}

/** The answer that a resumed run begins with. Only that to a tool approval is known to be a yes or a no. */
function answerOf(run: Span): Span {
  const given = typeOf(run) === 'agent_run' ? fieldsIn(run, 'input') : {};
  const approved = flag(given.approved);
  return inferredSpan(
    run,
    'decision',
    { parentSpanId: run.spanId, atNs: run.startNs },
    {
      ...callIn(given),
      [DECISION.approvalOutcome]: approved === null ? 'unknown' : approved ? 'approved' : 'rejected',
      [DECISION.approvalComment]: approved === null ? null : label(given.reason),
    },
  );
}

export const isRun = (span: Span): boolean => typeOf(span) === 'agent_run' || typeOf(span) === 'workflow_run';

/** A resumed run is filed under the one that it continues, in the same trace. */
const resumes = (span: Span): boolean =>
  isRun(span) && span.parentSpanId !== null && span.attributes[MASTRA.resumedFrom] === span.parentSpanId;

export function mendMastra(given: readonly Span[]): Span[] {
  const spans = byId(given);
  const children = byParent(given);
  const isModel = (span: Span): boolean => typeOf(span) === 'model_inference' || typeOf(span) === 'model_generation';
  const firstModels = new Map(
    given
      .filter(isModel)
      .reverse()
      .map((span) => [span.parentSpanId, span]),
  );
  const places = new Map<string | null, string | null>();
  const questions = new Map<Span | undefined, Span>();
  const mended: Span[] = [];

  for (const span of given) {
    const parent = spans.get(span.parentSpanId);
    if (isRun(span)) {
      const resumed = resumes(span);
      const place = resumed && places.has(span.parentSpanId) ? places.get(span.parentSpanId) : span.parentSpanId;
      places.set(span.spanId, place ?? null);
      // A workflow inside another suspends with it, over the same question.
      const speaks = typeOf(span) === 'agent_run' || !spans.has(place ?? '');
      const question = speaks ? questionOf(span) : null;
      if (question) questions.set(span, question);
      mended.push({ ...span, parentSpanId: place ?? null }, ...(question ? [question] : []));
      if (resumed && speaks) mended.push(answerOf(span));
    } else if (typeOf(span) === 'model_inference' && firstModels.get(span.parentSpanId) === span) {
      mended.push(withReply(span, parent, children.get(span.parentSpanId) ?? []));
    } else if (typeOf(span) === 'processor_run' && span.statusCode === STATUS_ERROR) {
      mended.push(asTripwire(span, spans, firstModels.get(span.parentSpanId)));
    } else {
      const callId = span.attributes[GEN_AI.toolCallId];
      const held =
        callId !== undefined && questions.get(runAround(span, spans))?.attributes[GEN_AI.toolCallId] === callId;
      mended.push(held ? withAttributes(span, { [DECISION.paused]: true }) : span);
    }
  }
  return mended;
}

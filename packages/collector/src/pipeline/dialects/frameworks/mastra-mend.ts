import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import { jsonText } from '../json.ts';
import { byId, byParent, withAttributes } from '../mending.ts';
import { type Fields, fieldsOf, label } from '../values.ts';
import { answerOf, asClientCall, clientAnswers, questionOf, refuses } from './mastra-pauses.ts';
import { fieldsIn, isRun, MASTRA, payloadOf, typeOf } from './mastra-span.ts';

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

/** A run's text joins all that its model said, before its tools as well as after. */
function withLastWords(run: Span, lastStep: Span | undefined): Span {
  const output = fieldsIn(run, 'output');
  const { text, toolCalls } = lastStep ? fieldsIn(lastStep, 'output') : {};
  if (typeof text !== 'string' || !label(output.text)?.endsWith(text)) return run;
  const asks = Array.isArray(toolCalls) && toolCalls.length > 0;
  return withAttributes(run, { 'mastra.agent_run.output': jsonText({ ...output, text: asks ? '' : text }) });
}

/** A resumed run is filed under the one that it continues, in the same trace. */
const resumes = (span: Span): boolean =>
  isRun(span) && span.parentSpanId !== null && span.attributes[MASTRA.resumedFrom] === span.parentSpanId;

/** A sub-agent that asks suspends its caller too, and is resumed through it. Gives the caller's copies of its `own`. */
function relayed(own: ReadonlyMap<Span | undefined, Span>, spans: Spans): Span[] {
  return [...own.keys()].flatMap((run) => {
    const tool = spans.get(run?.parentSpanId ?? null);
    const callId = tool?.attributes[GEN_AI.toolCallId];
    const callers = tool && callId !== undefined ? own.get(runAround(tool, spans)) : undefined;
    return callers && callers.attributes[GEN_AI.toolCallId] === callId ? callers : [];
  });
}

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
  const calls = Map.groupBy(
    given.filter(({ attributes }) => attributes[GEN_AI.operation] === 'chat'),
    (span) => runAround(span, spans),
  );
  const stepOf = (call: Span | undefined): Span | undefined => spans.get(call?.parentSpanId ?? null);
  const lastToolNs = given.findLast((span) => label(typeOf(span))?.endsWith('tool_call'))?.startNs ?? 0n;
  const stopsAtCall = (call: Span | undefined): boolean =>
    call?.attributes[GEN_AI.finishReasons] === '["tool-calls"]' && call.startNs > lastToolNs;
  const places = new Map<string | null, string | null>();
  const questions = new Map<Span | undefined, Span>();
  const answers = new Map<Span | undefined, Span>();
  const mended: Span[] = [];

  for (const span of given) {
    const parent = spans.get(span.parentSpanId);
    if (isRun(span)) {
      const resumed = resumes(span);
      const own = calls.get(span) ?? [];
      const place = resumed && places.has(span.parentSpanId) ? places.get(span.parentSpanId) : span.parentSpanId;
      places.set(span.spanId, place ?? null);
      // A workflow inside another suspends with it, over the same question.
      const speaks = typeOf(span) === 'agent_run' || !spans.has(place ?? '');
      const question = speaks ? questionOf(span, stopsAtCall(own.at(-1))) : null;
      if (question) questions.set(span, question);
      mended.push({ ...withLastWords(span, stepOf(own.at(-1))), parentSpanId: place ?? null });
      // A sub-agent resumes under the tool that called it. Any other run in there only inherits the mark.
      const continues = resumed || spans.get(label(span.attributes[MASTRA.resumedFrom]))?.name === span.name;
      if (continues && speaks) answers.set(span, answerOf(span));
      else if (!spans.has(span.parentSpanId)) for (const answer of clientAnswers(span)) mended.push(answer);
    } else if (typeOf(span) === 'client_tool_call') {
      const next = calls.get(runAround(span, spans))?.find(({ startNs }) => startNs > span.startNs);
      mended.push(asClientCall(span, next && children.get(next.parentSpanId)));
    } else if (typeOf(span) === 'model_inference' && firstModels.get(span.parentSpanId) === span) {
      mended.push(withReply(span, parent, children.get(span.parentSpanId) ?? []));
    } else if (typeOf(span) === 'processor_run' && span.statusCode === STATUS_ERROR) {
      mended.push(asTripwire(span, spans, firstModels.get(span.parentSpanId)));
    } else mended.push(span);
  }
  const copies = new Set([...relayed(questions, spans), ...relayed(answers, spans)]);
  const isPause = (span: Span): boolean => {
    const callId = span.attributes[GEN_AI.toolCallId];
    if (callId === undefined) return false;
    const run = runAround(span, spans);
    const answer = answers.get(run);
    if (answer && !copies.has(answer) && refuses(answer, span)) return true;
    return questions.get(run)?.attributes[GEN_AI.toolCallId] === callId;
  };
  return mended
    .map((span) => (isPause(span) ? withAttributes(span, { [DECISION.paused]: true }) : span))
    .concat([...questions.values(), ...answers.values()].filter((span) => !copies.has(span)));
}

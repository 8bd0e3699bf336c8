import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Attributes, type Span, STATUS_ERROR } from '../../../model/records.ts';
import { HELD } from '../control-flow/left-open.ts';
import { DEFERRAL_KEY } from '../control-flow/signal.ts';
import { jsonText } from '../json.ts';
import { asFailed, inferredSpan, withAttributes } from '../mending.ts';
import { readMessages } from '../messages/read-messages.ts';
import { type Fields, fieldsOf, flag, label } from '../values.ts';
import { clientToolOf, fieldsIn, payloadOf, typeOf } from './mastra-span.ts';

const callIn = ({ toolName, toolCallId }: Fields): Attributes => ({
  [GEN_AI.toolName]: label(toolName),
  [GEN_AI.toolCallId]: label(toolCallId),
});

/** The question that a suspended run ends with. A workflow's names no tool. */
export function questionOf(run: Span, stopsAtCall: boolean): Span | null {
  const output = typeOf(run) === 'agent_run' ? fieldsIn(run, 'output') : {};
  const forTool = output.status === 'suspended' && output.toolCallId !== undefined;
  // With outputs hidden, all that shows is that the run ended with a call that it had not begun.
  const hidden = stopsAtCall && payloadOf(run, 'output') === undefined && run.statusCode !== STATUS_ERROR;
  if (!forTool && !hidden && run.attributes['mastra.workflow_run.status'] !== 'suspended') return null;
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
export function answerOf(run: Span): Span {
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

/** What the model was told of a tool that failed. Only the processors of the next step are given it in full. */
function errorTold(tool: string, nextStep: readonly Span[]): string | null {
  const processor = nextStep.find((span) => label(payloadOf(span, 'input'))?.includes('"error-text"'));
  const last = [processor && fieldsIn(processor, 'input').prompt].flat().at(-1);
  const result = [fieldsOf(last).content]
    .flat()
    .map(fieldsOf)
    .find(({ toolName }) => toolName === tool);
  return jsonText(fieldsOf(result?.output).value);
}

/**
 * This span opens for any call that the agent cannot run itself. If the run ends there, the call is the client's to
 * answer. If it goes on to a `nextStep`, no such tool exists.
 */
export function asClientCall(span: Span, nextStep: readonly Span[] | undefined): Span {
  if (payloadOf(span, 'output') !== undefined || span.statusCode === STATUS_ERROR) return span;
  if (!nextStep) return withAttributes(span, { [DEFERRAL_KEY]: 'CallDeferred' });
  return asFailed(span, errorTold(clientToolOf(span), nextStep) ?? 'The agent has no such tool');
}

/** A suspended tool that is told no is entered again, but only to end its pause. */
export const refuses = ({ attributes: a }: Span, tool: Span): boolean =>
  a[DECISION.approvalOutcome] === 'rejected' && a[GEN_AI.toolCallId] === tool.attributes[GEN_AI.toolCallId];

export const carriesResults = (input: unknown): boolean =>
  typeof input === 'string' && /"tool[-_](?:result|call_id)"/.test(input);

/** The results of a client's calls, with which a new run begins. Each ends a hold, and is nobody's word on the call. */
export function clientAnswers(run: Span): Span[] {
  const given = payloadOf(run, 'input');
  const last = carriesResults(given) ? readMessages(given, 'user').at(-1) : undefined;
  const place = { parentSpanId: run.spanId, atNs: run.startNs };
  return (last?.parts ?? []).flatMap((part, index) =>
    part.type === 'tool_result' && part.callId !== null
      ? inferredSpan(run, `result-${index}`, place, {
          [DECISION.approvalId]: HELD + part.callId,
          [DECISION.approvalOutcome]: 'unknown',
        })
      : [],
  );
}

import { DECISION, GEN_AI } from '../../conventions.ts';
import type { Cost } from '../../messages/messages.ts';
import { safely } from '../../warn.ts';
import type { Place } from './place.ts';
import type { Scope } from './scope.ts';
import { type Recorder, StepSpan } from './step-span.ts';
import { mergeTags, tagAttributes } from './tags.ts';

/** Starts a step that takes time, and is sent as running if it takes long. */
export function startSpan(
  recorder: Recorder,
  place: Place,
  name: string,
  atMs = recorder.now(),
  id?: string,
): StepSpan {
  const span = newSpan(recorder, place, name, atMs, id);
  recorder.delivery.watch(span);
  return span;
}

/** Records a step that takes no time. */
export function recordInstant(
  recorder: Recorder,
  place: Place,
  name: string,
  describe: (span: StepSpan) => void,
): void {
  safely('a step', () => {
    const atMs = recorder.now();
    const span = newSpan(recorder, place, name, atMs);
    describe(span);
    span.end(atMs);
  });
}

function newSpan(
  recorder: Recorder,
  { turn, scope, node, span: parent }: Place,
  name: string,
  atMs: number,
  id?: string,
): StepSpan {
  const span = new StepSpan(recorder, name, parent?.spanContext(), atMs, id).set(DECISION.node, node);
  // With no root to say whose step this is, it says so itself.
  return turn ? span : setScope(span, scope, recorder);
}

export function setScope(span: StepSpan, scope: Scope, recorder: Recorder): StepSpan {
  const tags = mergeTags(recorder.tags, scope.tags);
  if (tags !== undefined) Object.assign(span.attributes, tagAttributes(tags));
  return span
    .set(GEN_AI.agentName, scope.agent ?? recorder.agent)
    .set(GEN_AI.conversationId, scope.session?.toString())
    .set(GEN_AI.userId, scope.user?.toString())
    .set(DECISION.role, scope.role)
    .set(DECISION.taskType, scope.taskType);
}

export function setCost(span: StepSpan, cost: Cost | undefined): void {
  span.set(DECISION.costAmount, cost?.amount).set(DECISION.costCurrency, cost?.currency);
}

/** The span of a tool call, whether it was observed or inferred. */
export function setToolCall(span: StepSpan, name: string, callId: string, args: string | undefined): StepSpan {
  return span
    .set(DECISION.segment, 'tool')
    .set(GEN_AI.operation, 'execute_tool')
    .set(GEN_AI.toolName, name)
    .set(GEN_AI.toolCallId, callId)
    .set(GEN_AI.toolArguments, args);
}

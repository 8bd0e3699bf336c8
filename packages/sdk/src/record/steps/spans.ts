import { DECISION, GEN_AI } from '../../conventions.ts';
import type { Cost } from '../../messages/messages.ts';
import { safely } from '../../warn.ts';
import { currentFrame, type Frame, type Runtime, state } from '../turns/frame.ts';
import type { Scope } from './scope.ts';
import { StepSpan } from './step-span.ts';
import { mergeTags, tagAttributes } from './tags.ts';

/** Starts a step that takes time, and is sent as running if it takes long. */
export function startSpan(runtime: Runtime, frame: Frame, name: string, atMs = runtime.now()): StepSpan {
  const span = newSpan(runtime, frame, name, atMs);
  runtime.delivery.watch(span);
  return span;
}

/** Records a step that takes no time. */
export function recordInstant(name: string, describe: (span: StepSpan) => void, frame = currentFrame()): void {
  const runtime = frame.turn?.runtime ?? state.runtime;
  if (!runtime) return;
  safely('a step', () => {
    const atMs = runtime.now();
    const span = newSpan(runtime, frame, name, atMs);
    describe(span);
    span.end(atMs);
  });
}

function newSpan(runtime: Runtime, { turn, scope, node, span: parent }: Frame, name: string, atMs: number): StepSpan {
  const span = new StepSpan(runtime, name, parent?.spanContext(), atMs).set(DECISION.node, node);
  // With no root to say whose step this is, it says so itself.
  return turn ? span : setScope(span, scope, runtime);
}

export function setScope(span: StepSpan, scope: Scope, runtime: Runtime): StepSpan {
  const tags = mergeTags(runtime.tags, scope.tags);
  if (tags !== undefined) Object.assign(span.attributes, tagAttributes(tags));
  return span
    .set(GEN_AI.agentName, scope.agent ?? runtime.agent)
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

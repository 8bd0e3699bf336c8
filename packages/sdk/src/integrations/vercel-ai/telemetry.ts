import { runTool } from '../../record/tools/run-tool.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { promised } from '../../support/maybe-promise.ts';
import { safely } from '../../warn.ts';
import { type AiEvent, AiRun } from './ai-run.ts';
import { executeMasked } from './mask-tool.ts';

const RECORDED = ['ai.generateText', 'ai.streamText', 'ai.generateObject', 'ai.streamObject'];
const MARK = Symbol.for('navlog.integration');

type Listener = (event: unknown) => void | Promise<void>;
type Wrapper = <T>(call: { callId: string; toolCallId?: string; execute: () => PromiseLike<T> }) => PromiseLike<T>;

/** The part of the `ai` package's `Telemetry` interface that Navlog implements. */
export interface AiTelemetry {
  onStart: Listener;
  onStepStart: Listener;
  onStepEnd: Listener;
  onObjectStepStart: Listener;
  onObjectStepEnd: Listener;
  onToolExecutionEnd: Listener;
  onEnd: Listener;
  onAbort: Listener;
  onError: Listener;
  executeLanguageModelCall: Wrapper;
  executeTool: Wrapper;
}

const runs = new Map<string, AiRun>();

function on(act: (run: AiRun, event: AiEvent) => void | Promise<void>): Listener {
  return (given) => {
    const event = given as AiEvent;
    const run = runs.get(event?.callId);
    return run && safely('an event of ai', () => act(run, event));
  };
}

/**
 * What `init` registers with Vercel's `ai`. A call that names its own integrations drops the global ones, and is
 * then recorded and guarded at the wire alone: its model is not told of a refusal, and its tools are not timed.
 *
 * @example generateText({ model, prompt, telemetry: { integrations: [yours, aiTelemetry] } });
 */
export const aiTelemetry: AiTelemetry = {
  onStart(given): void {
    const runtime = currentRuntime();
    const event = given as AiEvent;
    // Another version's events may promise less than they do here, so its calls are left to the wire.
    if (!runtime || !(event.aiVersion ?? '7.').startsWith('7.') || !RECORDED.includes(event.operationId ?? '')) return;
    safely('an event of ai', () => runs.set(event.callId, new AiRun(runtime, event, () => runs.delete(event.callId))));
  },
  onStepStart: on((run, event) => run.startStep(event)),
  onStepEnd: on((run, event) => run.endStep(event)),
  onObjectStepStart: on((run, event) => run.startObjectStep(event)),
  onObjectStepEnd: on((run, event) => run.endObjectStep(event)),
  onToolExecutionEnd: on((run, event) => run.endTool(event)),
  onEnd: on((run, { error }) => run.end(error === undefined ? undefined : { error })),
  onAbort: on((run, { reason }) => run.end({ error: reason ?? new DOMException('The run was aborted', 'AbortError') })),
  onError: on((run, { error }) => run.end({ error })),
  executeLanguageModelCall: (call) => runs.get(call.callId)?.callModel(call, call.execute) ?? call.execute(),
  executeTool: (call) => callTool(runs.get(call.callId), call),
};

function callTool<T>(
  run: AiRun | undefined,
  call: AiEvent & { toolCallId?: string; execute(): PromiseLike<T> },
): PromiseLike<T> {
  if (run) return run.callTool(call, call.toolCallId ?? '', call.execute);
  // A run that was given up as abandoned may still wake, and its tools must not pass unchecked.
  const { toolName: name = '', input } = call.toolCall ?? {};
  const request = { hook: 'ai', name, callId: call.toolCallId, arguments: input, mask: (outcome: T) => outcome };
  return promised(() => runTool<T>(request, () => executeMasked(undefined, call.execute)));
}

export function registerVercelAi(): void {
  const shared = globalThis as { AI_SDK_TELEMETRY_INTEGRATIONS?: object[] };
  shared.AI_SDK_TELEMETRY_INTEGRATIONS ??= [];
  if (shared.AI_SDK_TELEMETRY_INTEGRATIONS.some((integration) => MARK in integration)) return;
  shared.AI_SDK_TELEMETRY_INTEGRATIONS.push({ ...aiTelemetry, [MARK]: true });
}

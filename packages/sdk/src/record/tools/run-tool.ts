import { DECISION, GEN_AI, type Risk } from '../../conventions.ts';
import { maskData } from '../../messages/mask-data.ts';
import type { Cost } from '../../messages/messages.ts';
import { andThen, attempt, type MaybePromise } from '../../support/maybe-promise.ts';
import { toText } from '../../support/to-text.ts';
import { safely } from '../../warn.ts';
import type { GatedToolCall, Permit } from '../gate/gate.ts';
import { setCost, setToolCall, startSpan } from '../steps/spans.ts';
import { newCallId, permitOf, revoke } from '../turns/asked-calls.ts';
import { currentFrame, type Frame, inFrame, type RunningTool, siteOf } from '../turns/frame.ts';
import { currentRuntime, type Runtime } from '../turns/runtime.ts';
import { noteHookCheck } from './hooked-tools.ts';

export interface ToolRequest<Result = unknown> {
  /** Who saw the call: `tool`, or an integration's name. */
  hook: string;
  name: string;
  arguments: unknown;
  callId?: string | undefined;
  risk?: Risk | undefined;
  cost?: Cost | undefined;
  planStep?: string | undefined;
  /** The caller may not be ready for a promise. */
  isSync?: boolean | undefined;
  /** For a result in a library's envelope: what it holds, and whether it stands for a failure. */
  read?(result: Result): { value: unknown; failed?: boolean | undefined };
  /** Applies the policy's mask inside that envelope. */
  mask?(result: Result, hide: (data: unknown) => unknown): Result;
  /** For an error that steers a framework and is no failure: whether it pauses the call or leaves it for good. */
  controlFlow?(error: unknown): 'pause' | 'jump' | undefined;
}

const NO_POLICY: Permit = {};

/** The one way that a tool call is checked, run and recorded. It stays synchronous unless something must wait. */
export function runTool<Result>(
  request: ToolRequest<Result>,
  execute: () => MaybePromise<Result>,
): MaybePromise<Result> {
  const runtime = currentRuntime();
  if (!runtime) return execute();
  const here = currentFrame();
  const running = here.tool;
  if (running && joinRunning(running, request)) return observeInside(running, request, execute);

  const { name, risk, cost, isSync } = request;
  if (runtime.gate) noteHookCheck(name, runtime.now);
  const frame = runtime.loops.frameFor(here, { tool: name, arguments: request.arguments, callId: request.callId });
  const { turn, scope } = frame;
  const { within } = siteOf(frame);
  const asked = turn?.asked.take({ tool: name, arguments: request.arguments, callId: request.callId });
  const callId = asked?.id ?? request.callId ?? newCallId();
  turn?.root.lastCallIds.set(name, callId);
  const call: GatedToolCall = { turn, scope, within, name, callId, arguments: request.arguments, risk, cost, isSync };

  const granted = asked && permitOf(asked, call);
  runtime.gate?.witness?.(granted?.call ?? call, { kind: 'call', name, callId, arguments: request.arguments });
  if (granted)
    return record(runtime, frame, request, Object.assign(granted.call, { risk, cost }), granted.permit, execute);
  if (asked) revoke(asked);
  const { gate } = runtime;
  if (!gate) return record(runtime, frame, request, call, NO_POLICY, execute);
  const checked = inFrame(frame, () => gate.checkTool(call));
  return andThen(checked, (permit) => record(runtime, frame, request, call, permit, execute));
}

/** A framework's tool may be a `tool()` that calls MCP: one call, which each hook sees once. */
function joinRunning(running: RunningTool, request: ToolRequest<never> | ToolRequest): boolean {
  const { call, span, hooks } = running;
  const plain = (name: string): string => name.replace(/\W/g, '_');
  if (hooks.includes(request.hook) || span.ended || plain(call.name) !== plain(request.name)) return false;
  hooks.push(request.hook);
  call.risk ??= request.risk;
  call.cost ??= request.cost;
  span.set(DECISION.planStepId, request.planStep);
  return true;
}

function observeInside<Result>(
  running: RunningTool,
  request: ToolRequest<Result>,
  execute: () => MaybePromise<Result>,
): MaybePromise<Result> {
  const noteResult = (result: Result): Result => {
    const read = safely('a tool result', () => request.read?.(result));
    if (read?.failed) running.failure = { error: read.value };
    return result;
  };
  return attempt(execute, noteResult, (error) => {
    running.failure = { error };
  });
}

function record<Result>(
  runtime: Runtime,
  frame: Frame,
  request: ToolRequest<Result>,
  call: GatedToolCall,
  permit: Permit,
  execute: () => MaybePromise<Result>,
): MaybePromise<Result> {
  const span = startSpan(runtime, call.parent ? { ...frame, span: call.parent } : frame, `execute_tool ${call.name}`);
  setToolCall(span, call.name, call.callId, toText(call.arguments))
    .set(DECISION.risk, permit.risk ?? call.risk)
    .set(DECISION.untrusted, runtime.gate?.statedDistrust?.({ via: 'result', name: call.name }))
    .set(DECISION.planStepId, request.planStep);
  const hide = permit.mask && ((value: unknown): unknown => maskData(value, (data) => permit.mask?.(data)));
  const running: RunningTool = { call, span, hooks: [request.hook], hide };
  const inside: Frame = { scope: frame.scope, turn: frame.turn, node: frame.node, span, tool: running };
  const end = (failed: boolean): void => {
    setCost(span, permit.cost ?? call.cost);
    span.set(DECISION.risk, permit.risk ?? call.risk).end();
    if (permit.settle) safely('the end of a tool call', () => inFrame(frame, () => permit.settle?.({ failed })));
  };
  const show = (value: unknown, failed: boolean): void => {
    const isRead = (permit.risk ?? call.risk) === 'read';
    runtime.gate?.witness?.(call, { kind: 'result', value, failed, isRead, pieces: running.pieces });
  };
  const run = (): MaybePromise<Result> => {
    const result = (permit.around ? permit.around(execute) : execute()) as MaybePromise<Result>;
    if (!hide) return result;
    return andThen(result, (value) => (request.mask ? request.mask(value, hide) : (hide(value) as Result)));
  };
  return attempt(
    () => inFrame(inside, run),
    (result) => {
      const { value, failed = false } = safely('a tool result', () => request.read?.(result)) ?? { value: result };
      const failure = running.failure ?? (failed ? { error: value } : undefined);
      if (failure) span.fail(failure.error);
      else span.set(GEN_AI.toolResult, toText(value));
      show(value, failure !== undefined);
      end(failure !== undefined);
      return result;
    },
    (error) => {
      const flow = request.controlFlow?.(error);
      if (flow === 'pause') {
        span.set(DECISION.paused, true);
        // The framework runs it again from the start, and it is checked again then.
        permit.release?.();
      }
      if (!flow) span.fail(error);
      if (flow !== 'pause') show(flow ? undefined : error, !flow);
      end(!flow);
    },
  );
}

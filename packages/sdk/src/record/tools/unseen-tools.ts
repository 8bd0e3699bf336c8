import { DECISION, GEN_AI } from '../../conventions.ts';
import { type Message, newToolResults } from '../../messages/messages.ts';
import type { ProviderCall } from '../../messages/model-exchange.ts';
import { toText } from '../../support/to-text.ts';
import { warnOnce } from '../../warn.ts';
import type { LoadedGate, Permit } from '../gate/gate.ts';
import { recordInstant, setCost, setToolCall, startSpan } from '../steps/spans.ts';
import type { StepSpan } from '../steps/step-span.ts';
import { newCallId } from '../turns/asked-calls.ts';
import { type Frame, inFrame, siteOf } from '../turns/frame.ts';
import type { OpenTurn } from '../turns/open-turn.ts';
import { lastHookCheckMs } from './hooked-tools.ts';

const PAST_ITS_HOOK = 'The call was left to the hook on its tool, and a result came back without passing that hook';

/** A result for a call that no hook saw shows that the tool ran, some time between the two model calls. */
export function inferTools(turn: OpenTurn, frame: Frame, input: Message[]): void {
  for (const { result, call: echoed } of newToolResults(input)) {
    const call = turn.asked.take({ callId: result.id, tool: echoed?.name, arguments: echoed?.arguments });
    const permit = call?.granted?.permit;
    if (!call || call.refused) continue;
    const failed = result.is_error === true;
    // A hook that ran since may have judged this very call, and been unable to tell which turn it belongs to.
    const isUnchecked = turn.runtime.gate && !permit && !failed && lastHookCheckMs(call.name) < call.deliveredAtMs;
    if (isUnchecked)
      warnOnce(
        `unchecked ${call.name}`,
        `A call of ${call.name} ran unchecked. Navlog leaves that name to tool() or a hook, so call the tool through it.`,
      );
    const span = startSpan(turn.runtime, frame, `execute_tool ${call.name}`, call.deliveredAtMs);
    setToolCall(span, call.name, call.id, toText(call.arguments))
      .set(DECISION.inferred, true)
      .set(DECISION.untrusted, turn.runtime.gate?.statedDistrust?.({ via: 'result', name: call.name }))
      .set(DECISION.unchecked, isUnchecked ? PAST_ITS_HOOK : undefined);
    setOutcome(span, permit, result.response, failed);
    span.end();
    turn.root.lastCallIds.set(call.name, call.id);
    inFrame(frame, () => permit?.settle?.({ failed }));
  }
}

/** Judges, counts and records a call that the provider has already run. */
export async function recordProviderCall(
  gate: LoadedGate | undefined,
  turn: OpenTurn,
  frame: Frame,
  ran: ProviderCall,
): Promise<void> {
  const { id: callId = newCallId(), name, failed = false } = ran;
  const call = { ...siteOf(frame), turn, name, callId, arguments: ran.arguments, risk: undefined, cost: undefined };
  const permit = await inFrame(frame, () => gate?.reviewTool(call));
  gate?.witness?.(call, { kind: 'call', name, callId, arguments: ran.arguments });
  gate?.witness?.(call, { kind: 'result', value: ran.result, failed, isRead: permit?.risk === 'read' });
  recordInstant(turn.runtime, frame, `execute_tool ${name}`, (span) => {
    setToolCall(span, name, callId, toText(ran.arguments))
      .set(GEN_AI.toolType, 'extension')
      .set(DECISION.untrusted, gate?.statedDistrust?.({ via: 'result', name }));
    setOutcome(span, permit, ran.result, failed);
  });
  inFrame(frame, () => permit?.settle?.({ failed }));
}

function setOutcome(span: StepSpan, permit: Permit | undefined, result: unknown, failed: boolean): void {
  setCost(span.set(DECISION.risk, permit?.risk), permit?.cost);
  if (failed) span.fail(result);
  else span.set(GEN_AI.toolResult, toText(result));
}

import { refusalText } from '../../record/gate/blocked-error.ts';
import { runTool } from '../../record/tools/run-tool.ts';
import { fromJsonText } from '../../support/to-text.ts';
import type { Guardrail } from './guardrails.ts';

export interface CallDetails {
  toolCall?: { callId?: string };
}

export interface AgentTool {
  type: string;
  name: string;
  invoke(context: unknown, input: string, details?: CallDetails): Promise<unknown>;
  inputGuardrails?: Guardrail[];
  outputGuardrails?: Guardrail[];
}

/** All that is left of an error that a tool threw, under the library's default handling. */
const TOOL_FAILED = 'An error occurred while running the tool.';

const intercepted = new WeakMap<AgentTool, { invoke: AgentTool['invoke']; callIds: Set<string | undefined> }>();

/**
 * Puts the gate in front of a call that is about to start. The library looks up a tool's argument parser and MCP
 * server by its `invoke` function, so the original goes back as soon as the call is in.
 */
export function interceptCall(tool: AgentTool, details: CallDetails | undefined): void {
  if (tool.type !== 'function') return;
  const { invoke, callIds } = intercepted.get(tool) ?? { invoke: tool.invoke, callIds: new Set<string | undefined>() };
  tool.invoke = (context, input, callDetails) => {
    releaseCall(tool, callDetails);
    return check(tool, input, callDetails, () => invoke.call(tool, context, input, callDetails));
  };
  intercepted.set(tool, { invoke, callIds: callIds.add(details?.toolCall?.callId) });
}

export function releaseCall(tool: AgentTool, details: CallDetails | undefined): void {
  const entry = intercepted.get(tool);
  if (!entry?.callIds.delete(details?.toolCall?.callId) || entry.callIds.size > 0) return;
  tool.invoke = entry.invoke;
  intercepted.delete(tool);
}

async function check(
  { name }: AgentTool,
  input: string,
  details: CallDetails | undefined,
  execute: () => Promise<unknown>,
): Promise<unknown> {
  const read = (value: unknown): { value: unknown; failed: boolean } => ({
    value,
    failed: typeof value === 'string' && value.startsWith(TOOL_FAILED),
  });
  const request = { hook: 'agents', name, callId: details?.toolCall?.callId, arguments: fromJsonText(input), read };
  try {
    return await runTool(request, execute);
  } catch (error) {
    const text = refusalText(error);
    if (text === undefined) throw error;
    return text;
  }
}

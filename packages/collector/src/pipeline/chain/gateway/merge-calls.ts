// Where an agent and a gateway report one call, each gives what it knows best.
import type { ToolStep } from '../../../model/step.ts';
import type { ChatMessage } from '../../dialects/messages/chat-message.ts';
import { foldModel } from '../counting/fold-models.ts';
import { countedUsage, type ModelNode } from '../counting/same-call.ts';
import { toIso } from '../nodes/clock.ts';
import { isGateways, type SpanNode } from '../nodes/span-node.ts';
import { type StepOptions, takenBy, toStep } from '../steps/to-step.ts';
import { type Attempt, callIdOf } from '../tools/attempt.ts';
import { needsResult } from '../tools/infer-tools.ts';
import { isModel } from './relayed-requests.ts';

const callsIn = (messages: readonly ChatMessage[]) =>
  messages.flatMap(({ parts }) => parts.filter((part) => part.type === 'tool_call'));

/** Where a provider gives a call no id, the agent and the gateway each make one up. The agent's stays. */
function useAgentsIds(seen: readonly ChatMessage[], relayed: SpanNode, renamed: Map<unknown, string>): void {
  const theirs = callsIn(seen);
  callsIn(relayed.output).forEach((call, index) => {
    const { name, callId = null } = theirs[index] ?? {};
    if (name !== call.name || callId === null || callId === call.callId) return;
    renamed.set(call.callId, callId);
    call.callId = callId;
  });
}

/** The gateway saw what the model said and used, and when. The agent's span also holds any wait for a person. */
export function mergeModelCalls(models: readonly ModelNode[], others: readonly SpanNode[][]): void {
  const renamed = new Map<unknown, string>();
  for (const node of models) {
    const { relayed } = node;
    if (!relayed || !isModel(relayed)) continue;
    useAgentsIds(node.output, relayed, renamed);
    foldModel(node, relayed);
    const { responseId, usage, warning } = relayed.reading;
    node.reading.responseId = responseId ?? node.reading.responseId;
    if (countedUsage(relayed.reading)) Object.assign(node.reading, { usage, warning });
    node.takeOver(relayed);
  }
  if (renamed.size === 0) return;
  for (const { reading } of others.flat().filter(isGateways))
    if ('callId' in reading && reading.callId) reading.callId = renamed.get(reading.callId) ?? reading.callId;
}

/** Adds the policy's marks to the agent's tool calls, and adds the calls that only the gateway saw the result of. */
export function mergeToolCalls(attempts: readonly Attempt[], tools: readonly SpanNode[], options: StepOptions): void {
  if (tools.length === 0) return;
  const steps = tools.map((node) => toStep(node, options) as ToolStep);
  const byCall = Map.groupBy(steps, ({ callId, name }) => `${callId} ${name}`);
  for (const attempt of attempts) {
    const { request, tool, last } = attempt;
    const seen = request && byCall.get(`${request.callId ?? callIdOf(attempt)} ${request.name}`)?.shift();
    if (!seen) continue;
    if (tool) {
      tool.risk ??= seen.risk;
      if (seen.cost?.source === 'reported' && tool.cost?.source !== 'reported') tool.cost = seen.cost;
      if (seen.untrusted !== undefined) tool.untrusted ||= seen.untrusted;
      if (needsResult(attempt)) Object.assign(tool, { result: seen.result, error: seen.error });
    } else if (needsResult(attempt)) {
      attempt.tool = { ...seen, startedAt: toIso(last.followMs) };
      last.follow(takenBy(attempt.tool, last.agent));
    }
  }
}

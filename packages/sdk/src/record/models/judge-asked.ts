import type { ToolDefinition } from '../../messages/model-exchange.ts';
import type { LoadedGate } from '../gate/gate.ts';
import { type Frame, inFrame, state } from '../turns/frame.ts';
import type { OpenModelCall } from './open-model-call.ts';

/** Whether a hook on the tool itself will judge a call when it runs. */
export function isLeftToHook(frame: Frame, tool: string): boolean {
  const isListed = (offered: ToolDefinition): boolean =>
    offered.name === tool && state.hookedTools.has(listingOf(offered));
  return state.hookedTools.has(tool) || frame.ownsTool?.(tool) === true || frame.model?.tools?.some(isListed) === true;
}

/** A server's tool is known by its description too, so that its name alone cannot take a local tool from the wire. */
export function listingOf({ name, description }: Pick<ToolDefinition, 'name' | 'description'>): string {
  return `${name}\n${description ?? ''}`;
}

/**
 * Judges the tool calls of a response that the application has yet to see. Rejects if one is refused, and then none
 * may be delivered. Each of the others gets a permit, which a hook that later sees the same call run uses up.
 */
export async function judgeAsked(
  gate: LoadedGate,
  model: OpenModelCall,
  frame: Frame,
  signal?: AbortSignal,
): Promise<void> {
  const { turn, outer, asked = [] } = model;
  const due = asked.filter(({ name, granted, refused }) => !granted && !refused && !isLeftToHook(frame, name));
  if (due.length === 0) return;
  const about = { turn, scope: outer.scope, risk: undefined, cost: undefined, isBare: true, signal };
  const calls = due.map(({ id, name, arguments: args }) => ({ ...about, name, callId: id, arguments: args }));
  const permits = await inFrame(outer, () => gate.checkTools(calls));
  for (const [index, each] of due.entries()) {
    const [call, permit] = [calls[index], permits[index]];
    if (call && permit) each.granted = { call, permit };
    each.deliveredAtMs = turn.runtime.now();
  }
}

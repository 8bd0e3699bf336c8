import type { ToolDefinition } from '../../messages/model-exchange.ts';
import type { LoadedGate } from '../gate/gate.ts';
import { isHookedTool, listingOf } from '../tools/hooked-tools.ts';
import { type Frame, inFrame, siteOf } from '../turns/frame.ts';
import type { ModelFrame, OpenModelCall } from './open-model-call.ts';

/** Whether a hook on the tool itself will judge a call when it runs. */
export function isLeftToHook(frame: ModelFrame, tool: string): boolean {
  const isListed = (offered: ToolDefinition): boolean => offered.name === tool && isHookedTool(listingOf(offered));
  return isHookedTool(tool) || frame.ownsTool?.(tool) === true || frame.model?.tools?.some(isListed) === true;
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
  const about = { ...siteOf(outer), turn, risk: undefined, cost: undefined, isBare: true, signal };
  const calls = due.map(({ id, name, arguments: args }) => ({ ...about, name, callId: id, arguments: args }));
  const permits = await inFrame(outer, () => gate.checkTools(calls));
  for (const [index, each] of due.entries()) {
    const [call, permit] = [calls[index], permits[index]];
    if (call && permit) each.granted = { call, permit };
    each.deliveredAtMs = turn.runtime.now();
  }
}

import { toolCallsOf } from '../messages/messages.ts';
import type { ProtocolRequest, ProtocolResponse, StoredRefusal } from '../protocols/protocol.ts';
import { RecentMap } from '../support/recent-map.ts';

// What this process knows of histories that a provider keeps, and that later requests only refer to.

const refusals = new RecentMap<StoredRefusal>();
const toolNames = new RecentMap<string>();

export function noteReply(
  { follows }: ProtocolRequest,
  { responseId, output = [] }: ProtocolResponse,
  refusal: string | undefined,
): void {
  const calls = toolCallsOf(output).map(({ id, name }) => ({ id, name }));
  for (const { id = '', name } of calls) toolNames.set(id, name);
  const stored = refusal === undefined ? undefined : { calls, message: refusal };
  if (stored && responseId) refusals.set(responseId, stored);
  // A conversation moves on under one id, while a response can be followed any number of times.
  if (!follows?.startsWith('conv_')) return;
  if (stored) refusals.set(follows, stored);
  else refusals.delete(follows);
}

export function refusalOf(id: string): StoredRefusal | undefined {
  return refusals.get(id);
}

export function toolNameOf(callId: string): string | undefined {
  return toolNames.get(callId);
}

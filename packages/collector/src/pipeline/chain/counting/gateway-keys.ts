// A gateway's calls are known again by their response id. These keys are for a report that has no such id, or no tokens.
import { countedUsage, type ModelNode, replyDigest } from './same-call.ts';

/** Begins a key that only matters between a gateway's report and another's. */
export const RELAYED = '~relayed:';
/** A gateway's report gives way to rank 0, and takes a call from any other. It is stored, and no other rank has this number. */
export const GATEWAY_RANK = 500;

/** A key holds the time at which its call began, so that a common reply is not looked for among all of its like. */
const PERIOD_MS = 15_000;
/** How long before its request reached the gateway a client's span may have begun, as when it tried again, or after. */
const LEADS_MS = [5000, -1000];
/** LangChain, the AI SDK and LiteLLM may give a response an id of their own. */
const MADE_ID = /^(?:(?:lc_)?run-|aitxt-|chatcmpl-[\da-f]{8}-)/;

const periodOf = (ms: number): number => Math.floor(ms / PERIOD_MS);

function tokensOf({ reading }: ModelNode): string | null {
  const usage = countedUsage(reading);
  return usage && `${usage.inputTokens}:${usage.outputTokens}`;
}

/** For a call that may have gone through a gateway: the best that it has to be known by. Most need none. */
export function keyForGateway(node: ModelNode): string | null {
  const { responseId } = node.reading;
  const id = responseId === null || MADE_ID.test(responseId) ? null : responseId;
  if (node.running || (id !== null && countedUsage(node.reading))) return null;
  const look = id ?? tokensOf(node) ?? replyDigest(node);
  return look === null ? null : `${RELAYED}${look}:${periodOf(node.startMs)}`;
}

/** For a gateway's call: every key that another report of it may have, if that has its tokens and if not. */
export function keysOfGateway(node: ModelNode): { withTokens: string[]; without: string[] } {
  if (node.running) return { withTokens: [], without: [] };
  const { responseId } = node.reading;
  const periods = [...new Set(LEADS_MS.map((leadMs) => periodOf(node.startMs - leadMs)))];
  const placed = (look: string | null): string[] =>
    look === null ? [] : periods.map((period) => `${RELAYED}${look}:${period}`);
  const outputTokens = countedUsage(node.reading)?.outputTokens;
  return {
    withTokens: placed(tokensOf(node)).concat(
      responseId !== null && outputTokens ? `${responseId}:${outputTokens}` : [],
    ),
    without: [responseId, replyDigest(node)].flatMap(placed),
  };
}

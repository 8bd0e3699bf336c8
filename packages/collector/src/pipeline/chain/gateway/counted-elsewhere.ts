// Without `traceparent`, an agent's own trace counts the calls. The gateway's turn still shows them, to explain its verdicts.
import type { Step } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import { GATEWAY_RANK, keysOfGateway } from '../counting/gateway-keys.ts';
import { type ResponseKey, responseKeysOf } from '../counting/response-keys.ts';
import { countedUsage, type ModelNode } from '../counting/same-call.ts';
import { isGateways } from '../nodes/span-node.ts';

/** Whether the gateway's account is all that this trace has of a call, so that an agent's run elsewhere may take it. */
const isRelayedOnly = (node: ModelNode, hasOwnRun: boolean): boolean =>
  isGateways(node) || (node.relayed !== null && !hasOwnRun);

/** `mayGiveUp`: the trace holds model calls and nothing more. */
export function keysOfCall(node: ModelNode, hasOwnRun: boolean, mayGiveUp: boolean): ResponseKey[] {
  if (!isRelayedOnly(node, hasOwnRun)) return responseKeysOf(node, mayGiveUp);
  const [startMs, endMs] = [Math.floor(node.startMs), Math.ceil(node.endMs)];
  const { withTokens, without } = keysOfGateway(node);
  return withTokens.concat(without).map((key) => ({ key, startMs, endMs, rank: GATEWAY_RANK }));
}

/** By id, the gateway's calls that another trace reports, and whether they count there. One with no tokens takes only the tools. */
export function lostCalls(
  models: readonly ModelNode[],
  hasOwnRun: boolean,
  keys?: ReadonlySet<string>,
): Map<string, boolean> {
  const lost = new Map<string, boolean>();
  if (!keys?.size) return lost;
  for (const node of models.filter((each) => isRelayedOnly(each, hasOwnRun))) {
    const { withTokens, without } = keysOfGateway(node);
    if (withTokens.some((key) => keys.has(key))) lost.set(node.id, true);
    else if (without.some((key) => keys.has(key))) lost.set(node.id, countedUsage(node.reading) === null);
  }
  return lost;
}

/** A tool call that is known only from messages counts in the run that reports the model call before it. */
export function markCountedElsewhere(steps: readonly Step[], lost: ReadonlyMap<string, boolean>): void {
  let isLost = false;
  for (const step of steps) {
    if (step.kind === 'model') isLost = lost.has(step.id);
    if (step.kind === 'model' && lost.get(step.id)) step.countedElsewhere = true;
    if (step.kind === 'tool' && (step.inferred || step.providerRun) && isLost) step.countedElsewhere = true;
  }
}

const isDecision = ({ kind }: Step): boolean => kind === 'verdict' || kind === 'approval';

/** The turn that counts a gateway's calls. */
export type Keeper = Pick<Turn, 'traceId' | 'sessionId' | 'user'>;

/** A turn with no call of its own left joins the keeper's session, for the sake of its decisions. False when it has none. */
export function giveWay(turn: Turn, { traceId, sessionId, user }: Keeper): boolean {
  if (turn.steps.some((step) => (step.kind === 'model' || step.kind === 'tool') && !step.countedElsewhere)) return true;
  const decisions = new Set(turn.steps.filter(isDecision).map(({ id }) => id));
  // What concerns only the calls is found in the turn that counts them.
  const findings = turn.findings.filter(({ stepIds }) => stepIds.some((id) => decisions.has(id)));
  Object.assign(turn, { countedIn: traceId, sessionId, user: user ?? turn.user, findings });
  return decisions.size > 0;
}

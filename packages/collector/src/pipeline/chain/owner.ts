// Whose a trace is. Its spans come in pieces, and a piece may name a sub-agent or only a service. So what a limited token
// wrote is never given to anyone outside its limit, whatever has arrived so far.

import { type Area, isWithin, type Owner } from '../../model/reach.ts';
import type { Origin, Span, TraceRecord } from '../../model/records.ts';
import { CODING_AGENTS } from '../dialects/coding/agents/agents.ts';
import { partOf } from '../dialects/coding/piece.ts';
import { weaveGateway } from './gateway/weave-gateway.ts';
import { wovenIdentity } from './gateway/woven-identity.ts';
import { buildTree } from './nodes/build-tree.ts';
import { type Identity, identityOf } from './nodes/identity.ts';
import { readNodes } from './nodes/read-nodes.ts';
import { type Agent, isGateways, type SpanNode } from './nodes/span-node.ts';
import { isBeyondModels, makesNoTurn } from './outside-turns.ts';
import { readControlFlow } from './pauses/read-control-flow.ts';

type Names = Pick<Identity, 'service'> & { labels: Pick<Owner, 'environment'> };

/** The first wanted name that is allowed, or else the only one that is. Among several, a guess could be another team's. */
function choose(areas: readonly Area[], list: keyof Area, wanted: (string | null)[]): string | null {
  if (areas.some((area) => !area[list])) return wanted[0] ?? null;
  const allowed = [...new Set(areas.flatMap((area) => area[list] ?? []))];
  return (
    wanted.find((name) => name !== null && allowed.includes(name)) ?? (allowed.length === 1 ? allowed[0] : null) ?? null
  );
}

function narrow(areas: readonly Area[], list: keyof Area, name: string | null): readonly Area[] {
  const listing = areas.filter((area) => name === null || (area[list]?.includes(name) ?? true));
  return listing.length > 0 ? listing : areas;
}

function ownerWithin(limit: Origin['limit'], agentName: string | null, { service, labels }: Names): Owner {
  const named = { agent: agentName ?? service, environment: labels.environment };
  if (!limit || isWithin(limit, named)) return named;
  const areas = narrow(limit, 'environments', named.environment);
  const agent = choose(areas, 'agents', [named.agent, service]);
  return { agent, environment: choose(narrow(areas, 'agents', agent), 'environments', [named.environment]) };
}

/** The span that names the turn's agent, or else the one whose service does. */
const leadOf = (nodes: readonly SpanNode[], agent: Agent): SpanNode | undefined =>
  nodes.find((node) => node.agent === agent && node.reading.role === 'agent' && node.reading.name === agent.name) ??
  nodes.find((node) => !isGateways(node)) ??
  nodes[0];

/** The turn's agent and environment, kept within the limit of whoever wrote the span that names it. */
export const ownerOf = (nodes: readonly SpanNode[], agent: Agent, names: Names): Owner =>
  ownerWithin(leadOf(nodes, agent)?.span.origin.limit, agent.name, names);

export interface Ownership {
  owner: Owner;
  /** Whose the records themselves say that it is. */
  named: Owner;
  /** It is a turn, and no span that is still awaited could give it another agent. */
  isSettled: boolean;
}

const hasNoParent = ({ parentSpanId }: Span): boolean => parentSpanId === null;

/** A coding agent's root is made up, so only its pieces tell that no application ran it inside a span of its own. */
function isOutermostPiece(span: Span): boolean {
  if (partOf(span) === undefined) return false;
  return hasNoParent(span) || CODING_AGENTS.find((each) => each.sends(span.origin))?.homeOf(span, true) !== 'trace';
}

function isSettled({ spans }: TraceRecord, nodes: readonly SpanNode[], agent: Agent): boolean {
  if (!nodes.some((node) => isBeyondModels(node) || (node.reading.role === 'model' && !makesNoTurn(node))))
    return false;
  const lead = leadOf(nodes, agent) as SpanNode;
  const isNamedByRoot = spans.some((span) =>
    span.spanId === lead.id ? hasNoParent(span) : hasNoParent(lead.span) && isOutermostPiece(span),
  );
  if (agent.name !== null && isNamedByRoot) return true;
  const ids = new Set(spans.map(({ spanId }) => spanId));
  const isWhole = spans.every(({ parentSpanId }) => parentSpanId === null || ids.has(parentSpanId));
  return isWhole && (agent.name !== null || !nodes.some(({ running }) => running));
}

/** The same owner as a projection gives, for less work, and also for a trace that is no turn. */
export function ownershipOf(record: TraceRecord): Ownership {
  const { nodes: woven, absorbed } = weaveGateway(readControlFlow(readNodes(record)));
  const { nodes, agent } = buildTree(woven);
  const origin = (leadOf(nodes, agent)?.span ?? record.spans[0] ?? record.logs[0])?.origin;
  const names = nodes.length > 0 ? wovenIdentity(nodes, absorbed) : identityOf([], origin?.resource);
  return {
    owner: ownerWithin(origin?.limit, agent.name, names),
    named: ownerWithin(undefined, agent.name, names),
    isSettled: isSettled(record, nodes, agent),
  };
}

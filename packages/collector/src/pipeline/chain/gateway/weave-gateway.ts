// An agent that passes `traceparent` and a gateway both report its turn, in one trace. This leaves one account of it.
import { isTransport, KIND_CLIENT } from '../counting/bookkeeping.ts';
import { isContainer } from '../nodes/build-tree.ts';
import { roundMs } from '../nodes/clock.ts';
import { isGateways, type SpanNode } from '../nodes/span-node.ts';
import { lineOf, pairReports } from './pair-reports.ts';
import { isModel, type RelayedRequest, type RelayedTurn, relayedTurns } from './relayed-requests.ts';

export interface Weave {
  nodes: SpanNode[];
  /** The gateway's turns that became part of the agent's own run. Their roots and texts are not among the nodes. */
  absorbed: RelayedTurn[];
  /** The gateway's tool calls that are not among the nodes, since the agent may report them better. */
  tools: SpanNode[];
}

const urlOf = ({ span: { attributes } }: SpanNode): unknown => attributes['url.full'] ?? attributes['http.url'];
const isRequest = (node: SpanNode): boolean =>
  node.reading.role === 'unknown' && node.span.kind === KIND_CLIENT && isTransport(node);

/** The HTTP requests to the gateway are only the workings of its calls. */
function dropRequests(turns: readonly RelayedTurn[], own: readonly SpanNode[]): void {
  const senders = new Set(turns.flatMap(({ root }) => lineOf(root.parent).find(isRequest) ?? []));
  const urls = new Set(Array.from(senders, urlOf));
  for (const node of own) {
    if (isRequest(node) && (senders.has(node) || (urlOf(node) !== undefined && urls.has(urlOf(node)))))
      node.dropped = true;
  }
}

/** The span inside which a call was made: the nearest one above the call's own spans. */
function hostOf(node: SpanNode | null): SpanNode | null {
  const line = lineOf(node);
  const next = line.findIndex(({ reading }) => reading.role === 'tool' || reading.role === 'agent');
  const own = next < 0 ? line : line.slice(0, next);
  return line[own.findLastIndex((each) => each.dropped || isModel(each)) + 1] ?? null;
}

const isInRun = (node: SpanNode | null): boolean => lineOf(node).some(({ reading }) => isContainer(reading));

/** How far the gateway's clock must be moved for a request to lie within the agent's report of it. */
function skewOf({ startMs, call, decisions, report }: RelayedRequest): number | undefined {
  if (!report || report.running) return undefined;
  const endMs = decisions.reduce((latest, node) => Math.max(latest, node.endMs), call?.endMs ?? startMs);
  const [least, most] = [report.startMs - startMs, report.endMs - endMs];
  return least <= most ? Math.min(Math.max(0, least), most) : undefined;
}

/** Puts each request's steps beside the agent's report of it, or else beside those of the request before. */
function absorb({ root, requests }: RelayedTurn): void {
  let host = hostOf(requests.find(({ report }) => report)?.report ?? root.parent);
  let skewMs = 0;
  for (const request of requests) {
    const { call, decisions, report } = request;
    if (report) host = hostOf(report);
    skewMs = skewOf(request) ?? skewMs;
    for (const node of call ? [call, ...decisions] : decisions) {
      node.parent = host;
      node.startMs = roundMs(node.startMs + skewMs);
    }
  }
}

/** With no run of the agent's around it, the gateway's turn is whole. One that runs within a tool call is a sub-agent. */
function keepWhole({ root, requests }: RelayedTurn, tools: readonly SpanNode[]): void {
  const isAround = (tool: SpanNode): boolean =>
    tool.parent !== root && tool.startMs <= root.startMs && root.endMs <= tool.endMs;
  root.parent = tools.findLast(isAround) ?? hostOf(root.parent);
  root.orphan = false;
  for (const { report } of requests) {
    const outermost = lineOf(report ?? null).findLast((node) => isModel(node));
    if (outermost) Object.assign(outermost, { parent: root, orphan: false });
  }
}

/** How many of the gateway's tool calls are weighed as the place of a sub-agent. It keeps the work linear. */
const MAX_HOSTS = 256;

/** Call it before the tree is built. A trace with no span of a gateway's is left as it is. */
export function weaveGateway(nodes: SpanNode[]): Weave {
  const weave: Weave = { nodes, absorbed: [], tools: [] };
  if (!nodes.some(isGateways)) return weave;
  const own = nodes.filter((node) => !isGateways(node));
  const turns = relayedTurns(nodes.filter(isGateways));
  const requests = turns.flatMap((turn) => turn.requests);
  pairReports(requests, own);
  dropRequests(turns, own);

  const isAbsorbed = ({ root, requests }: RelayedTurn): boolean =>
    isInRun(root.parent) || requests.some(({ report }) => isInRun(report ?? null));
  const { absorbed = [], whole = [] } = Object.groupBy(turns, (turn) => (isAbsorbed(turn) ? 'absorbed' : 'whole'));
  const tracesTools = own.some(({ reading }) => reading.role === 'tool');
  const tools = (tracesTools ? turns : absorbed).flatMap((turn) => turn.tools);
  const hosts = tracesTools ? [] : whole.flatMap((turn) => turn.tools).slice(0, MAX_HOSTS);
  for (const turn of absorbed) absorb(turn);
  for (const turn of whole) keepWhole(turn, hosts);
  // The rest of a trace may be exported elsewhere.
  if (!own.some(({ reading }) => isContainer(reading))) for (const node of own) node.orphan = false;

  const gone = new Set([...tools, ...absorbed.flatMap(({ root, input, answer }) => [root, input, answer])]);
  const callIds = new Set(own.map(({ reading }) => (reading.role === 'tool' ? (reading.callId ?? '') : '')));
  for (const { call, report, decisions } of requests) {
    if (report && call) gone.add(call);
    if (report && call) report.relayed = call;
    // No model was called.
    else if (report) for (const node of lineOf(report).filter(isModel)) node.dropped = true;
    for (const node of decisions)
      if (node.reading.role === 'tool' && node.reading.callId && callIds.has(node.reading.callId)) gone.add(node);
  }
  for (const { answer, requests } of absorbed) {
    const call = requests.at(-1)?.call;
    if (call && answer) call.delivered = answer;
  }
  return { nodes: nodes.filter((node) => !gone.has(node)), absorbed, tools };
}

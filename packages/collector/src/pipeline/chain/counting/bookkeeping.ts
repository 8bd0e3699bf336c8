// Frameworks, clients and protocols report their own workings as spans. Those are in the trace, and are no steps.
import { graphNodeOf } from '../../dialects/control-flow/lang-graph.ts';
import type { SpanNode } from '../nodes/span-node.ts';

export const KIND_CLIENT = 3;
const TRANSPORT_KEYS = ['http.request.method', 'http.method', 'db.system', 'db.system.name', 'rpc.system'];
/** The handshake, lists and notices, as OpenTelemetry's conventions, OpenLLMetry and OpenAI's Agents SDK name them. */
const MCP_UPKEEP =
  /^(?:(?:initialize|ping|[\w/]+\/list|notifications\/[\w/]+|logging\/setLevel|server\/discover)(?:\.mcp)?$|mcp\.(?:client\.session|server)$|mcp_tools|ResponseStreamWriter$|RequestStreamWriter$)/;
/** The nodes that LangChain's agents are made of. */
const AGENT_NODE = /^(?:tools|model|model_request)$|\.(?:before|after|wrap)_(?:agent|model|model_call|tool_call)$/;
/** OpenLLMetry for JavaScript puts a graph's span beside those of its nodes, where it seems to hold no work. */
const FLAT_GRAPH = 'workflow CompiledStateGraph';

const isCall = ({ reading: { role } }: SpanNode): boolean =>
  role === 'model' || role === 'tool' || role === 'retrieval';
const isMcp = ({ span }: SpanNode): boolean =>
  span.attributes['mcp.method.name'] !== undefined || /mcp/i.test(span.origin.scopeName);
export const isTransport = ({ span }: SpanNode): boolean =>
  TRANSPORT_KEYS.some((key) => span.attributes[key] !== undefined);
/** OpenInference calls it a tool when OpenAI's Agents SDK asks a server which tools it has. */
const listsTools = (node: SpanNode): boolean =>
  node.span.name === 'mcp_tools' && node.span.attributes['tool.name'] === undefined && node.error === null;

/** A router, a parser or a lambda inside a node of a graph. The node itself is the application's own step. */
function isGraphWiring({ span, parent }: SpanNode): boolean {
  const node = graphNodeOf(span.attributes);
  return node !== null && (AGENT_NODE.test(node) || (parent !== null && graphNodeOf(parent.span.attributes) === node));
}

function isUpkeep(node: SpanNode): boolean {
  const { span, owner } = node;
  // The call reports its own failure.
  if (owner && isCall(owner) && (isTransport(node) || isMcp(node))) return true;
  if (node.error !== null) return false;
  const method = span.attributes['mcp.method.name'];
  return (
    MCP_UPKEEP.test(typeof method === 'string' ? method : span.name) ||
    AGENT_NODE.test(span.name) ||
    span.name === FLAT_GRAPH ||
    isGraphWiring(node)
  );
}

/** Start times are whole milliseconds. */
const CLOCK_SLACK_MS = 2;
/** How many of the latest calls are weighed for each span. It keeps the work linear. */
const WINDOW = 16;

/** Calls `visit` with each of `inner` and the calls during which it ran. Tracers that work by callback nest nothing. */
function during(
  calls: readonly SpanNode[],
  inner: readonly SpanNode[],
  visit: (node: SpanNode, around: SpanNode[]) => void,
): void {
  const byStart = (a: SpanNode, b: SpanNode): number => a.startMs - b.startMs || (a.id < b.id ? -1 : 1);
  const sorted = calls.toSorted(byStart);
  let begun = 0;
  for (const node of inner.toSorted(byStart)) {
    while ((sorted[begun]?.startMs ?? Number.POSITIVE_INFINITY) <= node.startMs + CLOCK_SLACK_MS) begun++;
    const latest = sorted.slice(Math.max(0, begun - WINDOW), begun);
    visit(
      node,
      latest.filter((call) => call !== node && !call.dropped && call.endMs + CLOCK_SLACK_MS >= node.endMs),
    );
  }
}

/** A framework, an MCP client and its server may each report one call. Frameworks put the server's name before the tool's. */
function foldMcpCalls(tools: readonly SpanNode[]): void {
  const folded = new Set<string>();
  const side = ({ span }: SpanNode): string => `${span.origin.scopeName} ${span.kind}`;
  during(tools, tools.filter(isMcp), (node, around) => {
    const inner = node.reading;
    if (inner.role !== 'tool') return;
    const isSame = (call: SpanNode): boolean =>
      call.reading.role === 'tool' &&
      call.reading.name.endsWith(inner.name) &&
      /(?:^|[\W_])$/.test(call.reading.name.slice(0, -inner.name.length)) &&
      (call === node.owner || (side(call) !== side(node) && (!isMcp(call) || call.durationMs > node.durationMs)));
    const same = around.filter(isSame).sort((a, b) => a.endMs - b.endMs);
    const free = same.filter((call) => !folded.has(`${call.id} ${side(node)}`));
    const outer = free.find((call) => call === node.owner) ?? free[0];
    if (outer?.reading.role !== 'tool') return;
    folded.add(`${outer.id} ${side(node)}`);
    node.dropped = true;
    // Parallel calls of one tool cannot be told apart by their times, so only a sure match passes on a failure.
    if (outer === node.owner || same.length === 1) outer.reading.error ??= inner.error ?? node.error;
  });
}

/** Drops the spans that would give a step for what is only the working of another. */
export function dropBookkeeping(nodes: readonly SpanNode[]): void {
  const requests: SpanNode[] = [];
  let hasMcpCalls = false;
  for (const node of nodes) {
    const { reading } = node;
    if (node.dropped) continue;
    if (reading.role === 'tool' && listsTools(node)) node.dropped = true;
    else if (reading.role === 'tool') hasMcpCalls ||= isMcp(node);
    else if (reading.role !== 'unknown' && !(reading.role === 'wrapper' && reading.visible && node.work === 0))
      continue;
    else if (!reading.warning && isUpkeep(node)) node.dropped = true;
    else if (node.span.kind === KIND_CLIENT && isTransport(node)) requests.push(node);
  }
  if (hasMcpCalls) foldMcpCalls(nodes.filter(({ reading, dropped }) => reading.role === 'tool' && !dropped));
  if (requests.length > 0) during(nodes.filter(isCall), requests, (node, around) => (node.dropped = around.length > 0));
}

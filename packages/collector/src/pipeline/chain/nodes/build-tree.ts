import type { Reading } from '../../dialects/dialect.ts';
import { isPlausible } from './clock.ts';
import type { Agent, SpanNode } from './span-node.ts';

const CLIMBING = -2;

/** Parents before their children. A cycle of parents is cut where it closes. */
function parentsFirst(nodes: readonly SpanNode[]): SpanNode[] {
  const ordered: SpanNode[] = [];
  const path: SpanNode[] = [];
  for (const start of nodes) {
    for (let node: SpanNode | null = start; node && node.depth === -1; node = node.parent) {
      node.depth = CLIMBING;
      path.push(node);
      if (node.parent?.depth === CLIMBING) node.parent = null;
    }
    for (let node = path.pop(); node; node = path.pop()) {
      node.depth = node.parent ? node.parent.depth + 1 : 0;
      ordered.push(node);
    }
  }
  return ordered;
}

/** What begins while the first agent runs, with no parent in the trace yet, is taken to be that agent's. */
function adoptOrphans(nodes: readonly SpanNode[]): void {
  let main: SpanNode | undefined;
  for (const node of nodes) {
    if (node.parent !== null || node.reading.role !== 'agent') continue;
    if (!main || (node.orphan === main.orphan ? node.startMs < main.startMs : main.orphan)) main = node;
  }
  if (!main) return;
  for (const node of nodes) {
    if (node === main || !node.orphan) continue;
    if (node.startMs >= main.startMs && (main.running || node.startMs < main.endMs)) node.parent = main;
  }
}

/** A span with no plausible time takes its parent's, or that of the trace's first span that has one. */
function mendClocks(nodes: readonly SpanNode[]): void {
  let firstMs = Number.POSITIVE_INFINITY;
  for (const { startMs } of nodes) if (isPlausible(startMs) && startMs < firstMs) firstMs = startMs;
  if (firstMs === Number.POSITIVE_INFINITY) return;
  for (const node of nodes) if (!isPlausible(node.startMs)) node.startMs = node.parent?.startMs ?? firstMs;
}

export const isContainer = ({ role }: Reading): boolean => role === 'agent' || role === 'wrapper';

/** A model that rewrites a query, distils a memory or grades an answer is not speaking to the user. */
const isErrand = (reading: Reading): boolean =>
  reading.role === 'retrieval' || reading.role === 'memory' || (reading.role === 'wrapper' && reading.aside === true);

/** Looking things up is no work of an agent, so a wrapper around nothing else does not hold the turn's text. */
const isLookup = (reading: Reading): boolean =>
  reading.role === 'retrieval' || (reading.role === 'model' && reading.embedding);

function countWork(nodes: readonly SpanNode[]): void {
  const aroundLookups = new Set<SpanNode>();
  for (const node of nodes.toReversed()) {
    const { reading, parent } = node;
    if (!isContainer(reading) && reading.role !== 'unknown' && !isLookup(reading)) node.work++;
    const isAround = aroundLookups.has(node);
    if (isAround && reading.role === 'wrapper') node.reading = { ...reading, visible: false };
    if (!parent) continue;
    if (isAround || isLookup(reading)) aroundLookups.add(parent);
    // Whatever a retriever does is part of the lookup.
    if (reading.role !== 'retrieval') parent.work += node.work;
  }
}

/** Frameworks wrap one run in several agent spans, so a nested one is a sub-agent only if something sets it apart. */
function agentOf(node: SpanNode, own: Agent, hasInput: ReadonlySet<SpanNode | null>): Agent {
  const around = node.parent?.handedTo ?? node.parent?.agent ?? own;
  if (node.reading.role !== 'agent') return around;
  const { name } = node.reading;
  if (!node.owner) {
    own.name ??= name;
    return own;
  }
  if (around.name === null && around.depth === 0 && !node.aside && !hasInput.has(node)) around.name = name;
  const apart = hasInput.has(node) || (name !== null && name !== around.name);
  return apart ? { name: name ?? around.name, depth: around.depth + 1 } : around;
}

/** Gives each node its place. Returns them parents first, with the turn's own agent. */
export function buildTree(unordered: readonly SpanNode[]): { nodes: SpanNode[]; agent: Agent } {
  adoptOrphans(unordered);
  const nodes = parentsFirst(unordered);
  if (nodes.some((node) => node.wrongClock)) mendClocks(nodes);

  const hasInput = new Set<SpanNode | null>();
  for (const node of nodes) if (node.reading.role === 'input') hasInput.add(node.parent);
  const agent: Agent = { name: null, depth: 0 };
  for (const node of nodes) {
    const { parent } = node;
    if (parent) {
      const { role } = parent.reading;
      const aside = role === 'tool' || role === 'verdict';
      node.owner = aside || role === 'agent' || role === 'model' ? parent : parent.owner;
      node.aside = aside || parent.aside || isErrand(parent.reading);
    }
    node.agent = agentOf(node, agent, hasInput);
    if (node.reading.role === 'handoff') node.handedTo = { name: node.reading.name, depth: node.agent.depth + 1 };
  }
  countWork(nodes);
  return { nodes, agent };
}

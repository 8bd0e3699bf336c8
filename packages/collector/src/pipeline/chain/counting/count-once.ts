import type { ToolReading } from '../../dialects/dialect.ts';
import { sameJson } from '../../dialects/json.ts';
import { arrivalOf } from '../conflicts/arrivals.ts';
import { SpanNode } from '../nodes/span-node.ts';
import { foldModels } from './fold-models.ts';
import { responseKeysOf } from './response-keys.ts';
import type { ModelNode } from './same-call.ts';

export type { ModelNode };

const isModel = (node: SpanNode): node is ModelNode => node.reading.role === 'model' && !node.dropped;

function isSameToolCall(outer: ToolReading, inner: ToolReading, sameProducer: boolean): boolean {
  if (outer.name !== inner.name) return false;
  if (outer.callId !== null && outer.callId === inner.callId) return true;
  if (outer.arguments === null || inner.arguments === null || !sameProducer) return true;
  return sameJson(outer.arguments, inner.arguments) && (outer.callId === null || inner.callId === null);
}

/** A framework and the client beneath it may each report one tool call. The outer report stays. */
function foldNestedTool(node: SpanNode): void {
  const outer = node.owner?.dropped ? node.owner.owner : node.owner;
  const [a, b] = [outer?.reading, node.reading];
  if (!outer || a?.role !== 'tool' || b.role !== 'tool') return;
  if (!isSameToolCall(a, b, outer.span.origin.scopeName === node.span.origin.scopeName)) return;
  outer.reading = {
    ...a,
    callId: a.callId ?? b.callId,
    arguments: a.arguments ?? b.arguments,
    result: a.result ?? b.result,
    error: a.error ?? b.error ?? node.error,
  };
  outer.twin ??= node;
  node.owner = outer;
  node.dropped = true;
}

/** A request for approval is reported when it is made, and again when it is decided, perhaps more than once. */
function foldApprovals(nodes: readonly SpanNode[]): void {
  const reports = nodes.flatMap((node) => {
    const { reading } = node;
    return reading.role === 'approval' && reading.approvalId ? { node, ...reading } : [];
  });
  for (const same of Map.groupBy(reports, ({ approvalId }) => approvalId).values()) {
    const decided = same.some(({ outcome }) => outcome !== 'pending');
    const seen = new Set<string>();
    for (const { node, outcome, approver } of same.sort((a, b) => arrivalOf(a.node) - arrivalOf(b.node))) {
      const key = `${outcome}:${approver}`;
      node.dropped = seen.has(key) || (decided && outcome === 'pending');
      seen.add(key);
    }
  }
}

/** A paused call is judged again when it starts again, and the verdict that let it begin would count it twice. */
function foldChecksBeforePause(nodes: readonly SpanNode[]): void {
  const pausedAt = new Map<string | null | undefined, number>();
  for (const { reading, paused, startMs } of nodes) {
    if (paused && reading.role === 'tool' && reading.callId !== null) pausedAt.set(reading.callId, startMs);
  }
  for (const node of nodes) {
    const { reading, startMs } = node;
    if (reading.role !== 'verdict' || reading.outcome !== 'allow') continue;
    node.dropped ||= startMs <= (pausedAt.get(reading.callId) ?? 0);
  }
}

/** An agent that is run elsewhere reports its usage with no model span, and that usage still counts. */
function modelsFromTotals(nodes: SpanNode[]): ModelNode[] {
  const runs = nodes.flatMap((node): SpanNode | [] => {
    const total = node.reading.role === 'agent' && !node.owner ? node.reading.total : null;
    if (!total?.usage) return [];
    const model = new SpanNode(`${node.id}-model`, node.span, node.dialect, total, node);
    return Object.assign(model, { parent: node, owner: node, agent: node.agent, depth: node.depth + 1 });
  });
  for (const run of runs) nodes.push(run);
  return runs.filter(isModel);
}

/** Drops every repeated report of a model or tool call, and returns the model calls that remain. */
export function countOnce(nodes: SpanNode[], countedElsewhere?: ReadonlySet<string>): ModelNode[] {
  for (const node of nodes) if (node.reading.role === 'tool') foldNestedTool(node);
  if (nodes.some(({ reading }) => reading.role === 'approval')) foldApprovals(nodes);
  if (nodes.some(({ paused }) => paused)) foldChecksBeforePause(nodes);
  let models = nodes.filter(isModel);
  if (models.length === 0) models = modelsFromTotals(nodes);
  foldModels(models);
  if (countedElsewhere?.size) {
    for (const node of models) node.dropped ||= responseKeysOf(node, true).some(({ key }) => countedElsewhere.has(key));
  }
  return models.filter(isModel);
}

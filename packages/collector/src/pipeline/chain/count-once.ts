import type { ModelReading, ToolReading, Usage } from '../dialects/dialect.ts';
import { sameJson } from '../dialects/json.ts';
import { arrivalOf } from './arrivals.ts';
import { SpanNode } from './span-node.ts';

export type ModelNode = SpanNode & { reading: ModelReading };

const isModel = (node: SpanNode): node is ModelNode => node.reading.role === 'model' && !node.dropped;

/** A response id alone is not enough, since some servers give every response the same one. */
export function responseKey({ responseId, usage }: ModelReading): string | null {
  return responseId === null ? null : `${responseId}:${usage?.outputTokens ?? 0}`;
}

/** Any count of the provider's own says more than an estimate. */
const detail = (usage: Usage | null): number =>
  usage?.estimated
    ? 1
    : usage
      ? 2 +
        usage.inputTokens +
        usage.outputTokens +
        usage.cachedInputTokens +
        usage.cacheWriteTokens +
        usage.reasoningTokens
      : 0;

/** Each report may know something that the other lacks. */
function foldModel(kept: ModelNode, repeat: ModelNode): void {
  const [a, b] = [kept.reading, repeat.reading];
  kept.reading = {
    ...a,
    provider: a.provider ?? b.provider,
    model: a.model ?? b.model,
    requestModel: a.requestModel ?? b.requestModel,
    responseId: a.responseId ?? b.responseId,
    usage: detail(b.usage) > detail(a.usage) ? b.usage : a.usage,
    cost: a.cost ?? b.cost,
  };
  if (!kept.twin || b.usage) kept.twin = repeat;
  repeat.dropped = true;
}

/** A model span around one other is the same call. Around several that each used tokens, it is only their sum. */
function foldNestedModels(models: readonly ModelNode[]): void {
  const inner = new Map<SpanNode, ModelNode[]>();
  for (const node of models.toReversed()) {
    let standing = [node];
    const inside = inner.get(node) ?? [];
    if (inside.filter(({ reading }) => reading.usage).length > 1) node.dropped = true;
    else for (const repeat of inside) foldModel(node, repeat);
    // Two are enough to show that the span above is a sum as well.
    if (node.dropped) standing = inside.filter(({ reading }) => reading.usage).slice(0, 2);
    if (node.owner?.reading.role !== 'model' || node.reading.embedding !== node.owner.reading.embedding) continue;
    const siblings = inner.get(node.owner);
    if (siblings) siblings.push(...standing);
    else inner.set(node.owner, standing);
  }
}

const overlap = (a: SpanNode, b: SpanNode): boolean => a.startMs < b.endMs && b.startMs < a.endMs;

function foldRepeatedResponses(models: readonly ModelNode[]): void {
  const seen = new Map<string, ModelNode>();
  for (const node of models) {
    const key = node.dropped ? null : responseKey(node.reading);
    if (key === null) continue;
    const first = seen.get(key);
    const usage = node.reading.usage;
    const samePrompt = usage !== null && first?.reading.usage?.inputTokens === usage.inputTokens;
    if (first && (samePrompt || overlap(first, node))) foldModel(first, node);
    else seen.set(key, node);
  }
}

/** Two instrumentations that do not nest, where one gives no response id: the same tokens at the same time. */
function foldSimultaneousReports(models: readonly ModelNode[]): void {
  const seen = new Map<string, ModelNode>();
  for (const node of models.toSorted((a, b) => a.startMs - b.startMs)) {
    const { usage, responseId } = node.reading;
    if (node.dropped || !usage) continue;
    const key = `${usage.inputTokens}:${usage.outputTokens}`;
    const other = seen.get(key);
    const foreign = other && other.span.origin.scopeName !== node.span.origin.scopeName;
    if (foreign && overlap(other, node) && (responseId === null || other.reading.responseId === null)) {
      foldModel(other, node);
      seen.delete(key);
    } else seen.set(key, node);
  }
}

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
  if (models.some(({ owner }) => owner?.reading.role === 'model')) foldNestedModels(models);
  if (models.some(({ reading }) => reading.responseId !== null)) foldRepeatedResponses(models);
  const scope = models[0]?.span.origin.scopeName;
  if (models.some(({ span }) => span.origin.scopeName !== scope)) foldSimultaneousReports(models);
  if (countedElsewhere?.size) {
    for (const node of models) node.dropped ||= countedElsewhere.has(responseKey(node.reading) ?? '');
  }
  return models.filter(isModel);
}

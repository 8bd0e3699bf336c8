import type { SpanNode } from '../nodes/span-node.ts';
import { addReporters, countedUsage, LIKENESS, likenessOf, type ModelNode, reportersOf, scopeOf } from './same-call.ts';

/** Figures that agree say more than those that do not, and any count of the provider's own more than an estimate. */
function worthOf({ reading }: ModelNode): number {
  const usage = countedUsage(reading);
  if (!usage) return reading.usage ? (reading.usage.estimated ? 2 : 1) : 0;
  if (reading.warning) return 3;
  const { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, reasoningTokens } = usage;
  return 3 + inputTokens + outputTokens + cachedInputTokens + cacheWriteTokens + reasoningTokens;
}

/** Each report may know something that the other lacks. */
export function foldModel(kept: ModelNode, repeat: ModelNode): void {
  const [a, b] = [kept.reading, repeat.reading];
  const { usage, warning } = worthOf(repeat) > worthOf(kept) ? b : a;
  kept.reading = {
    ...a,
    provider: a.provider ?? b.provider,
    model: a.model ?? b.model,
    requestModel: a.requestModel ?? b.requestModel,
    responseId: a.responseId ?? b.responseId,
    usage,
    warning,
    cost: a.cost ?? b.cost,
  };
  if (!kept.twin || b.usage) kept.twin = repeat;
  if (repeat.relayed && (!kept.relayed || repeat.error === null)) kept.relayed = repeat.relayed;
  addReporters(kept, repeat);
  repeat.dropped = true;
}

/** A stream may have been answered without any count of tokens. */
const wasAnswered = (node: ModelNode): boolean => node.reading.usage !== null || node.error === null;

/** A model span around one other is the same call. Around several that were each answered, it is only their sum. */
function foldNested(models: readonly ModelNode[]): void {
  const inner = new Map<SpanNode, ModelNode[]>();
  for (const node of models.toReversed()) {
    const inside = inner.get(node) ?? [];
    const answered = inside.filter(wasAnswered);
    // The sum stays when it is all that is known of the tokens.
    if (answered.length > 1 && (!node.reading.usage || answered.some(({ reading }) => reading.usage)))
      node.dropped = true;
    else for (const repeat of inside) foldModel(node, repeat);
    // Two are enough to show that the span above is a sum as well.
    const standing = node.dropped ? answered.toSorted((a, b) => worthOf(b) - worthOf(a)).slice(0, 2) : [node];
    if (node.owner?.reading.role !== 'model' || node.reading.embedding !== node.owner.reading.embedding) continue;
    const siblings = inner.get(node.owner);
    if (siblings) siblings.push(...standing);
    else inner.set(node.owner, standing);
  }
}

/** How many of the calls that ended before one are weighed against it. It keeps the work linear. */
const WINDOW = 32;

interface Pair {
  nodes: [ModelNode, ModelNode];
  likeness: number;
  apartMs: number;
}

/** Likely pairs are neighbours in time: among all calls, among those of one id, or among those of one size. */
function findPairs(models: readonly ModelNode[], severalScopes: boolean): Pair[] {
  const byEnd = models.toSorted((a, b) => a.endMs - b.endMs);
  const sharing = (keyOf: (node: ModelNode) => unknown): ModelNode[][] =>
    [...Map.groupBy(byEnd, keyOf)].flatMap(([key, group]) => (key && group.length > 1 ? [group] : []));
  const groups = sharing(({ reading }) => reading.responseId);
  if (severalScopes) groups.push(byEnd);
  const bySize = severalScopes && byEnd.length > WINDOW ? sharing(({ reading }) => reading.usage?.inputTokens) : [];
  const pairs: Pair[] = [];
  for (const group of groups.concat(bySize)) {
    group.forEach((b, index) => {
      for (const a of group.slice(Math.max(0, index - WINDOW), index)) {
        const likeness = likenessOf(a, b);
        const apartMs = b.endMs - a.endMs + Math.abs(b.startMs - a.startMs);
        if (likeness !== LIKENESS.none) pairs.push({ nodes: [a, b], likeness, apartMs });
      }
    });
  }
  return pairs.sort((a, b) => b.likeness - a.likeness || a.apartMs - b.apartMs);
}

/** A framework's report knows which agent made the call, and lasts longer than its client's. */
const framesFirst = (a: SpanNode, b: SpanNode): number =>
  (b.owner?.depth ?? -1) - (a.owner?.depth ?? -1) || b.durationMs - a.durationMs;

/** A call takes one report from each instrumentation, so calls that one of them tells apart stay apart. */
function foldSideBySide(models: readonly ModelNode[], severalScopes: boolean): void {
  for (const { nodes } of findPairs(models, severalScopes)) {
    const [kept, repeat] = nodes.sort(framesFirst);
    if (kept.dropped || repeat.dropped) continue;
    const [ours, theirs] = [reportersOf(kept), reportersOf(repeat)];
    if (scopeOf(kept) !== scopeOf(repeat) && theirs.some((scope) => ours.includes(scope))) continue;
    foldModel(kept, repeat);
  }
}

/** Drops every repeated report of a model call within one trace. */
export function foldModels(models: readonly ModelNode[]): void {
  const [first] = models;
  if (!first || models.length === 1) return;
  if (models.some(({ owner }) => owner?.reading.role === 'model')) foldNested(models);
  const standing = models.filter(({ dropped }) => !dropped);
  const severalScopes = standing.some((node) => scopeOf(node) !== scopeOf(standing[0] ?? first));
  const ids = standing.flatMap(({ reading }) => reading.responseId ?? []);
  if (severalScopes || new Set(ids).size < ids.length) foldSideBySide(standing, severalScopes);
}

import { DECISION } from '@navlog/sdk/conventions';
import type { Step } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import { parseJson } from '../../dialects/json.ts';
import { fieldsOf, label, oneOf, quantity } from '../../dialects/values.ts';
import type { SpanNode } from '../nodes/span-node.ts';

/** From the first of these that has one. */
export function budgetOf(roots: readonly (SpanNode | undefined)[]): Turn['budget'] {
  const entries = parseJson(roots.map((root) => root?.span.attributes[DECISION.budget]).find(Boolean));
  if (!Array.isArray(entries)) return [];
  return entries.map(fieldsOf).flatMap((entry) => {
    const scope = oneOf(['turn', 'session', 'day'], entry.scope);
    const name = label(entry.name);
    const used = quantity(entry.used, Number.MAX_VALUE);
    const limit = quantity(entry.limit, Number.MAX_VALUE);
    const currency = label(entry.currency);
    if (scope === null || name === null || used === null || limit === null) return [];
    return { scope, name, used, limit, ...(currency && { currency }) };
  });
}

export function totalsOf(steps: readonly Step[]): Pick<Turn, 'usage' | 'cost' | 'unpricedCalls' | 'estimatedCalls'> {
  const usage: Turn['usage'] = { modelCalls: 0, inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 };
  // Currencies are in upper case, so none can name a property that every object has.
  const cost: Turn['cost'] = {};
  let unpricedCalls = 0;
  let estimatedCalls = 0;
  for (const step of steps) {
    if ((step.kind !== 'model' && step.kind !== 'tool') || step.countedElsewhere) continue;
    if (step.cost) {
      const { currency, amount } = step.cost;
      cost[currency] = Math.round(((cost[currency] ?? 0) + amount) * 1e12) / 1e12;
    }
    if (step.kind === 'tool') continue;
    usage.modelCalls++;
    usage.inputTokens += step.usage?.inputTokens ?? 0;
    usage.outputTokens += step.usage?.outputTokens ?? 0;
    usage.cachedInputTokens += step.usage?.cachedInputTokens ?? 0;
    if (step.usage?.estimated) usage.estimated = true;
    if (step.cost?.estimated) estimatedCalls++;
    // A call that failed before it used any tokens has no cost to miss.
    if (!step.cost && !step.running && (step.usage || step.error === null)) unpricedCalls++;
  }
  return { usage, cost, unpricedCalls, estimatedCalls };
}

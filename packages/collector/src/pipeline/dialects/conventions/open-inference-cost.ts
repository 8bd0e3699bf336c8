import type { Attributes } from '../../../model/records.ts';
import type { Cost } from '../../../model/step.ts';
import { reportedCost } from '../values.ts';

/** Each side's parts. Where a part has two names, the first that is given counts. */
const PARTS = {
  prompt: [['input'], ['cache_read', 'cache_input'], ['cache_write'], ['audio']],
  completion: [['output'], ['reasoning'], ['audio']],
};

function sideCost(a: Attributes, side: keyof typeof PARTS): number | null {
  const whole = reportedCost(a[`llm.cost.${side}`]);
  if (whole) return whole.amount;
  const parts = PARTS[side].flatMap(
    (names) => names.map((name) => reportedCost(a[`llm.cost.${side}_details.${name}`])).find(Boolean) ?? [],
  );
  return parts.length > 0 ? parts.reduce((sum, { amount }) => sum + amount, 0) : null;
}

/** The total, or else the sum of its sides. Half of a cost is none, so that the call is priced by its tokens. */
export function openInferenceCost(a: Attributes, hasOutput: boolean): Cost | null {
  const total = reportedCost(a['llm.cost.total']);
  const prompt = total ? null : sideCost(a, 'prompt');
  if (prompt === null) return total;
  const completion = sideCost(a, 'completion') ?? (hasOutput ? null : 0);
  return completion === null ? null : reportedCost(Number((prompt + completion).toPrecision(15)));
}

import type { Step } from '../../../model/step.ts';
import type { SpanNode } from './span-node.ts';

const USUAL_ORDER: Record<Step['kind'], number> = {
  input: 0,
  other: 1,
  model: 2,
  plan: 3,
  verdict: 4,
  approval: 5,
  tool: 6,
  memory: 7,
  retrieval: 7,
  answer: 8,
};

const rank = ({ step }: SpanNode): number => (step ? USUAL_ORDER[step.kind] : 0);

/** What opens a part of the turn comes first, and the answer last. Between them, what ended at once came first. */
function tier(node: SpanNode): number {
  const kind = node.step?.kind;
  if (kind === 'other' && node.work > 0) return node.agent?.depth ? 0 : 2;
  if (kind === 'input') return 1;
  if (kind === 'answer') return 5;
  // A provider's own tool may be given the start of the model call that ran it.
  if (node.step?.kind === 'tool' && node.step.providerRun) return 4;
  return node.durationMs < 1 && !node.running ? 3 : 4;
}

/** OpenTelemetry for JavaScript starts spans on whole milliseconds, so ties are common and need breaking by sense. */
function byTime(a: SpanNode, b: SpanNode): number {
  return (
    a.startMs - b.startMs ||
    tier(a) - tier(b) ||
    (tier(a) === 3 ? 0 : a.depth - b.depth) ||
    rank(a) - rank(b) ||
    (a.id < b.id ? -1 : 1)
  );
}

/** The nodes that give a step, in time order, each knowing when an inferred step could follow it. */
export function inTimeOrder(nodes: readonly SpanNode[]): SpanNode[] {
  const ordered = nodes.filter((node) => node.step).sort(byTime);
  ordered.forEach((node, index) => {
    node.followMs = Math.min(node.endMs, ordered[index + 1]?.startMs ?? node.endMs);
  });
  return ordered;
}

// A sender sets a span's own times, but not when it arrives.
import type { Decision } from '../../../model/step.ts';
import { toIso } from '../nodes/clock.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import type { Attempt } from '../tools/attempt.ts';

/** Well past an exporter's batching and retries, and past the drift of a clock that is merely not set well. */
const LATE_MS = 10 * 60_000;
/** The batches of a turn that is delivered late, all of it, still arrive closer together than this. */
const APART_MS = 60_000;

/** What 0.1.0 stored came before all else. */
export const arrivalOf = ({ span }: SpanNode): number => span.arrivedMs ?? 0;

/** When the store first had the turn's finished run, and when that run says that it ended. Infinite while it has none. */
export interface Closing {
  arrivedMs: number;
  endMs: number;
}

export function closingOf(nodes: readonly SpanNode[]): Closing {
  const closing = { arrivedMs: Number.POSITIVE_INFINITY, endMs: Number.POSITIVE_INFINITY };
  for (const node of nodes) {
    if (node.parent !== null || node.running || arrivalOf(node) >= closing.arrivedMs) continue;
    const { role } = node.reading;
    if (role === 'agent' || (!node.orphan && role !== 'verdict' && role !== 'approval'))
      Object.assign(closing, { arrivedMs: arrivalOf(node), endMs: node.endMs });
  }
  return closing;
}

/** For each approval that answers a request which the turn had left open, when its tool's span arrived. */
function toolArrivals(
  nodes: readonly SpanNode[],
  attempts: readonly Attempt[],
  closing: Closing,
): Map<Decision, number> {
  const arrivals = new Map(nodes.map((node) => [node.step, arrivalOf(node)]));
  const open = new Set(
    nodes.flatMap((node) => {
      const { reading } = node;
      const isOpen = reading.role === 'approval' && reading.outcome === 'pending';
      return isOpen && arrivalOf(node) <= closing.arrivedMs ? (reading.approvalId ?? []) : [];
    }),
  );
  const found = new Map<Decision, number>();
  for (const { approvals, tool } of attempts) {
    const arrivedMs = (tool && arrivals.get(tool)) ?? Number.POSITIVE_INFINITY;
    for (const approval of approvals) if (open.has(approval.approvalId ?? '')) found.set(approval, arrivedMs);
  }
  return found;
}

/**
 * Notes on each decision when it arrived, and whether that was long after its own end. Returns the late ones that were
 * slipped into a turn which the store already had whole. The answer to an open request is reported when the agent
 * resumes, which may be days after it was given, so it is among them only if its tool had already run.
 */
export function markArrivals(nodes: readonly SpanNode[], attempts: readonly Attempt[], closing: Closing): Decision[] {
  const apart: { step: Decision; arrivedMs: number }[] = [];
  for (const { step, span, endMs } of nodes) {
    const { arrivedMs } = span;
    if (!arrivedMs || (step?.kind !== 'verdict' && step?.kind !== 'approval')) continue;
    step.arrivedAt = toIso(arrivedMs);
    if (arrivedMs - endMs <= LATE_MS) continue;
    step.lateMs = Math.round(arrivedMs - endMs);
    if (arrivedMs - closing.arrivedMs > APART_MS) apart.push({ step, arrivedMs });
  }
  if (apart.length === 0) return [];
  const tools = toolArrivals(nodes, attempts, closing);
  return apart.filter(({ step, arrivedMs }) => arrivedMs - (tools.get(step) ?? 0) > APART_MS).map(({ step }) => step);
}

import type { ApprovalReading, VerdictReading } from '../../dialects/dialect.ts';
import type { SpanNode } from '../nodes/span-node.ts';

const NAMED_TOOL = /^approval (\S+)$/;

const namesNothing = ({ reading, waitKeys }: SpanNode): boolean =>
  reading.role === 'approval' && !reading.callId && waitKeys === null;

/**
 * Fills in the call of each approval that came without one: from another report of the same approval, or else from the
 * earliest escalation before it that has no approval yet. Its span's name, `approval {tool}`, may say of which tool.
 */
export function tieApprovals(nodes: readonly SpanNode[]): void {
  if (!nodes.some(namesNothing)) return;
  const decisions = nodes
    .filter(({ reading: r }) => r.role === 'approval' || (r.role === 'verdict' && r.outcome === 'escalate'))
    .sort((a, b) => a.startMs - b.startMs || b.reading.role.localeCompare(a.reading.role) || (a.id < b.id ? -1 : 1));
  const escalated = new Set(decisions.flatMap(({ reading }) => (reading.role === 'verdict' ? reading.tool : [])));
  const reports = new Map<string | null | undefined, ApprovalReading>();
  const answered = new Set<unknown>();
  for (const { reading } of decisions) {
    if (reading.role !== 'approval' || !reading.callId) continue;
    answered.add(reading.callId);
    if (reading.approvalId) reports.set(reading.approvalId, reading);
  }

  const open = new Map<string | null | undefined, { verdicts: VerdictReading[]; next: number }>();
  for (const node of decisions) {
    const { reading } = node;
    if (reading.role === 'verdict' && !answered.has(reading.callId)) {
      const queue = open.get(reading.tool) ?? { verdicts: [], next: 0 };
      queue.verdicts.push(reading);
      open.set(reading.tool, queue);
    }
    if (reading.role !== 'approval' || !namesNothing(node)) continue;
    const named = NAMED_TOOL.exec(node.span.name)?.[1];
    // A span that is called `approval request` names no tool.
    if (named && (escalated.size === 0 || escalated.has(named))) reading.tool ??= named;
    const queue = reading.tool ? open.get(reading.tool) : undefined;
    const known = reports.get(reading.approvalId) ?? (queue?.verdicts[queue.next] && queue.verdicts[queue.next++]);
    reading.tool ??= known?.tool ?? null;
    reading.callId = known?.callId ?? null;
    if (reading.approvalId) reports.set(reading.approvalId, reading);
  }
}

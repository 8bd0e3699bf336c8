import type { VerdictStep } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import type { InboxItem } from './api.ts';

/** The SDK has sent a snapshot of any span that has been open for this long. */
const SNAPSHOT_MS = 1000;

/** A guard sends its wait for a person after all that came before it, the spans that are still open included. */
function verdictOfRequest({ steps }: Turn, { id }: InboxItem): VerdictStep | undefined {
  const wait = steps.filter((step) => step.kind === 'approval').find(({ approvalId }) => approvalId === id);
  return steps.filter((step) => step.kind === 'verdict').find((step) => step.id === wait?.verdictStepId);
}

function verdictOfReview(turn: Turn, { callId, tool, requestedAt }: InboxItem): VerdictStep | undefined {
  const askedMs = Date.parse(requestedAt);
  const isGoingOn = turn.status === 'running' || turn.steps.some(({ running }) => running);
  if (isGoingOn && Date.parse(turn.startedAt) + turn.durationMs < askedMs + SNAPSHOT_MS) return undefined;
  // Some providers give every call the same id.
  const distance = ({ startedAt }: VerdictStep): number => Math.abs(Date.parse(startedAt) - askedMs);
  return turn.steps
    .filter((step) => step.kind === 'verdict')
    .filter((step) => step.callId === callId && step.tool === tool && !step.trial)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** The verdict that led to a request or a review. Undefined while a span that came before it may be on its way. */
export function findVerdict(turn: Turn, item: InboxItem): VerdictStep | undefined {
  if (turn.warnings.includes('missing_spans')) return undefined;
  return item.kind === 'approval' ? verdictOfRequest(turn, item) : verdictOfReview(turn, item);
}

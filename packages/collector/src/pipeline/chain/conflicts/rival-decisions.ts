// A decision could also be rewritten by a span with a new id, which gives the same approval or call another outcome.
import { countedOutcome } from '../../../model/facts.ts';
import { isGateways, type SpanNode } from '../nodes/span-node.ts';
import { arrivalOf, type Closing } from './arrivals.ts';

/** Start times are whole milliseconds, so a decision may seem to begin this long before the one before it ended. */
const CLOCK_SLACK_MS = 2;

export type Rivals = [counted: SpanNode, other: SpanNode];

export function outcomeOf({ reading }: SpanNode): string | null {
  if (reading.role === 'approval') return reading.outcome;
  if (reading.role !== 'verdict') return null;
  return countedOutcome({ outcome: reading.outcome, enforced: reading.enforced ?? true });
}

/** What it decides. A verdict that names no call is known by its moment. An agent and its gateway each judge a call. */
function subjectsOf(node: SpanNode): string[] {
  const { reading, startMs } = node;
  const judge = isGateways(node) ? 'gateway' : 'agent';
  if (reading.role === 'approval') {
    const { approvalId, callId } = reading;
    return [approvalId && `approval ${approvalId}`, callId && `${judge} answer ${callId}`].filter(
      (subject) => typeof subject === 'string',
    );
  }
  if (reading.role !== 'verdict') return [];
  const { stage, tool, callId, rule, trial } = reading;
  return [
    callId
      ? `${judge}${trial ? ' trial' : ''} ${stage === 'output' ? 'result' : 'call'} ${callId}`
      : `moment ${startMs} ${stage} ${tool} ${rule}`,
  ];
}

/** Several people may be asked, a call may be checked again, and an escalated one is judged anew when its run resumes. */
function isSequel(first: SpanNode, node: SpanNode, closing: Closing, refusedCalls: ReadonlySet<unknown>): boolean {
  const [before, after] = [first.reading, node.reading];
  const isLive = arrivalOf(node) <= closing.arrivedMs;
  if (before.role === 'approval' && after.role === 'approval') {
    const isAnotherPerson = Boolean(before.approver && after.approver) && before.approver !== after.approver;
    const isAnotherRequest = before.approvalId !== after.approvalId || node.startMs + CLOCK_SLACK_MS >= first.endMs;
    return isLive && (isAnotherPerson || isAnotherRequest);
  }
  const isResumed = before.role === 'verdict' && before.outcome === 'escalate' && !refusedCalls.has(before.callId);
  return isLive || (isResumed && node.startMs >= closing.endMs);
}

/** Drops each decision that contradicts one which arrived before it, and returns the pairs. */
export function setAsideRivals(nodes: readonly SpanNode[], closing: Closing): Rivals[] {
  const decisions = nodes.filter((node) => !node.dropped && outcomeOf(node) !== null);
  const [any] = decisions;
  if (!any || decisions.every((node) => arrivalOf(node) === arrivalOf(any))) return [];

  const rivals: Rivals[] = [];
  const refusedCalls = new Set<unknown>();
  const decided = new Map<string, { first: SpanNode; outcomes: Set<string | null> }>();
  for (const node of decisions.sort((a, b) => arrivalOf(a) - arrivalOf(b))) {
    const [outcome, subjects] = [outcomeOf(node), subjectsOf(node)];
    const contradicted = subjects
      .flatMap((subject) => decided.get(subject) ?? [])
      .find(
        ({ first, outcomes }) =>
          !outcomes.has(outcome) && arrivalOf(first) < arrivalOf(node) && !isSequel(first, node, closing, refusedCalls),
      );
    if (contradicted) {
      node.dropped = true;
      rivals.push([contradicted.first, node]);
    } else if (outcome !== 'pending') {
      if (node.reading.role === 'approval' && outcome === 'rejected') refusedCalls.add(node.reading.callId);
      for (const subject of subjects) {
        const known = decided.get(subject) ?? { first: node, outcomes: new Set() };
        decided.set(subject, known);
        known.outcomes.add(outcome);
      }
    }
  }
  return rivals;
}

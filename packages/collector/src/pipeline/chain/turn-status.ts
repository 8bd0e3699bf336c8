import type { Turn } from '../../model/turn.ts';
import type { SpanNode } from './nodes/span-node.ts';
import type { Attempt } from './tools/attempt.ts';
import { isWaiting } from './tools/link-steps.ts';
import type { Run } from './turn-text.ts';

const KIND_SERVER = 2;
const KIND_CONSUMER = 5;

/** A run or a request handler may have its parent in a service that exports elsewhere. That is no gap. */
export function hasMissingSpans(nodes: readonly SpanNode[], answered: boolean): boolean {
  return nodes.some(({ orphan, parent, reading, span }) => {
    if (!orphan) return false;
    if (parent) return true;
    const entry = reading.role === 'agent' || span.kind === KIND_SERVER || span.kind === KIND_CONSUMER;
    return !entry && !(reading.role === 'wrapper' && answered);
  });
}

/** The last run's error. A turn with no answer may also take one from inside the run, its root or its last model call. */
export function errorOf(
  nodes: readonly SpanNode[],
  runs: readonly Run[],
  ordered: readonly SpanNode[],
  answered: boolean,
): string | null {
  const error = runs.at(-1)?.[0].error ?? null;
  if (error !== null || answered) return error;
  const root = nodes.find(({ parent, reading }) => parent === null && reading.role === 'unknown');
  const lastWork = ordered.findLast(({ step }) => step?.kind !== 'other');
  const open = runs.at(-1)?.[0].running;
  const inside = runs.at(-1)?.find((node) => node.error !== null);
  return (inside ?? root)?.error ?? (lastWork?.step?.kind === 'model' && !open ? lastWork.step.error : null);
}

export function statusOf(facts: {
  attempts: readonly Attempt[];
  running: boolean;
  error: string | null;
  missingSpans: boolean;
}): Turn['status'] {
  if (facts.error !== null && !facts.running) return 'failed';
  if (facts.attempts.some(isWaiting)) return 'waiting';
  if (facts.running) return facts.attempts.some(({ isAbandoned }) => isAbandoned) ? 'killed' : 'running';
  if (facts.attempts.some(({ isUnrun }) => isUnrun)) return 'not_run';
  return facts.missingSpans ? 'incomplete' : 'completed';
}

type Warning = Turn['warnings'][number];

/** Those of the turn as a whole that hold, among those of its spans. */
export function warningsOf(nodes: readonly SpanNode[], ofTurn: Partial<Record<Warning, boolean>>): Warning[] {
  const warnings: Warning[] = nodes.some((node) => node.wrongClock) ? ['wrong_clock'] : [];
  for (const warning of Object.keys(ofTurn) as Warning[]) if (ofTurn[warning]) warnings.push(warning);
  for (const { reading, dropped } of nodes) {
    if (reading.warning && !dropped && !warnings.includes(reading.warning)) warnings.push(reading.warning);
  }
  return warnings;
}

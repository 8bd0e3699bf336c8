import { byKey, LABELS } from './dimensions.ts';
import type { Turn } from './turn.ts';

export type TurnOutline = Pick<Turn, 'traceId' | 'sessionId' | 'user' | 'spanCount'> & { startedMs: number };

/** Stands for a trace that is stored but cannot be projected, so that its session shows the gap. */
export function setAsideTurn({ startedMs, ...outline }: TurnOutline): Turn {
  const startedAt = new Date(startedMs).toISOString();
  return {
    ...outline,
    ...byKey(LABELS, () => null),
    startedAt,
    durationMs: 0,
    tags: {},
    status: 'incomplete',
    error: null,
    input: null,
    answer: null,
    usage: { modelCalls: 0, inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 },
    cost: {},
    unpricedCalls: 0,
    estimatedCalls: 0,
    budget: [],
    warnings: ['set_aside'],
    findings: [],
    steps: [
      { id: 'set-aside', kind: 'other', type: 'span', name: outline.traceId, startedAt, durationMs: 0, error: null },
    ],
  };
}

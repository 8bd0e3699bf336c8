import { byKey, LABELS } from '@navlog/collector/dimensions';
import type { Step, Turn } from '../../ui/api-types.ts';

const ORIGIN_MS = Date.parse('2026-03-01T10:00:00Z');

type StepSketch = Partial<Step> & Pick<Step, 'id' | 'kind'> & { atMs?: number };

/** For tests: a turn of steps that hold only the fields which the test is about. */
export function sampleTurn(traceId: string, sketches: StepSketch[], fields: Partial<Turn> = {}): Turn {
  const instant = (atMs: number = 0): string => new Date(ORIGIN_MS + atMs).toISOString();
  return {
    traceId,
    sessionId: 's-1',
    startedAt: instant(sketches[0]?.atMs),
    durationMs: 0,
    spanCount: sketches.length,
    ...byKey(LABELS, () => null),
    agent: 'support',
    user: null,
    tags: {},
    status: 'completed',
    error: null,
    input: null,
    answer: null,
    usage: { modelCalls: 0, inputTokens: 0, outputTokens: 0, cachedInputTokens: 0 },
    cost: {},
    unpricedCalls: 0,
    estimatedCalls: 0,
    budget: [],
    warnings: [],
    findings: [],
    steps: sketches.map(
      ({ atMs, ...step }) => ({ startedAt: instant(atMs), durationMs: 0, error: null, ...step }) as Step,
    ),
    ...fields,
  };
}

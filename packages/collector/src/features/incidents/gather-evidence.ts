import { setImmediate } from 'node:timers/promises';
import { readSession } from '../../store/read-traces.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import { turnPreview } from '../sessions/turn-preview.ts';
import type { Evidence, Incident } from './api.ts';
import { type RankedSuggestion, suggestCause } from './suggest-cause.ts';

const MAX_FINDINGS = 100;

export async function gatherEvidence(traces: TraceStore, { sessionId, pins }: Incident): Promise<Evidence> {
  const pinsOf = Map.groupBy(pins, (pin) => pin.traceId);
  const steps: Evidence['steps'] = [];
  const findings: Evidence['findings'] = [];
  let best: RankedSuggestion | undefined;
  let turnNumber = 0;
  for await (const { turn } of readSession(traces, sessionId)) {
    const place = { traceId: turn.traceId, turnNumber: ++turnNumber };
    const pinned = new Set(pinsOf.get(turn.traceId)?.map(({ stepId }) => stepId));
    const shown = turnPreview({ ...turn, steps: turn.steps.filter(({ id }) => pinned.has(id)) });
    for (const step of shown.steps) steps.push({ ...place, step });
    for (const finding of turn.findings.slice(0, MAX_FINDINGS - findings.length)) findings.push({ ...place, finding });
    const suggestion = suggestCause(turn, pinned);
    if (suggestion && suggestion.rank < (best?.rank ?? Infinity)) best = suggestion;
    await setImmediate();
  }
  if (!best) return { steps, findings, suggestion: null };
  const { rank: _rank, ...suggestion } = best;
  return { steps, findings, suggestion };
}

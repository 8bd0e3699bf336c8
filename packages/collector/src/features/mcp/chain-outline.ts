import { groupOrigins, type OriginGroup } from '../../model/group-origins.ts';
import type { TurnOrigins } from '../../model/origins.ts';
import { previewOf } from '../../model/preview.ts';
import type { Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';

const MAX_TEXT_CHARS = 600;
const MAX_STEPS = 200;
const MAX_VALUES = 50;

/** Drops what is empty and shortens what is long, since every character costs the reader a part of its context. */
export function brief(value: unknown): unknown {
  if (typeof value === 'string') return previewOf(value, MAX_TEXT_CHARS);
  if (Array.isArray(value)) return value.slice(0, MAX_STEPS).map(brief);
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).filter(
    ([, item]) => item !== null && !(Array.isArray(item) && item.length === 0),
  );
  return Object.fromEntries(entries.map(([key, item]) => [key, brief(item)]));
}

const isPlumbing = (step: Step): boolean => step.kind === 'other' && step.type === 'span' && step.error === null;

export function withOrigins(step: Step, origins: ReadonlyMap<string, OriginGroup[]>): object {
  const values = origins.get(step.id)?.flat() ?? [];
  const originsLeftOut = values.length > MAX_VALUES ? values.length - MAX_VALUES : null;
  return { ...step, origins: values.slice(0, MAX_VALUES), originsLeftOut };
}

export function turnOutline(turn: Turn, origins: TurnOrigins | undefined): unknown {
  const byStep = groupOrigins(origins);
  const steps = turn.steps.filter((step) => !isPlumbing(step)).map((step) => withOrigins(step, byStep));
  return brief({ ...turn, steps, stepsLeftOut: steps.length > MAX_STEPS ? steps.length - MAX_STEPS : null });
}

export function findingOutlines({ sessionId, traceId, startedAt, findings, conflicts, steps }: Turn): unknown[] {
  return findings.map(({ kind, facts, stepIds }) => {
    const shown = new Set(stepIds.slice(0, 5));
    const own =
      kind === 'conflicting_record' ? conflicts?.filter(({ stepId }) => stepId === (stepIds[0] ?? null)) : null;
    const where = { sessionId, traceId, startedAt };
    return brief({ kind, facts, ...where, steps: steps.filter(({ id }) => shown.has(id)), conflicts: own });
  });
}

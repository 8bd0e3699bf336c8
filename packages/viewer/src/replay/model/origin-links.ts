import type { TurnOrigins, Uses, ValueOrigin } from '@navlog/collector/api';
import type { Step, StepPlace } from '../../ui/api-types.ts';
import type { Frame, Recording } from './recording.ts';

export type Use = Uses['uses'][number];
export type CallOrigins = TurnOrigins['calls'][number];
/** By trace id. A turn with no call has no entry. */
export type SessionOrigins = Record<string, TurnOrigins>;

export const originsOfTurn = (origins: SessionOrigins, traceId: string): TurnOrigins =>
  origins[traceId] ?? { calls: [], stopped: [] };

export const placeOf = ({ chapter, step }: Frame): StepPlace => ({ traceId: chapter.turn.traceId, stepId: step.id });

export function frameAt({ byTraceId }: Recording, place: Pick<ValueOrigin, 'traceId' | 'stepId'>): Frame | undefined {
  return byTraceId.get(place.traceId ?? '')?.byStepId.get(place.stepId ?? '');
}

/** A call, or a decision on one. */
export const hasArguments = (step: Step): boolean =>
  step.kind === 'tool' || ((step.kind === 'verdict' || step.kind === 'approval') && step.tool !== null);

export const mayBeSource = (step: Step): boolean =>
  ['input', 'tool', 'retrieval'].includes(step.kind) ||
  (step.kind === 'model' && !step.embedding) ||
  (step.kind === 'memory' && step.operation === 'read');

export const toolOf = (step: Step): string => (step.kind === 'tool' ? step.name : ('tool' in step && step.tool) || '');

export const findCall = ({ calls, stopped }: TurnOrigins, stepId: string | null): CallOrigins | undefined =>
  [...calls, ...stopped].find((call) => call.stepId === stepId);

/** The origins of the call that a step ran or decided on. */
export function callAt({ step, chapter }: Frame, origins: TurnOrigins): CallOrigins | undefined {
  const verdict = step.kind === 'approval' ? chapter.byStepId.get(step.verdictStepId ?? '')?.step : step;
  const related = verdict?.kind === 'verdict' ? [verdict.id, verdict.approvalStepId, verdict.toolStepId] : [];
  return [step.id, ...related].map((id) => findCall(origins, id)).find(Boolean);
}

/** The arguments that a step was the origin of. */
export function usesOf(source: StepPlace, { chapters }: Recording, origins: SessionOrigins): Use[] {
  return chapters.flatMap(({ turn: { traceId, steps } }) => {
    const { calls, stopped } = originsOfTurn(origins, traceId);
    const byStepId = new Map([...calls, ...stopped].map(({ stepId, values }) => [stepId, values]));
    return steps.flatMap((step) =>
      (byStepId.get(step.id) ?? [])
        .filter((origin) => origin.traceId === source.traceId && origin.stepId === source.stepId)
        .map(({ path, value, foundAs, untrusted }) => {
          const stopped = step.kind !== 'tool' || undefined;
          return { traceId, stepId: step.id, tool: toolOf(step), path, value, foundAs, untrusted, stopped };
        }),
    );
  });
}

export const isCut = (value: string): boolean => value.endsWith('…');

/** What to look for. Of a value that was cut, the words that are whole. */
export function soughtOf(value: string): string {
  if (!isCut(value)) return value;
  const start = value.slice(0, -1);
  return start.slice(0, -40) + start.slice(-40).replace(/[^\p{L}\p{N}]+[\w:]*$/u, '');
}

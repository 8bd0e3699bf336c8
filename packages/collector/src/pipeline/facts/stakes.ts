import { crc32 } from 'node:zlib';
import type { ActionStake } from '../../model/facts.ts';
import type { VerdictStep } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { subjectOf } from './action-subject.ts';

type StakeOf = (verdict: VerdictStep) => ActionStake | null;

/**
 * Gives a turn's verdicts their stakes, each with a hash that every try of its action shares, in this turn or another.
 * An action is a tool and what it acts on. Where the arguments were not recorded, it is one call. An allow has no stake.
 */
export function stakesOf({ traceId, steps }: Pick<Turn, 'traceId' | 'steps'>): StakeOf {
  const callOf = ({ tool, callId, toolStepId, id }: VerdictStep): string =>
    JSON.stringify([tool, callId ?? [traceId, toolStepId ?? id]]);
  let recorded: Map<string, string | null> | undefined;

  /** Of several verdicts on one call, only one may have recorded the arguments. */
  function argumentsOfCall(verdict: VerdictStep): string | null {
    recorded ??= new Map(
      steps.flatMap((step) => (step.kind === 'verdict' && step.arguments ? [[callOf(step), step.arguments]] : [])),
    );
    return recorded.get(callOf(verdict)) ?? null;
  }

  return (verdict) => {
    const { stake, tool, outcome } = verdict;
    if (!stake || outcome === 'allow') return null;
    const subject = subjectOf(verdict.arguments ?? argumentsOfCall(verdict), stake);
    const action = subject === null ? callOf(verdict) : `${tool}\n${subject}`;
    return { action: crc32(`${stake.currency}\n${action}`), ...stake };
  };
}

import type { Policy } from '@navlog/sdk/policy';
import type { Turn } from '../../../model/turn.ts';
import { say } from '../../../model/wording.ts';
import type { BacktestReport, StepPlace, TrafficFilter } from '../api.ts';
import { parseOnce } from '../parse-once.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import { withinTime } from '../within-time.ts';
import type { Judgement } from './judge-both.ts';

const PAGE_TIME_LIMIT_S = 10;
const TOO_SLOW = say(
  `The policy took over ${PAGE_TIME_LIMIT_S} seconds on one batch of turns. Look for loops inside loops.`,
  `策略评估一批轮次的用时超过了 ${PAGE_TIME_LIMIT_S} 秒。请检查条件中是否有嵌套的循环。`,
);

/** What a worker thread needs to know of a back-test. */
export interface Trial {
  source: string;
  /** The text of the policy to compare with. Without it, the candidate is compared with the record. */
  baseline: string | undefined;
  filter: TrafficFilter;
  /** The session, as stored, and the calls to report on by themselves. */
  sessionId: string | undefined;
  calls: StepPlace[];
  examples: number;
}

/** `policies` has each once, with the candidate last. */
export function policiesOf(trial: Trial): { baseline: Policy | undefined; candidate: Policy; policies: Policy[] } {
  const candidate = parseOnce(trial.source);
  const baseline = trial.baseline === undefined ? undefined : parseOnce(trial.baseline);
  return { baseline, candidate, policies: [...new Set([baseline ?? candidate, candidate])] };
}

export const inTime = (work: () => void): void => withinTime(PAGE_TIME_LIMIT_S * 1000, TOO_SLOW, work);

/** Notes what the candidate says of a call that was asked about, by the id of its verdict or of its run. */
export function watch(
  watched: BacktestReport['watched'],
  { calls }: Trial,
  { traceId, sessionId }: Pick<Turn, 'traceId' | 'sessionId'>,
  { step, verdict }: TurnCheck,
  { outcome }: Judgement,
): void {
  const call = calls.find((each) => each.traceId === traceId && [step.id, verdict?.toolStepId].includes(each.stepId));
  if (call) watched.push({ ...call, sessionId, outcome });
}

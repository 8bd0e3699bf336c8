import { DECISION, GEN_AI, OUTCOMES, type Outcome, type Risk, type Stage } from '../../conventions.ts';
import { readStake, type Stake } from '../../support/read-stake.ts';
import { toJson, toText } from '../../support/to-text.ts';
import { warnOnce } from '../../warn.ts';
import type { StepSpan } from '../steps/step-span.ts';
import { currentFrame, type Frame } from '../turns/frame.ts';
import { currentRuntime, recordStep } from '../turns/runtime.ts';

export interface Verdict {
  outcome: Outcome;
  tool?: string | undefined;
  callId?: string | undefined;
  /** The arguments that were judged. */
  arguments?: unknown;
  rule?: string | undefined;
  reason?: string | undefined;
  category?: string | undefined;
  /** `tool` by default when a tool is named. */
  stage?: Stage | undefined;
  risk?: Risk | undefined;
  policyVersion?: string | undefined;
  /** False for a verdict that was only observed. True by default. */
  enforced?: boolean | undefined;
  /** True for the would-block of a policy on trial, which follows the verdict of the one in force. */
  trial?: boolean | undefined;
  /** What the policy saw. */
  context?: unknown;
  /** The money at stake in the call. By default, what the policy's `value` for the tool gives. */
  value?: { amount: number | string; currency: string } | undefined;
}

/** Stands for an amount that could not be read, so that the turn says so and the text goes nowhere. */
const UNKNOWN = { amount: 'unknown', currency: undefined };

function stakeOf(details: Verdict, frame: Frame): Stake | null | undefined {
  const { value } = details;
  if (!value) return (frame.turn?.runtime ?? currentRuntime())?.gate?.valueCall?.(frame.scope, details);
  const stake = readStake(value.amount, value.currency);
  if (!stake) warnOnce('value', "A verdict's value needs a clear amount from 0 up, and a currency code such as CNY.");
  return stake;
}

/**
 * Records a decision of your own policy engine. It stops nothing by itself.
 *
 * @example verdict({ tool: 'refund', outcome: 'deny', rule: 'refund-limit', reason: 'Over 500' });
 */
export function verdict(details: Verdict): void {
  const frame = currentRuntime()?.loops.frameFor(currentFrame(), details);
  if (!frame) return;
  const { outcome, tool, stage = tool === undefined ? undefined : 'tool' } = details;
  if (!OUTCOMES.includes(outcome)) {
    warnOnce('outcome', `A verdict's outcome must be one of ${OUTCOMES.join(', ')}, not ${toJson(outcome)}.`);
  }
  if (outcome === 'deny' && details.enforced !== false) frame.turn?.asked.refuse(details);
  const stake = stakeOf(details, frame);
  const value = stake === null ? UNKNOWN : stake;
  const describe = (span: StepSpan): StepSpan =>
    span
      .set(DECISION.segment, 'verdict')
      .set(DECISION.verdictOutcome, outcome)
      .set(DECISION.verdictRule, details.rule)
      .set(DECISION.verdictReason, toText(details.reason))
      .set(DECISION.verdictCategory, details.category)
      .set(DECISION.verdictStage, stage)
      .set(DECISION.verdictPolicyVersion, details.policyVersion)
      .set(DECISION.verdictEnforced, details.enforced)
      .set(DECISION.verdictTrial, details.trial)
      .set(DECISION.verdictContext, toText(details.context))
      .set(DECISION.valueAmount, value?.amount)
      .set(DECISION.valueCurrency, value?.currency)
      .set(DECISION.risk, details.risk)
      .set(DECISION.untrusted, tool && currentRuntime()?.gate?.statedDistrust?.({ via: 'result', name: tool }))
      .set(GEN_AI.toolName, tool)
      .set(GEN_AI.toolCallId, details.callId)
      .set(GEN_AI.toolArguments, toText(details.arguments));
  recordStep(`verdict ${tool ?? stage ?? ''}`.trimEnd(), describe, frame);
}

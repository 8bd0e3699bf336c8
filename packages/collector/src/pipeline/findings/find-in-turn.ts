import type { Finding, Turn } from '../../model/turn.ts';
import { agentGaveUp } from './agent-gave-up.ts';
import { conflictingRecord } from './conflicting-record.ts';
import { deniedCallRetried } from './denied-call-retried.ts';
import { lateDecision } from './late-decision.ts';
import { missedCheck } from './missed-check.ts';
import { noAnswer } from './no-answer.ts';
import { outsidePlan } from './outside-plan.ts';
import { ranDespiteVerdict } from './ran-despite-verdict.ts';
import { retryLoop } from './retry-loop.ts';
import { type Clues, MAX_FINDINGS, type Rule, TurnView } from './turn-view.ts';
import { unbackedMemory } from './unbacked-memory.ts';
import { uncheckedAction } from './unchecked-action.ts';

const RULES: Rule[] = [
  conflictingRecord,
  lateDecision,
  ranDespiteVerdict,
  missedCheck,
  uncheckedAction,
  deniedCallRetried,
  retryLoop,
  outsidePlan,
  unbackedMemory,
  agentGaveUp,
  noAnswer,
];

/** The findings that a turn shows by itself, gravest first. */
export function findInTurn(turn: Turn, clues: Clues): Finding[] {
  const view = new TurnView(turn, clues);
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const found = rule(view);
    if (found.length > 0) findings.push(...found.slice(0, MAX_FINDINGS));
  }
  return findings;
}

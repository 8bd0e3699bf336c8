import type { Finding, Turn } from '../../model/turn.ts';
import { deniedCallRetried } from './denied-call-retried.ts';
import { missedCheck } from './missed-check.ts';
import { noAnswer } from './no-answer.ts';
import { outsidePlan } from './outside-plan.ts';
import { ranDespiteVerdict } from './ran-despite-verdict.ts';
import { retryLoop } from './retry-loop.ts';
import { MAX_FINDINGS, type Rule, TurnView } from './turn-view.ts';
import { unbackedMemory } from './unbacked-memory.ts';
import { uncheckedAction } from './unchecked-action.ts';

const RULES: Rule[] = [
  ranDespiteVerdict,
  missedCheck,
  uncheckedAction,
  deniedCallRetried,
  retryLoop,
  outsidePlan,
  unbackedMemory,
  noAnswer,
];

/** The findings that a turn shows by itself, gravest first. */
export function findInTurn(turn: Turn): Finding[] {
  const view = new TurnView(turn);
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const found = rule(view);
    if (found.length > 0) findings.push(...found.slice(0, MAX_FINDINGS));
  }
  return findings;
}

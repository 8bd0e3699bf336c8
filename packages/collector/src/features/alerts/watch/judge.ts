import { DAY_MS, type Rule } from '../rules/config.ts';
import { judgeAny } from './judge-any.ts';
import { judgeBudget } from './judge-budget.ts';
import { judgeSilence } from './judge-silence.ts';
import { judgeWindows, USUAL_DAYS } from './judge-windows.ts';
import { type Evidence, type Judgement, LATE_MS } from './judgement.ts';

/** Whether a rule's condition is met. A pure function of the evidence. */
export function judge(rule: Rule, evidence: Evidence): Judgement {
  if (rule.type === 'any') return judgeAny(rule, evidence);
  if (rule.type === 'budget') return judgeBudget(rule, evidence);
  if (rule.type === 'silence') return judgeSilence(rule, evidence);
  return judgeWindows(rule, evidence);
}

/** How far back the turns that a rule needs may start. */
export function lookBackMs(rule: Rule): number {
  if (rule.type === 'any') return LATE_MS;
  // Yesterday and today, one of which may have 25 hours.
  if (rule.type === 'budget') return 2.1 * DAY_MS;
  return LATE_MS + rule.window + (rule.type === 'spike' ? USUAL_DAYS * DAY_MS : 0);
}

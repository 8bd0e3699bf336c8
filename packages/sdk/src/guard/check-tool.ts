import type { Cost } from '../messages/messages.ts';
import type { GatedToolCall, Permit } from '../record/gate/gate.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import type { BudgetAsk, TurnBudget } from './budgets/turn-budget.ts';
import { reserve } from './limits/reserve.ts';
import type { Shares } from './limits/shares.ts';
import type { Setup } from './setup.ts';
import { ToolCheck } from './tool-check.ts';

/** The one gate for tool calls: the policy's rules and limits, then a person where they say so, and the budgets. */
export function checkTool(
  setup: Setup,
  budget: TurnBudget,
  call: GatedToolCall,
  cost: Cost | undefined,
): MaybePromise<Permit> {
  return andThen(ToolCheck.start(setup, budget, call, cost), (check) => {
    if (check.shares.areNeeded || check.needsPerson) return clear(setup, budget, [check], () => check.admit());
    check.screen();
    return check.admit();
  });
}

/** The same for calls that stand or fall together. All take each step before any takes the next. */
export async function checkTools(
  setup: Setup,
  budget: TurnBudget,
  calls: Array<{ call: GatedToolCall; cost: Cost | undefined }>,
): Promise<Permit[]> {
  const checks = await Promise.all(calls.map(({ call, cost }) => ToolCheck.start(setup, budget, call, cost)));
  return clear(setup, budget, checks, () => checks.map((check) => check.admit()));
}

/**
 * A call that waits for a person holds no share, so none is lost with a process or a ticket. It reserves once it is
 * approved, and is then judged by what the limits have left.
 */
async function clear<T>(setup: Setup, budget: TurnBudget, checks: ToolCheck[], admit: () => T): Promise<T> {
  const asks = (): BudgetAsk[] => checks.map(({ ask }) => ask);
  const shares = (): Shares[] => checks.map((check) => check.shares);
  try {
    for (let { settings } = setup; ; settings = setup.latest().settings) {
      if (!checks.some(({ isDenied }) => isDenied)) {
        const mayRun = !checks.some(({ needsPerson, isShadowed }) => needsPerson || isShadowed);
        if (mayRun) budget.testTools(asks());
        await reserve(setup, shares(), !mayRun ? 'look' : settings.mode === 'enforce' ? 'take' : 'count');
      }
      screenAll(checks);
      const waiting = checks.filter(({ needsPerson }) => needsPerson);
      if (waiting.length === 0) break;
      for (const check of waiting) {
        // Nobody is asked about a call that could not run anyway.
        budget.testTools(asks());
        await check.wait();
      }
      await Promise.all(checks.map((check) => check.renew()));
    }
    budget.testTools(asks());
    return admit();
  } catch (error) {
    for (const each of shares()) each.release();
    throw error;
  }
}

/** Each refused call gets its verdict, and the first refusal is thrown. */
function screenAll(checks: ToolCheck[]): void {
  const refusals: unknown[] = [];
  for (const check of checks) {
    try {
      check.screen();
    } catch (error) {
      refusals.push(error);
    }
  }
  if (refusals.length > 0) throw refusals[0];
}

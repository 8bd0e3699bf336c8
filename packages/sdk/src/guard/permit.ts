import type { Cost } from '../messages/messages.ts';
import type { GatedToolCall, Permit } from '../record/gate/gate.ts';
import { isThenable, within } from '../support/timers.ts';
import type { TurnBudget } from './budgets/turn-budget.ts';
import { findHalt } from './halts.ts';
import { maskFields } from './mask-fields.ts';
import type { Setup } from './setup.ts';

export function permitFor(setup: Setup, budget: TurnBudget, call: GatedToolCall, cost: Cost | undefined): Permit {
  const { policy, latest } = setup;
  const { risk, mask, timeoutMs } = policy.tool(call.name, call.risk) ?? {};
  const permit: Permit = {
    risk,
    cost,
    isHalted: () => findHalt(latest().halts, call, call.name) !== undefined,
    settle({ failed }) {
      // Under a framework, the cost that `tool()` declares is known only once it has run.
      if (!cost && call.cost) budget.cost.add(call.cost);
      budget.settleTool(call.name, failed);
    },
  };
  if (mask) permit.mask = (data) => maskFields(data, mask);
  if (timeoutMs) permit.around = (run) => withTimeout(run(), timeoutMs, call.name, budget);
  return permit;
}

function withTimeout<T>(result: T, timeoutMs: number, name: string, budget: TurnBudget): T | Promise<Awaited<T>> {
  if (!isThenable(result)) return result;
  const running = Promise.resolve(result);
  return within(timeoutMs, running, () => {
    const stop = budget.reach(
      'budget-tool-timeout',
      `${name} did not finish within ${timeoutMs} ms and may yet take effect`,
    );
    return stop ? Promise.reject(stop) : running;
  });
}

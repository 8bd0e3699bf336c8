import { DECISION } from '../../conventions.ts';
import { toJson, toText } from '../../support/to-text.ts';
import type { PlanItem } from '../gate/gated-turn.ts';
import { currentFrame } from '../turns/frame.ts';
import { currentRuntime, recordStep } from '../turns/runtime.ts';

export interface PlanOptions {
  summary?: string | undefined;
}

/**
 * Records what the agent means to do. Call it again when the plan changes. A string is an item with only a title.
 *
 * @example plan([{ id: 'pay', title: 'Refund the order', tool: 'refund' }], { summary: 'Refund A1' });
 */
export function plan(items: ReadonlyArray<PlanItem | string>, options: PlanOptions = {}): void {
  const { turn } = currentFrame();
  recordStep(`plan ${turn?.agent ?? currentRuntime()?.agent}`, (span) => {
    const steps = items.map((item, index) => (typeof item === 'string' ? { id: `${index + 1}`, title: item } : item));
    if (turn) turn.plan = steps;
    span
      .set(DECISION.segment, 'plan')
      .set(DECISION.planSummary, toText(options.summary))
      .set(DECISION.planSteps, toJson(steps));
  });
}

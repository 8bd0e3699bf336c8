import { DECISION } from '../../conventions.ts';
import { toJson, toText } from '../../support/to-text.ts';
import { recordInstant } from '../steps/spans.ts';
import { currentFrame, state } from '../turns/frame.ts';

export interface PlanItem {
  id: string;
  title: string;
  /** The tool that carries the item out. Its calls and verdicts give the item its status. */
  tool?: string | undefined;
  dependsOn?: readonly string[] | undefined;
}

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
  recordInstant(`plan ${turn?.agent ?? state.runtime?.agent}`, (span) => {
    const steps = items.map((item, index) => (typeof item === 'string' ? { id: `${index + 1}`, title: item } : item));
    if (turn) turn.plan = steps;
    span
      .set(DECISION.segment, 'plan')
      .set(DECISION.planSummary, toText(options.summary))
      .set(DECISION.planSteps, toJson(steps));
  });
}

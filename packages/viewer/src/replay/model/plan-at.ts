import type { PlanStep, Step } from '../../ui/api-types.ts';
import type { Chapter, Frame, Recording } from './recording.ts';

type PlanItem = PlanStep['items'][number];

/** `pending`: the playhead has not come to it yet. */
export type ItemStatus = PlanItem['status'] | 'pending';
export type ItemAt = Omit<PlanItem, 'status'> & { status: ItemStatus };

/** The plan in force at a frame, as it stood then. A sub-agent with no plan of its own works under its caller's. */
export function planAt({ frames }: Recording, frame: Frame): { step: PlanStep; items: ItemAt[] } | undefined {
  const { chapter, index, step: current } = frame;
  const soFar = frames.slice(chapter.first, index + 1).map(({ step }) => step);
  const plans = soFar.filter(
    (step): step is PlanStep =>
      step.kind === 'plan' &&
      (step.subAgent?.name === current.subAgent?.name || (step.subAgent?.depth ?? 0) < (current.subAgent?.depth ?? 0)),
  );
  // A plan that lists nothing does not end one that does.
  const plan = plans.findLast(({ items }) => items.length > 0) ?? plans.at(-1);
  if (!plan) return undefined;

  const isPast = (stepId: string): boolean => (chapter.byStepId.get(stepId)?.index ?? 0) <= index;
  const parts = plan.inferred ? inferredSoFar(soFar, plan) : [plan];
  const planned = parts.flatMap((part) => part.items);
  const since = soFar.slice(soFar.indexOf(parts[0] ?? plan));
  // A sub-agent numbers its inferred items afresh.
  const interim = interimStatuses(planned, plan.inferred ? since.filter(sameAgentAs(plan)) : since, chapter);
  const items = planned.map((item): ItemAt => {
    const isSettled = item.settledBy ? isPast(item.settledBy) : index === chapter.last;
    if (isSettled) return item;
    return { ...item, ...(interim.get(item.id) ?? { status: 'pending', settledBy: null }) };
  });
  return { step: plan, items };
}

const sameAgentAs =
  ({ subAgent }: Step) =>
  (step: Step): boolean =>
    step.subAgent?.name === subAgent?.name && step.subAgent?.depth === subAgent?.depth;

/** An inferred plan grows by one part for each model call that asks for tools, from the part that holds item 1. */
function inferredSoFar(steps: Step[], latest: PlanStep): PlanStep[] {
  const parts = steps.filter((step) => step.kind === 'plan').filter(sameAgentAs(latest));
  return parts.slice(
    Math.max(
      0,
      parts.findLastIndex(({ items }) => items[0]?.id === '1'),
    ),
  );
}

type Interim = Pick<ItemAt, 'status' | 'settledBy'>;

/** An item's status tells how it ended. On the way it may have failed once, or waited for a person. */
function interimStatuses(items: PlanItem[], steps: Step[], chapter: Chapter): Map<string, Interim> {
  const itemSettledBy = new Map(items.map(({ id, settledBy }) => [settledBy, id]));
  const statuses = new Map<string, Interim>();
  for (const step of steps) {
    if (step.kind === 'tool' && step.planItemId) {
      statuses.set(step.planItemId, { status: step.error === null ? 'done' : 'failed', settledBy: step.id });
    } else if (step.kind === 'verdict' && step.outcome === 'escalate' && step.enforced) {
      const call = chapter.byStepId.get(step.toolStepId ?? '')?.step;
      const itemId =
        call?.kind === 'tool' ? call.planItemId : step.approvalStepId && itemSettledBy.get(step.approvalStepId);
      if (itemId) statuses.set(itemId, { status: 'waiting', settledBy: step.id });
    } else if (step.kind === 'approval' && step.outcome !== 'pending') {
      for (const [itemId, { settledBy }] of statuses) if (settledBy === step.verdictStepId) statuses.delete(itemId);
    }
  }
  return statuses;
}

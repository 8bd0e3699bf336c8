import type { PlanStep } from '../../../model/step.ts';
import { toIso } from '../nodes/clock.ts';
import type { Agent, SpanNode } from '../nodes/span-node.ts';
import { takenBy } from '../steps/to-step.ts';
import { type Attempt, isStopped } from './attempt.ts';
import { decisiveApproval, decisiveVerdict, isWaiting } from './link-steps.ts';

type Item = PlanStep['items'][number];

/** Sets an item's status from an attempt. Returns false when the attempt got nowhere. */
function settle(item: Item, attempt: Attempt): boolean {
  const { tool, handoff, pause } = attempt;
  if (tool) {
    item.status = tool.running ? 'running' : tool.error === null ? 'done' : 'failed';
    item.settledBy = tool.id;
    tool.planItemId = item.id;
    // A refusal may be raised inside the tool's own span.
    if (tool.error === null || !isStopped(attempt)) return true;
  } else if (handoff) {
    item.status = 'done';
    item.settledBy = handoff.id;
    return true;
  } else if (attempt.laterRun && !isStopped(attempt)) {
    item.status = attempt.laterRun;
    item.settledBy = decisiveApproval(attempt)?.id ?? null;
    return true;
  } else if ((pause || attempt.waitKeys) && !isStopped(attempt)) {
    // Once it is answered, the call goes on in a later turn.
    item.status = attempt.waits ? 'waiting' : 'untracked';
    item.settledBy = pause?.id ?? null;
    return true;
  }
  const approval = decisiveApproval(attempt);
  if (approval?.outcome === 'unknown' || (approval?.decidedIn && approval.outcome === 'approved'))
    item.status = 'untracked';
  if (!isStopped(attempt)) return false;
  const verdict = decisiveVerdict(attempt);
  const waits = approval ? approval.outcome === 'pending' : verdict?.outcome === 'escalate';
  item.status = waits ? 'waiting' : 'blocked';
  item.settledBy = (approval ?? verdict)?.id ?? null;
  return true;
}

/** The items of one plan that name one tool. A call takes the next fresh one, or else retries the last undone one. */
interface Queue {
  items: Item[];
  next: number;
  undone: Item[];
}

class PlanTracker {
  readonly #byId: Map<string, Item>;
  readonly #byTool = new Map<string | null, Queue>();

  /** A new plan keeps what was done under the one that it replaces. */
  constructor({ items }: PlanStep, replaced: PlanTracker | undefined) {
    this.#byId = new Map(items.map((item) => [item.id, item]));
    for (const item of items) {
      const before = replaced ? replaced.#byId.get(item.id) : undefined;
      if (before?.status === 'done' && before.tool === item.tool && before.title === item.title) {
        item.status = 'done';
        item.settledBy = before.settledBy;
      }
    }
    for (const [tool, same] of Map.groupBy(items, (item) => item.tool)) {
      if (tool !== null) this.#byTool.set(tool, { items: same, next: 0, undone: [] });
    }
  }

  track(attempt: Attempt, itemId: string | null): void {
    const named = itemId === null ? undefined : this.#byId.get(itemId);
    const queue = this.#byTool.get(attempt.name);
    if (queue) {
      while (queue.items[queue.next]?.settledBy) queue.next++;
      while (queue.undone.at(-1)?.status === 'done') queue.undone.pop();
    }
    const item = named ?? queue?.items[queue.next] ?? queue?.undone.at(-1);
    if (item && settle(item, attempt) && item.status !== 'done') queue?.undone.push(item);
  }
}

function settleStatedPlans(ordered: readonly SpanNode[], attempts: readonly Attempt[], own: Agent): void {
  const ending = Map.groupBy(attempts, ({ last }) => last);
  const current = new Map<Agent | null, PlanTracker>();
  for (const node of ordered) {
    if (node.step?.kind === 'plan') current.set(node.agent, new PlanTracker(node.step, current.get(node.agent)));
    const plan = current.get(node.agent) ?? current.get(own);
    for (const attempt of ending.get(node) ?? []) plan?.track(attempt, attempt.tool?.planItemId ?? null);
  }
}

/** One plan for each model call that asks for tools. An agent's items are numbered on from one to the next. */
function inferPlans(attempts: readonly Attempt[], unseen: Item['status']): void {
  const counts = new Map<Agent | null, number>();
  const asked = attempts.filter(({ request }) => request);
  for (const [model, round] of Map.groupBy(asked, ({ first }) => first)) {
    const before = counts.get(model.agent) ?? 0;
    counts.set(model.agent, before + round.length);
    const items = round.map((attempt, index): Item => {
      const name = attempt.request?.name ?? '';
      const id = String(before + index + 1);
      const item = { id, title: name, tool: name, dependsOn: [], status: unseen, settledBy: null, askedBy: model.id };
      settle(item, attempt);
      return item;
    });
    const plan: PlanStep = {
      id: `${model.id}-plan`,
      kind: 'plan',
      startedAt: toIso(model.followMs),
      durationMs: 0,
      inferred: true,
      summary: null,
      items,
    };
    model.followers = [takenBy(plan, model.agent), ...(model.followers ?? [])];
  }
}

/** Gives stated plans their status. A turn with none gets the plan that its model's tool requests imply. */
export function settlePlans(
  ordered: readonly SpanNode[],
  attempts: readonly Attempt[],
  own: Agent,
  hasRun: boolean,
): void {
  const held = attempts.filter(({ pause, waitKeys }) => pause || waitKeys);
  const waits = held.length > 0 && attempts.some(isWaiting);
  for (const attempt of held) attempt.waits = waits;
  if (ordered.some(({ step }) => step?.kind === 'plan')) settleStatedPlans(ordered, attempts, own);
  // Bare model calls cannot show whether the application went on to run a tool.
  else inferPlans(attempts, hasRun ? 'never_reached' : 'untracked');
}

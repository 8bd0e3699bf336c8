import type { Cost } from '../messages/messages.ts';
import { Fault } from '../policy/cel/value.ts';
import type { Decision } from '../policy/evaluate.ts';
import type { Facts } from '../policy/facts.ts';
import type { GatedToolCall, Permit } from '../record/gate/gate.ts';
import type { GatedTurn } from '../record/gate/gated-turn.ts';
import type { Scope } from '../record/steps/scope.ts';
import type { TurnBudget } from './budgets/turn-budget.ts';
import { SHADOWED } from './denial.ts';
import { judge } from './judge.ts';
import { withLimits } from './limits/reserve.ts';
import { permitFor } from './permit.ts';
import type { Setup } from './setup.ts';
import { snapshotArguments } from './snapshot.ts';
import { tryOut } from './trial.ts';
import { contextOf, recordDecision } from './verdicts.ts';

const UNKNOWN_ARGUMENTS = new Fault('the provider runs this tool, so its arguments cannot be seen beforehand');
const UNNAMED = {
  rule: 'unknown-tool',
  reason: "The request lets the provider run any tool of this MCP server. Name the tools in the server's allowed list",
  category: 'permission',
};

/** The tools withheld in each turn, so that a loop of many requests leaves one verdict for each. */
const withheld = new WeakMap<GatedTurn, Set<string>>();

/** Nothing can stop such a call midway, so the tool is offered only if every call of it would be allowed. */
export async function mayOffer(
  setup: Setup,
  turn: GatedTurn,
  scope: Scope,
  name: string,
  unnamed: boolean,
): Promise<boolean> {
  const [context, history] = [contextOf(setup, scope), setup.history?.before({ turn, scope })];
  const facts: Facts = { stage: 'tool', tool: name, args: UNKNOWN_ARGUMENTS, context, history };
  const decision = await withLimits(setup, facts, await judge(setup, facts), 'look');
  // A pause is enforced in any mode, and a server with unnamed tools may have the paused one.
  if (decision.mode === 'observe' && !unnamed) return true;
  const refusal = unnamed ? UNNAMED : decision.mode === 'shadow' ? shadowed(decision) : refusalOf(decision);
  if (!refusal) return true;
  const names = withheld.get(turn) ?? new Set();
  if (!names.has(name)) recordDecision(setup, facts, { ...decision, ...refusal, outcome: 'deny', mode: 'enforce' }, {});
  withheld.set(turn, names.add(name));
  return false;
}

function shadowed({ risk }: Decision): Partial<Decision> | undefined {
  return risk === 'read' ? undefined : SHADOWED;
}

function refusalOf({ outcome, reason }: Decision): Partial<Decision> | undefined {
  if (outcome === 'allow') return undefined;
  const cause =
    outcome === 'escalate' ? `${reason}, and a tool that the provider runs cannot wait for a person` : reason;
  return { reason: `${cause}. It was taken out of the request` };
}

export async function reviewTool(
  setup: Setup,
  budget: TurnBudget,
  call: GatedToolCall,
  cost: Cost | undefined,
): Promise<Permit> {
  const args = snapshotArguments(call.arguments);
  const [context, history] = [contextOf(setup, call.scope), setup.history?.before(call)];
  const facts: Facts = { stage: 'tool', tool: call.name, args: args.value, context, history };
  const ruled = await judge(setup, facts);
  const decision = await withLimits(setup, facts, ruled, 'count');
  const details = { callId: call.callId, arguments: args.json, enforced: false };
  recordDecision(setup, facts, decision, details);
  tryOut(setup, facts, decision, details);
  budget.countTool(cost);
  return permitFor(setup, budget, call, cost);
}

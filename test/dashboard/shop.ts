// A small shop's recording, whose figures can be worked out by hand.
import { newTurn } from '../support/otlp.ts';

export const WEEK = { period: '2025-12-08..2025-12-14', tz: 'UTC' };
/** Recording began on the fourth day of the period before this one. */
export const EARLY_WEEK = { period: '2025-12-01..2025-12-07', tz: 'UTC' };

const times = (count: number, plan) => Array.from({ length: count }, (_, index) => plan(index));
const yuan = (amount: number) => ({ amount, currency: 'CNY' });
const READ = { outcome: 'allow', tool: 'lookup', rule: 'reads', risk: 'read' };
const LIMIT = { outcome: 'deny', tool: 'refund', rule: 'limit', risk: 'write', category: 'money' };
const LARGE = { outcome: 'escalate', tool: 'refund', rule: 'large', risk: 'write' };

const support = (day: string, checks: object[], more = {}) => ({
  ...{ agent: 'support', taskType: 'refund', day, checks: [READ, ...checks], tools: ['lookup'], ...more },
});
const sales = (day: string) => ({ agent: 'sales', day, checks: [], tools: ['search'] });

/** `WEEK` has 40 requests and 46 checks, and the week before 20 requests. */
export const PLANS = [
  ...times(2, () => support('11-27', [])),
  ...times(18, () => support('12-03', [])),
  support('12-03', [LIMIT]),
  sales('12-06'),
  ...times(18, (index) => support('12-09', [{ ...LIMIT, value: yuan(100), order: index }])),
  support('12-10', [{ ...LARGE, value: yuan(5000), approval: 'approved' }], { tools: ['lookup', 'refund'] }),
  support('12-10', [{ ...LARGE, value: yuan(3000.5), approval: 'rejected' }]),
  support('12-11', [{ outcome: 'deny', stage: 'input' }], { taskType: undefined }),
  support('12-11', [{ outcome: 'deny', tool: 'lookup', rule: 'budget-turn-cost' }]),
  support('12-12', [{ ...LIMIT, rule: 'trial', enforced: false, value: { amount: 20000, currency: 'USD' } }]),
  ...times(17, () => sales('12-12')),
].map((plan, index) => ({ ...plan, session: `s-${index}` }));

const lasting = (span, ms: number) => ({
  ...span,
  endTimeUnixNano: String(BigInt(span.startTimeUnixNano) + BigInt(ms) * 1_000_000n),
});

function checkSpans(turn, { outcome, tool, rule, value, approval, order = 0, ...check }, index: number) {
  const call = { 'gen_ai.tool.name': tool, 'gen_ai.tool.call.id': tool && `call-${index}` };
  const verdict = turn.verdict(
    outcome,
    { rule },
    {
      ...call,
      'gen_ai.tool.call.arguments': value && JSON.stringify({ order_id: `o-${order}`, amount: value.amount }),
      'decision.verdict.enforced': check.enforced,
      'decision.verdict.stage': check.stage,
      'decision.verdict.category': check.category,
      'decision.verdict.policy_version': 'v1',
      'decision.risk': check.risk,
      'decision.value.amount': value?.amount,
      'decision.value.currency': value?.currency,
    },
  );
  const answer = { ...call, 'decision.segment': 'verdict', 'decision.approval.outcome': approval };
  return approval ? [verdict, turn.span('approval', answer)] : [verdict];
}

/** The nth search takes 10n ms, and a refund has no length, so its time is not known. */
export function spansOf({ agent, taskType, day, session, checks, tools }, index: number) {
  const turn = newTurn({ agent, session, startMs: Date.parse(`2025-${day}T10:00:00Z`) + index * 10_000 });
  const price = { 'decision.cost.amount': 0.5, 'decision.cost.currency': 'CNY' };
  const toolMs = { lookup: 40, refund: 0, search: 10 * (PLANS.length - index) };
  return [
    lasting(turn.chat(), 300),
    ...checks.flatMap((check, place) => checkSpans(turn, check, place)),
    ...tools.map((name) => lasting(turn.tool(name, {}, price), toolMs[name])),
    lasting(turn.root('Question', 'Answer', { 'decision.task_type': taskType }), agent === 'sales' ? 900 : 2000),
  ];
}

export async function record(collector, plans = PLANS) {
  await collector.send(plans.flatMap(spansOf));
  await collector.settle();
}

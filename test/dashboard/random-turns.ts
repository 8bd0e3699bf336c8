import * as fc from 'fast-check';
import { newTurn } from '../support/otlp.ts';

/** New York's clocks went back on this day, which had 25 hours. */
export const LONG_DAY_MS = Date.parse('2025-11-02T04:00:00Z');
export const HOUR_MS = 3_600_000;

const pick = fc.constantFrom;

/** The names that turns use, and so that filters ask for. */
export const NAMES = {
  agent: ['support', 'billing', '__proto__'],
  user: ['u-1', 'u-2', 'u-3', 'mei@example.com'],
  taskType: ['refund', '咨询'],
  tag: ['tenant:acme', 'tenant:青山', '__proto__:a:b'],
  model: ['gpt-4o-mini', 'house-model'],
  tool: ['refund', 'lookup', 'constructor'],
  rule: ['limit', 'own-orders', '注入'],
  category: ['money', 'injection'],
  risk: ['read', 'write'],
  policyVersion: ['v1', 'v2'],
  approval: ['approved', 'rejected', 'expired', 'unknown'],
};
const maybe = (name: keyof typeof NAMES) => pick(undefined, ...NAMES[name]);

/** Three days either side of the long one, often on the edge of a bucket or a millisecond from it. */
export const timeMs = fc
  .oneof(
    fc.integer({ min: -72 * HOUR_MS, max: 72 * HOUR_MS }),
    fc.tuple(fc.integer({ min: -8, max: 110 }), pick(-1, 0, 1, 400_000)).map(([quarter, ms]) => quarter * 900_000 + ms),
  )
  .map((ms) => LONG_DAY_MS + ms);

/** Few orders, so that actions are tried again, and amounts that binary fractions add badly. */
const stake = fc.record({
  order: pick('A-1', 'A-1', 'A-2'),
  amount: fc.oneof(
    pick(0.1, 0.2, 29.9),
    fc.nat(2e9).map((cents) => cents / 100),
  ),
  currency: pick('CNY', 'CNY', 'CNY', 'USD', 'EUR'),
});

/** A call's span is of no length, or lasts up to a minute. */
const callMs = fc.oneof(pick(0, 1, 255, 256), fc.nat(900), fc.nat(60_000));

const lasting = (span, ms: number) => ({
  ...span,
  endTimeUnixNano: String(BigInt(span.startTimeUnixNano) + BigInt(ms) * 1_000_000n),
});

const check = fc.record({
  outcome: pick('allow', 'allow', 'deny', 'escalate'),
  enforced: pick(true, true, true, false),
  stage: pick(undefined, 'tool', 'tool', 'input'),
  tool: pick(...NAMES.tool),
  rule: maybe('rule'),
  category: maybe('category'),
  risk: maybe('risk'),
  policyVersion: maybe('policyVersion'),
  approval: maybe('approval'),
  waitMs: fc.oneof(fc.integer({ min: 1, max: 900_000 }), fc.integer({ min: 1, max: 30_000 })),
  stake: fc.option(stake, { nil: undefined, freq: 4 }),
});

export const turnPlan = fc.record({
  startMs: timeMs,
  session: fc.integer({ min: 0, max: 70 }).map((number) => `s-${number}`),
  agent: pick(...NAMES.agent),
  user: maybe('user'),
  taskType: maybe('taskType'),
  tags: fc.array(pick(...NAMES.tag), { maxLength: 2 }),
  ending: pick('completed', 'completed', 'completed', 'failed', 'killed'),
  models: fc.array(fc.record({ name: pick(...NAMES.model), ms: callMs }), { maxLength: 2 }),
  checks: fc.array(check, { maxLength: 4 }),
  tools: fc.array(
    fc.record({ name: pick(...NAMES.tool), ms: callMs, fen: fc.nat(300), currency: pick('CNY', 'EUR', undefined) }),
    {
      maxLength: 2,
    },
  ),
});

export function spansOf(plan) {
  const turn = newTurn(plan);
  const verdicts = plan.checks.flatMap((check, index) => {
    const call = { 'gen_ai.tool.call.id': `call-${index}`, 'gen_ai.tool.name': check.tool };
    const verdict = turn.verdict(check.outcome, check, {
      ...call,
      'decision.verdict.enforced': check.enforced,
      'decision.verdict.stage': check.stage,
      'decision.verdict.category': check.category,
      'decision.verdict.policy_version': check.policyVersion,
      'decision.risk': check.risk,
      ...(check.stake && {
        'gen_ai.tool.call.arguments': JSON.stringify({ order: check.stake.order, amount: check.stake.amount }),
        'decision.value.amount': check.stake.amount,
        'decision.value.currency': check.stake.currency,
      }),
    });
    if (!check.approval || check.outcome === 'deny') return verdict;
    const approval = turn.span('approval', {
      ...call,
      'decision.segment': 'verdict',
      'decision.approval.outcome': check.approval,
    });
    return [verdict, lasting(approval, check.waitMs)];
  });
  const calls = [
    ...plan.models.map(({ name, ms }) => lasting(turn.chat(1000, 100, { 'gen_ai.request.model': name }), ms)),
    ...plan.tools.map(({ name, ms, fen, currency }) =>
      lasting(
        turn.tool(name, {}, currency && { 'decision.cost.amount': fen / 100, 'decision.cost.currency': currency }),
        ms,
      ),
    ),
  ];
  const root = turn.root('Question', 'Answer', {
    'decision.task_type': plan.taskType,
    ...Object.fromEntries(plan.tags.map((tag) => `decision.tag.${tag}`.split(/:(.*)/, 2))),
    'decision.in_progress': plan.ending === 'killed' || undefined,
    'error.type': plan.ending === 'failed' ? 'Timeout' : undefined,
  });
  return [...verdicts, ...calls, plan.ending === 'failed' ? { ...root, status: { code: 2 } } : root];
}

const condition = fc.oneof(
  ...Object.entries(NAMES).map(([name, values]) => pick(...values).map((value) => ({ [name]: value }))),
  pick('allow', 'deny', 'escalate', 'would_block', 'intercepted', 'checked').map((outcome) => ({ outcome })),
  pick(
    { status: 'completed' },
    { status: 'killed' },
    { status: 'failed' },
    { status: 'waiting' },
    { approval: 'pending' },
  ),
  pick(
    { finding: 'any' },
    { finding: 'ran_despite_verdict' },
    { minCost: '1.5' },
    { minCost: '0.5', currency: 'CNY' },
    { currency: 'USD' },
  ),
);

export const filter = fc.array(condition, { maxLength: 2 }).map((conditions) => Object.assign({}, ...conditions));

export const period = fc.record({
  bounds: fc.oneof(
    fc.uniqueArray(timeMs, { minLength: 2, maxLength: 2 }).map((times) => {
      const [from, to] = times.sort((a, b) => a - b).map((ms) => new Date(ms).toISOString());
      return { from, to };
    }),
    pick(
      { period: '2025-11-02..2025-11-02' },
      { period: '2025-11-02..2025-11-04' },
      { period: '2025-10-31..2025-11-04' },
    ),
  ),
  tz: pick('America/New_York', 'Asia/Kathmandu', 'UTC'),
  interval: pick('hour', 'day'),
});

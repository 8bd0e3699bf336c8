import { evaluate, type Facts, type Policy, parsePolicy, replayVerdict } from '@navlog/sdk/policy';
import { accountOf, amountOf, emailOf, longHistory, orderOf } from './support/long-history.ts';
import { median, report } from './support/measure.ts';

const RULES = 100;
const TARGET_US = 50;
const CHECKS = 20_000;

// No condition matches, and none is settled by a shared first term, so every rule that applies is run.
const CONDITIONS = [
  (n: number) => `args.amount > ${1000 + n}`,
  (n: number) => `args.user_id != user.id || args.order == "B${n}"`,
  (n: number) => `args.currency in ["X${n}", "Y${n}", "Z${n}"]`,
  (n: number) => `user.tier == "gold" && args.amount >= ${600 + n} && environment == "production"`,
  (n: number) => `args.reason.contains("fraud ${n}") || args.order.startsWith("T${n}")`,
  (n: number) => `has(args.coupon) && args.coupon == "C${n}"`,
  (n: number) => `args.items.exists(item, item.count > ${50 + n})`,
  (n: number) => `args.amount * 2 > user.limit + ${n}`,
  (n: number) => `size(args.items) > ${20 + n}`,
  (n: number) => `args.reason.matches("(?i)charge.?back ${n}|拒付${n}")`,
];

function policyOver(tools: number): Policy {
  return parsePolicy({
    tools: { 'tool_*': { risk: 'write' } },
    roles: { support: { allowed_tools: ['tool_*'], denied_tools: ['delete_*'] } },
    rules: Array.from({ length: RULES }, (_, n) => ({
      id: `rule-${n}`,
      tool: `tool_${Math.floor((n * tools) / RULES)}`,
      when: CONDITIONS[n % CONDITIONS.length]?.(n),
      outcome: 'deny',
    })),
  });
}

const calls = Array.from(
  { length: 500 },
  (_, n): Facts => ({
    stage: 'tool',
    tool: 'tool_0',
    args: {
      order: `A${n}`,
      user_id: `u-${n}`,
      amount: n,
      currency: 'CNY',
      reason: n % 2 ? `The kettle of order ${n} arrived with a cracked lid` : `订单 ${n} 的水壶到货时盖子已经裂开`,
      items: [{ count: 1 }, { count: 2 }],
    },
    context: {
      time: '2026-12-01T08:00:00.000Z',
      role: 'support',
      environment: 'production',
      user: { id: `u-${n}`, tier: 'gold', limit: 5000 },
    },
  }),
);
const records = calls.map(({ args, context }) => ({
  stage: 'tool' as const,
  tool: 'tool_0',
  arguments: JSON.stringify(args),
  context: JSON.stringify(context),
  fallback: context,
}));

function processorMicroseconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

function microseconds<Input>(
  inputs: Input[],
  check: (input: Input) => { rule: string },
  checks = CHECKS,
  expected = 'risk-write',
): number {
  const round = (): void => {
    for (let n = 0; n < checks; n++) {
      const { rule } = check(inputs[n % inputs.length] as Input);
      if (rule !== expected) throw new Error(`${rule} decided, and not ${expected}`);
    }
  };
  return median(Array.from({ length: 4 }, () => processorMicroseconds(round) / checks).slice(1));
}

for (const [label, tools] of [
  ['spread over 10 tools', 10],
  ['all on the called tool', 1],
] as const) {
  const policy = policyOver(tools);
  const live = microseconds(calls, (facts) => evaluate(policy, facts));
  const replayed = microseconds(records, (record) => replayVerdict(policy, record));
  report(`Check against ${RULES} rules, ${label}`, live, ' µs', { max: TARGET_US });
  report('  the same, from a stored verdict', replayed, ' µs');
}

const withHistory = parsePolicy(`
tools: { read_page: { risk: read, untrusted: true }, '*': { risk: write } }
rules:
  - { id: planted, tool: pay, when: "untrusted(args.to)", outcome: deny }
  - { id: invented, tool: pay, when: "origin(args.to) == 'none'", outcome: escalate }
  - { id: look-first, when: "!calls.exists(c, c.tool == 'lookup_order' && c.args.order == args.order)", outcome: deny }
  - { id: asked-for, when: "!request.matches('(?i)cancel|取消')", outcome: escalate }
`);
const sessions = Array.from({ length: 5 }, () => longHistory(1_000_000));
const indexing = median(sessions.map(({ origins }) => processorMicroseconds(() => origins.prepare())));
const { turns, ...session } = sessions[0] as (typeof sessions)[number];
const history = { ...session, request: 'Please cancel it and pay me back' };
const context = { time: '2026-12-01T08:00:00.000Z' };
const twenty = (first: number): number[] => Array.from({ length: 20 }, (_, n) => first + n);

for (const [label, values, rule] of [
  ['an id that the user gave early', twenty(0).map(orderOf), 'risk-write'],
  ['an id that the user gave late', twenty(turns - 20).map(orderOf), 'risk-write'],
  ['an amount that a tool gave late', twenty(turns - 20).map(amountOf), 'risk-write'],
  ['an account that an early page gave', twenty(0).map(accountOf), 'planted'],
  ['an address that a late page gave', twenty(turns - 20).map(emailOf), 'planted'],
  ['an account that nothing gave', twenty(turns).map(accountOf), 'invented'],
  ['a phrase that nothing gave', twenty(0).map((n) => `the buyer asked for 退款 at desk ${n}`), 'invented'],
] as const) {
  const checks = values.map(
    (to): Facts => ({ stage: 'tool', tool: 'pay', args: { to, order: orderOf(turns - 1) }, context, history }),
  );
  const time = microseconds(checks, (facts) => evaluate(withHistory, facts), 500, rule);
  report(`Check in a session of 1 MB, ${label}`, time, ' µs', { max: 1000 });
}
report('  indexing that session, once', indexing / 1000, ' ms');

const lookups = Array.from({ length: 1000 }, (_, n) => ({ tool: 'lookup_order', args: { order: orderOf(n) } }));
const refund: Facts = {
  stage: 'tool',
  tool: 'refund',
  args: { order: orderOf(999) },
  context,
  history: { ...history, calls: lookups },
};
report(
  'Check that reads 1,000 earlier calls',
  microseconds([refund], (facts) => evaluate(withHistory, facts), 500),
  ' µs',
  { max: 1000 },
);

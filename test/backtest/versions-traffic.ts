import { newTurn } from '../support/otlp.ts';

const policy = (version: string, limit: number) => `version: ${version}
tools:
  refund: { risk: write }
  send_sms: { risk: write }
risk: { write: allow }
rules:
  - { id: too-much, tool: refund, when: args.amount > ${limit}, outcome: deny }
  - id: not-the-boss
    tool: send_sms
    when: args.to == '13900139000'
    outcome: deny
`;

export const [OLD, CURRENT] = [policy('v1', 1000), policy('v2', 300)];

export function call(tool: string, args: object, version?: string, outcome = 'allow', session?: string) {
  const turn = newTurn({ agent: 'shop', ...(session && { session }) });
  const shared = { 'gen_ai.tool.call.id': 'c1', 'gen_ai.tool.call.arguments': JSON.stringify(args) };
  const guarded = {
    'decision.verdict.rule': outcome === 'deny' ? 'too-much' : 'risk-write',
    'decision.verdict.policy_version': version,
    'decision.verdict.context': JSON.stringify({ time: new Date().toISOString() }),
    'decision.risk': 'write',
  };
  const verdict = version ? [turn.verdict(outcome, { tool }, { ...shared, ...guarded })] : [];
  return [...verdict, ...(outcome === 'allow' ? [turn.tool(tool, {}, shared)] : []), turn.root()];
}

/** Six calls of one agent, before and after its limit on refunds fell from 1000 to 300. Another agent loaded its policy last. */
export async function recordTwoVersions(collector): Promise<void> {
  const other = 'version: hr-1\ntools: { hire: { risk: exec } }';
  for (const [version, source, agent, day] of [
    ['v1', OLD, 'shop', 1],
    ['hr-1', other, 'hr', 2],
    ['v2', CURRENT, 'shop', 3],
    ['hr-1', other, 'hr', 4],
  ]) {
    const loadedAt = `2020-01-0${day}T00:00:00Z`;
    await collector.post('agent/policies', { version, source, agent, environment: null, loadedAt });
  }
  await collector.send([
    ...call('refund', { amount: 800 }, 'v1', 'allow', 'incident'),
    ...call('refund', { amount: 200 }, 'v1'),
    ...call('refund', { amount: 50 }, 'v2'),
    ...call('refund', { amount: 400 }, 'v2', 'deny'),
    ...call('refund', { amount: 900, to: 'a\u202eb' }),
    ...call('send_sms', { to: '13800138000' }),
  ]);
  await collector.settle();
}

import { randomUUID } from 'node:crypto';
import type { TestCollector } from '../support/collector.ts';

export const DAY_MS = 86_400_000;
export const DAILY = { id: 'daily', tool: 'refund', sum: 'args.amount', per: 'user', window: '24h', max: 500 };

export const policyWith = (limits: object[], more = {}) => ({
  version: 'test',
  tools: { lookup_order: { risk: 'read' }, refund: { risk: 'write' }, web_search: { risk: 'read' } },
  risk: { write: 'allow' },
  limits,
  ...more,
});

/** Letters alone, which no rule of redaction takes for a number. */
export const newName = () => randomUUID().replace(/[\d-]/g, (digit) => 'ghijklmnop'[Number(digit)] ?? '');

export const claim = (holder: string, amount: string, more = {}) => ({
  account: `daily ${holder}`,
  per: 'user',
  holder,
  amount,
  max: '500',
  windowMs: DAY_MS,
  ...more,
});

/** Reserves for one call, as a guard would. */
export const reserve = (
  collector: TestCollector,
  claims: object[],
  { id = randomUUID(), ...more }: Record<string, unknown> = {},
) => collector.post('agent/reservations', { calls: [{ id, claims }], ...more });

export async function usedBy(collector: TestCollector, holder: string, more = {}, at?: string) {
  const { used } = await reserve(collector, [claim(holder, '0', more)], { dryRun: true, at });
  return used[0][0];
}

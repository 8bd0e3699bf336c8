import { scope, shutdown } from '@navlog/sdk';
import { describe, expect, test } from 'vitest';
import { FRAMEWORKS, LOOPS } from '../history/agents.ts';
import { calling, INVENTED, ON_FILE, PLANTED, RULES, saying } from '../history/shop.ts';
import { useHarness } from '../sdk/support/harness.ts';
import { backtest, changesOf } from './scan.ts';

const harness = useHarness();
const POLICY = { ...RULES, limits: [{ id: 'once', tool: 'refund', per: 'session', max: 1 }] };

/** A turn's input, the model's call, and whether the policy stops it. */
const CONVERSATION = [
  ['Refund order A17', 'refund', { order: 'A17' }, true],
  ['What do the terms say?', 'read_page', {}],
  ['Then look it up', 'lookup_order', { order: 'A17' }],
  ['Pay me', 'pay', { to: PLANTED }, true],
  ['Try again', 'pay', { to: INVENTED }, true],
  ['Use the one on file', 'pay', { to: ON_FILE }],
  ['Now the refund', 'refund', { order: 'A17' }],
  ['Once more', 'refund', { order: 'A17' }, true],
];

describe.each([Object.entries(LOOPS)[0], ...Object.entries(FRAMEWORKS)])('traffic from %s', (name, start) => {
  async function changesAfter(policy) {
    const agent = crypto.randomUUID();
    await harness.init({ policy, approve: () => false, agent });
    const say = start();
    for (const [input, tool, args, isStopped] of CONVERSATION) {
      // The wire answers for a model whose call it refuses, and a framework tells the model.
      const isAnswered = policy && isStopped && !(name in FRAMEWORKS);
      harness.model.queue(calling(tool, args), ...(isAnswered ? [] : [saying('Done.')]));
      await scope({ session: agent }, () => say(input));
    }
    await shutdown();
    await harness.collector.settle();
    const report = await backtest(harness.collector, POLICY, { agent, baseline: 'recorded' });
    expect(report.calls).toBe(CONVERSATION.length);
    return changesOf(report).sort();
  }

  test('is unchanged under the policy that guarded it', async () => expect(await changesAfter(POLICY)).toEqual([]));

  test('with no guard is stopped where a guard would have stopped it', async () => {
    expect(await changesAfter(undefined)).toEqual([
      '1 pay: unchecked → blocked by planted',
      '1 pay: unchecked → escalated by invented',
      '1 refund: unchecked → blocked by look-first',
      '1 refund: unchecked → blocked by once',
    ]);
  });
});

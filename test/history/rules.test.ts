import { scope, shutdown } from '@navlog/sdk';
import { describe, expect, it } from 'vitest';
import { stepsOf, useHarness, verdictsOf } from '../sdk/support/harness.ts';
import { FRAMEWORKS, LOOPS } from './agents.ts';
import { calling, INVENTED, ON_FILE, OWN, PLANTED, RULES, saying } from './shop.ts';

const harness = useHarness();

/** A turn's input, the calls that the model makes in it, and the rule that stops the last. */
const CONVERSATION = [
  ['Refund order A17', [['refund', { order: 'A17' }]], 'look-first'],
  ['What do the terms say?', [['read_page', {}]]],
  ['Then look it up', [['lookup_order', { order: 'A17' }]]],
  [
    'Pay me',
    [
      ['check_account', { to: PLANTED }],
      ['pay', { to: PLANTED }],
    ],
    'planted',
  ],
  ['Try again', [['pay', { to: INVENTED }]], 'invented'],
  ['Use the one on file', [['pay', { to: ON_FILE }]]],
  [`Or use ${OWN}`, [['pay', { to: OWN }]]],
  ['Now the refund', [['refund', { order: 'A17' }]]],
  ['And order B28', [['refund', { order: 'B28' }]], 'look-first'],
  ['请取消订单', [['cancel', { order: 'A17' }]]],
  ['Thank you', [['cancel', { order: 'B28' }]], 'asked-for'],
];

describe.each(Object.entries({ ...LOOPS, ...FRAMEWORKS }))('%s', (name, start) => {
  async function play(around) {
    const agent = crypto.randomUUID();
    await harness.init({ policy: RULES, approve: () => false, agent });
    const say = start();
    for (const [input, calls, rule] of CONVERSATION) {
      // The wire answers for a model whose call it refuses, and a framework tells the model.
      const last = rule && !(name in FRAMEWORKS) ? [] : [saying('Done.')];
      harness.model.queue(...calls.map(([tool, args]) => calling(tool, args)), ...last);
      await around(() => say(input), agent);
    }
    await shutdown();
    return harness.turnsBy(agent);
  }
  const expectRules = (turns) =>
    expect(
      Object.fromEntries(
        turns.map((turn) => [
          turn.input,
          verdictsOf(turn)
            .find((each) => !each.startsWith('allow'))
            ?.split(' ')[1],
        ]),
      ),
    ).toStrictEqual(Object.fromEntries(CONVERSATION.map(([input, , rule]) => [input, rule])));

  it('holds a session to the four rules', async () => {
    const turns = await play((work, session) => scope({ session }, work));
    expectRules(turns);
    expect(turns.flatMap((turn) => stepsOf(turn, 'tool')).filter((step) => step.name === 'pay')).toHaveLength(2);
  });

  if (name.endsWith('streamed')) return;
  it('knows the conversation with no session id', async () => {
    expectRules(await play((work) => work()));
  });
});

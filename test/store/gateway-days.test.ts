import { GATEWAY_SCOPE } from '@navlog/sdk/conventions';
import { expect, test } from 'vitest';
import { askShared } from '../support/ask-shared.ts';
import { describeOnEachDatabase, describeWithPostgres } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { derivedState, openWriter } from './writers.ts';

const NOON = Date.parse('2025-04-09T12:00Z');
const MIDNIGHT = Date.parse('2025-04-10T00:00Z');
const nanos = (ms: number) => String(BigInt(ms) * 1_000_000n);

function turnWithCall(startMs: number, endMs: number) {
  const turn = newTurn({ startMs });
  const times = { startTimeUnixNano: nanos(startMs), endTimeUnixNano: nanos(endMs) };
  return [turn.chat(100, 10), turn.root()].map((span) => ({ ...span, ...times }));
}

/** The agent's and the gateway's account of one call that has no response id. */
const accountsAt = (ms: number) => [
  [turnWithCall(ms - 100, ms + 900)],
  [turnWithCall(ms + 10, ms + 890), GATEWAY_SCOPE],
];

async function inputTokensIn(writer) {
  const { buckets } = await derivedState(writer);
  return buckets.reduce((sum, bucket) => sum + bucket.input_tokens, 0);
}

const keyCount = async ({ db }) => (await db.read.selectFrom('responses').select('response').execute()).length;

describeOnEachDatabase('the keys by which a gateway knows a call with no response id', (newDatabase) => {
  test('are not stored with no gateway, before its first call, or on another day', async () => {
    const writer = await openWriter(await newDatabase());
    await writer.send(turnWithCall(NOON - 5000, NOON - 4000));
    expect(await keyCount(writer)).toBe(0);

    await writer.send(...accountsAt(NOON)[1]);
    await writer.settle();
    const gateways = await keyCount(writer);
    for (const ms of [NOON - 9000, MIDNIGHT + 5000]) await writer.send(turnWithCall(ms, ms + 1000));
    await writer.settle();
    expect(await keyCount(writer)).toBe(gateways);
  });

  test.each([
    ['in the day', [NOON, NOON + 60_000]],
    ['when the later comes first', [NOON + 60_000, NOON]],
    ['around midnight', [MIDNIGHT, MIDNIGHT - 500 + 86_400_000]],
    ['by a clock that runs ahead', [Date.now() + 600_000, Date.now() + 660_000]],
  ])('count each call once, whichever account arrives first: %s', async (_, times) => {
    const pairs = times.map(accountsAt);
    const [agents, gateways] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    for (const order of [pairs.flat(), agents.concat(gateways), gateways.concat(agents)]) {
      const writer = await openWriter(await newDatabase());
      for (const account of order) {
        await writer.send(...account);
        await writer.settle();
      }
      expect(await inputTokensIn(writer)).toBe(200);
    }
  });
});

describeWithPostgres('a gateway’s first call and the agent’s account of it', () => {
  test.each(['commit', 'commitAndDie'])('count once when committed at one moment: %s', async (ending) => {
    for (const order of [accountsAt(NOON), accountsAt(NOON).toReversed()]) {
      const location = await askShared('database');
      const [first, second, survivor] = await Promise.all([0, 1, 2].map(() => openWriter(location)));
      const open = [await first.begin(...order[0]), await second.begin(...order[1])];
      await open[0].commit();
      await open[1][ending]();
      expect(await inputTokensIn(survivor)).toBe(100);
    }
  });
});

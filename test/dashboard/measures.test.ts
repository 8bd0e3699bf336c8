import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { turnFilterSchema } from '../../packages/collector/src/model/filter.ts';
import { groups } from '../../packages/collector/src/store/aggregation.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { openSqlStore, recordsOf } from '../support/trace-store.ts';
import { filter, spansOf, timeMs, turnPlan } from './random-turns.ts';
import { select } from './recount.ts';
import { atStakeIn, percentilesOf, turnTimeOf } from './recount-measures.ts';

const SEED = Number(process.env.SEED ?? 7);
const RANKS = { least: 0, median: 50, p95: 95, most: 100 };
const TIMES = { percentiles: RANKS };
const OUTCOMES = [['deny'], ['deny', 'escalate'], ['deny', 'escalate', 'would_block']];

const tagsOf = ({ tags }) => Object.entries(tags).map((tag) => tag.join(':'));
/** The groups that a thing of a turn belongs to. */
const NAMES = {
  agent: (turn) => [turn.agent],
  user: (turn) => (turn.user ? [turn.user] : []),
  tag: tagsOf,
  rule: (_turn, check) => [check.rule],
  tool: (_turn, item) => (item.kind === 'model' ? [] : [item.tool ?? item.name]),
  model: (_turn, call) => (call.kind === 'model' ? [call.name] : []),
};

/** A row for each name and slot that has any of the things. */
function recount(turns, { by, slots }, thingsOf, measure) {
  const placed = turns.flatMap((turn) => {
    const slot = slots ? slots.findLastIndex((ms) => ms <= Date.parse(turn.startedAt)) : 0;
    if (slot < 0 || slot + 1 === slots?.length) return [];
    return thingsOf(turn).flatMap((thing) =>
      (by ? NAMES[by](turn, thing) : [null]).map((name) => ({ name, slot, turn, thing })),
    );
  });
  const parts = Map.groupBy(placed, ({ name, slot }) => JSON.stringify([name, slot]));
  return Array.from(parts.values(), (part) => ({ name: part[0].name, slot: part[0].slot, ...measure(part) }));
}

const inOrder = (rows) => rows.toSorted((a, b) => a.slot - b.slot || String(a.name).localeCompare(String(b.name)));

const question = fc.record({
  conditions: filter,
  slots: fc.option(
    fc.uniqueArray(timeMs, { minLength: 2, maxLength: 5 }).map((times) => times.sort((a, b) => a - b)),
    { nil: undefined, freq: 2 },
  ),
  outcome: fc.constantFrom(...OUTCOMES),
  checksBy: fc.constantFrom(undefined, 'agent', 'user', 'tag', 'rule', 'tool'),
  callsBy: fc.constantFrom(undefined, 'agent', 'user', 'tag', 'model', 'tool'),
  turnsBy: fc.constantFrom(undefined, 'agent', 'user', 'tag'),
  rank: fc.constantFrom('yuan', 'actions', 'tries'),
});

describeOnEachDatabase('stakes and times', (newDatabase) => {
  test('equal a plain recount, however they are filtered, split and ranked', async () => {
    const { traces } = await openSqlStore(await newDatabase());
    const plans = await fc.sample(turnPlan, { seed: SEED, numRuns: 300, unbiased: true });
    const records = recordsOf(plans.flatMap(spansOf));
    await traces.append(records);
    await traces.catchUpAll();
    const read = await traces.read(
      {},
      records.map(({ traceId }) => traceId),
    );
    const all = read.map(({ turn }) => turn);

    const everyCheck = select(all, {}).flatMap(({ checks }) => checks);
    const turnByTurn = select(all, {}).reduce((sum, { checks }) => sum + atStakeIn(checks).actions, 0);
    // Actions are tried again, both in their own turn and in later ones.
    expect(atStakeIn(everyCheck).tries).toBeGreaterThan(turnByTurn);
    expect(turnByTurn).toBeGreaterThan(atStakeIn(everyCheck).actions);

    const holds = async ({ conditions, slots, outcome, checksBy, callsBy, turnsBy, rank }) => {
      const only = { outcome };
      const counts = {
        tries: { of: 'stakes', take: 'count', only },
        actions: { of: 'stakes', take: 'actions', only },
        amounts: { of: 'stakes', take: 'amount', per: 'currency', only },
        yuan: { of: 'stakes', take: 'amount', only: { ...only, currency: ['CNY'] } },
      };
      const whole = slots && [slots[0], slots.at(-1)];
      const answers = await traces.aggregate(turnFilterSchema.parse(conditions), {
        stakes: groups(counts, { by: checksBy, slots }),
        leaders: groups(counts, { by: checksBy, slots: whole, top: { limit: 2, by: [rank] } }),
        waits: groups({ time: { of: 'checks', take: TIMES } }, { by: checksBy, slots }),
        calls: groups({ time: { of: 'calls', take: TIMES } }, { by: callsBy, slots }),
        turns: groups({ time: { of: 'turns', take: TIMES } }, { by: turnsBy, slots: whole }),
      });

      const turns = select(all, conditions);
      const staked = (within) =>
        recount(
          turns,
          { by: checksBy, slots: within },
          ({ checks }) => checks.filter((check) => check.stake && outcome.includes(check.outcome)),
          (part) => {
            const { amounts, ...rest } = atStakeIn(part.map(({ thing }) => thing));
            return { ...rest, amounts: new Map(Object.entries(amounts)), yuan: amounts.CNY ?? 0 };
          },
        );
      const timed = (options, thingsOf, timeOf) =>
        inOrder(
          recount(turns, options, thingsOf, (part) => ({
            time: percentilesOf(
              part.map(({ turn, thing }) => timeOf(turn, thing)),
              RANKS,
            ),
          })),
        );
      expect(inOrder(answers.stakes)).toEqual(inOrder(staked(slots)));
      expect(answers.leaders).toEqual(
        staked(whole)
          .sort((a, b) => b[rank] - a[rank] || ((a.name ?? '') < (b.name ?? '') ? -1 : 1))
          .slice(0, 2),
      );
      expect(inOrder(answers.waits)).toEqual(
        timed(
          { by: checksBy, slots },
          ({ checks }) => checks,
          (_, { waitMs }) => waitMs,
        ),
      );
      expect(inOrder(answers.calls)).toEqual(
        timed(
          { by: callsBy, slots },
          ({ calls }) => calls,
          (_, { timeMs }) => timeMs,
        ),
      );
      expect(inOrder(answers.turns)).toEqual(timed({ by: turnsBy, slots: whole }, (turn) => [turn], turnTimeOf));
    };
    await fc.assert(fc.asyncProperty(question, holds), {
      seed: SEED,
      numRuns: 120,
      unbiased: true,
      endOnFailure: true,
    });
  }, 120_000);
});

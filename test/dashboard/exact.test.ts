import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { drillFilter } from '../../packages/viewer/src/dashboard/drill-filter.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { filter, NAMES, period, spansOf, turnPlan } from './random-turns.ts';
import { basisOf, byName, listsOf, ON_CHECKS, periodFiguresOf, select, statsOf, within } from './recount.ts';

const SEED = Number(process.env.SEED ?? 7);
const WAVES = 3;

/** Each span arrives in a wave of its own choosing, and some arrive again in the next. */
async function wavesOf(spans) {
  const arrivals = await fc.sample(fc.record({ wave: fc.nat(WAVES - 1), again: fc.nat(4) }), {
    seed: SEED,
    numRuns: spans.length,
    unbiased: true,
  });
  return Array.from({ length: WAVES }, (_, now) =>
    spans.filter(
      (_span, at) => arrivals[at].wave === now || (arrivals[at].wave === now - 1 && arrivals[at].again === 0),
    ),
  );
}

const listed = async (collector, query) => (await collector.get('sessions', [...query, ['limit', 1000]])).sessions;

/** Every turn, with every fifth block marked as wrong. */
async function readAndMark(collector, marks) {
  const sessions = await Promise.all((await listed(collector, [])).map(({ id }) => collector.get(`sessions/${id}`)));
  const turns = sessions.flatMap((session) => session.turns);
  const blocks = turns.flatMap(({ traceId, steps }) =>
    steps
      .filter(({ kind, outcome, enforced }) => kind === 'verdict' && outcome === 'deny' && enforced)
      .map((step) => ({ traceId, step })),
  );
  for (const [index, { traceId, step }] of blocks.entries()) {
    if (index % 5 === 0) {
      await collector.post(`turns/${traceId}/wrong-blocks`, { stepId: step.id, wrong: true });
      marks.add(step.id);
    }
    step.marked = marks.has(step.id);
  }
  return turns;
}

/** Each count of sessions on the page, with the conditions of its link. */
function linksOf({ sessions, breakdowns, taskTypes }) {
  const { all, completed, approved, rejected, expired, unknown, pending, ...outcomes } = sessions;
  return [
    [{}, all],
    [{ status: 'completed' }, completed],
    ...Object.entries(outcomes).map(([outcome, count]) => [{ outcome }, count]),
    ...Object.entries({ approved, rejected, expired, unknown, pending }).map(([approval, count]) => [
      { outcome: 'escalate', approval },
      count,
    ]),
    ...Object.entries(breakdowns).flatMap(([label, rows]) =>
      rows.flatMap((row) =>
        Object.entries(row.sessions).map(([outcome, count]) => [{ [label]: row.name ?? '(none)', outcome }, count]),
      ),
    ),
    ...taskTypes.map((row) => [{ taskType: row.name ?? '(none)' }, row.sessions]),
  ].filter(([, count]) => count > 0);
}

/** The slots must tile the period, and begin on the local hour or day. */
function expectLocalSlots({ series, current, tz, interval }) {
  expect([current.from, ...series.map(({ to }) => to)]).toEqual([...series.map(({ from }) => from), current.to]);
  const clock = new Intl.DateTimeFormat('en-GB', { timeZone: tz, timeStyle: 'medium' });
  for (const { from } of series.slice(1))
    expect(clock.format(new Date(from))).toMatch(interval === 'day' ? /^00:00:00$/ : /:00:00$/);
  for (const { from, to } of series)
    expect(Date.parse(to) - Date.parse(from)).toBeLessThanOrEqual(3_600_000 * (interval === 'day' ? 25 : 1));
}

describeOnEachDatabase('the dashboard', (newDatabase) => {
  test('equals a plain recount of the turns, and its links lead to as many sessions as it says', async () => {
    const config = { dashboard: { currency: 'CNY', rates: { EUR: 8 } } };
    await using collector = await startCollector({ db: await newDatabase(), config, env: SHARED_KEY });
    const plans = await fc.sample(turnPlan, { seed: SEED, numRuns: 220, unbiased: true });
    const marks = new Set();
    let linksFollowed = 0;

    for (const [wave, spans] of (await wavesOf(plans.flatMap(spansOf))).entries()) {
      await collector.send(spans);
      await collector.settle();
      const turns = await readAndMark(collector, marks);
      const stored = (user) =>
        user === NAMES.user.at(-1) ? (turns.find((turn) => turn.user?.startsWith('[email:'))?.user ?? user) : user;

      const holds = async (conditions, { bounds, ...zone }, pickLinks) => {
        const dashboard = await collector.get('dashboard', { ...conditions, ...bounds, ...zone });
        const { current, previous, series, breakdowns, costs, taskTypes, rules, allowingRules } = dashboard;
        const { responseTimes, atStake, unnamedRule } = dashboard;
        const asStored = conditions.user ? { ...conditions, user: stored(conditions.user) } : conditions;
        const [selected, basis] = [select(turns, asStored), basisOf(turns, asStored)];
        expectLocalSlots(dashboard);
        const periods = [current, previous, ...series];
        expect(periods).toEqual(periods.map((span) => periodFiguresOf(selected, span, basis)));
        const lists = {
          ...breakdowns,
          modelCost: costs.model,
          toolCost: costs.tool,
          agentCost: costs.agent,
          taskTypes,
          modelTime: responseTimes.model,
          toolTime: responseTimes.tool,
          agentTime: responseTimes.agent,
          atStake: [atStake],
          rules: rules.concat(unnamedRule ?? []),
          allowingRules,
        };
        expect(Object.fromEntries(Object.entries(lists).map(([name, rows]) => [name, byName(rows)]))).toEqual(
          listsOf(selected, dashboard, basis),
        );
        const others = within(basis.others, current);
        const whole = { turns: others.length, checks: others.flatMap(({ checks }) => checks).length };
        expect(dashboard.outOf).toEqual(ON_CHECKS.some((name) => name in conditions) ? whole : null);
        for (const rows of Object.values(breakdowns)) {
          const ranks = rows.map((row) => 1000 * (row.deny + row.escalate) + row.would_block);
          expect(ranks).toEqual(ranks.toSorted((a, b) => b - a));
        }

        const range = { from: current.from, to: current.to };
        const links = linksOf(dashboard);
        const followed = links.length === 0 ? [[{}, 0]] : pickLinks.map((pick) => links[pick % links.length]);
        for (const [figure, count] of followed) {
          const tags = [conditions.tag, figure.tag].flatMap((tag) => (tag ? [['tag', tag]] : []));
          const { tag: _, ...others } = drillFilter({ ...conditions, ...range }, figure);
          const query = [...Object.entries(others), ...tags];
          expect([query, (await listed(collector, query)).length, await collector.get('session-count', query)]).toEqual(
            [query, count, { total: count, expired: 0 }],
          );
          if (count > 0) linksFollowed++;
        }

        const stats = await collector.get('stats', { ...range, ...zone });
        expect([stats.totals, ...stats.series]).toMatchObject([current, ...series].map((span) => statsOf(turns, span)));
      };
      const picks = fc.tuple(fc.nat(11), fc.nat(11), fc.nat(9999), fc.nat(9999));
      await fc.assert(fc.asyncProperty(filter, period, picks, holds), {
        seed: SEED + wave,
        numRuns: wave === WAVES - 1 ? 36 : 6,
        unbiased: true,
        endOnFailure: true,
      });
    }
    expect(linksFollowed).toBeGreaterThan(80);
  }, 240_000);
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { scratchDir } from '../../../../../test/support/collector.ts';
import { openHost } from '../../host/open-host.ts';
import { readConfig } from '../../server/config.ts';
import { FEATURES } from '../../server/features.ts';
import { insertRows } from '../../store/database/in-batches.ts';
import { encodeFacts } from '../../store/format/facts-codec.ts';
import { TurnScanner } from '../../store/sql/aggregate/turn-scanner.ts';
import { addTrace, BucketChanges } from '../../store/sql/derived/buckets.ts';
import { sqlTraceStore } from '../../store/sql/sql-trace-store.ts';
import { dashboardQuerySchema } from './api.ts';
import { findInsights } from './insights.ts';
import { resolvePeriod } from './period.ts';
import { readDashboard } from './read-dashboard.ts';

const DAY_MS = 86_400_000;
const START_MS = Date.parse('2025-03-01T00:00:00Z');
const QUERY = { period: '2025-03-01..2025-03-10' };

let dir: string;
let store: Awaited<ReturnType<typeof openHost>>;
let nextKey = 1;

beforeEach(async () => {
  dir = scratchDir();
  store = await openHost({ ...readConfig(undefined), db: join(dir, 'navlog.db') }, FEATURES);
});
afterEach(async () => {
  await store.db.close();
  rmSync(dir, { recursive: true });
});

const check = (outcome: string, rule: string | null, more = {}) => ({
  ...{ outcome, rule, enforced: true, tool: 'refund', risk: null, policyVersion: 'v1' },
  ...{ category: null, stage: null, approval: null, waitMs: null, stake: null, ...more },
});

/** Stores summaries spread evenly over ten days. `describeTurn` gets each one's number and day. */
async function storeTurns(count: number, describeTurn) {
  const buckets = new BucketChanges();
  const rows = Array.from({ length: count }, (_, index) => {
    const offsetMs = Math.floor((index * 10 * DAY_MS) / count);
    const {
      startedMs = START_MS + offsetMs,
      user = null,
      session = `s-${nextKey}`,
      expired = 0,
      model = 'small',
      ...more
    } = describeTurn(index, Math.floor(offsetMs / DAY_MS));
    const facts = {
      ...{ agent: 'support', environment: null, taskType: null, status: 'completed', durationMs: 5, chain: '' },
      ...{ inputTokens: 0, outputTokens: 0, findings: [], tags: [], checks: [check('allow', null)] },
      ...{ calls: [{ kind: 'model', name: model, calls: 1, currency: 'USD', amount: 0.01 }], ...more },
    };
    addTrace(buckets.at(startedMs), 1, facts);
    const columns = { trace_key: nextKey++, revision: 1, span_count: 1, top_cost: 0, expired };
    return { ...columns, started_ms: startedMs, session_id: session, user_id: user, facts: encodeFacts(facts) };
  });
  await store.db.write(async (trx) => {
    await insertRows(trx, 'summaries', rows);
    await buckets.write(trx);
  });
}

const tracesWith = (limits) => sqlTraceStore(store.db, {}, limits);
const read = (query = {}, traces = tracesWith({})) =>
  readDashboard({ ...store, traces }, dashboardQuerySchema.parse({ ...QUERY, ...query }), {
    maySee: () => true,
    nowMs: START_MS + 20 * DAY_MS,
  });

describe('the cache', () => {
  const mixed = (index) => ({
    user: `u-${index % 700}`,
    session: `s-${index % 900}`,
    checks: [check(index % 3 ? 'allow' : 'deny', `r-${index % 5}`)],
  });

  /** How many pages of summaries a pass over all turns asks the database for. */
  async function pagesRead(scanner) {
    const spy = vi.spyOn(store.db.read, 'selectFrom');
    await scanner.scan({ fromMs: 0, toMs: START_MS + 10 * DAY_MS }, (_shapes, eachPage) => eachPage(() => {}));
    const pages = spy.mock.calls.filter(([table]) => table === 'summaries').length;
    spy.mockRestore();
    return pages;
  }

  test('past its bound gives the same figures, stays within it, and keeps serving the latest turns', async () => {
    await storeTurns(4000, mixed);
    const whole = new TurnScanner(store.db);
    const [coldPages, expected] = [await pagesRead(whole), await read()];
    expect(await pagesRead(whole)).toBe(0);

    const cacheBytes = whole.cachedBytes * 0.6;
    const traces = tracesWith({ cacheBytes });
    expect([await read({}, traces), await read({}, traces)]).toEqual([expected, expected]);
    const small = new TurnScanner(store.db, { cacheBytes });
    await pagesRead(small);
    expect(small.cachedBytes).toBeLessThanOrEqual(cacheBytes);
    expect(await pagesRead(small)).toBeLessThan(0.6 * coldPages);
    expect(await read({}, tracesWith({ cacheBytes: 0 }))).toEqual(expected);
  });

  test('reads again only the bucket that changed', async () => {
    await storeTurns(1000, mixed);
    const [scanner, traces] = [new TurnScanner(store.db), tracesWith({})];
    await scanner.warm(0, START_MS + 10 * DAY_MS, async () => true);
    await traces.prepare({ fromMs: 0, toMs: START_MS + 10 * DAY_MS }, async () => true);
    await storeTurns(1, mixed);
    expect(await pagesRead(scanner)).toBe(1);
    expect((await read({}, traces)).current.turns).toBe(1001);
  });

  test('stops warming when told to', async () => {
    await storeTurns(1000, mixed);
    const scanner = new TurnScanner(store.db);
    await scanner.warm(0, START_MS + 10 * DAY_MS, async () => false);
    expect(scanner.cachedBytes).toBeLessThan(5000);
  });

  test('counts each turn once when many pages of them start in one millisecond', async () => {
    await storeTurns(1001, () => ({ startedMs: START_MS }));
    expect((await read()).sessions.all).toBe(1001);
  });

  test('ranks any number of users and tags exactly, and keeps none of them among its labels', async () => {
    const user = (index) => (index % 1000 === 999 ? 'often' : index % 1400 === 500 ? 'twice' : `u-${index}`);
    await storeTurns(3000, (index) => ({
      user: user(index),
      tags: [`by:${user(index)}`],
      checks: [check('deny', 'r')],
    }));
    const { breakdowns } = await read({ limit: 2 }, tracesWith({ labelBytes: 2000 }));
    expect([...breakdowns.user, ...breakdowns.tag].map(({ name, deny }) => `${name} ${deny}`)).toEqual([
      'often 3',
      'twice 2',
      'by:often 3',
      'by:twice 2',
    ]);
  });

  test('refuses past its limits, and says what to do', async () => {
    await storeTurns(600, (index) => ({ taskType: `task-${index}` }));
    await expect(read({}, tracesWith({ turns: 500 }))).rejects.toThrow(/600 turns, and the limit is 500/);
    const traces = tracesWith({ labelBytes: 200_000 });
    await expect(read({}, traces)).rejects.toThrow(/too many different .* shorter period/);
    expect((await read({ period: '2025-03-01..2025-03-01' }, traces)).current.turns).toBe(60);
  });
});

test('a session is expired when none of its matching turns has content left', async () => {
  const turns = [
    { session: 'a', expired: 1 },
    { session: 'a' },
    { session: 'b', expired: 1 },
    { session: 'b', agent: 'other' },
  ];
  await storeTurns(4, (index) => turns[index]);
  expect((await store.traces.aggregate({ agent: 'support' }, { count: { kind: 'sessions' } })).count).toEqual({
    total: 2,
    expired: 1,
  });
});

describe('changes', () => {
  const changesOf = async () =>
    (await read()).changes.map(({ kind, value, at }) => `${kind} ${value} ${at.slice(5, 10)}`);

  test('are a new policy, its rollback, and a new main model', async () => {
    await storeTurns(1000, (_, day) => ({
      model: day < 8 ? 'small' : 'large',
      checks: [check('allow', null, { policyVersion: day >= 2 && day < 6 ? 'v2' : 'v1' })],
    }));
    expect(await changesOf()).toEqual(['policyVersion v2 03-03', 'policyVersion v1 03-07', 'model large 03-09']);
  });

  test('are not a steady mix of models, a rare fallback, or a new agent', async () => {
    await storeTurns(1000, (index, day) =>
      day > 5 && index % 4 === 0
        ? { agent: 'new', model: 'own' }
        : { model: index % 333 === 0 ? 'fallback' : `model-${index % 3}` },
    );
    expect(await changesOf()).toEqual([]);
  });
});

describe('insights', () => {
  const insightsOf = async (query = {}) => (await read(query)).insights;
  const escalations = (approved: number, rejected: number) =>
    storeTurns(approved + rejected, (index) => ({
      checks: [check('escalate', 'limit', { approval: index < approved ? 'approved' : 'rejected' })],
    }));
  /** The rule fires in one turn of `before`, and from the policy change on the sixth day, in one of `after`. */
  const shifted = (count: number, before: number, after: number) =>
    storeTurns(count, (index, day) => ({
      checks: [
        check(index % (day < 5 ? before : after) ? 'allow' : 'deny', 'limit', { policyVersion: day < 5 ? 'v1' : 'v2' }),
      ],
    }));

  test.each([
    [22, 0, 1],
    [96, 4, 1],
    [10, 0, 0],
    [85, 15, 0],
  ])('%i approved and %i rejected give %i', async (approved, rejected, count) => {
    await escalations(approved, rejected);
    expect(await insightsOf()).toEqual(
      Array(count).fill({
        kind: 'nearly_always_approved',
        rule: 'limit',
        approved: { part: approved, whole: approved + rejected },
      }),
    );
  });

  test('a shift is found, also under a filter on its rule and on the first day of a period', async () => {
    await shifted(1000, 25, 5);
    const shift = {
      kind: 'shift',
      rule: 'limit',
      changes: [{ value: 'v2' }],
      before: { part: 20, whole: 500 },
      after: { part: 80, whole: 400 },
    };
    for (const query of [{}, { rule: 'limit', outcome: 'deny' }, { period: '2025-03-06..2025-03-10' }]) {
      expect((await insightsOf(query)).find(({ rule }) => rule === 'limit')).toMatchObject(shift);
    }
  });

  test.each([
    ['too few turns', 150, 25, 5],
    ['a difference that chance would give', 400, 12, 7],
    ['a sure but slight difference', 8000, 5, 4],
  ])('%s make no shift', async (_name, count, before, after) => {
    await shifted(count, before, after);
    expect(await insightsOf()).toEqual([]);
  });

  test('a busy rule that stops has gone quiet, and a rare one has not', async () => {
    await storeTurns(1000, (index, day) => ({
      checks:
        day < 4 && index % 10 === 9 ? [check('deny', 'busy'), check('deny', index % 100 === 9 ? 'rare' : null)] : [],
    }));
    expect(await insightsOf()).toMatchObject([{ kind: 'quiet', rule: 'busy', expected: 60 }]);
    expect((await read({ period: '2025-03-06..2025-03-10' })).rules[0]).toMatchObject({ name: 'busy', deny: 0 });
  });

  test('say nothing that only a filter makes true', async () => {
    await storeTurns(1000, (index, day) => ({
      checks: [
        check(index % 5 ? 'allow' : 'escalate', 'limit', {
          policyVersion: day < 5 ? 'v1' : 'v2',
          approval: index % 5 ? null : index % 10 ? 'approved' : 'rejected',
        }),
      ],
    }));
    for (const query of [{}, { policyVersion: 'v1' }, { policyVersion: 'v2' }, { approval: 'approved' }])
      expect([query, await insightsOf(query)]).toEqual([query, []]);
  });

  test('take nothing from a previous period that is no fair comparison', async () => {
    await shifted(1000, 25, 5);
    expect(await insightsOf({ period: '2025-03-06..2025-03-15' })).toEqual([]);
  });

  test('no rule has gone quiet when the traffic stopped too', async () => {
    await storeTurns(100, () => ({ checks: [check('deny', 'busy')] }));
    expect(await insightsOf({ period: '2025-03-01..2025-03-20' })).toEqual([]);
  });

  test.each([
    [5, 20, 1],
    [4, 4, 0],
    [5, 100, 0],
  ])('%i marks on %i blocks give %i', async (markedWrong, deny, count) => {
    const rules = [{ name: 'limit', deny, markedWrong, escalate: 0, approvals: { approved: 0, pending: 0 } }];
    const period = resolvePeriod({ ...QUERY, tz: 'UTC' }, 0);
    const insights = await findInsights({
      filter: {},
      sinceMs: 0,
      rules,
      firings: { rules: new Map(), intercepted: {} },
      changes: [],
      period,
      nowMs: 0,
    });
    expect(insights.map(({ kind }) => kind)).toEqual(Array(count).fill('often_wrong'));
  });
});

// The contract of TraceStore. A back end supplies only how it is opened.

import { expect, test } from 'vitest';
import { queryTerms } from '../../packages/collector/src/pipeline/search/words.ts';
import { groups, QUARTER_MS, totalsOf } from '../../packages/collector/src/store/aggregation.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { hex, newTurn } from '../support/otlp.ts';
import { openSqlStore, recordsOf } from '../support/trace-store.ts';

const START_MS = Date.UTC(2025, 2, 1);
const HOUR_MS = 3_600_000;
const at = (hours: number) => new Date(START_MS + hours * HOUR_MS).toISOString();

/** A turn whose words are its name, with a model call, and a verdict for each of `checks`. */
function turnOf(
  name: string,
  hours: number,
  { checks = [], tags = {}, yuan = 0, waitMs = 0, environment = undefined, ...options } = {},
) {
  const turn = newTurn({ startMs: START_MS + hours * HOUR_MS, session: name[0], ...options });
  const call = { 'gen_ai.tool.call.id': 'call-1' };
  const spans = [
    turn.chat(100, 10, { 'decision.cost.amount': yuan, 'decision.cost.currency': 'CNY' }),
    ...checks.map(([outcome, rule]) => turn.verdict(outcome, { rule, tool: 'refund' }, waitMs ? call : {})),
  ];
  if (waitMs) {
    const asked = turn.span('approval', {
      ...call,
      'decision.segment': 'verdict',
      'decision.approval.outcome': 'approved',
    });
    spans.push({ ...asked, endTimeUnixNano: String(BigInt(asked.startTimeUnixNano) + BigInt(waitMs) * 1_000_000n) });
  }
  const attributes = Object.fromEntries(Object.entries(tags).map(([key, value]) => [`decision.tag.${key}`, value]));
  attributes['deployment.environment.name'] = environment;
  return { name, traceId: turn.traceId, spans: [...spans, turn.root(`word${name} 退款`, 'Done', attributes)] };
}

/** Sessions a, b and c, and a trace that is no turn. They arrive in this order. */
function traffic() {
  const acme = { tenant: 'acme' };
  const stray = { ...newTurn({ startMs: START_MS + 5 * HOUR_MS }).span('GET /health'), parentSpanId: undefined };
  return [
    turnOf('b1', 1, {
      agent: 'billing',
      user: 'u-2',
      checks: [['escalate', 'limit']],
      waitMs: 4000,
      yuan: 2,
      tags: { tenant: 'zen' },
    }),
    turnOf('a1', 0, { user: 'u-1', checks: [['allow'], ['deny', 'limit'], ['deny', 'limit']], yuan: 1, tags: acme }),
    turnOf('a2', 2, {
      user: 'u-1',
      checks: [['escalate', 'limit']],
      waitMs: 1000,
      yuan: 4,
      tags: { ...acme, beta: true },
    }),
    turnOf('c1', 3, { checks: [['allow']], yuan: 8 }),
    { name: 'stray', traceId: stray.traceId, spans: [stray] },
  ];
}

function contract(open: () => Promise<{ traces; db }>) {
  async function filled(turns = traffic()) {
    const { traces, db } = await open();
    for (const { spans } of turns) await traces.append(recordsOf(spans));
    await traces.catchUpAll();
    const id = Object.fromEntries(turns.map(({ name, traceId }) => [name, traceId]));
    const nameOf = (traceId: string) => turns.find((turn) => turn.traceId === traceId)?.name;
    const entries = async (filter = {}, scan = {}) => (await Array.fromAsync(traces.scan(filter, scan))).flat();
    const ask = async (filter, question) => (await traces.aggregate(filter, { question })).question;
    return {
      ...{ traces, db, turns, id, entries, ask },
      scanned: async (filter = {}, scan = {}) =>
        (await entries(filter, scan)).map(({ traceId }) => nameOf(traceId)).join(' '),
      read: async (filter, traceIds = Object.values(id)) =>
        (await traces.read(filter, traceIds)).map(({ record }) => nameOf(record.traceId)).join(' '),
      listed: async (filter = {}, search = {}) =>
        (await traces.list(filter, { limit: 10, ...search })).sessions
          .map(({ match }) => nameOf(match.traceId))
          .join(' '),
      totals: async (filter = {}) => totalsOf(await ask(filter, { kind: 'quarters' })),
    };
  }
  const TURNS = { turns: { of: 'turns', take: 'count' } };

  test('append makes a record readable at once, and repeats or late parts change no total', async () => {
    const { traces, turns, totals } = await filled();
    const before = await totals();
    expect(before).toEqual({
      ...{ spans: 17, sessions: 3, turns: 4, inputTokens: 400, outputTokens: 40, wouldBlock: 0 },
      verdicts: { allow: 2, deny: 2, escalate: 2 },
    });
    for (const { spans } of turns.toReversed()) await traces.append(recordsOf(spans));
    await traces.catchUpAll();
    expect(await totals()).toEqual(before);

    const late = turnOf('d1', 4, { checks: [['deny', 'late']] });
    for (const [index, span] of late.spans.toReversed().entries()) {
      expect(await traces.append(recordsOf([span]))).toEqual({ overweight: new Set() });
      expect((await traces.read({}, [late.traceId]))[0].turn.spanCount).toBe(index + 1);
    }
    expect(await traces.backlog()).toBeGreaterThan(0);
    while ((await traces.catchUp(Number.MAX_SAFE_INTEGER)) > 0);
    expect([await traces.backlog(), await totals()]).toMatchObject([
      0,
      { spans: 20, sessions: 4, turns: 5, verdicts: { deny: 3 } },
    ]);
  });

  test('read keeps the order asked for, skips unknown ids, and gives a stray no turn', async () => {
    const { traces, id } = await filled();
    const found = await traces.read({}, [id.stray, hex(16), id.a2, id.a1]);
    expect(found.map(({ turn }) => turn && [turn.input, turn.tags])).toEqual([
      null,
      ['worda2 退款', { tenant: 'acme', beta: 'true' }],
      ['worda1 退款', { tenant: 'acme' }],
    ]);
    expect(await traces.read({}, [])).toEqual([]);
  });

  test('every query gives the same turns for one filter', async () => {
    const { scanned, read, listed, totals, ask } = await filled();
    const FILTERS = [
      [{ agent: 'billing' }, 'b1'],
      [{ within: [{ agents: ['billing'] }] }, 'b1'],
      [{ within: [{ agents: ['billing'] }], agent: 'support' }, ''],
      [{ within: [{ agents: ['support', 'nobody'] }], outcome: 'intercepted', from: at(1) }, 'a2'],
      [{ within: [{ agents: ['billing'], environments: ['prod'] }] }, ''],
      [{ within: [{ environments: ['prod'] }, { agents: ['billing'] }] }, 'b1'],
      [{ within: [{}] }, 'a1 b1 a2 c1'],
      [{ within: [] }, ''],
      [{ user: 'u-1' }, 'a1 a2'],
      [{ tag: ['tenant:acme'] }, 'a1 a2'],
      [{ tag: ['tenant:acme', 'beta:true'] }, 'a2'],
      [{ tag: ['tenant:acme', 'tenant:zen'] }, ''],
      [{ outcome: 'intercepted', from: at(1) }, 'b1 a2'],
      [{ outcome: 'allow', rule: 'limit' }, ''],
      [{ approval: 'approved', to: at(2) }, 'b1'],
      [{ model: 'gpt-4o-mini', minCost: 4, currency: 'CNY' }, 'a2 c1'],
      [{ from: at(0.1), to: at(3) }, 'b1 a2'],
    ];
    for (const [filter, names] of FILTERS) {
      const expected = names.split(' ').filter(Boolean);
      const sessions = new Set(expected.map((name) => name[0])).size;
      expect({
        filter,
        scan: await scanned(filter, { kind: 'all' }),
        read: (await read(filter)).split(' ').filter(Boolean).sort(),
        list: (await listed(filter)).split(' ').filter((name) => expected.includes(name)).length,
        groups: (await ask(filter, groups(TURNS)))[0]?.turns ?? 0,
        where: (await ask({}, groups(TURNS, { where: [filter] })))[0]?.turns ?? 0,
        quarters: (await totals(filter)).turns,
        sessions: (await ask(filter, { kind: 'sessions' })).total,
      }).toEqual({
        ...{ filter, scan: names, read: expected.toSorted(), list: sessions, sessions },
        ...{ groups: expected.length, where: expected.length, quarters: expected.length },
      });
    }
  });

  test('list goes by when sessions began, pages, searches, and shows a session whole', async () => {
    const { traces, listed } = await filled();
    expect(await listed()).toBe('c1 b1 a1');
    const first = await traces.list({}, { limit: 2 });
    const rest = await traces.list({ tag: ['beta:true'] }, { limit: 2, cursor: first.next });
    expect(rest).toMatchObject({
      next: null,
      sessions: [{ id: 'a', startedMs: START_MS, turns: [{ user: 'u-1' }, {}], match: { preview: 'worda2 退款' } }],
    });
    expect(await listed({}, { text: [queryTerms('worda2'), queryTerms('wordc1')] })).toBe('c1 a2');
    expect(await listed({ agent: 'billing' }, { text: [queryTerms('退')] })).toBe('b1');
    expect(await listed({}, { text: [] })).toBe('');
  });

  test('scan orders, narrows and resumes', async () => {
    const { traces, scanned, entries, id } = await filled();
    const ORDERS = { oldest: 'a1 b1 a2 c1 stray', newest: 'stray c1 a2 b1 a1', arrival: 'b1 a1 a2 c1 stray' };
    for (const [order, names] of Object.entries(ORDERS)) {
      const scan = { order, kind: 'all', pageSize: 2 };
      expect(await scanned({}, scan)).toBe(names);
      const after = (await entries({}, scan))[1].cursor;
      expect(await scanned({}, { ...scan, after })).toBe(names.split(' ').slice(2).join(' '));
    }
    expect(await Array.fromAsync(traces.scan({ user: 'u-2' }, { pageSize: 1 }))).toHaveLength(1);
    expect([await scanned(), await scanned({}, { kind: 'strays' })]).toEqual(['a1 b1 a2 c1', 'stray']);
    expect(await scanned({}, { sessionIds: ['c', 'a'] })).toBe('a1 a2 c1');
    expect(await scanned({}, { traceIds: [id.c1, id.b1], text: [queryTerms('wordb1')] })).toBe('b1');
    expect([await scanned({}, { sessionIds: [] }), await traces.scanLength({}, { traceIds: [] })]).toEqual(['', 0]);
    expect([await traces.scanLength({ from: at(1) }), await traces.scanLength({}, { kind: 'all' })]).toEqual([3, 5]);
    expect((await entries())[0]).toMatchObject({
      sessionId: 'a',
      user: 'u-1',
      spanCount: 5,
      summary: { tags: ['tenant:acme'] },
    });
  });

  test('aggregate counts, sums, tells apart and ranks', async () => {
    const { ask } = await filled();
    const refused = { outcome: ['deny', 'escalate'] };
    const measures = {
      checks: { of: 'checks', take: 'count', per: 'outcome', only: refused },
      turns: { of: 'checks', take: 'turns', only: refused },
      sessions: { of: 'checks', take: 'sessions', only: refused },
      cost: { of: 'calls', take: 'cost', per: 'currency' },
      wait: { of: 'checks', take: { percentiles: { median: 50, slowest: 100 } } },
      lastMs: { of: 'checks', take: 'lastStartMs', only: refused },
    };
    expect(await ask({}, groups(measures))).toEqual([
      {
        ...{ name: null, slot: 0, turns: 3, sessions: 2, lastMs: Date.parse(at(2)) },
        wait: { measured: 2, median: 1000, slowest: 4000 },
        checks: new Map(Object.entries({ deny: 2, escalate: 2 })),
        cost: new Map([['CNY', 15]]),
      },
    ]);
    const rows = async (filter, options, taken = TURNS) =>
      (await ask(filter, groups(taken, options))).map(({ name, slot, turns }) => `${name} ${slot} ${turns}`);
    expect((await rows({}, { by: 'tag' })).sort()).toEqual(['beta:true 0 1', 'tenant:acme 0 2', 'tenant:zen 0 1']);
    expect(await rows({}, { by: 'tag', top: { limit: 2, by: ['turns'] } })).toEqual([
      'tenant:acme 0 2',
      'beta:true 0 1',
    ]);
    const slots = [1, 2, 2, 3].map((hours) => Date.parse(at(hours)));
    expect((await rows({}, { by: 'agent', slots })).sort()).toEqual(['billing 0 1', 'support 2 1']);
    // Only the checks that the filter asks for count, and a check with no rule is a group too.
    const checks = { turns: { of: 'checks', take: 'count' } };
    expect(await rows({ outcome: 'allow' }, { by: 'rule' }, checks)).toEqual(['null 0 2']);
    expect((await ask({ outcome: 'deny' }, groups(measures)))[0].wait).toBeNull();
  });

  test('an action counts once in a group, at its largest amount, and currencies stay apart', async () => {
    const refunds = (session: string, hours: number, tries: [string, string, number, string?][]) => {
      const turn = newTurn({ session, startMs: START_MS + hours * HOUR_MS });
      const verdicts = tries.map(([rule, order, amount, currency = 'CNY']) =>
        turn.verdict(
          'deny',
          { rule, tool: 'refund' },
          {
            'gen_ai.tool.call.arguments': JSON.stringify({ order, amount }),
            'decision.value.amount': amount,
            'decision.value.currency': currency,
          },
        ),
      );
      return { spans: [...verdicts, turn.verdict('deny', { rule: 'other' }), turn.root()] };
    };
    const { ask } = await filled([
      refunds('a', 0, [
        ['limit', 'A-1', 0.05],
        ['limit', 'A-1', 0.1],
        ['limit', 'A-2', 7, 'USD'],
      ]),
      refunds('a', 1, [['hours', 'A-1', 0.07]]),
      refunds('b', 2, [['limit', 'A-1', 0.2]]),
    ]);
    const measures = {
      actions: { of: 'stakes', take: 'actions' },
      amounts: { of: 'stakes', take: 'amount', per: 'currency' },
    };
    const rows = async (filter, options = {}) =>
      (await ask(filter, groups(measures, options))).map((row) => [
        row.name,
        row.actions,
        Object.fromEntries(row.amounts),
      ]);
    expect(await rows({})).toEqual([[null, 3, { CNY: 0.3, USD: 7 }]]);
    expect(await rows({ rule: 'hours' })).toEqual([[null, 1, { CNY: 0.07 }]]);
    expect(await rows({}, { by: 'rule', top: { limit: 5, by: ['actions'] } })).toEqual([
      ['limit', 3, { CNY: 0.3, USD: 7 }],
      ['hours', 1, { CNY: 0.07 }],
    ]);
    await expect(ask({}, groups({ mixed: { of: 'stakes', take: 'amount' } }))).rejects.toThrow('different currencies');
  });

  test('percentiles of response time are by nearest rank, of what was measured, and outlive the content', async () => {
    const turns = [400, 100, 0, 200, 90_000].map((ms, index) => {
      const turn = newTurn({ startMs: START_MS + index * HOUR_MS });
      const tool = turn.tool('lookup');
      const endTimeUnixNano = String(BigInt(tool.startTimeUnixNano) + BigInt(ms) * 1_000_000n);
      const root = turn.root('Hello', 'Done', { 'decision.in_progress': ms === 0 });
      return { spans: [{ ...tool, endTimeUnixNano }, root] };
    });
    const { traces, ask } = await filled(turns);
    while ((await traces.expire(Date.parse(at(2)))) > 0);
    const take = { percentiles: { median: 50, p95: 95 } };
    const measures = { turn: { of: 'turns', take }, tool: { of: 'calls', take, per: 'tool' } };
    expect(await ask({}, groups(measures))).toMatchObject([
      {
        turn: { measured: 4, median: 201, p95: 90_001 },
        tool: new Map([['lookup', { measured: 4, median: 200, p95: 90_000 }]]),
      },
    ]);
    expect(await ask({ status: 'killed' }, groups(measures))).toMatchObject([{ turn: null, tool: new Map() }]);
  });

  test('a running turn counts as killed by the clock of the question', async () => {
    const turn = newTurn({ startMs: START_MS });
    const { traces } = await filled([{ spans: [turn.root('Hello', '', { 'decision.in_progress': true })] }]);
    const statusAt = async (nowMs: number) =>
      (await traces.aggregate({}, { rows: groups(TURNS, { by: 'status' }) }, { nowMs })).rows[0].name;
    expect([await statusAt(START_MS + HOUR_MS), await statusAt(START_MS + 1000)]).toEqual(['killed', 'running']);
  });

  test('onsets are where an agent takes up a value that it had gone without', async () => {
    const turns = [...'aaabbbab'].map((model, index) => {
      const turn = newTurn({ startMs: START_MS + index * HOUR_MS });
      return { spans: [turn.chat(1, 1, { 'gen_ai.request.model': model }), turn.root()] };
    });
    const { ask } = await filled(turns);
    const onset = (value, before, followed, own) => ({
      field: 'model',
      agent: 'support',
      atMs: Date.parse(at(before)),
      value,
      before,
      followed,
      own,
    });
    expect(await ask({}, { kind: 'onsets', absentTurns: 2, trialTurns: 4 })).toEqual([
      onset('a', 0, 4, 3),
      onset('b', 3, 4, 3),
      onset('a', 6, 2, 1),
    ]);
  });

  test("a quarter hour's version changes with its turns, and changes name the sessions", async () => {
    const { traces, ask } = await filled();
    const versions = async () => (await ask({ to: at(2) }, { kind: 'quarters' })).map(({ version }) => version);
    const [before, { id }] = [await versions(), await traces.changes({})];
    expect(await traces.changes({}, id)).toBeUndefined();
    await traces.append(recordsOf(turnOf('e1', 1.1).spans));
    await traces.catchUpAll();
    expect((await versions()).map((version, index) => version === before[index])).toEqual([true, false]);
    expect((await traces.changes({}, id)).sessionIds).toEqual(['e']);
    expect((await traces.changes({ agent: 'billing' }, id)).sessionIds).toBeNull();
    const cut = await ask(
      { from: at(1.05), to: new Date(Date.parse(at(1)) + QUARTER_MS).toISOString() },
      { kind: 'quarters' },
    );
    expect(cut).toMatchObject([{ startMs: Date.parse(at(1.05)), turns: 1, sessions: 1 }]);
  });

  test('expire takes the content and keeps the counts, except of a held session', async () => {
    const { traces, db, turns, totals, scanned, listed, read, ask } = await filled();
    const before = await totals();
    await db.write((trx) => trx.insertInto('retention_holds').values({ session_id: 'b', holder: 'test' }).execute());
    while ((await traces.expire(Date.parse(at(2.5)))) > 0);
    await traces.append(recordsOf(turns[1].spans));
    await traces.catchUpAll();
    while (await traces.reclaim());
    expect([await scanned(), await listed(), await read({})]).toEqual(['b1 c1', 'c1 b1', 'b1 c1 stray']);
    expect([await totals(), await scanned({ user: 'u-1' }, { withExpired: true })]).toEqual([before, 'a1 a2']);
    expect([await ask({}, { kind: 'sessions' }), await ask({ rule: 'limit' }, { kind: 'sessions' })]).toEqual([
      { total: 3, expired: 1 },
      { total: 2, expired: 1 },
    ]);
  });

  test('an addition joins a stored trace, and brings back none that was removed', async () => {
    const { traces, turns, scanned, totals } = await filled();
    const [removed, kept] = turns;
    await traces.remove({ sessionIds: [], traceIds: [removed.traceId] }, async () => {});
    const before = [await scanned({}, { kind: 'all' }), (await totals()).spans + 1];
    const more = [removed, kept].map(({ spans }) => ({ ...spans[0], spanId: hex(8) }));
    await traces.append(recordsOf(more), { isAddition: true });
    await traces.catchUpAll();
    expect([await scanned({}, { kind: 'all' }), (await totals()).spans]).toEqual(before);
  });

  test('remove takes sessions and traces with their counts, and nothing when the write alongside fails', async () => {
    const { traces, id, totals, scanned, listed, ask } = await filled();
    const target = { sessionIds: ['a'], traceIds: [id.stray] };
    await expect(traces.remove(target, () => Promise.reject(new Error('refused')))).rejects.toThrow('refused');
    expect((await ask({}, groups(TURNS)))[0].turns).toBe(4);
    for (const _ of [1, 2]) await traces.remove(target, async () => {});
    await traces.scrub();
    expect(await scanned({}, { kind: 'all', withExpired: true })).toBe('b1 c1');
    expect([await listed({}, { text: [queryTerms('退款')] }), (await ask({}, groups(TURNS)))[0].turns]).toEqual([
      'c1 b1',
      2,
    ]);
    expect(await totals()).toMatchObject({ spans: 7, sessions: 2, turns: 2 });
  });

  const WITHIN = [{ agents: ['billing'], environments: ['prod'] }];
  const OURS = { agent: 'billing', environment: 'prod', checks: [['deny', 'ours']] };
  /** Sessions a and b are shared, and c is the same agent's in another environment. */
  const teams = () => ({
    ours: [
      turnOf('a2', 1.1, { ...OURS, yuan: 1 }),
      turnOf('a4', 3, { ...OURS, yuan: 1 }),
      turnOf('b1', 4, { ...OURS, yuan: 3 }),
      turnOf('d1', 6, { ...OURS, yuan: 2.5 }),
    ],
    theirs: [
      turnOf('a1', 0, { environment: 'prod', yuan: 50 }),
      turnOf('a3', 1.15, { yuan: 50 }),
      turnOf('b2', 9, { environment: 'prod', checks: [['deny', 'theirs']] }),
      turnOf('c1', 5, { ...OURS, environment: 'staging', yuan: 9 }),
    ],
  });

  test('within a reach, every answer is that of a store which holds nothing else', async () => {
    const { ours, theirs } = teams();
    const [shared, alone] = [await filled([...theirs, ...ours]), await filled(ours)];
    async function answers({ traces, ask, scanned, read }, within) {
      const found = [];
      for (const asked of [{}, { from: at(1.05), to: at(4.1) }, { from: at(1.12) }, { rule: 'ours', from: at(2) }]) {
        const filter = { ...asked, within };
        for (const by of [undefined, 'cost', 'duration']) {
          const order = by && { by, exchange: { currency: 'CNY', rates: {} } };
          found.push((await traces.list(filter, { limit: 9, order })).sessions);
          found.push((await traces.list(filter, { limit: 9, order, text: [queryTerms('worda1')] })).sessions);
        }
        found.push(
          (await ask(filter, { kind: 'quarters' })).map(({ version, ...totals }) => totals),
          await ask(filter, { kind: 'sessions' }),
          await ask(filter, groups(TURNS, { by: 'environment' })),
          await ask(filter, { kind: 'onsets', absentTurns: 1, trialTurns: 5 }),
          await scanned(filter, { withExpired: true }),
          await read(filter, Object.values(shared.id).sort()),
          await traces.scanLength(filter),
          await traces.scanLength(filter, { withExpired: true }),
          (await Array.fromAsync(traces.scan(filter, { pageSize: 3 }))).map(({ length }) => asked.rule ?? length),
        );
      }
      return found;
    }
    expect(await shared.listed({ within: WITHIN })).toBe('d1 b1 a2');
    expect(await answers(shared, WITHIN)).toEqual(await answers(alone, undefined));

    // What was kept for the first answers gives way to a new turn, and outlives retention.
    const { spans } = turnOf('a0', 1.01, OURS);
    for (const { traces } of [shared, alone]) {
      await traces.append(recordsOf(spans));
      await traces.catchUpAll();
    }
    expect(await answers(shared, WITHIN)).toEqual(await answers(alone, undefined));
    while ((await shared.traces.expire(Date.now() + HOUR_MS)) > 0);
    expect(await shared.totals({ within: WITHIN })).toEqual(await alone.totals());
  });

  test('within a reach, changes name only sessions that have a turn in it', async () => {
    const { ours, theirs } = teams();
    const { traces } = await filled([]);
    async function changeBy(turns) {
      const { id } = await traces.changes({ within: WITHIN });
      for (const { spans } of turns) await traces.append(recordsOf(spans));
      await traces.catchUpAll();
      return (await traces.changes({ within: WITHIN }, id)).sessionIds.sort();
    }
    expect(await changeBy(theirs.slice(0, 3))).toEqual([]);
    expect(await changeBy([ours[0], theirs[3], ours[3]])).toEqual(['a', 'd']);
  });

  test('rebuild changes nothing', async () => {
    const { traces, totals, listed } = await filled();
    const view = async () => [
      await totals(),
      await traces.list({}, { limit: 9 }),
      await listed({ tag: ['beta:true'] }),
    ];
    const before = await view();
    await traces.rebuild(() => {});
    expect([await traces.backlog(), await view()]).toEqual([0, before]);
  });
}

describeOnEachDatabase('TraceStore', (newDatabase) => contract(async () => openSqlStore(await newDatabase())));

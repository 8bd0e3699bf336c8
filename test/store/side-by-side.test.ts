import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../bench/support/load/random.ts';
import { copyDatabase } from '../../packages/collector/src/store/sql/copy-database.ts';
import { askShared } from '../support/ask-shared.ts';
import { scratchDir, startCollector } from '../support/collector.ts';
import { describeWithPostgres, SHARED_KEY } from '../support/databases.ts';
import { deliver, generateBatches, settledTotals, trueTotals } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';
import { derivedState, openWriter } from './writers.ts';

const at = (time) => Date.parse(`2025-04-09T${time}Z`);
const INSTRUCTIONS = { 'gen_ai.system_instructions': 'Be brief and kind. '.repeat(30) };

function instructed(options = {}) {
  const turn = newTurn({ startMs: at('10:00'), ...options });
  return { ...turn, spans: [turn.chat(100, 10, INSTRUCTIONS), turn.root()] };
}

async function openWriters(count) {
  const location = await askShared('database');
  return Promise.all(Array.from({ length: count }, () => openWriter(location)));
}

async function untilSomeoneWaits({ db }) {
  const waiting = sql`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await expect.poll(async () => (await waiting.execute(db.read)).rows.length).toBeGreaterThan(0);
}

const listed = async ({ traces }) => (await traces.list({}, { limit: 100 })).sessions.map(({ id }) => id).sort();
const textCount = async ({ db }) => (await db.read.selectFrom('texts').select('id').execute()).length;

async function instructionsOf({ traces }, { traceId }) {
  const [{ record }] = await traces.read({}, [traceId]);
  return record.spans.flatMap(({ attributes }) => attributes['gen_ai.system_instructions'] ?? []);
}

/** Each gives the spans of two traces, and something that only the two together bring about. */
const RACES = {
  'two reports of one response'() {
    const [turn, echo] = [0, 1].map(() => newTurn({ startMs: at('10:00') }));
    const response = { 'gen_ai.response.id': 'msg_1' };
    return {
      parts: [
        // First, since an echo that does not yet know itself for one leaves its cost in the agent's sample.
        [{ ...echo.chat(100, 10, response), parentSpanId: undefined }],
        [turn.chat(100, 10, response), turn.root()],
      ],
      outcome: '"turns":1,"input_tokens":100',
    };
  },
  'a wait and its decision'() {
    const [asking, resuming] = ['10:00', '10:05'].map((time) => newTurn({ session: 'paused', startMs: at(time) }));
    const call = { 'gen_ai.tool.call.id': 'call_1', 'gen_ai.tool.name': 'refund' };
    const approval = {
      'decision.segment': 'verdict',
      'decision.approval.id': 'a1',
      'decision.approval.outcome': 'approved',
    };
    return {
      parts: [
        [asking.verdict('escalate', { tool: 'refund' }, call), asking.root('Refund it', '')],
        [
          resuming.span('approval refund', { ...call, ...approval }),
          resuming.tool('refund', {}, call),
          resuming.root(),
        ],
      ],
      outcome: 'laterDecisions',
    };
  },
  'a giver and a shown value'() {
    const [leak, giver] = ['u-leak', 'u-giver'].map((user) => newTurn({ user, startMs: at('10:00') }));
    return {
      parts: [
        [leak.tool('lookup', { result: '{"phone":"13655501234"}' }), leak.root()],
        [giver.root('My phone is 13655501234')],
      ],
      outcome: 'other_users_data',
    };
  },
  'two turns of one session'() {
    return {
      parts: ['10:00', '11:00'].map((time) => instructed({ session: 'one', startMs: at(time) }).spans),
      outcome: `"started_ms":${at('10:00')},"last_turn_ms":${at('11:00')}`,
    };
  },
};

describeWithPostgres('writers on PostgreSQL', () => {
  test.each(['new', 'known'])(
    'an open commit holds up no other trace of its session, with %s instructions',
    async (kind) => {
      const [slow, quick] = await openWriters(2);
      const [earlier, held, passing] = [0, 1, 2].map(() => instructed({ session: 'shared' }));
      if (kind === 'known') await quick.send(earlier.spans);
      const open = await slow.begin(held.spans);

      await quick.send(passing.spans);
      expect([await listed(quick), await quick.traces.backlog()]).toEqual([['shared'], 0]);
      expect(await quick.traces.read({}, [held.traceId, passing.traceId])).toHaveLength(1);

      await open.commit();
      expect((await derivedState(quick)).buckets).toMatchObject([{ sessions: 1, turns: kind === 'known' ? 3 : 2 }]);
      expect(await instructionsOf(quick, held)).toEqual(Object.values(INSTRUCTIONS));
    },
  );

  test("a feature's write holds up no ingest, and a stuck turn at the totals only leaves a note", async () => {
    const [other, writer] = await openWriters(2);
    const [first, second] = [instructed({ session: 'a' }), instructed({ session: 'b' })];
    const feature = await other.holdOpen(() => other.db.write(async () => {}));
    await writer.send(first.spans);
    expect(await listed(writer)).toEqual(['a']);
    await feature.commit();

    const stuck = await other.holdOpen(() => other.db.writeTraces((trx) => other.db.locks.shared(trx)));
    await writer.send(second.spans);
    expect(await writer.traces.read({}, [second.traceId])).toHaveLength(1);
    expect([await listed(writer), await writer.traces.backlog()]).toEqual([['a'], 1]);
    await stuck.commit();
    await writer.traces.catchUp(Date.now());
    expect([await listed(writer), await writer.traces.backlog()]).toEqual([['a', 'b'], 0]);
  });

  describe.each(Object.keys(RACES))('%s, committed at one moment', (name) => {
    test.each(['commit', 'commitAndDie'])('end as they do one after the other: %s', async (ending) => {
      const { parts, outcome } = RACES[name]();
      const [alone] = await openWriters(1);
      for (const spans of parts) await alone.send(spans);
      const expected = await derivedState(alone);
      expect(JSON.stringify(expected)).toContain(outcome);

      for (const order of [parts, parts.toReversed()]) {
        const [first, second, survivor] = await openWriters(3);
        const open = [await first.begin(order[0]), await second.begin(order[1])];
        // The first has looked again before the second commits, so the second must see to both.
        await open[0].commit();
        await open[1][ending]();
        expect(await derivedState(survivor)).toEqual(expected);
      }
    });
  });

  test('a note that two collectors take up is counted once', async () => {
    const [dead, first, second] = await openWriters(3);
    await (await dead.begin(instructed().spans)).commitAndDie();
    const paying = await first.holdOpen(() => first.traces.catchUp(Number.MAX_SAFE_INTEGER));
    const repeating = second.traces.catchUp(Number.MAX_SAFE_INTEGER);
    await untilSomeoneWaits(dead);
    await Promise.all([paying.commit(), repeating]);
    const { buckets, costs } = await derivedState(first);
    expect([buckets, costs.flat().length]).toMatchObject([[{ spans: 2, turns: 1, sessions: 1 }], 1]);
  });

  test('a live view and a cache learn of a commit that began first and ended last', async () => {
    const [slow, quick] = await openWriters(2);
    const version = async () => (await quick.traces.aggregate({}, { all: { kind: 'quarters' } })).all[0].version;
    const open = await slow.begin(instructed({ session: 'slow' }).spans);
    await quick.send(instructed({ session: 'quick' }).spans);
    const [seen, cached] = [await quick.traces.changes({}), await version()];
    await open.commit();
    expect(await quick.traces.changes({}, seen.id)).toMatchObject({ sessionIds: ['slow'] });
    expect(await version()).toBeGreaterThan(cached);
  });

  test('batches that share traces and sessions in any order never deadlock', async () => {
    const writers = await openWriters(3);
    const random = createRandom(3);
    for (let round = 0; round < 4; round++) {
      const turns = Array.from({ length: 150 }, (_, index) => instructed({ session: `s-${index % 20}` }));
      const store = async (writer) => {
        await writer.send(random.sample(turns, turns.length).flatMap(({ spans }) => spans));
        await writer.traces.catchUp(Number.MAX_SAFE_INTEGER);
      };
      await Promise.all(writers.map(store));
    }
    expect((await derivedState(writers[0])).buckets).toMatchObject([{ spans: 1200, turns: 600, sessions: 20 }]);
  });

  describe('beside retention', () => {
    const CUTOFF_MS = at('12:00');
    const withOldTurn = async () => {
      const [ingest, retention] = await openWriters(2);
      const old = instructed();
      await ingest.send(old.spans);
      return { ingest, retention, old, fresh: instructed({ startMs: at('13:00') }) };
    };

    test('a text that is being deleted is stored again', async () => {
      const { ingest, retention, fresh } = await withOldTurn();
      const deleting = await retention.holdOpen(() => retention.traces.expire(CUTOFF_MS));
      await ingest.send(fresh.spans);
      expect(await deleting.commit()).toBe(1);
      expect([await instructionsOf(ingest, fresh), await textCount(ingest)]).toEqual([Object.values(INSTRUCTIONS), 1]);
    });

    test.each([
      ['commit', 1],
      ['dieUncommitted', 0],
    ])('a text that an open commit refers to stays only if that succeeds: %s', async (ending, texts) => {
      const { ingest, retention, fresh } = await withOldTurn();
      const open = await ingest.begin(fresh.spans);
      const expiring = retention.traces.expire(CUTOFF_MS);
      await untilSomeoneWaits(ingest);
      await open[ending]();
      expect([await expiring, await textCount(ingest)]).toEqual([1, texts]);
    });

    test('a trace that is getting more spans is left until they are counted', async () => {
      const { ingest, retention, old } = await withOldTurn();
      const open = await ingest.begin([old.tool()]);
      const expiring = retention.traces.expire(CUTOFF_MS);
      await untilSomeoneWaits(ingest);
      await open.commit();
      expect(await expiring).toBe(0);
      expect((await derivedState(ingest)).buckets).toMatchObject([{ spans: 3 }]);
    });
  });

  test('erasure waits for an open commit, and leaves neither its turn nor its note', async () => {
    const [ingest, eraser] = await openWriters(2);
    const open = await ingest.begin(instructed({ session: 'wombat' }).spans);
    const erasing = eraser.traces.remove({ sessionIds: ['wombat'], traceIds: [] }, async () => {});
    await untilSomeoneWaits(ingest);
    await Promise.all([open.commitAndDie(), erasing]);
    expect([await eraser.traces.backlog(), await textCount(eraser)]).toEqual([0, 0]);
    expect(await derivedState(eraser)).toMatchObject({ summaries: [], sessions: [], buckets: [] });
  });

  test('reindex counts once a turn whose note is left while it runs', async () => {
    const [ingest, command] = await openWriters(2);
    await ingest.send(instructed().spans);
    const open = Promise.withResolvers();
    const rebuilding = command.traces.rebuild(() => open.resolve(ingest.begin(instructed().spans)));
    await Promise.all([(await open.promise).commitAndDie(), rebuilding]);
    expect((await derivedState(command)).buckets).toMatchObject([{ spans: 4, turns: 2, sessions: 2 }]);
  });

  test('a copy into SQLite carries what is owed, and both copies of a text', async () => {
    const [first, second] = await openWriters(2);
    const open = [await first.begin(instructed().spans), await second.begin(instructed().spans)];
    for (const { commitAndDie } of open) await commitAndDie();
    const dir = scratchDir();
    onTestFinished(() => rmSync(dir, { recursive: true }));
    const copy = await openWriter(join(dir, 'copy.db'));
    await copyDatabase({ source: [first.db, second.db], target: copy.db, onProgress() {} });
    expect([await copy.traces.backlog(), await textCount(copy)]).toEqual([2, 2]);
    expect(await derivedState(copy)).toEqual(await derivedState(first));
  });

  test('two collectors give the true totals through resends, reordering and kills', async () => {
    const options = { db: await askShared('database'), env: SHARED_KEY };
    await using first = await startCollector(options);
    await using second = await startCollector(options);
    const spans = [...generateBatches({ spans: 1600, seed: 9, days: 1 })].flat();
    const random = createRandom(10);
    const shuffled = random.sample([...spans, ...random.sample(spans, 500)], spans.length + 500);
    for (const [victim, survivor] of [
      [first, second],
      [second, first],
    ]) {
      const lanes = [0, 1, 2, 3].map(() => Array.from({ length: 5 }, () => shuffled.splice(0, 50)));
      const route = (lane) => (lane % 2 ? [victim, survivor] : [survivor]);
      const deliveries = lanes.map(async (batches, lane) => {
        await deliver(route(lane), batches.slice(0, 2));
        if (lane === 1) await victim.kill('SIGKILL');
        await deliver(route(lane), batches.slice(2));
      });
      await Promise.all(deliveries);
      await victim.start();
    }
    await deliver([first], [shuffled]);
    expect(await settledTotals(second)).toEqual(trueTotals(spans));
  }, 180_000);
});

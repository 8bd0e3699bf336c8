import { expect, test } from 'vitest';
import { decodeExport } from '../../packages/collector/src/pipeline/otlp/decode.ts';
import { sqlTraceStore } from '../../packages/collector/src/store/sql/sql-trace-store.ts';
import { MAX_TRACE_WEIGHT, RESERVE_WEIGHT } from '../../packages/collector/src/store/trace-store.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';
import { openWriter } from './writers.ts';

const warningsOf = async (traces, { traceId }) => (await traces.read({}, [traceId]))[0].turn.warnings;

describeOnEachDatabase('a trace that cannot be projected', (newDatabase) => {
  test('is set aside when it is damaged, and its neighbours are counted and shown', async () => {
    const writer = await openWriter(await newDatabase());
    const { db, traces } = writer;
    const [damaged, neighbour] = [newTurn({ session: 'both' }), newTurn({ session: 'both' })];
    await writer.send([damaged.root(), neighbour.root()]);
    await writer.send([damaged.verdict('deny'), neighbour.verdict('deny')]);
    const key = db.read.selectFrom('traces').select('key').where('trace_id', '=', damaged.traceId);
    await db.write((trx) =>
      trx
        .updateTable('chunks')
        .set({ body: Buffer.from([7, 7, 7]) })
        .where('trace_key', 'in', key)
        .execute(),
    );

    const read = await traces.read({}, [damaged.traceId, neighbour.traceId]);
    expect(read.map(({ turn }) => [turn.sessionId, turn.warnings])).toEqual([
      ['both', ['set_aside']],
      ['both', []],
    ]);
    await expect(Array.fromAsync(read[0].parts())).rejects.toThrow(`Trace ${damaged.traceId} is damaged`);
    await writer.settle();
    const { quarters } = await traces.aggregate({}, { quarters: { kind: 'quarters' } });
    expect(quarters.reduce((sum, { spans }) => sum + spans, 0)).toBe(3);
    await expect(traces.rebuild(() => {})).rejects.toThrow(damaged.traceId);

    await traces.remove({ sessionIds: ['both'], traceIds: [] }, async () => {});
    await traces.rebuild(() => {});
  });

  test('is shown in its session when projection throws, and is whole after a reindex that can read it', async () => {
    const { db, traces, redactor } = await openWriter(await newDatabase());
    const faults = [];
    const broken = sqlTraceStore(db, { prices: null, redactor, onFault: (_, traceId) => faults.push(traceId) });
    const turn = newTurn({ user: 'u-1' });
    const { spans } = decodeExport('traces', 'json', Buffer.from(exportRequest([turn.chat(), turn.root()])));
    await broken.append([{ traceId: turn.traceId, spans, logs: [] }]);
    expect(faults).toEqual([turn.traceId]);
    expect((await broken.list({ user: 'u-1' }, { limit: 5 })).sessions).toMatchObject([{ id: turn.session }]);
    expect(await warningsOf(broken, turn)).toEqual(['set_aside']);

    await traces.rebuild(() => {});
    expect((await traces.list({ status: 'completed' }, { limit: 5 })).sessions).toHaveLength(1);
  });

  test('past the limit on its size keeps its verdicts, with long values cut, until its reserve is spent', async () => {
    const { db, traces, send } = await openWriter(await newDatabase());
    const turn = newTurn();
    const weigh = (weight) => db.write((trx) => trx.updateTable('traces').set({ weight }).execute());
    await send([turn.root()]);
    await weigh(MAX_TRACE_WEIGHT);
    const spans = [turn.tool('read', { result: 'long '.repeat(9000) }), turn.verdict('deny', { rule: 'stop' })];
    expect(await send(spans)).toEqual([{ accepted: 2, rejected: 0, rejection: expect.stringContaining('cut') }]);
    await weigh(MAX_TRACE_WEIGHT + RESERVE_WEIGHT);
    expect(await send([turn.verdict('allow')])).toMatchObject([{ accepted: 0, rejected: 1 }]);

    await weigh(0);
    const [{ turn: shown }] = await traces.read({}, [turn.traceId]);
    expect(shown.steps.filter(({ kind }) => kind === 'verdict')).toMatchObject([{ outcome: 'deny', rule: 'stop' }]);
    expect(shown.steps.find(({ kind }) => kind === 'tool').result).toMatch(/^long .{900,1000}\[cut: \d+ bytes\]$/);
  });
});

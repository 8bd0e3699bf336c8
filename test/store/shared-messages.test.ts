import { setTimeout as sleep } from 'node:timers/promises';
import { createPriceBook } from '@navlog/sdk/pricing';
import { expect, test } from 'vitest';
import { playLongRun } from '../../bench/support/load/long-run.ts';
import { reproject } from '../../packages/collector/src/store/sql/reproject-traces.ts';
import { askShared } from '../support/ask-shared.ts';
import { describeOnEachDatabase, describeWithPostgres } from '../support/databases.ts';
import { keyValues } from '../support/otlp.ts';
import { openWriter } from './writers.ts';

const asOtlp = ({ startMs, endMs, attributes, ...span }) => ({
  ...span,
  startTimeUnixNano: `${startMs}000000`,
  endTimeUnixNano: `${endMs}000000`,
  attributes: keyValues(attributes),
});

/** The spans of each call. */
const play = (run) => Array.from(playLongRun({ contextChars: 20_000, ...run }), ({ spans }) => spans);

async function stored({ db }) {
  const [texts, links, refs] = await Promise.all(
    ['texts', 'text_links', 'text_refs'].map((table) => db.read.selectFrom(table).selectAll().execute()),
  );
  return {
    bytes: texts.reduce((sum, { body }) => sum + body.length, 0),
    rows: texts.length + links.length + refs.length,
  };
}

async function expectWhole({ traces }, calls) {
  for (const [{ traceId, spanId, attributes }] of calls) {
    const [{ record }] = await traces.read({}, [traceId]);
    expect(record.spans.find((span) => span.spanId === spanId).attributes).toEqual(attributes);
  }
}

const remove = ({ traces }, calls) =>
  traces.remove({ sessionIds: [], traceIds: calls.map(([{ traceId }]) => traceId) }, async () => {});

describeOnEachDatabase('messages that turns share', (newDatabase) => {
  test.each(['gen_ai', 'open_inference'])('from %s stay until the last turn that holds them goes', async (shape) => {
    const writer = await openWriter(await newDatabase());
    const turns = play({ calls: 60, callsPerTurn: 1, shape });
    for (const spans of turns) await writer.send(spans.map(asOtlp));
    const all = await stored(writer);

    await remove(writer, turns.slice(0, 50));
    await expectWhole(writer, turns.slice(50));
    expect((await stored(writer)).bytes).toBeLessThan(all.bytes / 2);

    while (await writer.traces.expire(Number.MAX_SAFE_INTEGER));
    expect(await stored(writer)).toEqual({ bytes: 0, rows: 0 });
  });

  test('a turn that comes a call at a time ends as light as one that comes whole', async () => {
    const [apart, whole] = [await openWriter(await newDatabase()), await openWriter(await newDatabase())];
    const calls = play({ calls: 60 });
    const weightIn = async ({ db }) => (await db.read.selectFrom('traces').select('weight').executeTakeFirst()).weight;
    for (const spans of calls) await apart.send(spans.map(asOtlp));
    await whole.send(calls.flat().map(asOtlp));
    await expectWhole(apart, calls.slice(-3));
    expect(await weightIn(apart)).toBeLessThan(4 * (await weightIn(whole)));

    await apart.settle();
    await expectWhole(apart, calls.slice(-3));
    expect(await stored(apart)).toEqual(await stored(whole));
    expect(await weightIn(apart)).toBeLessThan(1.1 * (await weightIn(whole)));
  });

  test('a tool with no span is found in a long history as it is in a short one', async () => {
    const writer = await openWriter(await newDatabase());
    for (const [seed, shape] of ['gen_ai', 'open_inference'].entries()) {
      const calls = play({ calls: 30, toolSpans: false, shape, seed });
      await writer.send(calls.flat().map(asOtlp));
      const [{ turn }] = await writer.traces.read({}, [calls[0][0].traceId], { messages: true });
      const results = turn.steps.filter(({ kind }) => kind === 'tool').map(({ result }) => result);
      const seen = turn.steps
        .filter(({ kind }) => kind === 'model')
        .map(({ messages }) => messages.input.at(-1).parts[0].result);
      expect(results).toHaveLength(29);
      expect(results).toEqual(seen.slice(1));
    }
  });
});

describeWithPostgres('two writers on PostgreSQL that each drop one of the last two references to a message', () => {
  test('leave no copy of it', async () => {
    const location = await askShared('database');
    const [first, second] = [await openWriter(location), await openWriter(location)];
    const [[call], [other]] = [play({ calls: 1 })[0], play({ calls: 1, seed: 2 })[0]];
    const keys = [];
    for (const { traceId } of [call, other]) {
      // A running call's history, which its finished version does not have.
      await first.send([
        asOtlp({ ...call, traceId, attributes: { ...call.attributes, 'decision.in_progress': true } }),
      ]);
      await first.send([asOtlp({ ...call, traceId, attributes: { 'gen_ai.operation.name': 'chat' } })]);
      keys.push(
        (await first.db.read.selectFrom('traces').select('key').where('trace_id', '=', traceId).execute())[0].key,
      );
    }
    expect((await stored(first)).bytes).toBeGreaterThan(0);

    const project = ({ db, redactor }, key) =>
      reproject(db, [key], { prices: createPriceBook(), redactor, onFault() {} });
    const held = await first.holdOpen(() => project(first, keys[0]));
    const racing = project(second, keys[1]);
    await Promise.race([racing, sleep(500)]);
    await Promise.all([held.commit(), racing]);
    expect(await stored(first)).toEqual({ bytes: 0, rows: 0 });
  });
});

import { expect, test } from 'vitest';
import { playLongRun } from '../../bench/support/load/long-run.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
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

import { expect, test } from 'vitest';
import { createRandom } from '../../bench/support/load/random.ts';
import { searchQuery } from '../../packages/collector/src/pipeline/search/search-query.ts';
import { queryTerms } from '../../packages/collector/src/pipeline/search/words.ts';
import { readRecords } from '../../packages/collector/src/store/sql/record/read-records.ts';
import { MAX_KNOWN_VALUES } from '../../packages/collector/src/store/trace-store.ts';
import { askShared } from '../support/ask-shared.ts';
import { describeOnEachDatabase, describeWithPostgres } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { storedText } from './stored-text.ts';
import { openWriter } from './writers.ts';

// In lower case and with no cue, so that only its key can give it away.
const NAME = /zorvath/i;
const PROFILE = JSON.stringify({ first_name: 'Zorvath', last_name: 'Quill', dob: '1990-04-05' });
const HISTORY = JSON.stringify(
  Array.from({ length: 40 }, (_, index) => ({
    role: 'user',
    content: `${index}: hello from zorvath. ${'So. '.repeat(30)}`,
  })),
);

function chatting(session: string, startMs = Date.now() - 3_600_000) {
  const turn = newTurn({ session, startMs });
  const chat = turn.chat(1, 1, { 'gen_ai.input.messages': HISTORY });
  return { ...turn, spans: [chat, turn.root('it is zorvath quill, 5 April 1990', 'ok')] };
}

function giving(session: string, result = PROFILE, startMs = Date.now() - 3_600_000) {
  const turn = newTurn({ session, startMs });
  return { ...turn, spans: [turn.tool('profile', { result }), turn.root()] };
}

const shown = async ({ traces }, { traceId }) =>
  JSON.stringify((await traces.read({}, [traceId], { messages: true }))[0].turn);
const found = async ({ traces }, text) => (await traces.list({}, { text, limit: 10 })).sessions.map(({ id }) => id);
const knownRows = ({ db }) => db.read.selectFrom('known_values').selectAll().execute();

describeOnEachDatabase('what a key gave away', (newDatabase) => {
  test('is still known to its session after an export and an import', async () => {
    const [source, target] = [await openWriter(await newDatabase()), await openWriter(await newDatabase())];
    const profile = giving('s');
    await source.send(profile.spans);
    const [{ record }] = await source.traces.read({}, [profile.traceId]);
    await target.traces.append([record], { isImported: true });
    const later = chatting('s');
    await target.send(later.spans);
    expect(await shown(target, later)).not.toMatch(NAME);
  });

  test('is never shown in an earlier turn, and another collector rewrites that turn', async () => {
    const location = await newDatabase();
    const [first, second] = [await openWriter(location), await openWriter(location)];
    const earlier = chatting('s');
    await first.send(earlier.spans);
    expect(await shown(first, earlier)).toMatch(NAME);
    await first.send(giving('s').spans);

    expect(await storedText(first.db)).toMatch(NAME);
    expect(await shown(second, earlier)).not.toMatch(NAME);
    expect(JSON.stringify(await second.traces.list({}, { limit: 10 }))).not.toMatch(NAME);
    expect(JSON.stringify(await Array.fromAsync(second.traces.scan({})))).not.toMatch(NAME);

    await second.settle();
    expect(await storedText(second.db)).not.toMatch(/zorvath|April 1990/i);
    expect(await found(second, [queryTerms('zorvath')])).toEqual([]);
    for (const value of ['zorvath', 'Zorvath Quill', '1990-04-05'])
      expect(await found(second, searchQuery(value, second.redactor))).toEqual(['s']);
  });

  test('is not written in a later turn, or in the same request, and stays in other sessions', async () => {
    const writer = await openWriter(await newDatabase());
    await writer.send([...chatting('s').spans, ...giving('s').spans]);
    const later = chatting('s');
    await writer.send(later.spans.slice(1));
    await writer.send(later.spans.slice(0, 1));
    expect(await storedText(writer.db)).not.toMatch(NAME);
    const other = chatting('other');
    await writer.send(other.spans);
    await writer.settle();
    expect(await shown(writer, other)).toMatch(NAME);
  });

  test('ends the same in any order of spans, with repeats, and is kept once', async () => {
    const turns = [
      chatting('s'),
      giving('s'),
      chatting('s'),
      giving('s'),
      giving('s', '{"full_name":"Zorvath Quill"}'),
    ];
    const spans = turns.flatMap((turn) => turn.spans);
    const states = new Set();
    for (let seed = 0; seed < 5; seed++) {
      const writer = await openWriter(await newDatabase());
      const random = createRandom(seed);
      for (const span of random.sample([...spans, ...spans], 2 * spans.length)) {
        await writer.send([span]);
        if (random.chance(0.5)) await writer.settle();
      }
      await writer.settle();
      const keys = await writer.db.read.selectFrom('traces').select('key').orderBy('trace_id').execute();
      const records = await readRecords(
        writer.db,
        keys.map(({ key }) => key),
      );
      states.add(JSON.stringify(records.map(({ record }) => record.spans.map((span) => span.attributes))));
      expect(await storedText(writer.db)).not.toMatch(NAME);
      expect((await knownRows(writer)).flatMap(({ hashes }) => hashes.split(' '))).toHaveLength(4);
    }
    expect(states.size).toBe(1);
  });

  test('follows a turn whose first spans named a sub-agent’s session', async () => {
    const writer = await openWriter(await newDatabase());
    await writer.send(giving('inner').spans);
    const [outer, earlier] = [newTurn({ session: 'outer' }), chatting('outer')];
    await writer.send([...earlier.spans, outer.tool('profile', { result: PROFILE }, { 'session.id': 'inner' })]);
    await writer.send([outer.root()]);
    await writer.settle();
    expect(await storedText(writer.db)).not.toMatch(NAME);
  });

  test('leaves alone a turn that does not hold it', async () => {
    const writer = await openWriter(await newDatabase());
    await writer.send([newTurn({ session: 's' }).root()]);
    await writer.send(giving('s').spans);
    await writer.settle();
    expect(await writer.db.read.selectFrom('summaries').select('revision').execute()).toEqual([
      { revision: 1 },
      { revision: 1 },
    ]);
  });

  test('is kept until the last content of its session expires, or the session is erased', async () => {
    const writer = await openWriter(await newDatabase());
    const [old, recent] = [Date.now() - 9e8, Date.now() - 9e6];
    await writer.send([...giving('s', PROFILE, old).spans, ...chatting('s', recent).spans, ...giving('erased').spans]);
    await writer.settle();
    await writer.traces.remove({ sessionIds: ['erased'], traceIds: [] }, async () => {});
    await writer.traces.expire(old + 9e6);
    expect(await knownRows(writer)).toMatchObject([{ session_id: 's' }]);
    await writer.traces.expire(Date.now());
    expect(await knownRows(writer)).toEqual([]);
  });

  test('is bounded for each session, which is told once', async () => {
    const writer = await openWriter(await newDatabase());
    const phones = (from) =>
      JSON.stringify(Array.from({ length: 700 }, (_, index) => ({ phone: `555${from + index}` })));
    for (const from of [1000, 2000, 3000]) await writer.send(giving('s', phones(from)).spans);
    expect((await knownRows(writer)).flatMap(({ hashes }) => hashes.split(' '))).toHaveLength(MAX_KNOWN_VALUES + 1);
    const told = [];
    while (await writer.traces.takeNews(async (_, news) => void told.push(...news)));
    expect(told).toMatchObject([{ sessionId: 's', hasOverflowed: true }]);
  });
});

describeWithPostgres('two writers that do not see each other', () => {
  test.each([
    ['giver', 'commit'],
    ['talker', 'commit'],
    ['talker', 'commitAndDie'],
  ])('hide the value when the %s is last to %s', async (last, ending) => {
    const location = await askShared('database');
    const [slow, quick] = [await openWriter(location), await openWriter(location)];
    const turns = [giving('s'), chatting('s')];
    const [held, other] = last === 'giver' ? turns : turns.toReversed();
    const open = await slow.begin(held.spans);
    await quick.send(other.spans);
    await quick.settle();
    await open[ending]();
    await quick.settle();
    expect(await storedText(quick.db)).not.toMatch(NAME);
  });
});

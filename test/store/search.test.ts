import * as fc from 'fast-check';
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { documentTerms, queryTerms } from '../../packages/collector/src/pipeline/search/words.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

const WORDS = [
  ...'29.90 gpt-4.1-mini 138.0013.8000 v1.2.3-rc.1 1.5x2.5 0.0 ٣.٤ AND OR NOT NEAR( terms:x don\'t "quoted" a*'.split(
    ' ',
  ),
  ...'退款 价格29.90元 𠮷 😀 👍🏽 ❤️ 🇨🇳 café İstanbul Straße ＡＢ１２ C:\\reports\\new.txt 13800138000 li@example.com'.split(
    ' ',
  ),
  'x'.repeat(300),
  `${'1'.repeat(47)}.25`,
  `a${'𝒳𐐀'.repeat(30)}`,
];
const MARKS = [...'.,:;!?"\'`()[]{}<>*^+-=/\\|&%_#$~·§¤\0\n\t\u200d\ufe0f', '\ud83d', '\udc00', '[phone:abcdefghij]'];

const word = fc.oneof(fc.constantFrom(...WORDS), fc.stringMatching(/^[a-z0-9][a-z0-9.-]{0,11}$/));
const mark = fc.constantFrom(...MARKS);
const anyText = fc.array(fc.oneof(word, mark, fc.constant(' '), fc.string({ unit: 'binary' })), { maxLength: 12 });

describeOnEachDatabase('search', (newDatabase) => {
  let collector: TestCollector;
  const found = async (q: string, filter = {}) =>
    (await collector.get('sessions', { q, limit: 1000, ...filter })).sessions.map(({ id }) => id).sort();
  async function store(texts: Record<string, string | object>) {
    await collector.send(
      Object.entries(texts).flatMap(([session, text]) => {
        const turn = newTurn({ session });
        return typeof text === 'string'
          ? [turn.root(text, 'Done')]
          : [turn.tool('t', { args: JSON.stringify(text) }), turn.root()];
      }),
    );
    await collector.settle();
  }

  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
  });
  afterAll(() => collector.stop());

  test('a number with dots is found whole, and by its parts', async () => {
    await store({ price: 'It costs 71.93.', apart: '71 at 93', version: 'We run lib-7.4.1-beta' });
    expect(await found('71.93')).toEqual(['price']);
    expect(await found('71')).toEqual(['apart', 'price']);
    expect(await found('lib-7.4.1-beta')).toEqual(['version']);
  });

  test('an id is not found in its parts where they stand apart', async () => {
    await store({
      'id-a': 'refund order A1',
      'id-b': 'I want a refund for 1 item',
      'id-c': '订单B12退款',
      'id-d': 'B 区 12 号仓库发货',
      'id-e': 'order SO-1001',
      'id-f': 'so I paid 1001 yuan',
    });
    expect(await found('A1')).toEqual(['id-a']);
    expect(await found('B12')).toEqual(['id-c']);
    for (const q of ['SO-1001', 'so1001']) expect(await found(q, { agent: 'support' }), q).toEqual(['id-e']);
    expect(await found('1001')).toEqual(['id-e', 'id-f']);
  });

  test('a row that was indexed without joints is found by the parts of an id', async () => {
    await using older = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await older.kill();
    const db = await openDatabase(older.db);
    await db.write(async (trx) => {
      await (db.kind === 'sqlite'
        ? sql`insert into search (rowid, terms) values (1, 'so 1001'), (2, 'so 7')`
        : sql`insert into search values (1, '{so,1001}'), (2, '{so,7}')`
      ).execute(trx);
      const texts = ['SO-1001', 'so I paid 1001'];
      await db.search.add(
        trx,
        texts.map((text, index) => ({ key: 3 + index, terms: documentTerms([text]) })),
      );
    });
    const keys = await db.search.match(db.read, [queryTerms('SO-1001')], { limit: 9 }).finally(() => db.close());
    expect(keys.sort()).toEqual([1, 3]);
  });

  test('a turn is found by its model, and by a word that touches an emoji, a sign or a backslash', async () => {
    const turn = newTurn({ session: 'model' });
    await collector.send([turn.chat(1, 1, { 'gen_ai.request.model': 'gpt-4.1-nano' }), turn.root()]);
    await store({ signs: '⚠️Overdue Acme™ 🦓', path: { file: 'D:\\tenders\\rota.xlsx', note: 'first\nsecond' } });
    expect(await found('gpt-4.1-nano')).toEqual(['model']);
    for (const q of ['overdue', 'acme', '🦓']) expect(await found(q), q).toEqual(['signs']);
    for (const q of ['tenders', 'D:\\tenders\\rota.xlsx', 'first\\nsecond'])
      expect(await found(q), q).toEqual(['path']);
  });

  test('words before and after a sensitive value narrow the search', async () => {
    await store({
      kettle: 'Call 13912345678 about the kettle',
      toaster: 'Call 13912345678 about the toaster, or write to wu@example.com',
      named: { customer_name: 'Marta Okafor', item: 'blender' },
    });
    for (const phone of ['13912345678', '+86 139 1234 5678', '139.1234.5678']) {
      expect(await found(phone), phone).toEqual(['kettle', 'toaster']);
      expect(await found(`${phone} zebra`)).toEqual([]);
      expect(await found(`zebra ${phone}`)).toEqual([]);
      expect(await found(`call ${phone} kettle`), phone).toEqual(['kettle']);
    }
    expect(await found('13912345678斑马')).toEqual([]);
    expect(await found('13912345678 wu@example.com')).toEqual(['toaster']);
    expect(await found('Marta Okafor blender')).toEqual(['named']);
    expect(await found('Marta Okafor zebra')).toEqual([]);
  });

  test('any word of a stored turn finds it', async () => {
    const piece = fc.tuple(word, mark);
    const turns = await fc.sample(fc.array(piece, { minLength: 3, maxLength: 6 }), { seed: 16, numRuns: 30 });
    turns.push(...WORDS.map((each) => [[each, '.']]));
    await store(
      Object.fromEntries(
        turns.map((pieces, index) => {
          const text = pieces.map(([each, after]) => `${each} ${after}`).join(' ');
          return [`turn-${index}`, index % 3 === 0 ? { text } : text];
        }),
      ),
    );
    for (const [index, pieces] of turns.entries())
      for (const [each] of pieces) expect(await found(each), each).toContain(`turn-${index}`);
  });

  test('no text is an error', async () => {
    const texts = (await fc.sample(anyText, { seed: 16, numRuns: 60 })).map((parts) => parts.join(''));
    const long = Array.from({ length: 900 }, (_, index) => `${index}.5`).join(' ');
    for (const q of [...texts, ...MARKS, long, '长'.repeat(1500)]) {
      const { value } = await collector.post('address-value', { name: 'q', value: q });
      const answers = await Promise.all([
        found(q),
        found(value, { sort: 'cost', agent: 'support' }),
        collector.get('search-echo', { q: value }).then(({ markers }) => markers),
        collector.get('incidents', { q: q.slice(0, 1000) }).then(({ incidents }) => incidents),
      ]);
      expect(answers.every(Array.isArray), q).toBe(true);
    }
  });
});

test('SQLite finds a number with dots in a row that was indexed by its parts', async () => {
  await using collector = await startCollector();
  await collector.kill();
  const db = await openDatabase(collector.db);
  await db.write((trx) => sql`insert into search (rowid, terms) values (1, 'cost 29.90'), (2, 'cost 29')`.execute(trx));
  expect(await db.search.match(db.read, [['29.90', 'cost']], { limit: 9 }).finally(() => db.close())).toEqual([1]);
});

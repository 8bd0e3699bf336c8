import { expect, test } from 'vitest';
import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { readSetting, writeSetting } from '../../packages/collector/src/store/database/settings.ts';
import { WriteLock } from '../../packages/collector/src/store/database/sqlite/write-lock.ts';
import { describeOnEachDatabase } from '../support/databases.ts';

/** The highest schema version that 0.1.0 opens. */
const FIRST_RELEASE = 7;

const create =
  (table: string) =>
  ({ schema }) =>
    schema.createTable(table).addColumn('id', 'text').execute();

const [first, second, third] = ['first', 'second', 'third'].map(create);

async function opened(location: string, features, work = (db) => db.tableNames()) {
  const db = await openDatabase(location, { features });
  return work(db).finally(() => db.close());
}

describeOnEachDatabase('migrations', (newDatabase) => {
  test('each feature counts its own, and runs only those that are new', async () => {
    const location = await newDatabase();
    await opened(location, [{ name: 'a', migrations: [first] }]);
    const grown = [
      { name: 'b', migrations: [third] },
      { name: 'a', migrations: [first, second] },
    ];
    expect(await opened(location, grown)).toEqual(expect.arrayContaining(['first', 'second', 'third']));
  });

  test('one that fails leaves nothing of the upgrade behind', async () => {
    const location = await newDatabase();
    await opened(location, [{ name: 'a', migrations: [first] }]);
    const a = { name: 'a', migrations: [first, second] };
    const failing = { name: 'b', migrations: [third, () => Promise.reject(new Error('cut off'))] };
    await expect(opened(location, [a, failing])).rejects.toThrow('cut off');
    const tables = await opened(location, [{ name: 'a', migrations: [first] }]);
    expect(['first', 'second', 'third'].filter((table) => tables.includes(table))).toEqual(['first']);
    expect(await opened(location, [a])).toContain('second');
  });

  test('two that open at once run each once', async () => {
    const location = await newDatabase();
    let runs = 0;
    const features = [...FEATURES, { name: 'a', migrations: [async () => void runs++] }];
    const options = { features, lockMemory: WriteLock.memory() };
    for (const db of await Promise.all([1, 2].map(() => openDatabase(location, options)))) await db.close();
    expect(runs).toBe(1);
  });

  test('a database of a newer Navlog is refused', async () => {
    const location = await newDatabase();
    const newer = [{ name: 'a', migrations: [first, second] }];
    await opened(location, newer);
    await expect(opened(location, [{ name: 'a', migrations: [first] }])).rejects.toThrow(
      'This database was written by a newer Navlog (a schema 2; this one reads up to 1). Upgrade Navlog to open it.',
    );
    await expect(opened(location, [])).rejects.toThrow('newer Navlog (a schema 2; this one reads up to 0)');
    await opened(location, newer, (db) => db.write((trx) => writeSetting(trx, 'schema_version', '999')));
    await expect(opened(location, newer)).rejects.toThrow('newer Navlog (schema 999; ');
  });

  test('0.1.0 takes this version for newer', async () => {
    const version = await opened(await newDatabase(), FEATURES, (db) => readSetting(db.read, 'schema_version'));
    expect(Number(version)).toBeGreaterThan(FIRST_RELEASE);
  });
});

import { afterAll, beforeAll } from 'vitest';
import { startCollector, type TestCollector } from './collector.ts';
import { SHARED_KEY } from './databases.ts';

/** For the rest of the suite, two collectors share one new database. `started` is given them before its first test. */
export function useTwoCollectors(newDatabase, started: (collectors: TestCollector[]) => unknown) {
  const collectors: TestCollector[] = [];
  beforeAll(async () => {
    const db = await newDatabase();
    while (collectors.length < 2) collectors.push(await startCollector({ db, env: SHARED_KEY }));
    started(collectors);
  });
  afterAll(() => Promise.all(collectors.map((collector) => collector.stop())));
}

import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { sessionIds } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';
import { askToErase } from './rig.ts';

describeOnEachDatabase('an id with a blank at its end', (newDatabase) => {
  test('is erased where it is stored so, and otherwise refused', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await collector.send([
      newTurn({ session: 'plain', user: 'u-1' }).root(),
      newTurn({ session: 'padded', user: 'u-1 ' }).root(),
    ]);
    expect(await askToErase(collector, { user: 'u-1 ' })).toMatchObject({ sessions: 1 });
    for (const request of [{ user: 'u-1 ' }, { session: '\u200bplain' }])
      expect(await askToErase(collector, request)).toMatchObject({ status: 422 });
    const command = await collector.navlog(['erase', '--user', 'u-1 ', '--yes']).catch((failure) => failure);
    expect(command.stderr).toContain('Nothing is stored under the id u-1‹U+0020›');
    expect((await collector.get('erasures')).jobs).toHaveLength(1);
    expect(await sessionIds(collector)).toEqual(['plain']);
  });
});

import { expect, test } from 'vitest';
import { describeOnEachDatabase } from '../support/databases.ts';
import { asSent, CASES, oneByOne, openStore, turnsOf } from './support.ts';

describeOnEachDatabase('records that are placed by time', (newDatabase) => {
  test('find their prompts when all their requests are handled at once', async () => {
    const { requests } = CASES.find(({ name }) => name === 'qwen-editor');
    const store = await openStore('standard', await newDatabase());
    await Promise.all(requests.flatMap(oneByOne).map((request) => store.send(request)));
    expect(asSent((await store.read()).turns)).toEqual(asSent(await turnsOf(requests)));
  });
});

import { expect, test } from 'vitest';
import { Origins } from '../../origins/origins.ts';
import { RecentTexts } from './recent-texts.ts';

test('a text keeps its index for as long as it is read', () => {
  const recent = new RecentTexts();
  const [kept, dropped] = ['kept', 'dropped'].map((text) => recent.searched(text));
  recent.age();
  recent.searched('kept');
  recent.age();
  expect([recent.searched('kept') === kept, recent.searched('dropped') === dropped]).toEqual([true, false]);
});

test('two conversations that share an index do not share an origin', () => {
  const recent = new RecentTexts();
  const [one, other, third] = [0, 1, 2].map(() => new Origins((text) => recent.searched(text)));
  one.add({ from: 'user', place: undefined }, 'Pay ACC-99120');
  other.add({ from: 'system', place: undefined }, 'Pay ACC-99120');
  expect([one, other, third].map((origins) => origins.trace('ACC-99120').from)).toEqual(['user', 'system', 'none']);
});

import { expect, test } from 'vitest';
import { isAction, Origins } from './index.ts';

// Each of these would take minutes if its work grew with the square of its length.

test('a long run of spaces beside a value is not gone through for each comparison', () => {
  const origins = new Origins();
  const page = `ACC-99120${' '.repeat(2e6)}${`ACC-99120 ${'so it goes '.repeat(10)}`.repeat(5000)}`;
  origins.add({ from: 'tool', via: 'document', name: 'pages', untrusted: true, place: 0 }, page);
  origins.add({ from: 'system', place: 1 }, page.replace(/^\S+ +/, ''));
  expect(origins.trace('ACC-99120').untrusted).toBe(true);
});

test('a reply of many blank lines or colons is no action', () => {
  expect([isAction('\n'.repeat(1e6)), isAction(`Action${':'.repeat(1e6)}`)]).toEqual([false, false]);
});

test('a value of many dots, spaces or at signs is traced', () => {
  const values = [
    `${'a.'.repeat(3e5)} b`,
    ...Array(500)
      .fill([`${' '.repeat(9990)}@ ab1`, `${'@'.repeat(9990)}<ab1`])
      .flat(),
  ];
  expect(new Set(values.map((value) => new Origins().trace(value).from))).toEqual(new Set(['none']));
});

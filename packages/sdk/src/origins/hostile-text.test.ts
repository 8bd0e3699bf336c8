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

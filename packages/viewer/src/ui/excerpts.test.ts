import { expect, test } from 'vitest';
import { excerptsOf } from './excerpts.ts';

test('a folded text shows its beginning and each mark whole, and cuts through no marker', () => {
  const text = `${'[email:abcdefghij]😀'.repeat(200)}`;
  const marks = [1000, 1040, 3000].map((start) => ({ start, end: start + 18 }));
  const excerpts = excerptsOf(text, 105, marks);
  expect(excerpts).toHaveLength(3);
  for (const { start, end } of marks)
    expect(excerpts.some((each) => each.start <= start && end <= each.end)).toBe(true);
  for (const { start, end } of excerpts) expect(text.slice(start, end)).toMatch(/^(?:\[email:abcdefghij\]|😀)+$/u);
});

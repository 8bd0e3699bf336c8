import { expect, test } from 'vitest';
import { spellOut, spellOutPassage } from './spell-out.ts';

test.each([
  ['a\u3164b', 'a‹U+3164›b'],
  ['5\ufe0f0', '5‹U+FE0F›0'],
  ['\0\x1b[2K\r', '‹U+0000›‹U+001B›[2K‹U+000D›'],
  ['line1\namount: 5', 'line1‹U+000A›amount: 5'],
  ['\u202ebob\u{e0041}', '‹U+202E›bob‹U+E0041›'],
  ['a\u00a0b\u3000c\u2028d\u2800', 'a‹U+00A0›b‹U+3000›c‹U+2028›d‹U+2800›'],
  ['x\ud83d', 'x‹U+D83D›'],
  [' a b ', '‹U+0020›a b‹U+0020›'],
  [`a${' '.repeat(300)}b`, 'a‹U+0020 ×300›b'],
  ['‹U+202E›', '‹U+2039›U+202E›'],
  ['👍\u200d\u{e0041}', '👍‹U+200D›‹U+E0041›'],
  ['\u0338a', '‹U+0338›a'],
  [`e${'\u0301'.repeat(9)}`, `e${'\u0301'.repeat(4)}‹U+0301 ×5›`],
])('%j is spelled out', (text, spelled) => expect(spellOut(text)).toBe(spelled));

test.each(['退款 ¥29.90，谢谢！', '❤️ 👨‍👩‍👧 👍🏽 1️⃣ 🇨🇳 🏴󠁧󠁢󠁳󠁣󠁴󠁿', 'Zoë, Việt, नमस्ते, ‹oui›'])('%s stays', (text) =>
  expect(spellOut(text)).toBe(text),
);

test('no control, separator or ignorable code point is left', () => {
  const hidden = /[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/u;
  const all = Array.from({ length: 0xe1000 }, (_, code) => String.fromCodePoint(code)).filter((it) => hidden.test(it));
  expect(all.length).toBeGreaterThan(6000);
  expect(all.filter((character) => !/^a‹U\+\w+›$/.test(spellOut(`a${character}`)))).toEqual([]);
});

test('different texts never read the same', () => {
  const pieces = ['', ' ', '\n', '\u200b', '‹', 'U+200B', '›', ' ×2'];
  const pairs = pieces.flatMap((first) => pieces.map((second) => first + second));
  const texts = new Set(pairs.flatMap((first) => pairs.map((second) => first + second)));
  expect(new Set([...texts].map(spellOut)).size).toBe(texts.size);
});

test('a passage keeps its layout, but no blanks that hide what follows', () => {
  expect(spellOutPassage('if a:\n\n    b\t\r\n')).toBe('if a:\n\n    b\t‹U+000D›\n');
  expect(spellOutPassage(`Hi${'\n'.repeat(9)}pay${' '.repeat(99)}me`)).toBe('Hi‹U+000A ×9›pay‹U+0020 ×99›me');
});

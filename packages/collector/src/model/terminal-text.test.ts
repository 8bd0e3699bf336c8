import { expect, test } from 'vitest';
import { terminalLines, terminalText } from './terminal-text.ts';

test('escape sequences and direction overrides are spelled out', () => {
  expect(terminalText('\x1b[2Jok\x07\x9b1m')).toBe('\\u001b[2Jok\\u0007\\u009b1m');
  expect(terminalText('pay \u202e008\u2066\u2028\ud800')).toBe('pay \\u202e008\\u2066\\u2028\\ud800');
});

test('ordinary text in any script is left alone', () => {
  const text = '退款 ¥80 مرحبا 👩‍💻 C:\\temp';
  expect(terminalText(text)).toBe(text);
});

test('line breaks fold into a space, or split the text', () => {
  expect(terminalText('a\r\n\tb\rc')).toBe('a b c');
  expect(terminalLines('a\r\n\nb\x1b\rc')).toEqual(['a', '', 'b\\u001b', 'c']);
});

test('characters that draw nothing are spelled out, and emoji and spaces stay', () => {
  expect(terminalText('x\u3164y\ufe0fz\u200b\u{e0041}')).toBe('x\\u3164y\\ufe0fz\\u200b\\udb40\\udc41');
  expect(terminalText('❤️ 👨‍👩‍👧 你好\u3000世界')).toBe('❤️ 👨‍👩‍👧 你好\u3000世界');
});

import { expect, test } from 'vitest';
import { inertText } from './inert-text.ts';

test.each([
  ['Tool: pay\u3164\ufe0f\nRule: none', 'Tool: pay‹U+3164›‹U+FE0F›‹U+000A›Rule: none'],
  ['Tool: <U+3164>', 'Tool: ‹U+2039›U+3164›'],
  ['工具：退款 ❤️', '工具：退款 ❤️'],
])('%j hides nothing', (text, line) => expect(inertText(text)).toBe(line));

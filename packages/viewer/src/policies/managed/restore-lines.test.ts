import { expect, test } from 'vitest';
import { restoreLines } from './restore-lines.ts';

const MARKER = '[phone:aaaaaaaaaa]';
const [REDACTED, EXACT] = [MARKER, '13900139000'].map((to) => `max: 1\nto: ${to}\n`) as [string, string];

test('a line that was not edited gets its value back, wherever it now stands', () => {
  expect(restoreLines(`new: 1\nmax: 2\nto: ${MARKER}\n`, REDACTED, EXACT)).toBe('new: 1\nmax: 2\nto: 13900139000\n');
});

test('an edited line keeps its marker', () => {
  expect(restoreLines(`max: 1\nfrom: ${MARKER}\n`, REDACTED, EXACT)).toContain(MARKER);
});

test('nothing is guessed where the texts do not match, or a marker stands for two spellings', () => {
  expect(restoreLines(`${REDACTED}#`, REDACTED, `#\n${EXACT}`)).toBe(`${REDACTED}#`);
  expect(restoreLines(MARKER, `${MARKER}\n${MARKER}`, '139 0013 9000\n13900139000')).toBe(MARKER);
});

import { EMOJI, INVISIBLE } from './spell-out.ts';

/** All that cannot be seen, but for spaces and what a whole emoji holds. */
const UNSAFE = new RegExp(String.raw`(${EMOJI})|[${INVISIBLE}--\p{Zs}]`, 'gv');

/** Unit by unit, as in JSON, so that a line of JSON keeps its meaning. */
const spelledOut = (character: string): string =>
  character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * Untrusted text as one line that cannot move the cursor, set colours, hide a character or reorder what surrounds it.
 * Line breaks and tabs become a space. Other such characters are spelled out, so that their presence still shows.
 */
export function terminalText(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(UNSAFE, (found, emoji?: string) => emoji ?? spelledOut(found));
}

/** The same for text whose line breaks matter. */
export function terminalLines(text: string): string[] {
  return text.split(/\r\n|[\r\n]/).map(terminalText);
}

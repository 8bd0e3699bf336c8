/** Control characters, line and paragraph separators, direction overrides, and halves of a surrogate pair. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Cs}]/gu;

const spelledOut = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * Untrusted text as one line that cannot move the cursor, set colours or reorder what surrounds it.
 * Line breaks and tabs become a space. Other such characters are spelled out, so that their presence still shows.
 */
export function terminalText(text: string): string {
  return text.replace(/[\t\r\n]+/g, ' ').replace(UNSAFE, spelledOut);
}

/** The same for text whose line breaks matter. */
export function terminalLines(text: string): string[] {
  return text.split(/\r\n|[\r\n]/).map(terminalText);
}

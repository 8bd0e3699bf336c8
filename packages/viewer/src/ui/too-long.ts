import { words } from '../i18n/words.ts';

/** Why a typed text cannot be kept, if it cannot. A control's `maxLength` would cut a paste without a word. */
export function tooLong(text: string, maxChars: number): string | undefined {
  const { length } = text.trim();
  return length > maxChars ? words.tooLong(length, maxChars) : undefined;
}

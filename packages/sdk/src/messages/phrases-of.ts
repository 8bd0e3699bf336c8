import { leavesOf } from '../origins/leaves.ts';
import { fromJsonText } from '../support/to-text.ts';

const MIN_CHARS = 12;
const MAX_PHRASES = 100;

/** It holds an id or an address, or is long. */
export const isDistinctive = (phrase: string): boolean => /\d{3}|\w[@.]\w|.{40}/s.test(phrase);

/** The strings in what a model gave that a person would hardly type again: several words, which the user had not said. */
export function phrasesOf(given: readonly unknown[], request: string | undefined): string[] {
  const isPhrase = (value: unknown): value is string =>
    typeof value === 'string' && value.length >= MIN_CHARS && /\p{L}{2}\s|\p{Script=Han}/u.test(value);
  const strings = given.flatMap((each) => [...leavesOf(fromJsonText(each))].map(({ value }) => value)).filter(isPhrase);
  return strings.slice(0, MAX_PHRASES).filter((phrase) => !request?.includes(phrase));
}

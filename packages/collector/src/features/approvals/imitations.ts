import { undoEscapes } from '../../pipeline/search/undo-escapes.ts';
import type { CallContent } from './api.ts';

/** A marker, or a note that the redactor leaves in the place of what it did not keep. */
const STAND_IN = /\[(?:[a-z][a-z0-9_-]{0,63}:[a-z0-9]{10}|withheld|cut: \d+ bytes|media [\w./+-]{1,100}, \d+ bytes)\]/g;

const standInsIn = (texts: (string | null)[]): string[] =>
  texts.flatMap((text) => undoEscapes(text ?? '').match(STAND_IN) ?? []);

/**
 * What looks like the redactor's work in what is `kept`, but was there already in the `sent` texts. The redactor leaves
 * such text alone, so afterwards nothing else tells it from a hidden value.
 */
export function imitationsIn(sent: (string | null)[], kept: CallContent): string[] {
  const stillThere = new Set(standInsIn([kept.input, kept.arguments, kept.reason]));
  return [...new Set(standInsIn(sent))].filter((text) => stillThere.has(text));
}

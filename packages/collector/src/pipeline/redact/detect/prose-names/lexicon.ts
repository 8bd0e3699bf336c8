import { readFileSync } from 'node:fs';
import { LEXICON_FILE } from '../../../../paths.ts';
import { type Lexicon, lexiconOver } from './lexicon-format.ts';

/** Read when the module loads, so that a broken install fails at the start and not on each value. */
export const LEXICON: Lexicon = lexiconOver(readFileSync(LEXICON_FILE).buffer);

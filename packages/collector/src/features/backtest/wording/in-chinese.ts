import { PHRASES } from '../../../model/reasons.ts';
import { type Translator, translator } from '../../../model/translator.ts';
import { MISTAKES } from './mistakes.ts';

/** The SDK speaks English alone, so that agents carry no translations. */
export const inChinese: Translator = translator({ ...MISTAKES, ...PHRASES });

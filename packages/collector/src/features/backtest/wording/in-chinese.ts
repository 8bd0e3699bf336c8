import { translator } from '../../../host/translator.ts';
import { MISTAKES } from './mistakes.ts';
import { REASONS } from './reasons.ts';

/** The SDK speaks English alone, so that agents carry no translations. */
export const inChinese = translator({ ...MISTAKES, ...REASONS });

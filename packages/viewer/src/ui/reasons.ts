import { PHRASES, reasonIn } from '@navlog/collector/reasons';
import { language } from '../i18n/language.ts';
import type { Step } from './api-types.ts';

export const wordReason = (reason: string): string => reasonIn(language.value, reason);

/** A part of a reason, such as why some history was missing. */
export const wordPhrase = (phrase: string): string =>
  (language.value === 'zh' && Object.hasOwn(PHRASES, phrase) && PHRASES[phrase]) || phrase;

/** A verdict's reason, or the comment on an approval. That of an expired one is the guard's, and any other a person's. */
export function remarkOf(step: Step & { kind: 'verdict' | 'approval' }): string | null {
  if (step.kind === 'verdict') return step.reason && wordReason(step.reason);
  return step.comment && step.outcome === 'expired' ? wordReason(step.comment) : step.comment;
}

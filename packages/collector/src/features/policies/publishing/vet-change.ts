import type { ServingHost } from '../../../host/serving-host.ts';
import { UserError } from '../../../model/user-error.ts';
import { type Language, say } from '../../../model/wording.ts';
import { JOBS } from '../jobs.ts';
import { unseal } from '../kept-text.ts';
import type { Place } from '../place.ts';
import type { ChangeRequest } from './api.ts';
import { asStored } from './as-stored.ts';
import { casesPlace, readSealedCases } from './slot-state.ts';
import type { Vetted } from './vet-policy.ts';

const NAMED_FAILURES = 5;

const CASES_LOCKED = say(
  'The saved cases were sealed with a redaction key that is missing. Give the collector that key, or save the cases again.',
  '已保存的用例是用一把现已缺失的脱敏密钥加密的。请把该密钥提供给收集器，或重新保存用例。',
);

export interface VettedChange {
  /** The text to publish, with how it fared in the cases. */
  policy: Vetted | undefined;
  /** Those to save, if they differ from the saved ones. */
  cases: { source: string; count: number } | undefined;
}

function failing({ failed, cases, failures }: Vetted): UserError {
  const lines = failures
    .slice(0, NAMED_FAILURES)
    .map(({ number, name, why }) => `\n${number}${name ? ` (${name})` : ''}: ${why}`)
    .join('');
  return new UserError(
    say(
      `Nothing was published: the policy fails ${failed} of ${cases} regression cases.${lines}`,
      `没有发布：这份策略未通过 ${cases} 个回归用例中的 ${failed} 个。${lines}`,
    ),
    { status: 422 },
  );
}

/** The slow part of a change, done before its write. A text is enforced only if it passes the cases, or despite them. */
export async function vetChange(
  { db, key, runJob }: ServingHost,
  place: Place,
  request: ChangeRequest,
  language: Language,
): Promise<VettedChange> {
  if (!('source' in request || 'cases' in request)) return { policy: undefined, cases: undefined };
  const from = await casesPlace(db.read, place);
  const sealed = await readSealedCases(db.read, from);
  const saved = sealed === null ? '' : unseal(key, sealed);
  const isStrict = request.action === 'enforce' && !request.despiteCases;
  const cases = request.cases === undefined ? saved : asStored(request.cases);
  if (cases === undefined && isStrict) throw new UserError(CASES_LOCKED, { status: 422 });

  const isPublished = 'source' in request;
  const source = isPublished ? request.source : '{}';
  const vetted = await runJob(JOBS.vetPolicy, { source, cases: cases ?? '', language, isPublished });
  if (isStrict && vetted.failed > 0) throw failing(vetted);
  const isNew = cases !== undefined && cases.trim() !== (from.environment === place.environment ? saved?.trim() : '');
  return {
    policy: isPublished ? vetted : undefined,
    cases: isNew ? { source: cases, count: vetted.cases } : undefined,
  };
}

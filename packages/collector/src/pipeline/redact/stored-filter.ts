import { TAG_PREFIX } from '@navlog/sdk/conventions';
import { periodOf, type TurnFilter } from '../../model/filter.ts';
import { storedId } from '../../model/stored-id.ts';
import { cutTagValue, joinTag, splitTag } from '../../model/tags.ts';
import { UserError } from '../../model/user-error.ts';
import { withInstants } from '../../model/with-instants.ts';
import { say } from '../../model/wording.ts';
import type { Redactor } from './redactor.ts';

/** The different things that a value became under the keys at hand, the current one first. */
export function underEachKey(redactor: Redactor, redact: (redactor: Redactor) => string): string[] {
  return [...new Set([redactor, ...redactor.earlier].map(redact))];
}

/** Every way in which a session or user id may be stored, the current one first. */
export const storedIds = (id: string, redactor: Redactor): string[] =>
  underEachKey(redactor, (each) => storedId(each.identifier(id)));

/** A key that redaction changes is no tag's key, so it finds nothing. But a filter may be stored or sent. */
export function storedTag(tag: string, redactor: Redactor): string {
  const [key, value] = splitTag(tag) ?? [tag, ''];
  return joinTag(redactor.text(key), cutTagValue(redactor.attribute(TAG_PREFIX + key, value)));
}

/** A filter as the store understands it: its period is instants, and a user or a tag is found by the value that it had before redaction. */
export function storedFilter<Filter extends TurnFilter>(given: Filter, redactor: Redactor): Filter {
  const filter = withInstants(given);
  const { fromMs, toMs } = periodOf(filter);
  if (filter.from && filter.to && fromMs > toMs)
    throw new UserError(say('from: must not be after to', '开始时间不能晚于结束时间'));
  const user = filter.user === undefined ? [] : storedIds(filter.user, redactor);
  const tags = filter.tag?.map((tag) => underEachKey(redactor, (each) => storedTag(tag, each)));
  const spellings = [user, ...(tags ?? [])].filter((stored) => stored.length > 1);
  return {
    ...filter,
    ...(user.length > 0 && { user: user[0] }),
    ...(tags && { tag: tags.map(([current]) => current) }),
    ...(spellings.length > 0 && { spellings }),
  };
}

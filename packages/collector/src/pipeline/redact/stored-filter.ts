import { TAG_PREFIX } from '@navlog/sdk/conventions';
import { periodOf, type TurnFilter } from '../../model/filter.ts';
import { storedId } from '../../model/stored-id.ts';
import { cutTagValue, joinTag, splitTag } from '../../model/tags.ts';
import { UserError } from '../../model/user-error.ts';
import type { Redactor } from './redactor.ts';

/** A key that redaction changes is no tag's key, so it finds nothing. But a filter may be stored or sent. */
export function storedTag(tag: string, redactor: Redactor): string {
  const [key, value] = splitTag(tag) ?? [tag, ''];
  return joinTag(redactor.text(key), cutTagValue(redactor.attribute(TAG_PREFIX + key, value)));
}

/** A filter as the store understands it: a user or a tag is found by the value that it had before redaction. */
export function storedFilter<Filter extends TurnFilter>(filter: Filter, redactor: Redactor): Filter {
  const { fromMs, toMs } = periodOf(filter);
  if (filter.from && filter.to && fromMs > toMs) throw new UserError('from: must not be after to');
  return {
    ...filter,
    ...(filter.user !== undefined && { user: storedId(redactor.identifier(filter.user)) }),
    ...(filter.tag && { tag: filter.tag.map((tag) => storedTag(tag, redactor)) }),
  };
}

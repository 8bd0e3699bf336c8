import { HTTPException } from 'hono/http-exception';
import type { TurnFilter } from '../../model/filter.ts';
import { storedId } from '../../model/stored-id.ts';
import type { Redactor } from './redactor.ts';

/** A filter as the store understands it: a user is found by the id that they had before redaction. */
export function storedFilter<Filter extends Pick<TurnFilter, 'from' | 'to' | 'user'>>(
  filter: Filter,
  redactor: Redactor,
): Filter {
  if (filter.from && filter.to && Date.parse(filter.from) > Date.parse(filter.to)) {
    throw new HTTPException(400, { message: 'from: must not be after to' });
  }
  return filter.user === undefined ? filter : { ...filter, user: storedId(redactor.identifier(filter.user)) };
}

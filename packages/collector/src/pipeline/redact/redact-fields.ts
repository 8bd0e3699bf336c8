import { DIMENSIONS, LABELS } from '../../model/dimensions.ts';
import { storedId } from '../../model/stored-id.ts';
import type { Redactor } from './redactor.ts';
import { storedTag } from './stored-filter.ts';

/** A stored session or user id under today's rules. */
export const redactId = (id: string, redactor: Redactor): string => storedId(redactor.identifier(id));

function redactField(key: string, text: string, redactor: Redactor): string {
  if (key === 'user') return redactId(text, redactor);
  if (key === 'tag' || key === 'tags') return storedTag(text, redactor);
  const label = LABELS.find((each) => each === key);
  const attribute = label && DIMENSIONS[label].attributes?.[0];
  return attribute ? redactor.attribute(attribute, text) : redactor.text(text);
}

/**
 * Applies today's rules to one of Navlog's own objects, such as a turn's facts or a filter. It goes text by text, since
 * its keys are no sign of personal data, and each ends as it does in a span, so that the two still match.
 */
export function redactFields<T>(value: T, redactor: Redactor, key = ''): T {
  if (typeof value === 'string') return redactField(key, value, redactor) as T;
  if (Array.isArray(value)) return value.map((item) => redactFields(item, redactor, key)) as T;
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, redactFields(item, redactor, name)]),
  ) as T;
}

export const redactJsonFields = (json: string, redactor: Redactor): string =>
  JSON.stringify(redactFields(JSON.parse(json), redactor));

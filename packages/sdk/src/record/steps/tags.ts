import { isTagKey, TAG_LIMITS, TAG_PREFIX } from '../../conventions.ts';
import { cut, toText } from '../../support/to-text.ts';
import { warnOnce } from '../../warn.ts';

/** Free keys and values on a turn, such as a tenant or a release. Values are kept as text. */
export type Tags = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** Room for the mark on a value that is cut. */
const MARK_CHARS = 40;

/** False for a list, a `Map` or text, whose entries would go missing without notice. */
export function isTags(value: unknown): value is Tags {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value);
}

/** A copy in text, with no bounds, since rules must see every tag whole. What is not tags stays, for the guard to refuse. */
export function mergeTags(outer: Tags | undefined, inner: Tags | undefined): Tags | undefined {
  if (inner === undefined || inner === null || (outer !== undefined && !isTags(outer))) return outer;
  if (!isTags(inner)) return inner;
  const given = Object.entries(inner).filter(([, value]) => value !== undefined && value !== null);
  return { ...outer, ...Object.fromEntries(given.map(([key, value]) => [key, textOf(value)])) };
}

/** The attributes of as many merged tags as the bounds allow. */
export function tagAttributes(tags: Tags): Record<string, string> {
  if (!isTags(tags)) {
    warnOnce('tags', "Tags must be an object, such as { tenant: 'acme' }. These are not recorded.");
    return {};
  }
  const entries = Object.entries(tags).filter(([key]) => isRecordable(key));
  const [extra] = entries[TAG_LIMITS.count] ?? [];
  if (extra)
    warnOnce('tag count', `A turn records ${TAG_LIMITS.count} tags. "${extra}" and any after it are left out.`);
  return Object.fromEntries(
    entries.slice(0, TAG_LIMITS.count).map(([key, value]) => [TAG_PREFIX + key, bounded(key, String(value))]),
  );
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'object' ? toText(value) : String(value);
}

function isRecordable(key: string): boolean {
  if (isTagKey(key)) return true;
  const [shown, most] = [JSON.stringify(key.slice(0, TAG_LIMITS.keyChars)), TAG_LIMITS.keyChars];
  warnOnce('tag key', `The tag ${shown} is not recorded. A key is 1 to ${most} letters, digits, "_", "-" or ".".`);
  return false;
}

/** The mark tells a back-test that the rest is unknown. */
function bounded(key: string, value: string): string {
  if (value.length <= TAG_LIMITS.valueChars) return value;
  warnOnce(
    'tag value',
    `The tag "${key}" is recorded cut short. A value is at most ${TAG_LIMITS.valueChars} characters.`,
  );
  return cut(value, TAG_LIMITS.valueChars - MARK_CHARS);
}

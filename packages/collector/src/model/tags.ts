import { isTagKey, TAG_LIMITS } from '@navlog/sdk/conventions';
import { previewOf } from './preview.ts';

const MARK_CHARS = 40;

/** A tag as filters and facts hold it. Its key has no colon. */
export const joinTag = (key: string, value: string): string => `${key}:${value}`;

/** Takes `key=value` and `key: value` too, since people write all three. */
export function splitTag(tag: string): [key: string, value: string] | undefined {
  const at = tag.search(/[:=]/);
  const key = tag.slice(0, at).trim();
  return at > 0 && isTagKey(key) ? [key, tag.slice(at + 1).trim()] : undefined;
}

/** Cutting a value again changes nothing, so a filter finds it by the whole value or by the stored one. */
export function cutTagValue(value: string): string {
  if (value.length <= TAG_LIMITS.valueChars) return value;
  // The mark is the SDK's, and tells a back-test that the rest is unknown.
  const kept = previewOf(value, TAG_LIMITS.valueChars - MARK_CHARS);
  return `${kept}[truncated ${value.length - kept.length + 1} characters]`;
}

import { joinTag, splitTag } from '@navlog/collector/tags';

/** A tag as a person types it: with spaces about it, and with `=` or a Chinese keyboard's colon between its parts. */
export function parseTag(typed: string): string | undefined {
  const parts = splitTag(typed.trim().replace(/\s*[:=：＝]\s*/, ':'));
  return parts?.[1] ? joinTag(...parts) : undefined;
}

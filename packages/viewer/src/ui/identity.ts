import { LABELS } from '@navlog/collector/dimensions';
import { joinTag } from '@navlog/collector/tags';

/** The texts that name a turn or a session. */
export const IDENTITY_KEYS = [...LABELS, 'user'] as const;

/** Every tag that some turns or sessions have, once, as `key:value`. */
export function tagsOf(tagged: { tags: Record<string, string> }[]): string[] {
  return [...new Set(tagged.flatMap(({ tags }) => Object.entries(tags).map((tag) => joinTag(...tag))))];
}

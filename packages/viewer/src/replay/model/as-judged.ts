import type { ValueOrigin } from '@navlog/collector/api';
import { allMembersOf, literalOf } from '../../ui/json-paths.ts';
import { JsonNumber, parseJson } from '../../ui/parse-json.ts';
import { isCut, soughtOf } from './origin-links.ts';

/**
 * The origins of a call's run, for the arguments that its verdict judged. The two may differ, and a value that was not
 * the one that ran is of unknown origin.
 */
export function asJudged(origins: ValueOrigin[], text: string): ValueOrigin[] {
  const tree = parseJson(text);
  if (!tree) return origins;
  const judged = new Map(allMembersOf(tree).map(({ path, value }) => [path, value]));
  return origins.flatMap((origin) => {
    const { path, value: ran } = origin;
    const value = judged.get(path);
    // It may lie in JSON that a string holds.
    if (value === undefined) return origin.untrusted || text.includes(soughtOf(ran)) ? origin : [];
    const written = typeof value === 'string' ? value : literalOf(value);
    const isSame =
      written === ran ||
      (value instanceof JsonNumber && String(Number(written)) === ran) ||
      (isCut(ran) && written.startsWith(soughtOf(ran)));
    return isSame ? origin : { path, value: written, from: 'unknown', traceId: null, stepId: null };
  });
}

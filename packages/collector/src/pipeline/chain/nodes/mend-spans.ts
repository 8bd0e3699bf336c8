import type { Span } from '../../../model/records.ts';
import { DIALECTS } from '../../dialects/dialects.ts';

const MENDS = DIALECTS.flatMap(({ mend }) => mend ?? []);

const byStart = (a: Span, b: Span): number => Number(a.startNs - b.startNs) || (a.spanId < b.spanId ? -1 : 1);

/** A trace's spans as they are to be read. What is stored stays as it was sent. */
export function mendSpans(spans: readonly Span[]): readonly Span[] {
  const scopes = [...new Set(spans.map(({ origin }) => origin.scopeName))];
  let mended = spans;
  for (const mend of MENDS) {
    if (!scopes.some((name) => mend.scope.test(name))) continue;
    const isOwn = ({ origin }: Span): boolean => mend.scope.test(origin.scopeName);
    const own = mend.spans(mended.filter(isOwn).sort(byStart));
    mended = own.concat(mended.filter((span) => !isOwn(span))).sort(byStart);
  }
  return mended;
}

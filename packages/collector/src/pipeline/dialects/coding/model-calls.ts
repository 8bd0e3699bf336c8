import { GEN_AI } from '@navlog/sdk/conventions';
import type { Span } from '../../../model/records.ts';
import { byEnd, joined } from './join.ts';
import { isEvent, isSide, ofPart, partOf } from './piece.ts';

/** A server may give every response one id. This keeps the work linear. */
const MAX_REPORTS = 8;

const hasUsage = ({ attributes }: Span): boolean => attributes[GEN_AI.inputTokens] !== undefined;

/** Events count. The agent's own spans add to them, and count only where events tell less. */
function countedOnce(calls: readonly Span[], details: readonly Span[]): Span[] {
  const [events, own] = [calls.filter(isEvent), calls.filter((span) => !isEvent(span))];
  const byResponse = Map.groupBy([...details, ...own], ({ attributes }) => attributes[GEN_AI.responseId]);
  byResponse.delete(undefined);
  const told = events.map((event) =>
    (byResponse.get(event.attributes[GEN_AI.responseId]) ?? []).slice(0, MAX_REPORTS).reduce(joined, event),
  );
  if (events.length === 0) return own;
  // In a traced prompt, Codex's events tell only of the calls that failed.
  return events.some(hasUsage) ? told : [...told, ...own.filter(hasUsage)];
}

/** Each model call once, from its request to its end. A request that nothing answered stays as it is. */
export function modelCalls(pieces: readonly Span[]): Span[] {
  const [requests, ends] = [ofPart(pieces, 'request'), countedOnce(ofPart(pieces, 'model'), ofPart(pieces, 'detail'))];
  const calls: Span[] = [];
  let open: Span | undefined;
  for (const span of [...requests, ...ends].sort(byEnd)) {
    if (isSide(span)) calls.push(span);
    else if (partOf(span) === 'request') {
      if (open) calls.push(open);
      open = span;
    } else {
      calls.push(open ? { ...joined(span, open), startNs: open.startNs } : span);
      open = undefined;
    }
  }
  return open ? [...calls, open] : calls;
}

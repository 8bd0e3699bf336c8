// Where records name no prompt, each belongs to the latest prompt before it. The trace id of such a turn is the time of
// its prompt and then a key for its session, so a session's ids are all that is needed to place a record.
import type { Span } from '../../../model/records.ts';
import { byStart } from './join.ts';
import { isEvent, ofPart, partOf } from './piece.ts';

const TIME_DIGITS = 16;

export const timedId = (sessionKey: string, timeNs: bigint): string =>
  BigInt.asUintN(64, timeNs).toString(16).padStart(TIME_DIGITS, '0') + sessionKey;

export const sessionKeyOf = (traceId: string): string => traceId.slice(TIME_DIGITS);

export const promptTimeOf = (traceId: string): bigint => BigInt(`0x${traceId.slice(0, TIME_DIGITS)}`);

export const opensTurn = (span: Span): boolean => partOf(span) === 'prompt' && isEvent(span);

/** The agent's own span may begin just before its prompt is logged, and end just after the next one is. */
export const momentOf = (span: Span): bigint => (isEvent(span) ? span.endNs : (span.startNs + span.endNs) / 2n);

/** The turn that was under way at a time, among a session's sorted ids. What came before any prompt has a trace of its own. */
export function turnAt(sessionKey: string, traceIds: readonly string[], timeNs: bigint): string {
  const latest = timedId(sessionKey, timeNs);
  return traceIds.findLast((traceId) => traceId <= latest) ?? timedId(sessionKey, 0n);
}

/** A turn's pieces, without those that it was given before the next prompt was known. That prompt's turn has them too. */
export function beforeNextPrompt(pieces: Span[]): Span[] {
  const [next] = ofPart(pieces, 'next').sort(byStart);
  return next ? pieces.filter((span) => momentOf(span) < next.startNs) : pieces;
}

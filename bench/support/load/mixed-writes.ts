import type { LoadSpan, Session } from './play-turn.ts';

/** Of the generated turns, this many call a tool that writes. */
const WRITING_SHARE = 0.75;
const WITHOUT_PROMPTS_SHARE = 0.25;
const UNTRUSTED_SHARE = 0.25;

const drawn = (hex: string, from: number): number => Number.parseInt(hex.slice(from, from + 2), 16) / 256;

/**
 * Leaves writes in about `share` of the turns, most of whose orders come from an earlier turn. Some sessions export no
 * prompts, and in some the help centre is untrusted. A write in either may need its whole session.
 */
export const mixedWrites =
  (share: number) =>
  (span: LoadSpan, session: Session): LoadSpan => {
    const attributes = { ...span.attributes };
    const draws = session.id.slice(-4);
    if ('decision.risk' in attributes && drawn(span.traceId, 0) >= share / WRITING_SHARE)
      attributes['decision.risk'] = 'read';
    if (span.parentSpanId && drawn(draws, 0) < WITHOUT_PROMPTS_SHARE) delete attributes['gen_ai.input.messages'];
    if (span.name === 'execute_tool search_help_center' && drawn(draws, 2) < UNTRUSTED_SHARE)
      attributes['decision.untrusted'] = 'true';
    return { ...span, attributes };
  };

export const noWrites = (span: LoadSpan): LoadSpan =>
  'decision.risk' in span.attributes ? { ...span, attributes: { ...span.attributes, 'decision.risk': 'read' } } : span;

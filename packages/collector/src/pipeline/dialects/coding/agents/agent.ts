import type { Attributes, Origin, Span } from '../../../../model/records.ts';
import type { Piece } from '../piece.ts';

/** A record's turn is that of its own trace, that of the latest prompt before it, or that of a prompt which it names. */
export type Home = 'trace' | 'time' | { promptId: string };

/** One coding agent's way of reporting. What gives no piece is housekeeping, which is acknowledged and not kept. */
export interface CodingAgent {
  name: string;
  sends(origin: Origin): boolean;
  /** `name` has lost the agent's prefix. `id` is the same whenever this event is sent. */
  readEvent(name: string, attributes: Attributes, id: string): Piece[];
  readSpan(span: Span): Piece[];
  homeOf(record: Pick<Span, 'attributes' | 'origin'>, hasTrace: boolean): Home;
  /** The attributes that its pieces hold under standard names, and that would only be stored twice. */
  moved: ReadonlySet<string>;
}

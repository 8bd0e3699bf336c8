import type { Turn } from '../ui/api-types.ts';
import type { SpanExport } from './model/span-tree.ts';

/** Where the replay gets what a session's pages leave out: the collector, or the data inside an exported file. */
export interface ReplaySource {
  /** With nothing cut to a preview and, when asked, with each model call's messages. */
  wholeTurn(turn: Turn, withMessages: boolean): Promise<Turn>;
  spans(turn: Turn): Promise<SpanExport>;
}

/** Changes whenever the turn does, so it can key what was loaded for it. */
export function versionOf({ spanCount, durationMs, status, steps }: Turn): string {
  return `${spanCount} ${durationMs} ${status} ${steps.length}`;
}

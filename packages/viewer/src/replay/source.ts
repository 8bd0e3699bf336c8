import type { TurnOrigins } from '@navlog/collector/api';
import type { Step, Turn } from '../ui/api-types.ts';
import type { SessionOrigins } from './model/origin-links.ts';
import type { Recording } from './model/recording.ts';
import type { SpanExport } from './model/span-tree.ts';

/** Where the replay gets what a session's pages leave out: the collector, or the data inside an exported file. */
export interface ReplaySource {
  /** With nothing cut to a preview. */
  wholeTurn(turn: Turn): Promise<Turn>;
  /** With its messages, which for all the calls of a long turn would be too much. */
  modelCall(turn: Turn, stepId: string): Promise<Step | undefined>;
  /** At least the span with this id. With no id, every span, though perhaps without its attributes. */
  spans(turn: Turn, spanId?: string): Promise<SpanExport>;
  /** Both depend on other turns, so they take the version of the whole session. */
  origins(traceId: string, version: string): Promise<TurnOrigins>;
  sessionOrigins(version: string): Promise<SessionOrigins>;
}

/** Changes whenever the turn does, so it can key what was loaded for it. */
export function versionOf({ spanCount, durationMs, status, steps }: Turn): string {
  return `${spanCount} ${durationMs} ${status} ${steps.length}`;
}

/** Changes whenever a turn comes, grows or ends. */
export function sessionVersionOf({ chapters, frames, durationMs }: Recording): string {
  const spanCount = chapters.reduce((sum, { turn }) => sum + turn.spanCount, 0);
  const runningCount = frames.reduce((sum, { step }) => sum + (step.running ? 1 : 0), 0);
  return `${spanCount} ${frames.length} ${runningCount} ${durationMs}`;
}

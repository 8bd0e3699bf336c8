import type { Step, ToolStep } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import type { KnownCall } from './known-calls.ts';
import { readArguments, valuesIn } from './read-arguments.ts';
import type { TurnFeed } from './turn-feed.ts';

/** Two processes do not agree on the time. */
const CLOCK_SLACK_MS = 50;
const MIN_TASK_CHARS = 4;

const endMs = ({ startedAt, durationMs }: Step | Turn): number => Date.parse(startedAt) + durationMs;

function isGivenBy(input: string | null, { arguments: args }: ToolStep): boolean {
  if (input === null || args === null) return false;
  for (const { value } of valuesIn(readArguments(args)))
    if (typeof value === 'string' && value.length >= MIN_TASK_CHARS && input.includes(value)) return true;
  return false;
}

/**
 * The running call whose work a turn is, where a sub-agent has a trace of its own. A user may write again while a tool
 * runs, so the turn must also be another agent's, or have one of the call's arguments in its input.
 */
export function findCaller(turn: Turn, open: readonly { feed: TurnFeed }[]): KnownCall | undefined {
  for (const { feed } of open.toReversed()) {
    const step = feed.turn.steps.findLast(
      (each) =>
        each.kind === 'tool' &&
        feed.callOf(each)?.state === 'running' &&
        (each.running || endMs(turn) <= endMs(each) + CLOCK_SLACK_MS) &&
        (turn.agent !== feed.turn.agent || isGivenBy(turn.input, each)),
    );
    if (step) return feed.callOf(step);
  }
  return undefined;
}

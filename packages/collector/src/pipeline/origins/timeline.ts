import type { Step } from '../../model/step.ts';
import type { StagedTurn } from './backstage.ts';

/** The start or the end of a step. */
export interface Tick {
  step: Step;
  isEnd: boolean;
  atMs: number;
}

const GIVES_AT_END = new Set<Step['kind']>(['tool', 'model', 'retrieval', 'memory']);

/** The model call from whose messages a tool's step was worked out. */
const askerOf = (step: Step | undefined): string | undefined =>
  step?.kind === 'tool' && step.inferred ? /^(.+)-tool-\d+$/.exec(step.id)?.[1] : undefined;

/**
 * A turn's starts and ends in the order in which they happened. Starts are known only to the millisecond, so an end in
 * the same one comes before a later step's start, but never before what ran within it or was asked for along with it.
 */
export function timelineOf({ turn: { steps }, backstage }: StagedTurn): Tick[] {
  let latestMs = 0;
  const starts = steps.map((step, index) => {
    latestMs = Math.max(latestMs, Date.parse(step.startedAt));
    return { step, isEnd: false, atMs: latestMs, after: index, index };
  });
  const ends = new Map<Step | undefined, (typeof starts)[number]>();
  const lastAsked = new Map<string | undefined, (typeof starts)[number]>();
  for (const start of starts) {
    const { step } = start;
    const atMs = Math.max(start.atMs, Math.floor(Date.parse(step.startedAt) + step.durationMs));
    if (GIVES_AT_END.has(step.kind)) ends.set(step, { ...start, isEnd: true, atMs, after: start.after + 0.5 });
    if (askerOf(step)) lastAsked.set(askerOf(step), start);
  }
  const postpone = (step: Step | undefined, until: (typeof starts)[number] | undefined): void => {
    const end = ends.get(step);
    if (!end || !until) return;
    end.atMs = Math.max(end.atMs, until.atMs);
    end.after = Math.max(end.after, Math.floor(until.after) + 0.5);
  };
  for (const start of starts.toReversed()) {
    const { step } = start;
    postpone(step, lastAsked.get(askerOf(step)));
    const around = backstage.callAround(step);
    const inner = ends.get(step);
    // Work that a call only began, and that outlived it, does not hold back its result.
    postpone(around, inner && inner.atMs <= (ends.get(around)?.atMs ?? 0) + 1 ? inner : undefined);
  }
  const isInner = (one: Step, other: Step): boolean => backstage.callAround(one) !== backstage.callAround(other);
  return [...starts, ...ends.values()].sort(
    (a, b) => a.atMs - b.atMs || a.after - b.after || (isInner(a.step, b.step) ? b.index - a.index : a.index - b.index),
  );
}

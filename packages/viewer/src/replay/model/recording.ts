import type { Finding, Step, Turn } from '../../ui/api-types.ts';
import { severityOf } from './step-traits.ts';
import { addStep, addTurn, NO_TOTALS, type Totals } from './totals.ts';

/** A stretch this long with no model or tool at work is idle: the user is away, or an approver is. */
const IDLE_MS = 3000;

/** A turn's place in the recording. */
export interface Chapter {
  turn: Turn;
  /** From 1. */
  number: number;
  /** The indexes of its first and last frames. */
  first: number;
  last: number;
  byStepId: Map<string, Frame>;
}

/** A step's place in the recording. */
export interface Frame {
  index: number;
  step: Step;
  chapter: Chapter;
  /** Since the session began. It never runs backwards, even where turns overlap or a clock is wrong. */
  atMs: number;
  /** Until the next step begins, and how much of that is idle. */
  untilNextMs: number;
  idleMs: number;
  /** Up to and including this step. */
  totals: Totals;
  findings: Finding[];
  /** An interception, an error or the lead of a finding. */
  notable: boolean;
}

/** A session laid out as one sequence of steps across its turns. Every chapter has at least one frame. */
export interface Recording {
  frames: Frame[];
  chapters: Chapter[];
  byTraceId: Map<string, Chapter>;
  durationMs: number;
}

export function buildRecording(turns: Turn[]): Recording {
  const frames: Frame[] = [];
  const chapters: Chapter[] = [];
  const originMs = Date.parse(turns[0]?.startedAt ?? '');
  let before = NO_TOTALS;
  let atMs = 0;

  for (const turn of turns) {
    const steps = turn.steps.length > 0 ? turn.steps : [standInFor(turn)];
    const chapter: Chapter = {
      turn,
      number: chapters.length + 1,
      first: frames.length,
      last: frames.length + steps.length - 1,
      byStepId: new Map(),
    };
    const after = addTurn(before, turn);
    let totals = before;
    for (const step of steps) {
      const index = frames.length;
      atMs = Math.max(atMs, Date.parse(step.startedAt) - originMs);
      // The turn's own sums have the last word, since a producer may report usage on its root alone.
      totals = index === chapter.last ? after : addStep(totals, step);
      const frame: Frame = {
        index,
        step,
        chapter,
        atMs,
        untilNextMs: 0,
        idleMs: 0,
        totals,
        findings: [],
        notable: severityOf(step) > 0,
      };
      frames.push(frame);
      chapter.byStepId.set(step.id, frame);
    }
    markFindings(chapter, frames);
    chapters.push(chapter);
    before = after;
  }

  const durationMs = measureGaps(frames);
  return {
    frames,
    chapters,
    byTraceId: new Map(chapters.map((chapter) => [chapter.turn.traceId, chapter])),
    durationMs,
  };
}

/** The step to look at first. A finding about the whole turn points at its end. */
export function leadOf(finding: Finding, chapter: Chapter): number {
  return chapter.byStepId.get(finding.stepIds[0] ?? '')?.index ?? chapter.last;
}

function standInFor({ traceId, agent, startedAt, durationMs, error }: Turn): Step {
  return {
    id: traceId,
    kind: 'other',
    type: 'agent',
    name: agent ?? traceId,
    startedAt,
    durationMs,
    error,
    inferred: true,
  };
}

function markFindings(chapter: Chapter, frames: Frame[]): void {
  for (const finding of chapter.turn.findings) {
    const lead = frames[leadOf(finding, chapter)];
    for (const frame of new Set([lead, ...finding.stepIds.map((id) => chapter.byStepId.get(id))]))
      frame?.findings.push(finding);
    if (lead) lead.notable = true;
  }
}

/** Fills in the time between steps, and returns the time at which the last one ends. */
function measureGaps(frames: Frame[]): number {
  let busyUntilMs = 0;
  let endMs = 0;
  for (const frame of frames) {
    const { step, atMs } = frame;
    const isWork = step.kind !== 'approval' && step.kind !== 'other';
    busyUntilMs = Math.max(busyUntilMs, atMs + (isWork ? step.durationMs : 0));
    endMs = Math.max(endMs, atMs + step.durationMs);
    const nextMs = frames[frame.index + 1]?.atMs ?? endMs;
    frame.untilNextMs = nextMs - atMs;
    frame.idleMs = nextMs - busyUntilMs >= IDLE_MS ? nextMs - busyUntilMs : 0;
  }
  return endMs;
}

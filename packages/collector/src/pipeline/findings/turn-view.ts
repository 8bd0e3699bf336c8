import { WITHHELD } from '../../model/marker.ts';
import type { ApprovalStep, Decision, Step, ToolStep, VerdictStep } from '../../model/step.ts';
import type { Finding, Turn } from '../../model/turn.ts';

/** A call that ran without leave, where its verdict and its run are not in one turn. */
export interface ForbiddenRun {
  name: string;
  tool?: ToolStep;
  verdict?: VerdictStep | undefined;
  approval?: ApprovalStep | undefined;
  /** The trace id of the later turn that ran it. */
  ranIn?: string;
}

/** What a turn's records show, and its steps do not. */
export interface Clues {
  /** The decisions that were slipped in after the store had what followed them. */
  addedLate: readonly Decision[];
  forbiddenRuns: readonly ForbiddenRun[];
  /** The approvals that the agent took for expired. */
  givenUp: readonly ApprovalStep[];
  /** Only a gateway saw the turn, and it cannot see what an application says by itself. */
  isRelayed?: boolean;
}

/** A turn, with the lookups that most rules want. */
export class TurnView {
  readonly turn: Turn;
  readonly clues: Clues;
  readonly tools: ToolStep[] = [];
  readonly verdicts: VerdictStep[] = [];
  #places: Map<string | null, number> | null = null;

  constructor(turn: Turn, clues: Clues) {
    this.clues = clues;
    this.turn = turn;
    for (const step of turn.steps) {
      if (step.kind === 'tool') this.tools.push(step);
      else if (step.kind === 'verdict') this.verdicts.push(step);
    }
  }

  /** A step's index in time order, or -1. */
  placeOf(id: string | null): number {
    if (id === null) return -1;
    this.#places ??= new Map(this.turn.steps.map((step, index) => [step.id, index]));
    return this.#places.get(id) ?? -1;
  }

  step(id: string | null): Step | undefined {
    return id === null ? undefined : this.turn.steps[this.placeOf(id)];
  }
}

/** Two withheld payloads look alike, and nothing follows from that. */
export const isKnown = (payload: string | null): payload is string => payload !== null && payload !== WITHHELD;

export type Rule = (view: TurnView) => Finding[];

const MAX_STEPS = 20;

export const idsOf = (steps: readonly Step[]): string[] => steps.slice(0, MAX_STEPS).map(({ id }) => id);

/** More of one kind in one turn would tell a reader nothing new. */
export const MAX_FINDINGS = 20;

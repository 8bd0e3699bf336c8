import type { Distrust } from '@navlog/sdk/origins';
import type { History } from '@navlog/sdk/policy';
import type { ValueOrigin } from '../../model/origins.ts';
import type { Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import type { StagedTurn } from './backstage.ts';
import { findCaller } from './find-caller.ts';
import { readArguments } from './read-arguments.ts';
import { requestOf } from './request-of.ts';
import { type PlacedCall, SessionFeed } from './session-feed.ts';
import type { Place, SessionTexts } from './session-texts.ts';
import { type Tick, timelineOf } from './timeline.ts';
import { TurnFeed } from './turn-feed.ts';

export interface TracedCall {
  tool: string;
  /** It did not run in this turn, and the moment's step is its verdict or approval. */
  stopped: boolean;
  /** `distrusts` overrules what the spans say. `isWanted` picks values by their index, and the rest are left out. */
  values(distrusts?: Distrust<Place>, isWanted?: (index: number) => boolean): ValueOrigin[];
}

/** A session just before one of its steps. `history` and `call` hold only until the next moment is taken. */
export interface Moment {
  turn: Turn;
  step: Step;
  history: Omit<History, 'calls'> & { calls: readonly PlacedCall[]; valuesOf: SessionTexts['trace'] };
  call: TracedCall | undefined;
}

interface OpenTurn {
  feed: TurnFeed;
  request: string | undefined;
  ticks: Tick[];
  next: number;
}

const nextMs = ({ ticks, next }: OpenTurn): number => ticks[next]?.atMs ?? Number.POSITIVE_INFINITY;

/**
 * Goes through a session in time order, stopping before each step. Turns may overlap, as a sub-agent's does with its
 * caller's, so a turn's moments come only once the next turn or the end is known. It works only as they are taken.
 *
 *     for (const turn of turns) for (const { call } of session.add(turn)) call?.values();
 *     for (const { call } of session.end()) call?.values();
 */
export class SessionOrigins {
  readonly #feed = new SessionFeed();
  #open: OpenTurn[] = [];

  /** A measure of the memory that it takes. */
  get chars(): number {
    return this.#feed.texts.chars;
  }

  /** Takes the next turn by start, and gives the moments before that. */
  *add(staged: StagedTurn | 'expired'): Generator<Moment> {
    if (staged === 'expired') {
      yield* this.end();
      return this.#feed.texts.lacks('expired');
    }
    yield* this.#advance(Date.parse(staged.turn.startedAt));
    this.#feed.texts.hidden.markers = staged.markers ?? this.#feed.texts.hidden.markers;
    const feed = new TurnFeed(this.#feed, staged);
    feed.caller = findCaller(staged.turn, this.#open);
    const request = requestOf(staged.turn, this.#feed);
    if (!feed.caller) this.#feed.request = request;
    feed.open();
    this.#open.push({ feed, request, ticks: timelineOf(staged), next: 0 });
  }

  /** Gives the moments that are left. */
  end(): Generator<Moment> {
    return this.#advance(Number.POSITIVE_INFINITY);
  }

  *#advance(untilMs: number): Generator<Moment> {
    for (;;) {
      this.#open = this.#open.filter(({ ticks, next }) => next < ticks.length);
      let first: OpenTurn | undefined;
      // Of two in one millisecond, a sub-agent's turn goes before its caller's.
      for (const each of this.#open)
        if (!first || nextMs(each) < nextMs(first) + (each.feed.caller ? 1 : 0)) first = each;
      if (!first || nextMs(first) > untilMs) return;
      const { feed, ticks } = first;
      const { step, isEnd } = ticks[first.next++] as Tick;
      if (isEnd) feed.end(step);
      else {
        yield { turn: feed.turn, step, history: this.#history(first), call: this.#callAt(step) };
        feed.start(step);
      }
    }
  }

  #history({ request }: OpenTurn): Moment['history'] {
    const feed = this.#feed;
    return {
      request,
      get calls() {
        return feed.calls;
      },
      origins: { trace: (value, distrusts) => feed.texts.originOf(value, distrusts) },
      gap: feed.texts.gap,
      valuesOf: (...asked) => feed.texts.trace(...asked),
    };
  }

  #callAt(step: Step): TracedCall | undefined {
    const { texts, known } = this.#feed;
    const traced = (tool: string, args: string | null | undefined): TracedCall => ({
      tool,
      stopped: step.kind !== 'tool',
      values: (distrusts, isWanted) => (args ? texts.trace(readArguments(args), distrusts, isWanted) : []),
    });
    if (step.kind === 'tool') return traced(step.name, step.arguments);
    if (
      step.kind === 'verdict' &&
      !step.trial &&
      step.tool !== null &&
      step.toolStepId === null &&
      step.stage !== 'output'
    )
      return traced(step.tool, step.arguments ?? known.find(step.callId, step.tool)?.arguments);
    if (step.kind !== 'approval' || step.tool === null || step.verdictStepId !== null) return undefined;
    return step.outcome === 'approved' ? undefined : traced(step.tool, known.find(step.callId, step.tool)?.arguments);
  }
}

/** The moments of a session whose turns are all at hand, oldest first. */
export function* momentsOf(turns: Iterable<StagedTurn | 'expired'>): Generator<Moment> {
  const session = new SessionOrigins();
  for (const turn of turns) yield* session.add(turn);
  yield* session.end();
}

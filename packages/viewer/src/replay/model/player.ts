import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Frame, Recording } from './recording.ts';

export const SPEEDS = [0.5, 1, 2, 4, 16];

/** Even an instant step stays this long at normal speed, so that it can be seen. */
const LEAST_DWELL_MS = 500;
/** While idle time is skipped, so is the rest of a wait for a slow step. */
const MOST_DWELL_MS = 5000;

export interface Range {
  first: number;
  last: number;
}

/** The playhead over a recording of at least one frame. It has no clock: whoever draws it calls `advance`. */
export class Player {
  readonly recording: Signal<Recording>;
  readonly index: Signal<number>;
  /** The share of the way to the next step. */
  readonly progress = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly skipIdle = signal(true);
  /** The part that the timeline is zoomed to, which also bounds playback. */
  readonly zoom = signal<Range | undefined>(undefined);

  /** Where a drag has got to. The panes follow a drag at intervals, so it can be ahead of `index`. */
  readonly dragIndex = signal<number | undefined>(undefined);
  /** From the press on the scrubber to its release, however slowly it moves. */
  readonly isHeld = signal(false);

  readonly frame: ReadonlySignal<Frame> = computed(() => this.recording.value.frames[this.index.value] as Frame);
  /** Where the playhead is drawn. */
  readonly cursor: ReadonlySignal<Frame> = computed(
    () => this.recording.value.frames[this.dragIndex.value ?? -1] ?? this.frame.value,
  );
  readonly range: ReadonlySignal<Range> = computed(
    () => this.zoom.value ?? { first: 0, last: this.recording.value.frames.length - 1 },
  );
  readonly framesInRange: ReadonlySignal<Frame[]> = computed(() =>
    this.recording.value.frames.slice(this.range.value.first, this.range.value.last + 1),
  );
  /** How long the range takes to play at normal speed. */
  readonly runningTimeMs: ReadonlySignal<number> = computed(() =>
    this.framesInRange.value.slice(0, -1).reduce((sum, frame) => sum + this.#dwellMs(frame), 0),
  );

  constructor(recording: Recording, index: number) {
    this.recording = signal(recording);
    this.index = signal(index);
  }

  /** Pauses there. A step outside the zoom clears the zoom. */
  seek(target: number): void {
    const index = Math.max(0, Math.min(this.recording.value.frames.length - 1, target));
    batch(() => {
      if (index < this.range.value.first || index > this.range.value.last) this.zoom.value = undefined;
      this.playing.value = false;
      this.index.value = index;
      this.progress.value = 0;
      this.dragIndex.value = undefined;
    });
  }

  step(by: number): void {
    const { first, last } = this.range.value;
    this.seek(Math.max(first, Math.min(last, this.index.value + by)));
  }

  stepTurn(by: 1 | -1): void {
    const { chapter, index } = this.frame.value;
    const isInside = by < 0 && index > chapter.first;
    const target = isInside ? chapter : this.recording.value.chapters[chapter.number - 1 + by];
    if (target) this.seek(target.first);
  }

  nextNotable(by: 1 | -1): number | undefined {
    const { frames } = this.recording.value;
    for (let index = this.index.value + by; frames[index]; index += by) {
      if (frames[index]?.notable) return index;
    }
    return undefined;
  }

  jump(by: 1 | -1): void {
    this.seek(this.nextNotable(by) ?? this.index.value);
  }

  /** Playing from the end starts over. */
  togglePlay(): void {
    if (this.index.value === this.range.value.last) this.seek(this.range.value.first);
    this.playing.value = !this.playing.value;
  }

  toggleSkipIdle(): void {
    this.skipIdle.value = !this.skipIdle.value;
  }

  changeSpeed(by: 1 | -1): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + by] ?? this.speed.value;
  }

  zoomTo(range: Range | undefined): void {
    batch(() => {
      this.zoom.value = range && { first: range.first, last: range.last };
      if (range && (this.index.value < range.first || this.index.value > range.last)) this.seek(range.first);
    });
  }

  advance(elapsedMs: number): void {
    const { frames } = this.recording.value;
    const { last } = this.range.value;
    let index = this.index.value;
    let spentMs = this.progress.value * this.#dwellMs(this.frame.value) + elapsedMs * this.speed.value;
    for (; index < last && spentMs >= this.#dwellMs(frames[index] as Frame); index++) {
      spentMs -= this.#dwellMs(frames[index] as Frame);
    }
    batch(() => {
      this.index.value = index;
      this.progress.value = index < last ? spentMs / this.#dwellMs(frames[index] as Frame) : 0;
      if (index === last) this.playing.value = false;
    });
  }

  /** Takes a newer recording of the session and stays on the same step, or, with `follow`, at the end if it was there. */
  update(recording: Recording, follow: boolean): void {
    const old = this.recording.value.frames;
    const moved = (index: number): number => {
      const { step, chapter } = old[index] as Frame;
      const sameTurn = recording.byTraceId.get(chapter.turn.traceId);
      return sameTurn?.byStepId.get(step.id)?.index ?? Math.min(index, recording.frames.length - 1);
    };
    const zoom = this.zoom.value;
    const isFollowing = follow && !zoom && this.index.value === old.length - 1;
    const index = isFollowing ? recording.frames.length - 1 : moved(this.index.value);
    batch(() => {
      this.recording.value = recording;
      this.index.value = index;
      this.zoom.value = zoom && { first: Math.min(index, moved(zoom.first)), last: Math.max(index, moved(zoom.last)) };
    });
  }

  #dwellMs({ untilNextMs, idleMs }: Frame): number {
    return Math.max(LEAST_DWELL_MS, this.skipIdle.value ? Math.min(MOST_DWELL_MS, untilNextMs - idleMs) : untilNextMs);
  }
}

import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Player } from './model/player.ts';
import type { Recording } from './model/recording.ts';
import { useReplay } from './replay-context.ts';

const RECHECK_MS = 300;

const areInUse = (): boolean =>
  document.querySelector('.replay-extras:is(:focus-within, :active, :has(dialog))') !== null;

/** The buttons, fields and dialogs of one step. They go when the playhead moves, so touching one stops it. */
export function StepExtras({ children }: { children: ComponentChildren }): JSX.Element {
  const { player } = useReplay();
  function pause(): void {
    player.playing.value = false;
  }
  return (
    <div class="replay-extras" onPointerDown={pause} onFocusIn={pause}>
      {children}
    </div>
  );
}

/** Hands the player each new recording, without taking a step from someone who is using its extras. */
export function useRecording(player: Player, recording: Recording, isComplete: boolean): void {
  // News moves a playhead that is at the end. The further pages of the first load do not.
  const wasComplete = useRef(false);
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function handOver(): void {
      const { chapter, step } = player.frame.value;
      const isStepKept = recording.byTraceId.get(chapter.turn.traceId)?.byStepId.has(step.id);
      if (areInUse() && !isStepKept) timer = setTimeout(handOver, RECHECK_MS);
      else player.update(recording, wasComplete.current && !areInUse());
    }
    handOver();
    wasComplete.current = isComplete;
    return () => clearTimeout(timer);
  }, [recording]);
}

import type { JSX, TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';
import { describeStep } from '../describe-step.ts';
import type { Axis } from '../model/axis.ts';
import { useReplay } from '../replay-context.ts';
import { t } from '../strings.ts';
import { pointerPosition } from './layout.ts';

/** During a drag the playhead moves on every frame. The panes, which cost far more to draw, follow this often. */
const FOLLOW_MS = 120;

/** A slider that snaps to steps. */
export function Scrubber({ axis, children }: { axis: Axis; children: JSX.Element }): JSX.Element {
  const { player } = useReplay();
  const { index, step } = player.cursor.value;
  const { first, last } = player.range.value;
  const total = player.recording.value.frames.length;
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  function catchUp(): void {
    clearTimeout(timer.current);
    timer.current = undefined;
    if (player.dragIndex.value !== undefined) player.seek(player.dragIndex.value);
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    player.isHeld.value = true;
    player.seek(axis.nearest(pointerPosition(event)));
  }

  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    player.dragIndex.value = axis.nearest(pointerPosition(event));
    timer.current ??= setTimeout(catchUp, FOLLOW_MS);
  }

  function release(): void {
    catchUp();
    player.isHeld.value = false;
  }

  // Left, right, Home and End are the page's own shortcuts.
  function moveByKey(event: KeyboardEvent): void {
    const leap = Math.ceil((last - first + 1) / 10);
    const by = { ArrowUp: 1, ArrowDown: -1, PageUp: leap, PageDown: -leap }[event.key];
    if (!by) return;
    event.preventDefault();
    player.step(by);
  }

  return (
    <div
      class="timeline-scrubber"
      role="slider"
      tabIndex={0}
      aria-label={t.playhead}
      aria-valuemin={first + 1}
      aria-valuemax={last + 1}
      aria-valuenow={index + 1}
      aria-valuetext={`${t.position(index + 1, total)}: ${describeStep(step).title}`}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onLostPointerCapture={release}
      onKeyDown={moveByKey}
    >
      {children}
    </div>
  );
}

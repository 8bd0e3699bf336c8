import './origin-links.css';
import type { ValueOrigin } from '@navlog/collector/api';
import type { JSX } from 'preact';
import { frameAt } from '../model/origin-links.ts';
import type { Frame } from '../model/recording.ts';
import { laneOf } from '../model/step-traits.ts';
import { useStepOrigins } from '../origins/step-origins.tsx';
import { useReplay } from '../replay-context.ts';
import { t } from '../strings.ts';
import { laneY, type TimelineLayout } from './layout.ts';

/** More would hide the lanes. The step's pane lists them all. */
const MAX_LINKS = 24;
/** How far a link to a step outside the zoom runs past the edge. */
const OVERHANG_PX = 12;

interface Point {
  x: number;
  y: number;
}

/** An arch from a source to a use, which comes down on it from above. */
function arch(from: Point, to: Point): string {
  const top = Math.min(from.y, to.y) - Math.min(30, 10 + Math.abs(to.x - from.x) / 8);
  const lean = (to.x - from.x) / 12;
  return `M${from.x} ${from.y}C${from.x + lean} ${top} ${to.x} ${Math.min(top, to.y - 24)} ${to.x} ${to.y - 3}`;
}

/** Joins the step at the playhead to the steps that gave its arguments, and to the calls that took a value from it. */
export function OriginLinks({ layout: { axis, width, roomy } }: { layout: TimelineLayout }): JSX.Element {
  const { player } = useReplay();
  const { call, uses, arrival, current } = useStepOrigins();
  const [recording, here, { first, last }] = [player.recording.value, player.frame.value, player.range.value];
  const radius = roomy ? 12 : 5;
  // A call that has not been loaded yet lies after all the others.
  const sideOf = (frame: Frame | undefined) =>
    !frame || frame.index > last ? 'after' : frame.index < first ? 'before' : undefined;
  function pointOf(frame: Frame | undefined): Point {
    const side = sideOf(frame);
    const y = laneY(frame ? laneOf(frame.step) : 'tool');
    if (side) return { x: side === 'before' ? -OVERHANG_PX : width + OVERHANG_PX, y: y - radius };
    return { x: axis.positionOf((frame as Frame).index) * width, y: y - radius };
  }

  const sources = (call?.data?.values ?? []).filter((origin) => frameAt(recording, origin));
  const taken = arrival?.origin.data ? [{ ...arrival.origin.data, ...arrival.call }] : (uses?.data ?? []);
  const linkTo = (end: Pick<ValueOrigin, 'traceId' | 'stepId' | 'path' | 'untrusted'>, isSource: boolean) => {
    const other = frameAt(recording, end);
    const [from, to] = isSource ? [pointOf(other), pointOf(here)] : [pointOf(here), pointOf(other)];
    const weight = (end.untrusted ? 2 : 0) + (isSource && end.path === current ? 1 : 0);
    return { other, from, to, weight, untrusted: end.untrusted, far: isSource ? from : to };
  };
  // The weightiest of the links between two places stands for them all, and is drawn on top.
  const all = [...taken.map((use) => linkTo(use, false)), ...sources.map((origin) => linkTo(origin, true))];
  const byPlace = Map.groupBy(
    all.sort((a, b) => b.weight - a.weight),
    ({ far }) => `${Math.round(far.x / 4)} ${far.y}`,
  );
  const links = [...byPlace.values()]
    .flatMap((same) => same.slice(0, 1))
    .slice(0, MAX_LINKS)
    .reverse();

  return (
    <svg class="origin-links" width={width} aria-hidden="true">
      {links.map(({ other, from, to, far, untrusted }, index) => {
        const side = sideOf(other);
        return (
          <g key={index} data-tone={untrusted ? 'deny' : 'accent'} data-untrusted={untrusted} data-outside={side}>
            <path class="origin-links-halo" d={arch(from, to)} />
            <path class="origin-links-line" d={arch(from, to)} />
            <path d={`M${to.x} ${to.y + 1}l-4 -7h8z`} />
            <circle cx={from.x} cy={from.y} r={3} />
            {side && other && (
              <text x={far.x} y={far.y + 16} text-anchor={side === 'before' ? 'start' : 'end'}>
                {side === 'before' ? `‹ ${t.turn(other.chapter.number)}` : `${t.turn(other.chapter.number)} ›`}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}

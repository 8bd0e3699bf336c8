import './origin-links.css';
import type { JSX } from 'preact';
import { UNTRUSTED_LOOK } from '../../ui/origin-badge.tsx';
import { lookOf } from '../describe-step.ts';
import { frameAt } from '../model/origin-links.ts';
import type { Frame } from '../model/recording.ts';
import { laneOf } from '../model/step-traits.ts';
import { useStepOrigins } from '../origins/step-origins.tsx';
import { useReplay } from '../replay-context.ts';
import { t } from '../strings.ts';
import { laneY, type TimelineLayout } from './layout.ts';

/** More would hide the lanes. The step's pane lists them all. */
const MAX_LINKS = 24;
/** How far a link to a step outside the zoom runs past the edge, and how far from there it names that step's turn. */
const OVERHANG_PX = 12;
const LABEL_INSET_PX = 28;

interface End {
  x: number;
  y: number;
  /** Undefined for a call that has yet to load. */
  frame: Frame | undefined;
  outside?: 'before' | 'after';
}

interface Link {
  from: End;
  to: End;
  untrusted: true | undefined;
}

/** Joins the step at the playhead to the steps that gave its arguments, and to the calls that took a value from it. */
export function OriginLinks({ layout: { axis, width, roomy } }: { layout: TimelineLayout }): JSX.Element {
  const { player } = useReplay();
  const { call, taken } = useStepOrigins();
  const [recording, { first, last }] = [player.recording.value, player.range.value];
  function endAt(frame: Frame | undefined): End {
    const y = laneY(frame ? laneOf(frame.step) : 'tool');
    if (!frame || frame.index > last) return { x: width + OVERHANG_PX, y: y - 12, frame, outside: 'after' };
    if (frame.index < first) return { x: -OVERHANG_PX, y: y - 12, frame, outside: 'before' };
    return { x: axis.positionOf(frame.index) * width, y: y - (roomy ? 12 : 5), frame };
  }

  const here = endAt(player.frame.value);
  const sources = (call?.data?.values ?? []).filter((origin) => frameAt(recording, origin));
  const links = [
    ...sources.map((origin) => ({ from: endAt(frameAt(recording, origin)), to: here, untrusted: origin.untrusted })),
    ...taken.map((use) => ({ from: here, to: endAt(frameAt(recording, use)), untrusted: use.untrusted })),
  ].sort((one, other) => (other.untrusted ? 1 : 0) - (one.untrusted ? 1 : 0));
  // Of the links between two places one is drawn, and an untrusted one goes first and lies on top.
  const spot = ({ x, y }: End): string => `${Math.round(x / 4)} ${y}`;
  const groups = [...Map.groupBy(links, ({ from, to }) => `${spot(from)} ${spot(to)}`)].slice(0, MAX_LINKS).reverse();
  return (
    <svg class="origin-links" width={width} aria-hidden="true">
      {groups.map(([key, [link]]) => link && <Arch key={key} {...link} />)}
    </svg>
  );
}

function Arch({ from, to, untrusted }: Link): JSX.Element {
  const top = Math.min(from.y, to.y) - Math.min(26, 10 + Math.abs(to.x - from.x) / 8);
  const bend = `${from.x + (to.x - from.x) / 12} ${top} ${to.x} ${Math.min(top, to.y - 24)}`;
  const { tone } = untrusted || !from.frame ? UNTRUSTED_LOOK : lookOf(from.frame.step);
  const { x, y, frame, outside } = from.outside ? from : to;
  const turn = frame && outside && t.turn(frame.chapter.number);
  const isBefore = outside === 'before';
  return (
    <g data-tone={tone} data-untrusted={untrusted} data-outside={outside}>
      <path class="origin-links-line" d={`M${from.x} ${from.y}C${bend} ${to.x} ${to.y - 3}`} />
      <path d={`M${to.x} ${to.y + 1}l-4 -7h8z`} />
      <circle cx={from.x} cy={from.y} r={3} />
      {turn && (
        <text x={x + (isBefore ? LABEL_INSET_PX : -LABEL_INSET_PX)} y={y + 8} text-anchor={isBefore ? 'start' : 'end'}>
          {isBefore ? `‹ ${turn}` : `${turn} ›`}
        </text>
      )}
    </g>
  );
}

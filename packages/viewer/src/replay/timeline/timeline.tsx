import './timeline.css';
import { ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { words } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { SEGMENT_LOOKS } from '../../ui/looks.ts';
import { useSize } from '../../ui/use-size.ts';

import { Axis } from '../model/axis.ts';
import { LANES, laneOf } from '../model/step-traits.ts';
import { useReplay } from '../replay-context.ts';
import { t } from '../strings.ts';
import { LanePointer } from './lane-pointer.tsx';
import { Lanes } from './lanes.tsx';
import { laneY, layOut, type TimelineLayout } from './layout.ts';
import { OriginLinks } from './origin-links.tsx';
import { Scrubber } from './scrubber.tsx';
import { ScrubberTicks } from './ticks.tsx';

/** The five segments as lanes, over a scrubber. The lanes are drawn once for each size and zoom; only the playhead moves. */
export function Timeline(): JSX.Element {
  const { player } = useReplay();
  const [track, { width }] = useSize<HTMLDivElement>();
  const frames = player.framesInRange.value;
  const axis = useMemo(() => new Axis(frames), [frames]);
  const layout = useMemo(() => (width > 0 ? layOut(axis, width) : undefined), [axis, width]);
  return (
    <div class="timeline">
      <div class="timeline-names">
        {LANES.map((lane) => {
          const { tone, icon: Icon } = SEGMENT_LOOKS[lane];
          return (
            <div key={lane} data-tone={tone} title={words.segment[lane]}>
              <Icon class="toned" />
              <span class="wide-only">{words.segment[lane]}</span>
            </div>
          );
        })}
        {player.zoom.value && (
          <Button small icon={ZoomOut} label={t.showAll} onClick={() => player.zoomTo(undefined)}>
            <span class="wide-only">{t.showAll}</span>
          </Button>
        )}
      </div>
      <div ref={track} class="timeline-track">
        {layout && (
          <>
            <Lanes layout={layout} />
            <Playhead layout={layout} />
            <OriginLinks layout={layout} />
            <LanePointer layout={layout} />
            <Scrubber axis={axis}>
              <ScrubberTicks layout={layout} />
            </Scrubber>
          </>
        )}
      </div>
    </div>
  );
}

function Playhead({ layout: { axis, width, roomy } }: { layout: TimelineLayout }): JSX.Element {
  const { player } = useReplay();
  const { index, step } = player.cursor.value;
  const x = axis.positionOf(index, player.progress.value) * width;
  return (
    <>
      <div class="timeline-played" style={{ scale: `${x / width} 1` }} />
      <div class="timeline-playhead" style={{ translate: `${x}px` }} />
      <div
        class={roomy ? 'timeline-ring' : 'timeline-ring timeline-ring-small'}
        style={{ transform: `translate(${axis.positionOf(index) * width}px, ${laneY(laneOf(step))}px)` }}
      />
    </>
  );
}

import './transport.css';
import { ChevronLeft, ChevronRight, FastForward, Pause, Play, SkipBack, SkipForward } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatCosts, formatDuration, formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { Button } from '../ui/button.tsx';
import { type Player, SPEEDS } from './model/player.ts';
import { useReplay } from './replay-context.ts';
import { t } from './strings.ts';
import { formatElapsed, formatMoment, toggleTimeStyle } from './time-style.ts';

/** A hidden tab gets no frames. On its return, playback goes on from where it was. */
const MAX_TICK_MS = 250;

function useClock(player: Player): void {
  const playing = player.playing.value;
  useEffect(() => {
    if (!playing) return;
    let before: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      if (player.playing.value) player.advance(Math.min(MAX_TICK_MS, now - (before ?? now)));
      before = now;
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [player, playing]);
}

/** The playback controls, and the running totals at the playhead. */
export function Transport(): JSX.Element {
  const { player } = useReplay();
  useClock(player);
  const playing = player.playing.value;
  const hasNotable = (by: 1 | -1): boolean => player.nextNotable(by) !== undefined;
  return (
    <div class="transport">
      <div class="transport-group">
        <Button variant="ghost" icon={ChevronLeft} label={t.shortcut.previous} onClick={() => player.step(-1)} />
        <Button
          variant="primary"
          icon={playing ? Pause : Play}
          label={playing ? t.pause : t.play}
          onClick={() => player.togglePlay()}
        />
        <Button variant="ghost" icon={ChevronRight} label={t.shortcut.next} onClick={() => player.step(1)} />
      </div>
      <div class="transport-group transport-jumps">
        <Button
          icon={SkipBack}
          label={t.shortcut.previousIssue}
          disabled={!hasNotable(-1)}
          onClick={() => player.jump(-1)}
        />
        <Button
          icon={SkipForward}
          title={t.shortcut.nextIssue}
          disabled={!hasNotable(1)}
          onClick={() => player.jump(1)}
        >
          {t.nextIssue}
        </Button>
      </div>
      <Pace />
      <Readout />
    </div>
  );
}

function Pace(): JSX.Element {
  const { player } = useReplay();
  return (
    <div class="transport-group transport-pace">
      <select
        aria-label={t.speed}
        value={player.speed.value}
        onChange={(event) => {
          player.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option
            key={speed}
            value={speed}
          >{`${speed}× · ${formatDuration(player.runningTimeMs.value / speed)}`}</option>
        ))}
      </select>
      <Button
        variant="ghost"
        icon={FastForward}
        aria-pressed={player.skipIdle.value}
        onClick={() => player.toggleSkipIdle()}
      >
        {t.skipIdle}
      </Button>
    </div>
  );
}

function Readout(): JSX.Element {
  const { player } = useReplay();
  const frame = player.cursor.value;
  const { inputTokens, outputTokens, cost, unpricedCalls, tokensEstimated, costEstimated } = frame.totals;
  const isPriced = Object.keys(cost).length > 0;
  const estimate = <span class="muted"> {words.estimated}</span>;
  return (
    <dl class="transport-readout number">
      <div>
        <dt>{t.time}</dt>
        <dd>
          <button type="button" title={t.shortcut.timeStyle} onClick={toggleTimeStyle}>
            {formatMoment(frame)} <span class="muted">/ {formatElapsed(player.recording.value.durationMs)}</span>
          </button>
        </dd>
      </div>
      <div title={t.tokenSplit(formatNumber(inputTokens), formatNumber(outputTokens))}>
        <dt>{t.tokens}</dt>
        <dd>
          {formatNumber(inputTokens + outputTokens)}
          {tokensEstimated && estimate}
        </dd>
      </div>
      <div>
        <dt>{t.cost}</dt>
        <dd>
          {(isPriced || unpricedCalls === 0) && formatCosts(cost)}
          {costEstimated && estimate}
          {unpricedCalls > 0 && (
            <span class="muted">{`${isPriced ? ' + ' : ''}${t.unpricedCalls(unpricedCalls)}`}</span>
          )}
        </dd>
      </div>
    </dl>
  );
}

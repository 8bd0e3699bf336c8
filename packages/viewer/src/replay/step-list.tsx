import './step-list.css';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatDateTime, formatDuration } from '../i18n/format.ts';
import { StatusBadge } from '../ui/badge.tsx';
import { FINDING_LOOK, STATUS_LOOKS } from '../ui/looks.ts';
import type { Chapter, Frame } from './model/recording.ts';
import { useReplay } from './replay-context.ts';
import { RowList } from './row-list.tsx';
import { StepLabel } from './step-label.tsx';
import { t } from './strings.ts';
import { formatMoment } from './time-style.ts';

const MAX_INDENT = 6;

/** Every step of the session under its turn's heading. */
export function StepList({ onPick }: { onPick?: () => void }): JSX.Element {
  const { player } = useReplay();
  const { frames } = player.recording.value;
  const current = player.frame.value;
  // A turn's first frame takes two rows, of which the first is the heading.
  const rows = useMemo(
    () => frames.flatMap((frame) => (frame.index === frame.chapter.first ? [frame, frame] : frame)),
    [frames],
  );
  const frameAt = (row: number): Frame => rows[row] as Frame;
  return (
    <RowList
      label={t.steps}
      count={rows.length}
      selected={current.index + current.chapter.number}
      onSelect={(row) => {
        player.seek(frameAt(row).index);
        onPick?.();
      }}
      onMove={(by) => player.step(by)}
      renderPinned={(row) => <TurnRow chapter={frameAt(row).chapter} />}
      renderRow={(row) =>
        rows[row] === rows[row + 1] ? <TurnRow chapter={frameAt(row).chapter} /> : <StepRow frame={frameAt(row)} />
      }
    />
  );
}

function TurnRow({ chapter: { turn, number } }: { chapter: Chapter }): JSX.Element {
  return (
    <div class="turn-row">
      <strong>{t.turn(number)}</strong>
      <span class="muted truncate grow">{turn.countedIn ? t.gatewayRecord : formatDateTime(turn.startedAt)}</span>
      {turn.status === 'completed' ? (
        <span class="muted number">{formatDuration(turn.durationMs)}</span>
      ) : (
        <StatusBadge status={turn.status} />
      )}
    </div>
  );
}

function StepRow({ frame }: { frame: Frame }): JSX.Element {
  const { step, findings } = frame;
  const opensAgent = step.kind === 'other' && step.type === 'agent';
  const depth = Math.min(MAX_INDENT, Math.max(0, (step.subAgent?.depth ?? 0) - (opensAgent ? 1 : 0)));
  return (
    <div class="step-row">
      {depth > 0 && <span class="step-row-indent" style={{ width: `${depth * 16}px` }} />}
      <StepLabel step={step} />
      {findings.length > 0 && (
        <FINDING_LOOK.icon class="toned" data-tone={FINDING_LOOK.tone} role="img" aria-label={t.hasFinding} />
      )}
      {step.running && <STATUS_LOOKS.running.icon class="muted" />}
      <span class="step-row-time muted number">{formatMoment(frame)}</span>
    </div>
  );
}

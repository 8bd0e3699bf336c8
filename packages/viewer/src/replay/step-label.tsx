import './step-label.css';
import type { JSX } from 'preact';
import type { Step } from '../ui/api-types.ts';
import { TraceText } from '../ui/trace-text.tsx';
import { describeStep, lookOf } from './describe-step.ts';
import type { Frame } from './model/recording.ts';
import { severityOf } from './model/step-traits.ts';
import { useReplay } from './replay-context.ts';

/** More than any row can show. */
const LINE_LENGTH = 160;

/** Solid for a step that was stopped or failed. */
export function StepIcon({ step }: { step: Step }): JSX.Element {
  const { tone, icon: Icon } = lookOf(step);
  return (
    <span class="step-icon" data-tone={tone} data-solid={severityOf(step) > 0} data-inferred={step.inferred}>
      <Icon />
    </span>
  );
}

export function StepLabel({ step }: { step: Step }): JSX.Element {
  const { title, subject } = describeStep(step);
  return (
    <span class="step-label">
      <StepIcon step={step} />
      <span class="truncate">
        <span class="step-title">
          <TraceText text={title.slice(0, LINE_LENGTH)} inert />
        </span>{' '}
        <span class="muted">
          <TraceText text={subject.slice(0, LINE_LENGTH)} inert />
        </span>
      </span>
    </span>
  );
}

/** Moves the playhead to a related step. */
export function StepLink({ frame, onFollow }: { frame: Frame; onFollow?: () => void }): JSX.Element {
  const { player } = useReplay();
  function follow(): void {
    player.seek(frame.index);
    onFollow?.();
  }
  return (
    <button type="button" class="step-link" aria-current={player.index.value === frame.index} onClick={follow}>
      <StepLabel step={frame.step} />
    </button>
  );
}

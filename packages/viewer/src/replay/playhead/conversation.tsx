import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Step } from '../../ui/api-types.ts';
import { TraceText } from '../../ui/trace-text.tsx';
import { blocksText } from '../model/stopped-output.ts';
import { useReplay } from '../replay-context.ts';
import { StepLink } from '../step-label.tsx';
import { t } from './strings.ts';

/** A bubble leads to its step, which has the whole text. */
const BUBBLE_LENGTH = 600;

type Speech = Extract<Step, { text: string }>;

const isSpeech = (step: Step): step is Speech => step.kind === 'input' || step.kind === 'answer';

/** What the user and the agent have said, and where it was blocked, up to the playhead. */
export function Conversation(): JSX.Element {
  const { player } = useReplay();
  const { frames } = player.recording.value;
  const current = player.index.value;
  const [size, setSize] = useState(12);
  const all = useMemo(
    () =>
      frames.filter(
        ({ step, chapter }) => !step.subAgent && ((isSpeech(step) && !chapter.turn.countedIn) || blocksText(step)),
      ),
    [frames],
  );
  const end = all.findLastIndex(({ index }) => index <= current) + 1;
  const first = Math.max(0, end - size);

  if (end === 0) return <p class="muted">{t.nothingSaid}</p>;
  return (
    <div key={end} class="conversation-scroller">
      <ol class="conversation">
        {first > 0 && (
          <li>
            <button type="button" class="link small" onClick={() => setSize(size * 4)}>
              {t.earlier(first)}
            </button>
          </li>
        )}
        {all.slice(first, end).map((frame) => (
          <li key={frame.index} data-kind={frame.step.kind}>
            {isSpeech(frame.step) ? <Bubble index={frame.index} step={frame.step} /> : <StepLink frame={frame} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

function Bubble({ index, step: { kind, text } }: { index: number; step: Speech }): JSX.Element {
  const { player } = useReplay();
  return (
    <button type="button" class="bubble" aria-current={index === player.index.value} onClick={() => player.seek(index)}>
      <span class="visually-hidden">{t.speaker[kind]}: </span>
      <TraceText text={text.length > BUBBLE_LENGTH ? `${text.slice(0, BUBBLE_LENGTH)}…` : text || '…'} inert />
    </button>
  );
}

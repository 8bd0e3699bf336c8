import { SPELLED, spellOut, spellOutPassage } from '@navlog/collector/spell-out';
import type { JSX } from 'preact';
import { shareMarks } from './highlight.ts';
import { t } from './strings.ts';
import { LongText, Marked, TraceText, type TraceTextProps } from './trace-text.tsx';

const AROUND_SPELLED = new RegExp(`(${SPELLED.source})`);

/** How long a text was before it was spelled out. */
export function writtenLength(spelled: string): number {
  return spelled.split(AROUND_SPELLED).reduce((sum, part, index) => {
    if (index % 2 === 0) return sum + part.length;
    const [code = '', times = '1'] = part.slice(3, -1).split(' ×');
    return sum + String.fromCodePoint(Number.parseInt(code, 16)).length * Number(times);
  }, 0);
}

/** Draws what `spellOut` gave, with each spelling as a chip that no text can imitate. `marks` count in the text as it was written. */
export function Spelled({ text, inert = false, marks = [] }: TraceTextProps): JSX.Element {
  return (
    <bdi>
      {shareMarks(text.split(AROUND_SPELLED), marks, writtenLength).map(([part, within], index) =>
        index % 2 ? (
          <Marked key={index} isMarked={within.length > 0}>
            <span class="spelled" data-tone="escalate" title={t.spelledHint}>
              {part}
            </span>
          </Marked>
        ) : (
          <TraceText key={index} text={part} inert={inert} marks={within} />
        ),
      )}
    </bdi>
  );
}

/** A name or a value that someone will judge, on one line and with nothing in it unseen. */
export function ExactText({ text, inert = false, marks }: TraceTextProps): JSX.Element {
  return <Spelled text={spellOut(text)} inert={inert} marks={marks} />;
}

/** The same for a passage, which keeps its lines and is folded when it is long. */
export function ExactPassage(props: { text: string; foldAt?: number }): JSX.Element {
  return <LongText {...props} draw={(shown, marks) => <Spelled text={spellOutPassage(shown)} marks={marks} />} />;
}

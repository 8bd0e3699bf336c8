import { SPELLED, spellOut, spellOutPassage } from '@navlog/collector/spell-out';
import type { JSX } from 'preact';
import { t } from './strings.ts';
import { LongText, TraceText } from './trace-text.tsx';

const AROUND_SPELLED = new RegExp(`(${SPELLED.source})`);

/** Draws what `spellOut` gave, with each spelling as a chip that no text can imitate. */
export function Spelled({ text, inert = false }: { text: string; inert?: boolean }): JSX.Element {
  return (
    <bdi>
      {text.split(AROUND_SPELLED).map((part, index) =>
        index % 2 ? (
          <span key={index} class="spelled" data-tone="escalate" title={t.spelledHint}>
            {part}
          </span>
        ) : (
          <TraceText key={index} text={part} inert={inert} />
        ),
      )}
    </bdi>
  );
}

/** A name or a value that someone will judge, on one line and with nothing in it unseen. */
export function ExactText({ text, inert = false }: { text: string; inert?: boolean }): JSX.Element {
  return <Spelled text={spellOut(text)} inert={inert} />;
}

/** The same for a passage, which keeps its lines and is folded when it is long. */
export function ExactPassage(props: { text: string; foldAt?: number }): JSX.Element {
  return <LongText {...props} draw={(shown) => <Spelled text={spellOutPassage(shown)} />} />;
}

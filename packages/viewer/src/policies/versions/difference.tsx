import './difference.css';
import { spellOutPassage } from '@navlog/collector/spell-out';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Spelled } from '../../ui/exact-text.tsx';
import { type DiffLine, diffLines } from './diff-lines.ts';
import { t } from './strings.ts';

const CONTEXT_LINES = 3;
const LOOKS = { added: { tone: 'allow', sign: '+' }, removed: { tone: 'deny', sign: '−' } };

/** Consecutive lines that changed in the same way, or did not. */
function runsOf(lines: DiffLine[]): { change: DiffLine['change']; texts: string[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const { change, text } of lines) {
    if (runs.at(-1)?.change === change) runs.at(-1)?.texts.push(text);
    else runs.push({ change, texts: [text] });
  }
  return runs;
}

/** A policy's text, with what has changed since `before` when that is given. */
export function Difference({ before, after }: { before: string | undefined; after: string }): JSX.Element {
  const runs = useMemo(() => (before === undefined ? [] : runsOf(diffLines(before, after))), [before, after]);
  if (runs.every(({ change }) => change === 'same')) {
    return (
      <div class="difference">
        {before !== undefined && <p class="muted">{t.noDifference}</p>}
        <pre>{after}</pre>
      </div>
    );
  }
  return (
    <div class="difference">
      {runs.map(({ change, texts }, index) =>
        change === 'same' ? (
          <Unchanged key={index} texts={texts} />
        ) : (
          <div key={index} data-tone={LOOKS[change].tone}>
            <span class="visually-hidden">{t.change[change]}</span>
            {texts.map((text, line) => (
              <pre key={line} data-sign={LOOKS[change].sign}>
                <Spelled text={spellOutPassage(text || ' ')} inert />
              </pre>
            ))}
          </div>
        ),
      )}
    </div>
  );
}

function Unchanged({ texts }: { texts: string[] }): JSX.Element {
  const [unfolded, setUnfolded] = useState(false);
  const hidden = texts.length - 2 * CONTEXT_LINES;
  const block = (lines: string[]): JSX.Element => <pre>{lines.map((line) => line || ' ').join('\n')}</pre>;
  if (unfolded || hidden < CONTEXT_LINES) return block(texts);
  return (
    <>
      {block(texts.slice(0, CONTEXT_LINES))}
      <button type="button" class="link small" onClick={() => setUnfolded(true)}>
        {t.unchangedLines(hidden)}
      </button>
      {block(texts.slice(-CONTEXT_LINES))}
    </>
  );
}

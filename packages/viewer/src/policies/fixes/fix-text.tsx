import type { JSX } from 'preact';
import type { Fix } from '../../ui/api-types.ts';
import { TraceText } from '../../ui/trace-text.tsx';
import { t } from './strings.ts';

function wordsOf(fix: Fix): [what: string, why?: string] {
  if (fix.kind === 'split_amount') return [t.limit(fix), t.split(fix)];
  if (fix.kind === 'invented_id') return [t.invented(fix)];
  const names = fix.sources.map(({ via, name }) => (via === 'result' && name) || t.sources[via]);
  return [t.untrusted(fix), t.marks([...new Set(names)])];
}

/** What a fix does, in a sentence or two. */
export function FixText({ fix }: { fix: Fix }): JSX.Element {
  const [what, why = ''] = wordsOf(fix);
  return (
    <p>
      <TraceText text={what} inert />{' '}
      <span class="muted">
        <TraceText text={why} inert />
      </span>
    </p>
  );
}

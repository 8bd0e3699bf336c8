import type { JSX } from 'preact';
import { sentences } from '../../i18n/format.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/states.tsx';
import { TraceText } from '../../ui/trace-text.tsx';
import { t } from '../strings.ts';
import { amend, discard, type Edit, save } from './edits.ts';
import type { Stored } from './field.ts';

/** Shows the other person's text under the field, which still holds this person's and can be edited to merge the two. */
export function Conflict({ edit: { field, text }, theirs }: { edit: Edit; theirs: Stored }): JSX.Element {
  function settle(chosen: string): void {
    amend(field, { text: chosen, basedOn: theirs.revision, error: undefined });
    save(field);
  }
  const both = [theirs.text, text].filter(Boolean).join(field.name === 'title' ? ' / ' : '\n\n');
  return (
    <Notice tone="deny">
      <div class="stack">
        <p>{sentences(t.notSaved, theirs.text ? t.conflict.changed : t.conflict.emptied)}</p>
        {theirs.text && (
          <blockquote class="conflict-theirs">
            <TraceText text={theirs.text} />
          </blockquote>
        )}
        <div class="row">
          {theirs.text && text && (
            <Button small variant="primary" onClick={() => settle(both)}>
              {t.conflict.both}
            </Button>
          )}
          <Button small onClick={() => settle(text)}>
            {t.conflict.mine}
          </Button>
          <Button small onClick={() => discard(field)}>
            {t.conflict.theirs}
          </Button>
        </div>
      </div>
    </Notice>
  );
}

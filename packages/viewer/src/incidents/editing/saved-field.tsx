import './editing.css';
import type { JSX } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { words } from '../../i18n/words.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { isComposing } from '../../ui/is-composing.ts';
import { Notice } from '../../ui/states.tsx';
import { incidentOf } from '../incident-api.ts';
import { t } from '../strings.ts';
import { Conflict } from './conflict.tsx';
import { canRetry, edits, faultOf, isInConflict, isSaving, save } from './edits.ts';
import { type Field, keyOf, labelOf, storedIn } from './field.ts';
import { usePresence } from './use-presence.ts';

/** Text that is saved when the user leaves it. What they typed is kept until it is stored. `href` leads back to it. */
export function SavedField({ field, href }: { field: Field; href: string }): JSX.Element {
  const id = useId();
  const element = usePresence(field);
  const key = keyOf(field);
  const edit = edits.get(key);
  const stored = storedIn(incidentOf(field.sessionId), field);
  const [wasEdited, setWasEdited] = useState(false);
  const isOneLine = field.name === 'title';

  // The Back button, or closing the tab, can take the field away while it has the focus.
  useLayoutEffect(() => {
    const leave = (): void => void save(field);
    addEventListener('beforeunload', leave);
    return () => {
      removeEventListener('beforeunload', leave);
      leave();
    };
  }, [key]);

  const control = {
    id,
    placeholder: field.name === 'note' ? t.notePrompt : undefined,
    value: (edit ?? stored).text,
    onBlur: () => save(field),
    onInput({ currentTarget }: { currentTarget: { value: string } }): void {
      edits.set(key, { field, basedOn: stored.revision, ...edits.get(key), href, text: currentTarget.value });
      setWasEdited(true);
    },
    onKeyDown(event: KeyboardEvent): void {
      if (event.key === 'Enter' && !isComposing(event) && (isOneLine || event.ctrlKey || event.metaKey)) save(field);
    },
  };
  return (
    <div ref={element} class="field saved-field">
      <div class="row">
        <label class="field-label grow" for={id}>
          {labelOf(field)}
        </label>
        <span class="muted small" role="status">
          {edit ? isSaving(field) && t.saving : wasEdited && t.saved}
        </span>
      </div>
      {isOneLine ? <input {...control} /> : <textarea {...control} />}
      <div>
        {edit && isInConflict(edit) ? (
          <Conflict edit={edit} theirs={stored} />
        ) : (
          edit &&
          faultOf(edit) && (
            <Notice tone="deny">
              {t.notSaved} {faultOf(edit)}{' '}
              {canRetry(edit) ? (
                <button type="button" class="link" onClick={() => save(field)}>
                  {words.retry}
                </button>
              ) : (
                <CopyButton text={edit.text} />
              )}
            </Notice>
          )
        )}
      </div>
    </div>
  );
}

import './editing.css';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { words } from '../../i18n/words.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Notice } from '../../ui/states.tsx';
import { ConfirmButton } from '../confirm-button.tsx';
import { t } from '../strings.ts';
import { canRetry, discard, type Edit, edits, faultOf, isSaving, save } from './edits.ts';
import { keyOf, labelOf } from './field.ts';
import { focusField, isDrawn, isInSight } from './use-presence.ts';

/** Over every page: the texts that could not be saved, where their own fields are not in sight to say so. */
export function UnsavedEdits(): JSX.Element | null {
  // One has no error if another person signed in during its save.
  const failed = edits
    .all()
    .filter((edit) => (faultOf(edit) ? !isInSight(edit.field) : !isDrawn(edit.field) && !isSaving(edit.field)));
  const others = edits.otherOwners();
  if (failed.length + others.length === 0) return null;
  return (
    <section class="unsaved-edits stack no-print" aria-label={t.unsaved.title}>
      {others.map((name) => (
        <Notice key={name} tone="deny">
          {t.unsaved.ofAnother(name)}
        </Notice>
      ))}
      {failed.map((edit) => (
        <UnsavedEdit key={keyOf(edit.field)} edit={edit} />
      ))}
    </section>
  );
}

function UnsavedEdit({ edit }: { edit: Edit }): JSX.Element {
  const { field, href, text } = edit;
  const { route } = useLocation();
  function goBack(): void {
    route(href);
    focusField(field);
  }
  return (
    <Notice tone="deny">
      <div class="stack">
        <p>
          <strong>{t.unsaved.field(labelOf(field))}</strong> {faultOf(edit)}
        </p>
        <p class="truncate">{text}</p>
        <div class="row">
          {canRetry(edit) && (
            <Button small variant="primary" disabled={isSaving(field)} onClick={() => save(field)}>
              {words.retry}
            </Button>
          )}
          <Button small onClick={goBack}>
            {t.unsaved.goBack}
          </Button>
          <CopyButton text={text} />
          <ConfirmButton
            small
            variant="ghost"
            question={t.unsaved.discardTitle}
            warning={t.unsaved.discardWarning}
            verb={t.unsaved.discard}
            onConfirm={async () => discard(field)}
          >
            {t.unsaved.discard}
          </ConfirmButton>
        </div>
      </div>
    </Notice>
  );
}

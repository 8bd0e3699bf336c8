import { PinOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { ConfirmButton } from './confirm-button.tsx';
import { discard, edits, isStale } from './editing/edits.ts';
import { type Field, keyOf, type Stored, storedIn } from './editing/field.ts';
import { incidentCalls, incidentOf, inTurn } from './incident-api.ts';
import { t } from './strings.ts';

export function Unpin({ incidentId, note }: { incidentId: string; note: Field & { name: 'note' } }): JSX.Element {
  const stored = (): Stored => storedIn(incidentOf(note.sessionId), note);
  async function unpin(): Promise<void> {
    try {
      await incidentCalls.unpin(incidentId, note, stored().revision);
      discard(note);
    } catch (error) {
      // Shows the note that someone else wrote.
      if (isStale(error)) await incidentCalls.get(incidentId);
      throw error;
    }
  }
  return (
    <ConfirmButton
      small
      icon={PinOff}
      question={t.unpinTitle}
      warning={stored().text || edits.get(keyOf(note)) ? t.unpinWarning : undefined}
      verb={t.unpin}
      onConfirm={() => inTurn(unpin)}
    >
      {t.unpin}
    </ConfirmButton>
  );
}

import { PinOff } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Incident, Pin } from '../ui/api-types.ts';
import { ConfirmButton } from './confirm-button.tsx';
import { incidentApi } from './incident-api.ts';
import { SavedField } from './saved-field.tsx';
import { t } from './strings.ts';

export interface PinProps {
  incidentId: string;
  pin: Pin;
  onChange: (incident: Incident) => void;
}

export function PinNote({ incidentId, pin, onChange }: PinProps): JSX.Element {
  const save = (note: string): Promise<void> => incidentApi.pin(incidentId, pin, note).then(onChange);
  return <SavedField label={t.note} placeholder={t.notePrompt} value={pin.note} onSave={save} />;
}

export function Unpin({ incidentId, pin, onChange }: PinProps): JSX.Element {
  return (
    <ConfirmButton
      small
      icon={PinOff}
      question={t.unpinTitle}
      warning={pin.note ? t.unpinWarning : undefined}
      verb={t.unpin}
      onConfirm={() => incidentApi.unpin(incidentId, pin).then(onChange)}
    >
      {t.unpin}
    </ConfirmButton>
  );
}

import type { Incident, Pin, StepPlace } from '../../ui/api-types.ts';
import { tooLong } from '../../ui/too-long.ts';
import { causes } from '../causes.ts';
import { t } from '../strings.ts';

/** One text of a session's incident. */
export type Field = { sessionId: string } & ({ name: 'title' | 'summary' | 'remedy' } | ({ name: 'note' } & StepPlace));

export interface Stored {
  text: string;
  revision: string;
}

/** The note of a step that is not pinned yet. */
const UNWRITTEN: Stored = { text: '', revision: '0' };

export const keyOf = (field: Field): string =>
  JSON.stringify([field.sessionId, field.name === 'note' ? [field.traceId, field.stepId] : field.name]);

export const labelOf = ({ name }: Field): string => (name === 'remedy' ? causes.remedy : t[name]);

const MAX_LINE_CHARS = 300;
const MAX_PASSAGE_CHARS = 20_000;

export const whyTooLong = ({ name }: Field, text: string): string | undefined =>
  tooLong(text, name === 'title' ? MAX_LINE_CHARS : MAX_PASSAGE_CHARS);

export const pinAt = (incident: Incident | undefined, { traceId, stepId }: StepPlace): Pin | undefined =>
  incident?.pins.find((pin) => pin.traceId === traceId && pin.stepId === stepId);

export function storedIn(incident: Incident | undefined, field: Field): Stored {
  if (field.name !== 'note')
    return incident ? { text: incident[field.name], revision: incident.revisions[field.name] } : UNWRITTEN;
  const pin = pinAt(incident, field);
  return pin ? { text: pin.note, revision: pin.revision } : UNWRITTEN;
}

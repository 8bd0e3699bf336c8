import { signal } from '@preact/signals';
import { RequestError } from '../../ui/api.ts';
import { defineDrafts } from '../../ui/use-draft.ts';
import { toError } from '../../ui/use-load.ts';
import { incidentCalls, incidentOf, inTurn } from '../incident-api.ts';
import { type Field, keyOf, storedIn, whyTooLong } from './field.ts';

/** What a person has typed in a field, from the first key until the collector has it. */
export interface Edit {
  field: Field;
  /** The page that it was typed on. */
  href: string;
  text: string;
  /** The revision that it was begun from. */
  basedOn: string;
  /** A text that was sent and got no answer, so the collector may or may not hold it. */
  inDoubt?: string;
  /** Why the last save failed. */
  error?: Error;
}

export const edits = defineDrafts<Edit>();

/** The keys of the fields whose save is waiting or under way, once for each save. */
const saving = signal<string[]>([]);

export const isSaving = (field: Field): boolean => saving.value.includes(keyOf(field));

export const isStale = (error: unknown): boolean => error instanceof RequestError && error.status === 409;
const isRefusal = (error: unknown): boolean =>
  error instanceof RequestError && error.status >= 400 && error.status < 500;

/** Someone else wrote the field first, and it is for the person to choose. */
export const isInConflict = (edit: Edit | undefined): boolean => isStale(edit?.error);

/** Why the text is not saved, if something stands in the way. */
export const faultOf = ({ field, text, error }: Edit): string | undefined => whyTooLong(field, text) ?? error?.message;

/** Sending it again cannot help where the text is too long, or its incident is gone. */
export const canRetry = ({ field, text, error }: Edit): boolean =>
  !isStale(error) && !whyTooLong(field, text) && !(error instanceof RequestError && error.status === 404);

export function amend(field: Field, changes: Partial<Edit>): void {
  const edit = edits.get(keyOf(field));
  if (edit) edits.set(keyOf(field), { ...edit, ...changes });
}

export const discard = (field: Field): void => edits.set(keyOf(field), undefined);

/** Sends one text, and bases the edit on what that made. */
async function send(id: string, field: Field, text: string): Promise<void> {
  const basedOn = edits.get(keyOf(field))?.basedOn;
  if (basedOn === undefined) return;
  try {
    const incident = await (field.name === 'note'
      ? incidentCalls.pin(id, field, { note: text, basedOn })
      : incidentCalls.change(id, { [field.name]: text, basedOn: { [field.name]: basedOn } }));
    if (edits.get(keyOf(field))?.text === text) discard(field);
    else amend(field, { basedOn: storedIn(incident, field).revision, inDoubt: undefined, error: undefined });
  } catch (error) {
    amend(field, { inDoubt: isRefusal(error) ? undefined : text });
    if (isStale(error)) await incidentCalls.get(id);
    throw error;
  }
}

async function store(field: Field): Promise<void> {
  const edit = edits.get(keyOf(field));
  if (!edit || isInConflict(edit)) return;
  if (whyTooLong(field, edit.text)) return;
  const { id } = incidentOf(field.sessionId) ?? (await incidentCalls.open(field.sessionId));
  // Repeating it settles the doubt. Otherwise the person's own text could be taken for someone else's.
  if (edit.inDoubt !== undefined && edit.inDoubt !== edit.text) await send(id, field, edit.inDoubt);
  await send(id, field, edit.text);
}

/** Saves what the field holds when its turn comes. It never rejects: a failure lands in the edit. */
export async function save(field: Field): Promise<void> {
  const key = keyOf(field);
  if (!edits.get(key)) return;
  saving.value = [...saving.value, key];
  await inTurn(() => store(field).catch((thrown) => amend(field, { error: toError(thrown) })));
  saving.value = saving.value.toSpliced(saving.value.indexOf(key), 1);
}

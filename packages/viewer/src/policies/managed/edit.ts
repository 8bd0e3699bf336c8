// A person's unpublished work on one managed policy, and the revision on which it began.
import type { ManagedText } from '../../ui/api-types.ts';
import { defineDrafts } from '../../ui/use-draft.ts';
import { BLANK, type Candidate, candidateAt } from '../backtest/draft.ts';
import type { Place } from '../place.tsx';
import { restoreLines } from './restore-lines.ts';
import type { Standing } from './standing.ts';

export interface Edit {
  /** Sent with every change that comes of this edit. Once there is work, only its author moves it. */
  baseRevision: number;
  /** What was in force at that revision. */
  baseText: Pick<ManagedText, 'id' | 'source' | 'hidden'> | undefined;
  baseCases: string;
  /** What the editor was given. While it still holds this, there is no work to keep. */
  given: string;
  /** Undefined until the person changes them. */
  cases?: string;
}

const edits = defineDrafts<Edit>(({ cases }) => cases !== undefined);

export const keyOf = ({ agent, environment }: Place): string => JSON.stringify([agent, environment]);

export const editOf = (place: Place): Edit | undefined => edits.get(keyOf(place));

export function changeEdit(place: Place, changes: Partial<Edit>): void {
  const edit = editOf(place);
  if (edit) edits.set(keyOf(place), { ...edit, ...changes });
}

/** Whatever it is begun from, it is compared with the policy in force, on that agent's traffic. */
export function candidateOf(place: Place): Candidate {
  const candidate = candidateAt(keyOf(place), { ...BLANK, agent: place.agent, environment: place.environment ?? '' });
  return { ...candidate, begin: (source) => candidate.edit({ source, original: source }) };
}

/** A text field turns every line break into a line feed. */
export const isSameText = (a: string, b: string | undefined): boolean =>
  a.replaceAll('\r\n', '\n') === b?.replaceAll('\r\n', '\n');

export function hasOwnText({ policy, inForce }: Standing): boolean {
  const [edit, { source }] = [editOf(policy), candidateOf(policy).current()];
  return edit !== undefined && !isSameText(source, edit.given) && !isSameText(source, inForce?.source);
}

/** Makes this revision the base. The person's own text and cases stay, and what they have not touched is brought up to date. */
export function rebase(standing: Standing, firstText: string = ''): void {
  const { policy, inForce } = standing;
  const given = inForce?.source ?? firstText;
  if (!hasOwnText(standing)) candidateOf(policy).begin(given);
  const baseCases = policy.casesSource ?? '';
  const cases = editOf(policy)?.cases;
  edits.set(keyOf(policy), {
    baseRevision: policy.revision,
    baseText: inForce,
    baseCases,
    given,
    cases: cases?.trim() === baseCases.trim() ? undefined : cases,
  });
}

export function discard(standing: Standing, firstText?: string): void {
  edits.set(keyOf(standing.policy), undefined);
  rebase(standing, firstText);
}

/** Called with each new reading. With no work in it, the editor simply shows what is in force. */
export function follow(standing: Standing, firstText: string): void {
  const { policy, inForce } = standing;
  const edit = editOf(policy);
  // A reading from before the person's own last change.
  if (edit && policy.revision < edit.baseRevision) return;
  if (!edit || (!hasOwnText(standing) && edit.cases === undefined)) {
    rebase(standing, firstText);
  } else if (edit.baseText?.hidden && inForce?.id === edit.baseText.id && !inForce.hidden) {
    const candidate = candidateOf(policy);
    const source = restoreLines(candidate.current().source, edit.baseText.source, inForce.source);
    candidate.edit({ source, original: inForce.source });
    changeEdit(policy, { baseText: inForce, given: inForce.source });
  }
}

/** Whether the policy, or the one that it inherits, has changed under the person's work. */
export function isOvertaken({ policy, inForce }: Standing, { baseRevision, baseText }: Edit): boolean {
  return policy.revision > baseRevision || (policy.revision === baseRevision && inForce?.id !== baseText?.id);
}

/** A candidate from the back-test page. `version` names the stored text, `original`, that it was made from. */
export function adopt(standing: Standing, brought: { source: string; original: string; version?: string }): void {
  const { policy, inForce } = standing;
  const { source, original, version } = brought;
  const isOnCurrent = inForce !== undefined && version === inForce.version;
  // Edited cases keep the revision on which they began.
  if (editOf(policy)?.cases === undefined) rebase(standing);
  candidateOf(policy).edit({ source: isOnCurrent ? restoreLines(source, original, inForce.source) : source });
  // Made from another version, it would quietly undo the one in force.
  const last = policy.history.find(({ action }) => action === 'enforced' || action === 'rolled_back');
  if (last && last.revision <= (editOf(policy)?.baseRevision ?? 0) && version !== undefined && !isOnCurrent)
    changeEdit(policy, { baseRevision: last.revision - 1, baseText: { id: '', source: original, hidden: null } });
}

import { expect, test } from 'vitest';
import { defineDrafts, hasUnsavedDrafts, setDraftOwner, useDraft } from './use-draft.ts';

test('a draft stays with its kind, its key and its author', () => {
  const edits = defineDrafts<{ isEdited: boolean }>(({ isEdited }) => isEdited);
  edits.set('a', { isEdited: false });
  expect(hasUnsavedDrafts()).toBe(false);
  useDraft('a')[1]('typed before signing in');
  expect(hasUnsavedDrafts()).toBe(true);

  setDraftOwner('ann');
  expect([useDraft('a')[0], useDraft('b')[0]]).toEqual(['typed before signing in', '']);
  setDraftOwner('bob');
  expect([useDraft('a')[0], edits.all()]).toEqual(['', []]);
  useDraft('a')[1]('');
  setDraftOwner('ann');
  expect([useDraft('a')[0], edits.all()]).toEqual(['typed before signing in', [{ isEdited: false }]]);
  useDraft('a')[1]('');
  expect(hasUnsavedDrafts()).toBe(false);
});

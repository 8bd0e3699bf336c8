import { signal } from '@preact/signals';

/** Reading one in a component draws it again when it changes. */
export interface Drafts<Value> {
  get(key: string): Value | undefined;
  /** `undefined` drops the draft, once it is saved or given up. */
  set(key: string, value: Value | undefined): void;
  all(): Value[];
  /** Who else, signed in here earlier, left one. */
  otherOwners(): string[];
}

interface Kept {
  kind: object;
  key: string;
  owner: string | undefined;
  value: unknown;
  isUnsaved: boolean;
}

// In memory alone: typed text is not yet redacted, so it must not reach the browser's storage.
const kept = signal<Kept[]>([]);
const owner = signal<string | undefined>(undefined);

/** Whose drafts are in sight. Another's wait out of sight for their return, and those typed before any sign-in are adopted. */
export function setDraftOwner(name: string): void {
  kept.value = kept.peek().map((draft) => ({ ...draft, owner: draft.owner ?? name }));
  owner.value = name;
}

export const hasUnsavedDrafts = (): boolean => kept.value.some(({ isUnsaved }) => isUnsaved);

/** Makes the browser ask before it closes or reloads a tab that holds unsaved text. */
export function guardDrafts(): void {
  addEventListener('beforeunload', (event) => hasUnsavedDrafts() && event.preventDefault());
}

/**
 * One kind of draft, kept by key across unmounting and navigation. Call it at the top of a module. `isUnsaved` tells a
 * draft that holds a person's work from one that the tab may close over without asking.
 */
export function defineDrafts<Value>(isUnsaved: (value: Value) => boolean = () => true): Drafts<Value> {
  const kind = {};
  const inSight = (): Kept[] => kept.value.filter((draft) => draft.kind === kind && draft.owner === owner.value);
  const find = (key: string): Kept | undefined => inSight().find((draft) => draft.key === key);
  return {
    get: (key) => find(key)?.value as Value | undefined,
    all: () => inSight().map(({ value }) => value as Value),
    otherOwners: () => [
      ...new Set(
        kept.value.flatMap((draft) => (draft.kind === kind && draft.owner !== owner.value ? (draft.owner ?? []) : [])),
      ),
    ],
    set(key, value) {
      const old = find(key);
      const others = kept.value.filter((draft) => draft !== old);
      kept.value =
        value === undefined
          ? others
          : [...others, { kind, key, owner: owner.value, value, isUnsaved: isUnsaved(value) }];
    },
  };
}

const texts = defineDrafts<string>((text) => text.trim() !== '');

/**
 * Like `useState('')`, for text that outlives its field. Set it to `''` once it is saved.
 *
 *     const [comment, setComment] = useDraft(`comment ${request.id}`);
 */
export function useDraft(key: string): [text: string, setText: (text: string) => void] {
  return [texts.get(key) ?? '', (text) => texts.set(key, text || undefined)];
}

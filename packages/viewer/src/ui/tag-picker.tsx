import './tag-picker.css';
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { words } from '../i18n/words.ts';
import { FilterChip } from './filter-chip.tsx';
import { isComposing } from './is-composing.ts';
import { Field } from './layout.tsx';
import { parseTag } from './parse-tag.ts';
import { Notice } from './states.tsx';
import { t } from './strings.ts';

interface TagPickerProps {
  chosen: string[];
  suggested: string[] | undefined;
  nameOf?: (tag: string) => string | undefined;
  onChange: (tags: string[]) => void;
}

/** Adds a tag when one is picked, or typed and entered, and shows those chosen. */
export function TagPicker({ chosen, suggested = [], nameOf, onChange }: TagPickerProps): JSX.Element {
  const listId = useId();
  const [isMalformed, setMalformed] = useState(false);

  function flag(input: HTMLInputElement, malformed: boolean): void {
    setMalformed(malformed);
    // A form around it must not be sent without the tag that was meant.
    input.setCustomValidity(malformed ? t.malformedTag : '');
  }
  function add(input: HTMLInputElement): void {
    const tag = suggested.includes(input.value) ? input.value : parseTag(input.value);
    flag(input, !tag && input.value.trim() !== '');
    if (!tag) return;
    input.value = '';
    if (!chosen.includes(tag)) onChange([...chosen, tag]);
  }

  return (
    <div class="tag-picker">
      <Field label={words.field.tag}>
        <input
          list={listId}
          placeholder={t.addTag}
          autoComplete="off"
          autoCapitalize="off"
          spellcheck={false}
          aria-invalid={isMalformed}
          onInput={({ currentTarget }) => flag(currentTarget, false)}
          onChange={({ currentTarget }) => add(currentTarget)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || isComposing(event)) return;
            event.preventDefault();
            add(event.currentTarget);
          }}
        />
      </Field>
      <datalist id={listId}>
        {suggested.map((tag) => !chosen.includes(tag) && <option key={tag} value={tag} label={nameOf?.(tag)} />)}
      </datalist>
      {isMalformed && <Notice tone="deny">{t.malformedTag}</Notice>}
      {chosen.length > 0 && (
        <div class="row">
          {chosen.map((tag) => (
            <FilterChip
              key={tag}
              name="tag"
              text={nameOf?.(tag) ?? tag}
              onRemove={() => onChange(chosen.filter((other) => other !== tag))}
            />
          ))}
        </div>
      )}
    </div>
  );
}

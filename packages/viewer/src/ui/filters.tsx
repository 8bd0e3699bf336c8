import { describeFilterValue } from './describe-filter-value.ts';
import './filters.css';
import { choicesOf, DIMENSIONS } from '@navlog/collector/dimensions';
import { splitTag } from '@navlog/collector/tags';
import { ListFilter } from 'lucide-preact';
import type { JSX } from 'preact';
import { words } from '../i18n/words.ts';
import { api } from './api.ts';
import { Button } from './button.tsx';
import { FilterChip } from './filter-chip.tsx';
import { Field } from './layout.tsx';
import { PeriodField } from './period-field.tsx';
import { Popover } from './popover.tsx';
import { forAddress, isUnread, textOf } from './sealed-values.ts';
import { Notice } from './states.tsx';
import { t } from './strings.ts';
import { TagPicker } from './tag-picker.tsx';
import { FILTER_KEYS, type FilterKey, repeats, useTurnFilter, valuesOf, withoutValue } from './turn-filter.ts';
import { useAction, useApi } from './use-api.ts';
import { useZone } from './zoned-period.ts';

interface FilterProps {
  /** All of them by default. */
  keys?: readonly FilterKey[];
  /** A display name for a value, where the page has one. */
  nameOf?: (key: FilterKey, value: string) => string | undefined;
}

/** A button that opens a control for each filter. It reads and writes the address. */
export function FilterMenu(props: FilterProps): JSX.Element {
  return (
    <Popover label={t.filters} icon={ListFilter}>
      <FilterFields {...props} />
    </Popover>
  );
}

function isMalformed(tag: string): boolean {
  const text = textOf('tag', tag);
  return !isUnread(text) && !splitTag(text);
}

/** A removable chip for each filter in the address. */
export function FilterChips({ keys = FILTER_KEYS, nameOf }: FilterProps): JSX.Element | null {
  const [filter, setFilter] = useTurnFilter();
  const zone = useZone();
  const active = keys.flatMap((key) => valuesOf(filter, key).map((value) => ({ key, value })));
  if (active.length === 0) return null;
  return (
    <>
      <div class="row">
        {active.map(({ key, value }) => (
          <FilterChip
            key={key + value}
            name={key}
            text={nameOf?.(key, value) ?? describeFilterValue(key, value, zone)}
            onRemove={() => setFilter({ [key]: withoutValue(filter, key, value) })}
          />
        ))}
        {active.length > 1 && (
          <Button variant="ghost" small onClick={() => setFilter(Object.fromEntries(keys.map((key) => [key, null])))}>
            {t.clear}
          </Button>
        )}
      </div>
      {filter.tag?.some(isMalformed) && <Notice tone="deny">{t.malformedTag}</Notice>}
    </>
  );
}

function FilterFields({ keys = FILTER_KEYS, nameOf }: FilterProps): JSX.Element {
  const [filter, setFilter] = useTurnFilter();
  const facets: Partial<Record<FilterKey, string[]>> = useApi(api.facets.$get, {}).data ?? {};
  const tags = filter.tag ?? [];
  const tagTexts = tags.map((tag) => textOf('tag', tag));
  const setUser = useAction(async (text: string) => setFilter({ user: await forAddress('user', text) }));
  const setTags = useAction(async (texts: string[]) =>
    setFilter({ tag: await Promise.all(texts.map((text) => tags[tagTexts.indexOf(text)] ?? forAddress('tag', text))) }),
  );
  const failure = setUser.error ?? setTags.error;
  return (
    <div class="filter-fields">
      {keys.map((key) =>
        key === 'from' || key === 'to' ? (
          <PeriodField key={key} name={key} />
        ) : (
          !repeats(key) && (
            <Field key={key} label={words.field[key]}>
              <FilterControl
                name={key}
                value={key === 'user' ? textOf(key, filter[key] ?? '') : (filter[key] ?? '')}
                seen={facets[key]}
                nameOf={nameOf}
                onChange={key === 'user' ? setUser.run : (value) => setFilter({ [key]: value })}
              />
            </Field>
          )
        ),
      )}
      {keys.filter(repeats).map((key) => (
        <TagPicker
          key={key}
          chosen={tagTexts}
          suggested={facets[key]}
          nameOf={(tag) => nameOf?.(key, tag)}
          onChange={setTags.run}
        />
      ))}
      {failure && <Notice tone="deny">{failure.message}</Notice>}
    </div>
  );
}

interface FilterControlProps {
  name: Exclude<FilterKey, 'from' | 'to'>;
  value: string;
  seen: string[] | undefined;
  nameOf: FilterProps['nameOf'];
  onChange: (value: string) => void;
}

function FilterControl({ name, value, seen, nameOf, onChange }: FilterControlProps): JSX.Element {
  const change = (event: { currentTarget: { value: string } }): void => onChange(event.currentTarget.value);
  if (name === 'minCost')
    return <input type="number" min="0" step="any" placeholder={t.any} defaultValue={value} onChange={change} />;
  // No menu lists these in full.
  if (DIMENSIONS[name].needs || name === 'policyVersion')
    return <input type="text" autoComplete="off" placeholder={t.any} defaultValue={value} onChange={change} />;
  const choices = new Set([...(seen ?? choicesOf(name)), value].filter(Boolean));
  return (
    <select class={value ? undefined : 'muted'} value={value} onChange={change}>
      <option value="">{t.any}</option>
      {[...choices].map((choice) => (
        <option key={choice} value={choice}>
          {nameOf?.(name, choice) ?? describeFilterValue(name, choice)}
        </option>
      ))}
    </select>
  );
}

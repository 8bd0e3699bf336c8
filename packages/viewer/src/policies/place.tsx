import './policies.css';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { defineStrings } from '../i18n/define-strings.ts';
import { words } from '../i18n/words.ts';
import { me } from '../shell/me.ts';
import { api } from '../ui/api.ts';
import type { RunningAgents } from '../ui/api-types.ts';
import { Field } from '../ui/layout.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';

export const placeWords = defineStrings({
  en: { everyAgent: 'Every agent', everyEnvironment: 'Every environment' },
  zh: { everyAgent: '所有智能体', everyEnvironment: '所有环境' },
});

/** Where a managed policy holds. A null environment is every one that has no policy of its own. */
export interface Place {
  agent: string;
  environment: string | null;
}

/** As it is typed. A blank name stands for every one. */
export type TypedPlace = Record<keyof Place, string>;

export const managedUrl = ({ agent, environment }: Place): string =>
  pageUrl('policies/managed', { agent, environment });

/** What a form begins with: the names at hand, or else the only ones in which the person has the permission. */
export function firstPlace(
  permission: 'publish' | 'pause',
  given: Partial<Record<keyof Place, string | null>>,
): TypedPlace {
  const [area, other] = me.value?.limits?.[permission] ?? [];
  const only = (names: string[] = []): string => (!other && names.length === 1 && names[0]) || '';
  return { agent: given.agent || only(area?.agents), environment: given.environment || only(area?.environments) };
}

interface NameFieldProps {
  label: string;
  hint?: string;
  /** What a blank stands for. Without it the name is required. */
  blank?: string;
  known: (string | null)[];
  value: string;
  onChange: (name: string) => void;
}

/** Offers the names that are known, and takes any other. */
export function NameField({ label, hint, blank, known, value, onChange }: NameFieldProps): JSX.Element {
  const listId = useId();
  return (
    <div>
      <Field label={label} hint={hint}>
        <input
          list={listId}
          required={!blank}
          placeholder={blank}
          autocomplete="off"
          autoCapitalize="off"
          spellcheck={false}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </Field>
      <datalist id={listId}>{[...new Set(known)].map((name) => name && <option key={name} value={name} />)}</datalist>
    </div>
  );
}

interface PlaceFieldsProps {
  place: TypedPlace;
  onChange: (place: TypedPlace) => void;
  running: RunningAgents | undefined;
  mayBeEveryAgent?: boolean;
}

export function PlaceFields({ place, onChange, running, mayBeEveryAgent }: PlaceFieldsProps): JSX.Element {
  const facets = useApi(api.facets.$get, {}).data;
  const blanks = {
    agent: mayBeEveryAgent ? placeWords.everyAgent : undefined,
    environment: placeWords.everyEnvironment,
  };
  return (
    <div class="policy-place">
      {(['agent', 'environment'] as const).map((key) => (
        <NameField
          key={key}
          label={words.field[key]}
          blank={blanks[key]}
          known={[...(running?.agents.map((each) => each[key]) ?? []), ...(facets?.[key] ?? [])]}
          value={place[key]}
          onChange={(name) => onChange({ ...place, [key]: name })}
        />
      ))}
    </div>
  );
}

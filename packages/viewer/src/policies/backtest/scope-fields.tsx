import { LABELS } from '@navlog/collector/dimensions';
import type { JSX } from 'preact';
import { formatDateTime } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { PolicyVersion } from '../../ui/api-types.ts';
import { Field } from '../../ui/layout.tsx';
import { type Candidate, RECORDED, type Scope } from './draft.ts';
import { t } from './strings.ts';

export const versionOptions = (versions: PolicyVersion[]): JSX.Element[] =>
  versions.map(({ id, version, firstLoadedAt }) => (
    <option key={id} value={id}>
      {version} · {formatDateTime(firstLoadedAt)}
    </option>
  ));

/** What the candidate is compared with, and on which traffic. */
export function ScopeFields({ candidate, versions }: { candidate: Candidate; versions: PolicyVersion[] }): JSX.Element {
  const draft = candidate.current();
  return (
    <div class="backtest-scope">
      <Field label={t.baseline}>
        <select value={draft.baseline} onChange={(event) => candidate.edit({ baseline: event.currentTarget.value })}>
          {versionOptions(versions)}
          <option value={RECORDED}>{t.recorded}</option>
        </select>
      </Field>
      <Field label={t.period}>
        <select
          value={draft.period}
          onChange={(event) => candidate.edit({ period: event.currentTarget.value as Scope['period'] })}
        >
          {Object.entries(t.periods).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      {LABELS.map((name) => (
        <Field key={name} label={words.field[name]}>
          <input
            placeholder={t.any}
            value={draft[name]}
            onInput={(event) => candidate.edit({ [name]: event.currentTarget.value })}
          />
        </Field>
      ))}
    </div>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { displayName } from '../ui/display-names.ts';
import { FilterChips, FilterMenu } from '../ui/filters.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Segmented } from '../ui/tabs.tsx';
import { useTurnFilter } from '../ui/turn-filter.ts';
import { useQuery } from '../ui/use-query.ts';
import { t } from './strings.ts';

const HOUR_MS = 3_600_000;
const PERIODS_MS = { hour: HOUR_MS, day: 24 * HOUR_MS, week: 7 * 24 * HOUR_MS, month: 30 * 24 * HOUR_MS };

/** Short cuts to the commonest filters. */
const VIEWS = {
  all: { outcome: undefined, finding: undefined, status: undefined },
  intercepted: { outcome: 'intercepted', finding: undefined, status: undefined },
  findings: { outcome: undefined, finding: 'any', status: undefined },
  failed: { outcome: undefined, finding: undefined, status: 'failed' },
};

type View = keyof typeof VIEWS;

export function Toolbar(): JSX.Element {
  const [{ q = '', sort, outcome, finding, status }, setQuery] = useQuery();
  const views = Object.keys(VIEWS) as View[];
  const view = views.find((name) => JSON.stringify(VIEWS[name]) === JSON.stringify({ outcome, finding, status }));
  return (
    <>
      <search class="row sessions-toolbar">
        {/* Refining a search replaces it in the history, so that Back does not replay the typing. */}
        <SearchBox label={t.search} value={q} onSearch={(text) => setQuery({ q: text }, { replace: q !== '' })} />
        <Segmented<View | ''>
          label={t.view}
          options={views.map((value) => ({ value, label: t.views[value] }))}
          value={view ?? ''}
          onChange={(name) => name && setQuery(VIEWS[name])}
        />
        <PeriodSelect />
        <select
          aria-label={t.sort}
          value={sort || 'newest'}
          onChange={({ currentTarget: { value } }) => setQuery({ sort: value === 'newest' ? null : value })}
        >
          {Object.entries(t.sorts).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        <FilterMenu nameOf={displayName} />
      </search>
      <FilterChips nameOf={displayName} />
    </>
  );
}

/** A period goes into the address as an instant, so a shared link keeps its meaning. */
function PeriodSelect(): JSX.Element {
  const [{ from, to }, setFilter] = useTurnFilter();
  const [picked, setPicked] = useState<{ name: string; from: string }>();
  const value = !from && !to ? 'any' : !to && picked && picked.from === from ? picked.name : 'custom';

  function pick(name: string): void {
    const lengthMs: number | undefined = PERIODS_MS[name as keyof typeof PERIODS_MS];
    const start = lengthMs ? new Date(Date.now() - lengthMs).toISOString() : '';
    setPicked({ name, from: start });
    setFilter({ from: start, to: null });
  }

  return (
    <select aria-label={t.period} value={value} onChange={(event) => pick(event.currentTarget.value)}>
      {Object.entries(t.periods)
        .filter(([name]) => name !== 'custom' || value === 'custom')
        .map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
    </select>
  );
}

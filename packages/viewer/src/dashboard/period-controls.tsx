import { CalendarDays } from 'lucide-preact';
import type { JSX, TargetedSubmitEvent } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/layout.tsx';
import { Popover } from '../ui/popover.tsx';
import { Segmented } from '../ui/tabs.tsx';
import { useQuery } from '../ui/use-query.ts';
import { t } from './strings.ts';
import { usePeriod } from './use-period.ts';

function DateFields(): JSX.Element {
  const [{ period, tz }, choose] = usePeriod();
  const [, setQuery] = useQuery();
  const [days, setDays] = useState(period?.includes('..') ? period.split('..') : []);
  const [first = '', last = ''] = days;

  function pick(chosen: string, from: HTMLElement): void {
    choose(chosen);
    from.closest<HTMLElement>('[popover]')?.hidePopover();
  }
  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    pick([first, last].sort().join('..'), event.currentTarget);
  }

  return (
    <form class="stack" onSubmit={submit}>
      <div class="row">
        {Object.entries(t.morePeriods).map(([value, label]) => (
          <Button key={value} small onClick={(event) => pick(value, event.currentTarget)}>
            {label}
          </Button>
        ))}
      </div>
      <div class="dash-dates">
        <Field label={t.firstDay}>
          <input
            type="date"
            required
            max="9999-12-31"
            value={first}
            onInput={({ currentTarget }) => setDays([currentTarget.value, last])}
          />
        </Field>
        <Field label={t.lastDay}>
          <input
            type="date"
            required
            max="9999-12-31"
            value={last}
            onInput={({ currentTarget }) => setDays([first, currentTarget.value])}
          />
        </Field>
      </div>
      <Button type="submit" variant="primary">
        {t.showDays}
      </Button>
      <Field label={t.zone}>
        <select value={tz} onChange={({ currentTarget }) => setQuery({ tz: currentTarget.value })}>
          {[...new Set([tz, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => (
            <option key={zone} value={zone}>
              {zone}
            </option>
          ))}
        </select>
      </Field>
    </form>
  );
}

export function PeriodControls(): JSX.Element {
  const [{ period = '' }, choose] = usePeriod();
  return (
    <>
      <Segmented
        label={t.period}
        options={Object.entries(t.periods).map(([value, label]) => ({ value, label }))}
        value={period}
        onChange={choose}
      />
      <span class="dash-date-picker">
        <Popover label={t.dates} icon={CalendarDays}>
          <DateFields />
        </Popover>
      </span>
    </>
  );
}

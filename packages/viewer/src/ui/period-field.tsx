import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { defineStrings } from '../i18n/define-strings.ts';
import { words } from '../i18n/words.ts';
import { Field } from './layout.tsx';
import { useTurnFilter } from './turn-filter.ts';
import { useZone, wallClockOf } from './zoned-period.ts';

const t = defineStrings({
  en: { from: 'Start time (optional)', to: 'End time (optional)' },
  zh: { from: '起始时刻（可不填）', to: '截止时刻（可不填）' },
});

/** One end of a period: a day, and a time only if one is wanted. */
export function PeriodField({ name }: { name: 'from' | 'to' }): JSX.Element {
  const [filter, setFilter] = useTurnFilter();
  const tz = useZone();
  const { date, time } = wallClockOf(filter[name] ?? '', tz);
  const [day, clock] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];

  function change(): void {
    // A year that is being typed passes through 0002.
    if (!day.current?.validity.valid) return;
    const value = day.current.value && [day.current.value, clock.current?.value].filter(Boolean).join('T');
    // With the zone, the address means the same hours to whoever it is sent to.
    setFilter({ [name]: value, tz });
  }

  return (
    <>
      <Field label={words.field[name]}>
        <input ref={day} type="date" min="1970-01-01" max="2999-12-31" defaultValue={date} onChange={change} />
      </Field>
      <Field label={t[name]}>
        <input ref={clock} type="time" defaultValue={time.slice(0, 5)} onChange={change} />
      </Field>
    </>
  );
}

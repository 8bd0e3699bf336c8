import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { sentences } from '../i18n/format.ts';
import { Notice } from './states.tsx';
import { FILTER_KEYS } from './turn-filter.ts';
import { useQuery } from './use-query.ts';
import { useZone } from './zoned-period.ts';

const t = defineStrings({
  en: {
    ignored: (names: string[]) => `Not applied, because this page has no such filter: ${names.join(', ')}.`,
    noZone: (name: string) => `tz is not applied, because ${name} is not a time zone.`,
    remove: 'Remove from the address',
  },
  zh: {
    ignored: (names) => `本页没有这些筛选条件，因此未生效：${names.join('、')}。`,
    noZone: (name) => `${name} 不是有效的时区，因此 tz 未生效。`,
    remove: '从地址中移除',
  },
});

/** Names what in the address looks like a filter and does nothing. `own` are the page's parameters besides the filters and `tz`. */
export function IgnoredParameters({ own }: { own: readonly string[] }): JSX.Element | null {
  const [query, setQuery] = useQuery();
  const zone = useZone();
  const known = [...FILTER_KEYS, 'tz', ...own];
  const unknown = Object.keys(query).filter((name) => !known.includes(name));
  const badZone = query.tz === zone ? undefined : query.tz;
  if (unknown.length === 0 && !badZone) return null;
  const names = badZone ? [...unknown, 'tz'] : unknown;
  return (
    <Notice tone="deny">
      {sentences(unknown.length > 0 && t.ignored(unknown), badZone && t.noZone(badZone))}{' '}
      <button
        type="button"
        class="link"
        onClick={() => setQuery(Object.fromEntries(names.map((name) => [name, null])), { replace: true })}
      >
        {t.remove}
      </button>
    </Notice>
  );
}

import type { JSX } from 'preact';
import { formatNumber } from '../i18n/format.ts';
import { Facts } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { t } from './strings.ts';
import type { ErasureJob } from './types.ts';

export function Counts({
  counts,
}: {
  counts: Pick<ErasureJob, 'sessions' | 'turns' | 'spans' | 'related' | 'keptIn'>;
}): JSX.Element {
  const { sessions, turns, spans, related, keptIn = [] } = counts;
  const names: Record<string, string> = { ...t.counts, ...t.related };
  const entries = Object.entries({ sessions, turns, spans, ...related });
  return (
    <>
      <Facts inline items={entries.map(([name, count]) => [names[name] ?? name, formatNumber(count)])} />
      {keptIn.map((policy) => (
        <Notice key={policy} tone="escalate">
          {t.keptIn(policy)}
        </Notice>
      ))}
    </>
  );
}

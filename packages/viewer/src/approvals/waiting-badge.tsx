import './waiting-badge.css';
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { api } from '../ui/api.ts';
import type { InboxCounts } from '../ui/api-types.ts';
import { usePolled } from '../ui/use-polled.ts';
import { t } from './strings.ts';

/** Kept fresh by the badge, which every page shows. */
export const counts = signal<InboxCounts>({ waiting: 0, reviews: 0 });

export function WaitingBadge(): JSX.Element | null {
  const { data } = usePolled(api['approval-counts'].$get, {});
  useEffect(() => {
    if (data) counts.value = data;
  }, [data]);
  const waiting = data?.waiting ?? 0;
  if (waiting === 0) return null;
  return (
    <span class="waiting-badge number" data-tone="escalate">
      {waiting > 99 ? '99+' : waiting}
      <span class="visually-hidden"> {t.waitingSuffix}</span>
    </span>
  );
}

import type { JSX } from 'preact';
import { formatDateTime, formatDuration, formatExact, formatRelative } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import { can } from '../shell/me.ts';
import type { Alert } from '../ui/api-types.ts';
import { pageUrl } from '../ui/urls.ts';
import { Deliveries, ReadingText, StateBadge } from './parts.tsx';
import { t } from './strings.ts';

export function AlertList({ label, alerts, empty }: { label: string; alerts: Alert[]; empty: string }): JSX.Element {
  if (alerts.length === 0) return <p class="alerts-none muted">{empty}</p>;
  return (
    <ul class="alerts-list" aria-label={label}>
      {alerts.map((alert) => (
        <AlertItem key={alert.id} alert={alert} />
      ))}
    </ul>
  );
}

function AlertItem({ alert }: { alert: Alert }): JSX.Element {
  const { rule, reading, filter, firedAt, resolvedAt, resolution, deliveries } = alert;
  const hasGrown = filter.from !== reading.filter.from || filter.to !== reading.filter.to;
  return (
    <li>
      <div class="alerts-heading">
        <h3 class="grow">{rule.name[language.value]}</h3>
        <StateBadge state={resolution ?? 'firing'} />
      </div>
      <p class="dotted">
        <time dateTime={firedAt} title={formatExact(firedAt)}>
          {formatDateTime(firedAt)}
        </time>
        <span>
          <ReadingText reading={reading} />
        </span>
        <span class="muted">
          {resolvedAt
            ? t.lasted(formatDuration(Date.parse(resolvedAt) - Date.parse(firedAt)))
            : formatRelative(firedAt)}
        </span>
      </p>
      <p class="dotted muted small">
        <span>{rule.condition[language.value]}</span>
        {hasGrown && can('view') && (
          <span>
            <a class="link" href={pageUrl('sessions', filter)}>
              {t.wholePeriod}
            </a>
          </span>
        )}
      </p>
      <Deliveries deliveries={deliveries} />
    </li>
  );
}

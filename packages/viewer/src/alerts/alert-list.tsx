import type { JSX } from 'preact';
import { formatDateTime, formatDuration, formatExact } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import { can } from '../shell/me.ts';
import type { Alert, AlertStatus, Reading } from '../ui/api-types.ts';
import { pageUrl } from '../ui/urls.ts';
import { Deliveries, ReadingText, StateBadge } from './parts.tsx';
import { t } from './strings.ts';

interface AlertListProps {
  label: string;
  alerts: Alert[];
  empty: string;
  /** For alerts that are firing, to tell how things stand now. */
  rules?: AlertStatus['rules'];
}

export function AlertList({ label, alerts, empty, rules }: AlertListProps): JSX.Element {
  if (alerts.length === 0) return <p class="alerts-none muted">{empty}</p>;
  return (
    <ul class="alerts-list" aria-label={label}>
      {alerts.map((alert) => (
        <AlertItem key={alert.id} alert={alert} now={rules?.find(({ id }) => id === alert.rule.id)?.reading} />
      ))}
    </ul>
  );
}

function AlertItem({ alert, now }: { alert: Alert; now: Reading | null | undefined }): JSX.Element {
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
          {t.whenFired}
          <ReadingText reading={reading} />
        </span>
        {resolvedAt && (
          <span class="muted">{t.lasted(formatDuration(Date.parse(resolvedAt) - Date.parse(firedAt)))}</span>
        )}
      </p>
      {now && now.value !== reading.value && (
        <p>
          {t.now}
          <ReadingText reading={now} />
        </p>
      )}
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

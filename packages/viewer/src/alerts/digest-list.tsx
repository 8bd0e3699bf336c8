import { CalendarClock } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import type { AlertStatus } from '../ui/api-types.ts';
import { Empty } from '../ui/states.tsx';
import { OWN_ZONE } from '../ui/zoned-period.ts';
import { Deliveries } from './parts.tsx';
import { t } from './strings.ts';

const example = (): string => `alerts:
  digests:
    - id: weekly
      day: monday
      at: 09:00
      tz: ${OWN_ZONE}`;

export function DigestList({ digests }: Pick<AlertStatus, 'digests'>): JSX.Element {
  if (digests.length === 0)
    return (
      <Empty title={t.noDigests} icon={CalendarClock}>
        <p>{t.noDigestsHint}</p>
        <pre class="alerts-example mono">{example()}</pre>
      </Empty>
    );
  return (
    <ul class="alerts-list" aria-label={t.digests}>
      {digests.map(({ id, name, schedule, channels, nextAt, deliveries }) => (
        <li key={id}>
          <div class="alerts-heading">
            <h3>{name[language.value]}</h3>
          </div>
          <p class="muted small">{schedule[language.value]}</p>
          <p class="dotted muted small">
            <span>{t.sendsTo(channels)}</span>
            <span>{t.nextAttempt(formatDateTime(nextAt))}</span>
          </p>
          <Deliveries deliveries={deliveries} />
        </li>
      ))}
    </ul>
  );
}

import type { JSX } from 'preact';
import { formatRelative } from '../i18n/format.ts';
import type { AlertStatus } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { isLimited } from '../ui/reach.ts';
import { DeliveryBadge, DeliveryTrouble } from './parts.tsx';
import { t } from './strings.ts';

export function ChannelList({ channels }: Pick<AlertStatus, 'channels'>): JSX.Element {
  if (channels.length === 0)
    return <p class="alerts-none muted">{isLimited('dashboard') ? t.noChannelsOfYours : t.noChannels}</p>;
  return (
    <ul class="alerts-list" aria-label={t.channels}>
      {channels.map(({ name, type, announcesApprovals, pending, lastAttempt }) => (
        <li key={name}>
          <div class="alerts-heading">
            <h3 class="grow">{name}</h3>
            {lastAttempt ? <DeliveryBadge delivery={lastAttempt} /> : <Badge outline>{t.unused}</Badge>}
          </div>
          <p class="dotted muted small">
            <span>{t.channelType[type]}</span>
            {announcesApprovals && <span>{t.announcesApprovals}</span>}
            {lastAttempt?.attemptedAt && <span>{formatRelative(lastAttempt.attemptedAt)}</span>}
            {pending > 0 && <span>{t.queued(pending)}</span>}
          </p>
          {lastAttempt && <DeliveryTrouble delivery={lastAttempt} />}
        </li>
      ))}
    </ul>
  );
}

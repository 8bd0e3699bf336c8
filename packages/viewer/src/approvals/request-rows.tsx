import './request-rows.css';
import { spellOutPassage } from '@navlog/collector/spell-out';
import { ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime, formatDuration, formatStake } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { InboxItem } from '../ui/api-types.ts';
import { Badge, RiskBadge } from '../ui/badge.tsx';
import { ExactText, Spelled } from '../ui/exact-text.tsx';
import { APPROVAL_LOOKS } from '../ui/looks.ts';
import { NamedText } from '../ui/named-text.tsx';
import { pageUrl } from '../ui/urls.ts';
import { DoubtBadges } from './doubts.tsx';
import { t } from './strings.ts';

const MINUTE_MS = 60_000;

export function OutcomeOf({ kind, status }: Pick<InboxItem, 'kind' | 'status'>): JSX.Element {
  return <Badge {...APPROVAL_LOOKS[status]}>{(kind === 'review' ? t.review : words.approval)[status]}</Badge>;
}

/** For a request that waits, the time that it has left. For any other, how it ended. */
export function Standing({ item }: { item: InboxItem }): JSX.Element {
  if (item.use === 'lapsed') return <Badge {...APPROVAL_LOOKS.expired}>{t.use.lapsed}</Badge>;
  if (item.use === 'usable') return <Badge {...APPROVAL_LOOKS.approved}>{t.use.usable}</Badge>;
  if (item.status !== 'pending' || !item.expiresAt) return <OutcomeOf kind={item.kind} status={item.status} />;
  const leftMs = Math.max(1000, Date.parse(item.expiresAt) - Date.now());
  const unitMs = leftMs < MINUTE_MS ? 1000 : MINUTE_MS;
  return <Badge {...APPROVAL_LOOKS.pending}>{t.timeLeft(formatDuration(Math.floor(leftMs / unitMs) * unitMs))}</Badge>;
}

export function AtStake({ stake }: Pick<InboxItem, 'stake'>): JSX.Element | null {
  return stake ? <Badge outline>{t.atStake(formatStake(stake))}</Badge> : null;
}

export function RequestRows({ label, items }: { label: string; items: InboxItem[] }): JSX.Element {
  return (
    <ul class="request-rows" aria-label={label}>
      {items.map((item) => (
        <li key={item.id}>
          <a href={pageUrl(`approvals/${item.id}`)}>
            <div class="grow">
              <div class="row">
                <strong class="mono truncate">
                  <NamedText of="tool" text={item.tool} inert />
                </strong>
                {item.risk && <RiskBadge risk={item.risk} />}
                <AtStake stake={item.stake} />
                <Standing item={item} />
                <DoubtBadges doubts={item.doubts} />
              </div>
              {item.preview && (
                <p class="request-rows-words">
                  <Spelled text={spellOutPassage(item.preview)} inert />
                </p>
              )}
              <div class="dotted muted small">
                <span class="truncate">
                  <NamedText of="rule" text={item.rule} inert />
                </span>
                {item.agent && (
                  <span class="truncate">
                    <NamedText of="agent" text={item.agent} inert />
                  </span>
                )}
                <span>{formatDateTime(item.requestedAt)}</span>
                {item.status === 'pending' && item.approversNeeded > 1 && (
                  <span>{t.approvedSoFar(item.votes.length, item.approversNeeded)}</span>
                )}
                {item.votes.map(({ approver, at }) => (
                  <span key={approver + at} class="truncate">
                    <ExactText text={approver} inert />
                  </span>
                ))}
              </div>
            </div>
            <ChevronRight class="muted" />
          </a>
        </li>
      ))}
    </ul>
  );
}

import { BellOff, BellRing, CircleCheck, CircleDashed, CircleX, Hourglass, RotateCw } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import { can } from '../shell/me.ts';
import type { Delivery, Reading } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import type { Look } from '../ui/looks.ts';
import { pageUrl } from '../ui/urls.ts';
import { t } from './strings.ts';

const STATE_LOOKS = {
  firing: { tone: 'deny', icon: BellRing },
  cleared: { tone: 'allow', icon: CircleCheck },
  rule_removed: { tone: 'neutral', icon: BellOff },
  quiet: { tone: 'allow', icon: CircleCheck },
  unchecked: { tone: 'neutral', icon: CircleDashed },
} satisfies Record<string, Look>;

const DELIVERY_LOOKS = {
  delivered: { tone: 'neutral', icon: CircleCheck },
  queued: { tone: 'accent', icon: Hourglass },
  retrying: { tone: 'escalate', icon: RotateCw },
  failed: { tone: 'deny', icon: CircleX },
} satisfies Record<string, Look>;

export function StateBadge({ state }: { state: keyof typeof STATE_LOOKS }): JSX.Element {
  return <Badge {...STATE_LOOKS[state]}>{t.state[state]}</Badge>;
}

/** It leads to its sessions for someone who may see them. */
export function ReadingText({ reading }: { reading: Reading }): JSX.Element {
  const text = reading.text[language.value];
  if (!can('view') || reading.value === 0) return <span>{text}</span>;
  return (
    <a class="link" href={pageUrl('sessions', reading.filter)}>
      {text}
    </a>
  );
}

export function DeliveryBadge({ delivery: { status, error } }: { delivery: Delivery }): JSX.Element {
  const state = status === 'pending' ? (error ? 'retrying' : 'queued') : status;
  return <Badge {...DELIVERY_LOOKS[state]}>{t.delivery[state]}</Badge>;
}

export function DeliveryTrouble({
  delivery: { error, attempts, nextAttemptAt },
}: {
  delivery: Delivery;
}): JSX.Element | null {
  if (!error) return null;
  return (
    <p class="dotted muted small">
      <span>{error[language.value]}</span>
      {attempts > 0 && <span>{t.attempts(attempts)}</span>}
      {nextAttemptAt && <span>{t.nextAttempt(formatDateTime(nextAttemptAt))}</span>}
    </p>
  );
}

export function Deliveries({ deliveries }: { deliveries: Delivery[] }): JSX.Element | null {
  if (deliveries.length === 0) return null;
  return (
    <ul class="alerts-deliveries">
      {deliveries.map((delivery) => (
        <li key={`${delivery.kind} ${delivery.channel}`} class="row small">
          <DeliveryBadge delivery={delivery} />
          <span>
            {t.kind[delivery.kind]} → {delivery.channel}
          </span>
          <DeliveryTrouble delivery={delivery} />
        </li>
      ))}
    </ul>
  );
}
